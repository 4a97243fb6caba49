import { link } from "../link/link";
import type { Carers, Chart } from "../protocol";
import { t } from "../text";
import { readingsOf } from "./commands";

/** Keeps one patient's chart up to date until stopped. An answer that has been overtaken is dropped. */
export class ChartWatch {
  readonly #patient: string;
  readonly #carers: () => Carers;
  readonly #show: (chart: Chart) => void;
  readonly #fail: (problem: string) => void;
  readonly #stops: (() => void)[];
  #asked = 0;

  constructor(
    patient: string,
    carers: () => Carers,
    show: (chart: Chart) => void,
    fail: (problem: string) => void,
  ) {
    this.#patient = patient;
    this.#carers = carers;
    this.#show = show;
    this.#fail = fail;
    this.#stops = [link.changed.listen(() => this.refresh()), link.stateChanged.listen(() => this.refresh())];
  }

  refresh(): void {
    const asked = ++this.#asked;
    if (link.state !== "connected") {
      this.#fail(t(`Link.${link.state}`));
      return;
    }
    const carers = this.#carers();
    const readings = readingsOf(this.#patient, carers.healer, carers.assistant);
    link.ask("chart", { patient: this.#patient, ...carers, readings }).then(
      ({ chart }) => asked === this.#asked && this.#show(chart),
      (error: Error) => asked === this.#asked && this.#fail(error.message),
    );
  }

  stop(): void {
    this.#asked += 1;
    for (const stop of this.#stops) stop();
  }
}
