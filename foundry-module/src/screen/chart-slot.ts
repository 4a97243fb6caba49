// The place where one patient's chart is shown. The chart itself is the module's.

import { createElement, render } from "preact";
import type { Subject } from "../base/platform";
import type { PatientList } from "../base/protocol";
import { h } from "../views/dom";
import { Chart } from "../views/patient-chart";

export class ChartSlot {
  readonly element = h("div", { class: "suture-chart" });
  patient: string | null = null;
  readonly #openChart: (patient: string) => void;
  #shown = "";

  constructor(openChart: (patient: string) => void) {
    this.#openChart = openChart;
  }

  /** The chart is built again only if its people differ, so that a turn change wipes nothing typed. */
  show(patient: string | null, { patients, combat }: PatientList): void {
    const found = patients.find((each) => each.patient === patient);
    const subject: Subject | undefined = found && {
      patient: found.patient,
      name: found.name,
      kindName: found.kind_name,
      healers: patients.filter((each) => each !== found).map((each) => [each.patient, each.name]),
      actingAlly: undefined,
    };
    const wanted = JSON.stringify(subject ?? null);
    if (wanted === this.#shown) return;
    this.stop();
    this.#shown = wanted;
    this.patient = subject?.patient ?? null;
    const actingAlly = combat?.current ?? undefined;
    if (subject)
      render(
        createElement(Chart, { subject: { ...subject, actingAlly }, openChart: this.#openChart }),
        this.element,
      );
  }

  stop(): void {
    render(null, this.element);
    this.#shown = "";
  }
}
