// The place where one patient's chart is shown. The chart itself is the module's.

import type { Subject } from "../base/platform";
import type { PatientList } from "../base/protocol";
import { chartView, type PatientPanel } from "../views/chart";
import { fill, h } from "../views/dom";

export class ChartSlot {
  readonly element = h("div", { class: "suture-chart" });
  patient: string | null = null;
  readonly #openChart: (patient: string) => void;
  #panel: PatientPanel | null = null;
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
    this.#panel = subject
      ? chartView({ ...subject, actingAlly: combat?.current ?? undefined }, this.#openChart)
      : null;
    fill(this.element, this.#panel?.element);
  }

  stop(): void {
    this.#panel?.stop();
    this.#shown = "";
  }
}
