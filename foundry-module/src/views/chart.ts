// A patient's chart, for a window in Foundry or a page of the GM screen, and the part that the HUD palette shares.

import { createElement, render } from "preact";
import { platform, type Subject } from "../base/platform";
import type { Health, PatientChart, Status } from "../base/protocol";
import { t } from "../base/text";
import { snapshotsFor } from "./commands";
import { fill, h } from "./dom";
import { asElement } from "./dom-bridge";
import { hitForm } from "./entry-forms";
import { LivePanel } from "./live-panel";
import { PatientHeader, Statuses } from "./patient";
import { Treatments } from "./treatments";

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
