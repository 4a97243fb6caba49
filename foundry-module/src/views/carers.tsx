// Who treats a patient. Until the GM chooses, the daemon picks the ablest of those nearby each time that it draws
// the chart. A treatment is always given by the healer who is named on the screen.

import type { RefObject } from "preact";
import { useRef, useState } from "preact/hooks";
import { platform, type Subject } from "../base/platform";
import type { OfferedTreatment, PatientChart } from "../base/protocol";
import { t } from "../base/text";
import { Button, Labelled } from "./controls";
import { Portrait } from "./marks";
import { OptionFields, offered } from "./option-fields";

interface Chosen {
  /** Null leaves it to the daemon. */
  healer: string | null;
  assistant: string | null;
}

export interface CarerChoice extends Chosen {
  subject: Subject;
  /** Those from whom the daemon picks. Among equals, it is whoever's turn it is, and then the patient. */
  nearby(): string[];
  choose(change: Partial<Chosen>): void;
  /** Holds a typed total and the treatments' options, while a `HealerChoice` is drawn. */
  form: RefObject<HTMLDivElement | null>;
}

/** Give the result to `usePatientChart`. `own` is the character whom a player acts as. */
export function useCarers(subject: Subject, own: Pick<Subject, "patient"> = subject): CarerChoice {
  const [chosen, setChosen] = useState<Chosen>({ healer: null, assistant: null });
  const form = useRef<HTMLDivElement>(null);
  const choose = (change: Partial<Chosen>) =>
    setChosen((earlier) => {
      const { healer, assistant } = { ...earlier, ...change };
      return { healer, assistant: assistant === healer ? null : assistant };
    });
  const nearby = () => {
    const { patient, actingAlly, healers } = subject;
    const others = subject.nearby?.() ?? healers.map(([each]) => each);
    return [...new Set([actingAlly ?? patient, patient, ...others])];
  };
  const carers = platform.isGm() ? chosen : { healer: own.patient, assistant: null };
  return { ...carers, subject, nearby, choose, form };
}

function canBeTried({ offer }: OfferedTreatment): boolean {
  return !offer.unavailable || !!offer.overrule;
}

/** One line for the healer and a total rolled at the table. An assistant and any options fold away. */
export function HealerChoice({ chart, carers }: { chart: PatientChart; carers: CarerChoice }) {
  const { treatments, vocabulary, healer } = chart;
  if (!treatments.length) return null;
  const formula = treatments.find(({ offer }) => offer.formula)?.offer.formula;
  const acting = carers.subject.healers.find(([each]) => each === carers.subject.actingAlly);
  return (
    <div class="suture-carers" ref={carers.form}>
      <div class="suture-row">
        <Portrait patient={healer.patient} name={healer.name} small />
        <div class="suture-grow">
          {platform.isGm() ? (
            <select
              name="healer"
              aria-label={t("Healer")}
              value={carers.healer ?? healer.patient}
              onChange={({ currentTarget }) => carers.choose({ healer: currentTarget.value })}
            >
              <People chart={chart} subject={carers.subject} />
            </select>
          ) : (
            <strong>{healer.name}</strong>
          )}
          <small>
            {[formula ? t("Care.Rolls", { formula }) : t("Care.Treats"), healer.supplies]
              .filter(Boolean)
              .join(" · ")}
          </small>
        </div>
        {formula && (
          <input
            type="number"
            name="total"
            step={1}
            aria-label={vocabulary.total_label}
            placeholder={vocabulary.total_label}
            title={t("TotalHint")}
          />
        )}
      </div>
      <div class="suture-carers-more">
        <MoreCare chart={chart} carers={carers} />
        {acting && acting[0] !== healer.patient && (
          <Button class="suture-plain" onPress={() => carers.choose({ healer: acting[0] })}>
            {t("Care.TheirTurn", { name: acting[1] })}
          </Button>
        )}
      </div>
    </div>
  );
}

function People({ chart, subject, but }: { chart: PatientChart; subject: Subject; but?: string }) {
  const people = new Map([[chart.patient, t("Care.Self", { name: chart.name })], ...subject.healers]);
  // They may have come onto the scene since the list was made.
  if (!people.has(chart.healer.patient)) people.set(chart.healer.patient, chart.healer.name);
  return [...people]
    .filter(([each]) => each !== but)
    .map(([each, name]) => (
      <option key={each} value={each}>
        {name}
      </option>
    ));
}

function MoreCare({ chart, carers }: { chart: PatientChart; carers: CarerChoice }) {
  const { treatments, vocabulary, healer } = chart;
  const withOptions = Object.entries(vocabulary.treatment_fields).filter(
    ([id, fields]) => offered(fields).length && treatments.some((each) => each.id === id && canBeTried(each)),
  );
  if (!vocabulary.has_assistants && !withOptions.length) return null;
  const helper = carers.subject.healers.find(([each]) => each === carers.assistant)?.[1] ?? chart.name;
  const more = t(vocabulary.has_assistants ? "Care.AssistantAndMore" : "TreatmentDetails");
  return (
    <details>
      <summary>{carers.assistant ? t("Care.Assists", { name: helper }) : more}</summary>
      {vocabulary.has_assistants && (
        <Labelled label={t("Assistant")}>
          <select
            name="assistant"
            value={carers.assistant ?? ""}
            // The healer now stays, lest the daemon pick another whom this assistant was not meant for.
            onChange={({ currentTarget }) =>
              carers.choose({ healer: healer.patient, assistant: currentTarget.value || null })
            }
          >
            <option value="">{t("Nobody")}</option>
            <People chart={chart} subject={carers.subject} but={healer.patient} />
          </select>
        </Labelled>
      )}
      {withOptions.map(([id, fields]) => (
        <form key={id} data-options={id} onSubmit={(event) => event.preventDefault()}>
          <small>{t("TreatmentOptions", { treatment: id.replaceAll("-", " ") })}</small>
          <OptionFields fields={fields} />
        </form>
      ))}
    </details>
  );
}
