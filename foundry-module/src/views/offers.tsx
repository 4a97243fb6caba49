// The buttons for what a healer can try, in the daemon's order: the best first.

import { platform } from "../base/platform";
import type { OfferedTreatment, PatientChart } from "../base/protocol";
import { t } from "../base/text";
import { type CarerChoice, HealerChoice } from "./carers";
import { command } from "./commands";
import { Button, Note } from "./controls";
import { Icon } from "./marks";
import { optionsOf } from "./option-fields";

interface Care {
  chart: PatientChart;
  carers: CarerChoice;
}

type OfferProps = Care & { treatment: OfferedTreatment };

/** The healer, and all that they could try. */
export function Treatments(care: Care) {
  return (
    <div class="suture-treatments">
      <HealerChoice {...care} />
      {care.chart.treatments.length ? <Offers {...care} /> : <Note>{t("NothingToTreat")}</Note>}
    </div>
  );
}

/** Wounds that are alike share a button, which treats the first. */
export function Offers(care: Care) {
  const { treatments } = care.chart;
  const alike = Map.groupBy(treatments, (each) => JSON.stringify([each.id, { ...each.offer, wound: null }]));
  // With every button disabled, the keyboard must still be able to scroll it.
  const tabIndex = treatments.length && treatments.every(({ offer }) => offer.unavailable) ? 0 : undefined;
  return (
    <div class="suture-offers" tabIndex={tabIndex}>
      {[...alike.values()].map(
        ([first, ...others]) =>
          first && <OfferButton key={keyOf(first)} {...care} treatment={first} count={others.length + 1} />,
      )}
    </div>
  );
}

function keyOf({ id, offer }: OfferedTreatment): string {
  return `${id} ${offer.wound}`;
}

function OfferButton({ count, ...props }: OfferProps & { count: number }) {
  const { id, offer, percent, is_best, risk } = props.treatment;
  const { label, detail, unavailable, difficulty, icon } = offer;
  const where = [detail, count > 1 && t("Care.Alike", { count })].filter(Boolean).join(" · ");
  return (
    <>
      <Button
        class={`suture-offer${is_best ? " suture-first" : ""}`}
        data-treatment={id}
        disabled={unavailable !== null}
        onPress={() => treat(props)}
      >
        <Icon name={icon} />
        <span class="suture-grow">
          {label}
          {where && <small>{where}</small>}
          {(unavailable ?? risk) && <small class="suture-caution">{unavailable ?? risk}</small>}
        </span>
        <span class="suture-chance">
          {percent !== null && <strong>{t("Care.Percent", { percent })}</strong>}
          <small class="suture-difficulty">{difficulty}</small>
        </span>
      </Button>
      <Overrule {...props} />
    </>
  );
}

function Overrule(props: OfferProps) {
  const { id, offer } = props.treatment;
  if (!offer.overrule) return null;
  return (
    <Button
      class="suture-overrule"
      data-overrule={id}
      aria-label={`${offer.overrule}: ${offer.label}`}
      title={offer.unavailable ?? undefined}
      onPress={() => treat(props, { force: "yes" })}
    >
      {offer.overrule}
    </Button>
  );
}

/** One offer, short, to stand beside its injury. Why it is unavailable is its hint, so say that nearby too. */
export function TreatButton(props: OfferProps) {
  const { id, offer, percent, is_best, risk } = props.treatment;
  const hint = [offer.label, offer.detail, offer.difficulty].filter(Boolean).join(" · ");
  return (
    <>
      <Button
        class={`suture-treat${is_best ? " suture-first" : ""}`}
        data-treatment={id}
        disabled={offer.unavailable !== null}
        title={[hint, offer.unavailable ?? risk].filter(Boolean).join("\n")}
        onPress={() => treat(props)}
      >
        {offer.verb || offer.label}
        {percent !== null && ` · ${t("Care.Percent", { percent })}`}
      </Button>
      <Overrule {...props} />
    </>
  );
}

async function treat(
  { chart, carers, treatment: { id, offer } }: OfferProps,
  overruling = {},
): Promise<void> {
  const { patient, vocabulary } = chart;
  const [healer, { assistant }] = [carers.healer ?? chart.healer.patient, carers];
  const typed = carers.form.current?.querySelector<HTMLInputElement>(".suture-row [name=total]");
  const form = carers.form.current?.querySelector<HTMLFormElement>(`[data-options="${CSS.escape(id)}"]`);
  if (typed?.reportValidity() === false || form?.reportValidity() === false) return;
  const total = typed?.value ? typed.valueAsNumber : null;
  // The daemon rolls for a GM. A player rolls their own dice, and it does the sums.
  const formula = total === null && !platform.isGm() && offer.formula;
  const faces = formula ? (await platform.roll(formula, [patient, healer])).faces : [];
  const options = { ...(form && optionsOf(form, vocabulary.treatment_fields[id])), ...overruling };
  const request = { patient, treatment: id, wound: offer.wound, healer, assistant, total, faces, options };
  if ((await command("treat", request, patient, healer, assistant)) && typed) typed.value = "";
}
