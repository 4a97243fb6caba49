// What the palette and the chart share: the patient's state, a hit form and the treatments.

import type { Chart } from "../protocol";
import { iconPath, t } from "../text";
import { openConnectionWindow } from "./connection-window";
import { button, fill, h } from "./dom";
import { hitForm } from "./entry-forms";
import { Treatments } from "./treatments";
import { ChartWatch } from "./watch";

export class PatientPanel {
  readonly element: HTMLElement;
  readonly summary = h("header", { class: "suture-summary" });
  readonly hit = h("div");
  readonly treatments: Treatments;
  readonly #problem = h("p", { class: "suture-problem", role: "status", hidden: true });
  readonly #body = h("fieldset", { class: "suture-body" });
  readonly #watch: ChartWatch;
  #vocabulary = "";

  /** `onChart` hears of each new chart; `rebuilt` says that the forms were made anew for it. */
  constructor(actor: Actor, onChart: (chart: Chart, rebuilt: boolean) => void) {
    this.treatments = new Treatments(actor, () => this.#watch.refresh());
    this.treatments.element.hidden = true;
    this.element = h("div", { class: "suture suture-panel" }, this.#problem, this.#body);
    this.#watch = new ChartWatch(
      actor.uuid,
      () => this.treatments.carers,
      (chart) => onChart(chart, this.#show(chart)),
      (problem) => this.#fail(problem),
    );
  }

  start(...parts: HTMLElement[]): void {
    fill(this.#body, parts);
    this.#body.hidden = true;
    this.#watch.refresh();
  }

  stop(): void {
    this.#watch.stop();
  }

  #show(chart: Chart): boolean {
    this.#problem.hidden = true;
    this.#body.hidden = this.#body.disabled = false;
    const { name, health, statuses } = chart;
    const chips = statuses.map(({ label, icon }) =>
      h("li", {}, icon && h("img", { src: iconPath(icon), alt: "" }), label),
    );
    fill(
      this.summary,
      h("strong", { class: "suture-grow" }, name),
      health && h("span", { class: "suture-hp" }, t("Hp", { hp: health.hp, max: health.max_hp })),
      health && h("meter", { min: 0, max: health.max_hp, value: health.hp, "aria-hidden": "true" }),
      chips.length > 0 && h("ul", { class: "suture-statuses" }, chips),
    );
    this.treatments.show(chart);
    // Left alone otherwise, so that a turn change never wipes what is being typed.
    const vocabulary = JSON.stringify(chart.vocabulary);
    const rebuilt = vocabulary !== this.#vocabulary;
    if (rebuilt) fill(this.hit, hitForm(chart.patient, chart.vocabulary));
    this.#vocabulary = vocabulary;
    return rebuilt;
  }

  #fail(problem: string): void {
    fill(this.#problem, problem, button({}, openConnectionWindow, t("Connection")));
    this.#problem.hidden = false;
    this.#body.disabled = true;
  }
}
