// A line for each injury, with its best treatment. Its other treatments and its forms are behind a click.

import { useState } from "preact/hooks";
import type { Finding, OfferedTreatment, PatientChart } from "../base/protocol";
import { t } from "../base/text";
import { Actions } from "./actions";
import { type CarerChoice, HealerChoice } from "./carers";
import { Button, Buttons, Note } from "./controls";
import { Icon, toneOf } from "./marks";
import { reachOf } from "./next-turn";
import { TreatButton } from "./offers";
import { Boxes, Tracks } from "./patient";

interface Care {
  chart: PatientChart;
  carers: CarerChoice;
}

export function Findings({ findings, ...care }: Care & { findings: Finding[] }) {
  const { treatments, sections } = care.chart;
  const lines = findings.toSorted((a, b) => Number(!a.icon) - Number(!b.icon));
  const unclaimed = treatments.filter((each) => !findings.some((finding) => treats(each, finding)));
  // What bars every treatment, such as a healer who is unconscious, is said once.
  const [bar, ...otherBars] = new Set(treatments.map(({ offer }) => offer.unavailable));
  const commonBar = otherBars.length ? null : bar;
  const keys = lines.map(keyOf);
  return (
    <>
      <HealerChoice {...care} />
      {commonBar && <p class="suture-barred">{refusalOf(treatments)}</p>}
      {sections.length === 0 && <p class="suture-unhurt">{t("Unhurt")}</p>}
      <ul>
        {lines.map((finding, index) => (
          <Line
            key={`${keys[index]} ${index - keys.indexOf(keyOf(finding))}`}
            {...care}
            finding={finding}
            offers={treatments.filter((each) => treats(each, finding))}
            saysWhy={!commonBar}
          />
        ))}
      </ul>
      {unclaimed.length > 0 && <Offers {...care} offers={unclaimed} saysWhy={!commonBar} />}
    </>
  );
}

/** Why those are barred, for where no button says which treatment is meant. Several go unnamed. */
function refusalOf([first, ...others]: OfferedTreatment[]): string | null {
  if (!first?.offer.unavailable) return null;
  const { label, unavailable } = first.offer;
  return others.every(({ offer }) => offer.label === label) ? `${label}: ${unavailable}` : unavailable;
}

function treats({ id, offer }: OfferedTreatment, { treated_by, wound }: Finding): boolean {
  return treated_by.includes(id) && offer.wound === wound;
}

/** What stays the same as an injury changes, so that its open form does too. */
function keyOf({ text, wound, actions, treated_by }: Finding): string {
  const action = actions.at(-1);
  return JSON.stringify([wound, treated_by, action ? [action.id, action.wound] : text]);
}

type OffersProps = Care & { offers: OfferedTreatment[]; saysWhy: boolean };

function Line({ finding, offers, saysWhy, ...care }: OffersProps & { finding: Finding }) {
  const { text, detail, icon, wound, tracks, actions, reader } = finding;
  const [isOpen, setOpen] = useState(false);
  const best = offers.find(({ offer }) => !offer.unavailable);
  const others = offers.filter((each) => each !== best);
  const why = best ? best.risk : saysWhy && !isOpen && refusalOf(others.slice(0, 1));
  const reach = reachOf(care.chart.patient, finding);
  const notes = [detail, reach && t(reach)].filter(Boolean).join(" ");
  const [track] = tracks;
  return (
    <li class={`suture-injury ${icon ? toneOf(icon) : "suture-aside"}`}>
      <div class="suture-injury-line">
        {icon && <Icon name={icon} />}
        <div class="suture-finding">
          <strong>{text}</strong>
          {wound !== null && <span class="suture-number">{t("Chart.Number", { wound })}</span>}
          {reader === "gm" && <span class="suture-gm-only">{t("Chart.GmOnly")}</span>}
          {tracks.length > 1 && <Tracks tracks={tracks} />}
          <small>
            {notes} {why && <span class="suture-barred">{why}</span>}
          </small>
        </div>
        {track && tracks.length === 1 && <Boxes track={track} />}
        {best && <TreatButton key={best.id} {...care} treatment={best} />}
        {actions.length + others.length > 0 && (
          <Button
            class="suture-more"
            aria-label={t("Chart.More", { text })}
            aria-expanded={isOpen}
            onPress={() => setOpen(!isOpen)}
          >
            ⋯
          </Button>
        )}
      </div>
      {isOpen && (
        <div class="suture-behind">
          <Offers {...care} offers={others} saysWhy={saysWhy} />
          <Actions chart={care.chart} actions={actions} />
        </div>
      )}
    </li>
  );
}

function Offers({ offers, saysWhy, ...care }: OffersProps) {
  return offers.map((treatment) => {
    const { label, detail, difficulty, unavailable, wound } = treatment.offer;
    const why = (saysWhy && unavailable) || treatment.risk;
    return (
      <Buttons key={`${treatment.id} ${wound}`}>
        <TreatButton {...care} treatment={treatment} />
        <Note>{why || [label, detail, difficulty].filter(Boolean).join(" · ")}</Note>
      </Buttons>
    );
  });
}
