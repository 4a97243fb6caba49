// Who is fit when, after a rest or a journey. It keeps no state, so that a chat message can store it.

import type { RestReport as Report, RestRow } from "../base/protocol";
import { t } from "../base/text";
import { Button } from "./controls";
import { Portrait } from "./marks";

type OpenChart = (patient: string) => void;

const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

export function RestReport({ report, openChart }: { report: Report; openChart?: OpenChart }) {
  const { heading, marks, rows, notes } = report;
  return (
    <div class="suture-rest">
      <div class={`suture-rest-grid${marks.length ? " suture-timeline" : ""}`}>
        <p class="suture-rest-heading">{heading}</p>
        {marks.length > 0 && (
          <div class="suture-rest-scale" aria-hidden="true">
            {marks.map(({ label, at }) => (
              <span key={label} style={{ left: percent(at) }}>
                {label}
              </span>
            ))}
          </div>
        )}
        {rows.map((row) => (
          <Row key={row.patient} row={row} openChart={openChart} />
        ))}
      </div>
      {notes.map((note) => (
        <small key={note}>{note}.</small>
      ))}
    </div>
  );
}

function Row({ row, openChart }: { row: RestRow; openChart?: OpenChart }) {
  const { patient, name, hp, outcome, phase, bands, news } = row;
  return (
    <div class="suture-rest-row">
      <div class="suture-rest-who">
        <Portrait patient={patient} name={name} small />
        {openChart ? (
          <Button class="suture-name" title={`${name}: ${t("OpenChart")}`} onPress={() => openChart(patient)}>
            {name}
          </Button>
        ) : (
          <strong title={name}>{name}</strong>
        )}
        {hp && <span class="suture-hp suture-quiet">{t("RestHp", { from: hp[0], to: hp[1] })}</span>}
      </div>
      <strong class={`suture-rest-outcome suture-phase-${phase}`} title={t("RestOutcomeHint")}>
        {outcome}
      </strong>
      {bands.length > 0 && (
        <div class="suture-rest-bar" role="img" aria-label={bands.map(({ label }) => label).join(". ")}>
          {bands.map(({ phase, share, label }, index) => (
            <span
              key={index}
              class={`suture-phase-${phase}`}
              style={{ width: percent(share) }}
              title={label}
            />
          ))}
        </div>
      )}
      {news.length > 0 && <small class="suture-rest-news">{news.join(". ")}.</small>}
    </div>
  );
}
