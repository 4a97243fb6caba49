// A patient's chart, for a window in Foundry or a page of the GM screen, and the part that the HUD palette shares.

import { createElement, render } from "preact";
import { platform, type Subject } from "../base/platform";
import type { Health, PatientChart, Status } from "../base/protocol";
import { t } from "../base/text";
import { snapshotsFor } from "./commands";
import { type Child, fill, h, note, refill, titled } from "./dom";
import { asElement } from "./dom-bridge";
import { exposeForm, healForm, hitForm } from "./entry-forms";
import { Findings } from "./findings";
import { LivePanel } from "./live-panel";
import { Odds } from "./odds";
import { PatientHeader, Statuses } from "./patient";
import { Stats } from "./stats";
import { Step } from "./steps";
import { TimeButtons } from "./time";
import { Treatments } from "./treatments";

/** Focusable, so that the keyboard can scroll a column that holds no controls. */
function scrolling(label: string, ...children: Child[]): HTMLElement {
  return h(
    "div",
    { class: "suture-column suture-scrolling", role: "group", "aria-label": label, tabindex: 0 },
    children,
  );
}

export function chartView(subject: Subject, openChart: (patient: string) => void): PatientPanel {
  const { patient } = subject;
  const findings = new Findings();
  const odds: Odds = new Odds(patient, () => panel.treatments.carers.healer);
  const stats = new Stats(subject);
  const forms = h("div", { class: "suture-forms" });
  const history = h("div", { class: "suture-history" });

  const panel = new PatientPanel(subject, subject, (chart, rebuilt) => {
    const { vocabulary } = chart;
    findings.show(chart);
    odds.markStale();
    stats.show(chart, rebuilt);
    const steps = chart.history.map((step) =>
      asElement(createElement(Step, { step, vocabulary, openChart })),
    );
    refill(history, steps.length ? steps : note(t("NoHistory")));
    if (rebuilt)
      fill(
        forms,
        healForm(patient, vocabulary),
        exposeForm(patient, vocabulary),
        asElement(createElement(TimeButtons, { vocabulary: vocabulary })),
      );
  });
  panel.start(
    h(
      "div",
      { class: "suture-column" },
      panel.summary,
      scrolling(t("Condition"), findings.element, platform.isGm() && stats.element),
      platform.isGm() && odds.element,
    ),
    scrolling(
      t("Treatments"),
      panel.treatments.element,
      platform.isGm() && titled(t("Record"), panel.hit, forms),
      titled(t("History"), history),
    ),
  );
  return panel;
}

export function healthView(health: Health | null): HTMLElement | null {
  return health && h("span", { class: "suture-hp" }, t("Hp", { hp: health.hp, max: health.max_hp }));
}

export function statusList(statuses: Status[]): HTMLElement | null {
  return asElement(createElement(Statuses, { statuses }));
}

/** What the palette and the chart share: the patient's state, a hit form and the treatments. */
export class PatientPanel extends LivePanel<PatientChart> {
  readonly summary = h("div");
  readonly hit = h("div");
  readonly treatments: Treatments;
  #vocabulary = "";
  #attacks = "";

  /**
   * `own` is the healer whom a player acts as. `onChart` hears of each new chart, and `rebuilt` says that the
   * rules are new, so forms must be too.
   */
  constructor(subject: Subject, own: Subject, onChart: (chart: PatientChart, rebuilt: boolean) => void) {
    const { patient } = subject;
    super(
      async () => {
        if (!platform.isGm())
          return (await platform.link.ask("player_chart", { patient, healer: own.patient, owner: false }))
            .chart;
        const { carers } = this.treatments;
        const readings = snapshotsFor(patient, carers.healer, carers.assistant);
        return (await platform.link.ask("chart", { patient, ...carers, readings })).chart;
      },
      (chart) => onChart(chart, this.#show(chart)),
    );
    this.treatments = new Treatments(subject, own, () => this.refresh());
  }

  #show(chart: PatientChart): boolean {
    render(createElement(PatientHeader, { chart }), this.summary);
    // Left alone otherwise, so that a turn change never wipes what is being typed.
    const vocabulary = JSON.stringify(chart.vocabulary);
    const rebuilt = vocabulary !== this.#vocabulary;
    this.#vocabulary = vocabulary;
    const attacks = JSON.stringify(chart.attacks);
    if (rebuilt || attacks !== this.#attacks) fill(this.hit, hitForm(chart));
    this.#attacks = attacks;
    this.treatments.show(chart, rebuilt);
    return rebuilt;
  }
}
