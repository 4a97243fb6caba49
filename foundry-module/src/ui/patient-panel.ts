// What the palette and the chart share: the patient's state, a hit form and the treatments.

import { link } from "../link/link";
import type { Chart, Health, Status } from "../protocol";
import { iconPath, t } from "../text";
import { readingsOf } from "./commands";
import { fill, h } from "./dom";
import { hitForm } from "./entry-forms";
import { host } from "./host";
import type { Subject } from "./host-contract";
import { LivePanel } from "./live-panel";
import { Treatments } from "./treatments";

export function healthView(health: Health | null): HTMLElement | null {
  return health && h("span", { class: "suture-hp" }, t("Hp", { hp: health.hp, max: health.max_hp }));
}

export function statusList(statuses: Status[]): HTMLElement | null {
  const chip = ({ label, icon }: Status) =>
    h("li", {}, icon && h("img", { src: iconPath(icon), alt: "" }), label);
  return statuses.length ? h("ul", { class: "suture-statuses" }, statuses.map(chip)) : null;
}

export class PatientPanel extends LivePanel<Chart> {
  readonly summary = h("header", { class: "suture-summary" });
  readonly hit = h("div");
  readonly treatments: Treatments;
  #vocabulary = "";

  /**
   * `own` is the healer whom a player acts as. `onChart` hears of each new chart, and `rebuilt` says that the
   * rules are new, so forms must be too.
   */
  constructor(subject: Subject, own: Subject, onChart: (chart: Chart, rebuilt: boolean) => void) {
    const { patient } = subject;
    super(
      async () => {
        if (!host.isGm())
          return (await link.ask("player_chart", { patient, healer: own.patient, owner: false })).chart;
        const { carers } = this.treatments;
        const readings = readingsOf(patient, carers.healer, carers.assistant);
        return (await link.ask("chart", { patient, ...carers, readings })).chart;
      },
      (chart) => onChart(chart, this.#show(chart)),
    );
    this.treatments = new Treatments(subject, own, () => this.refresh());
  }

  #show(chart: Chart): boolean {
    const { name, health, statuses } = chart;
    fill(
      this.summary,
      h("strong", { class: "suture-grow" }, name),
      healthView(health),
      health && h("meter", { min: 0, max: health.max_hp, value: health.hp, "aria-hidden": "true" }),
      statusList(statuses),
    );
    // Left alone otherwise, so that a turn change never wipes what is being typed.
    const vocabulary = JSON.stringify(chart.vocabulary);
    const rebuilt = vocabulary !== this.#vocabulary;
    this.#vocabulary = vocabulary;
    if (rebuilt) fill(this.hit, hitForm(chart.patient, chart.vocabulary));
    this.treatments.show(chart, rebuilt);
    return rebuilt;
  }
}
