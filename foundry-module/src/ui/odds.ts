// "Will they live?" Worked out only when the GM asks, and put away once the chart has moved on.

import { link } from "../link/link";
import { t } from "../text";
import { readingsOf } from "./commands";
import { fill, form, h, note, numberInput, select, submitButton, titled } from "./dom";
import { oddsPlot } from "./odds-plot";

export class Odds {
  readonly element: HTMLElement;
  readonly #answer = h("div", { role: "status" });
  readonly #steps = numberInput("steps", {
    value: 10,
    min: 1,
    max: 1000,
    required: true,
    "aria-label": t("OddsSteps"),
  });
  readonly #unit = select("odds-unit", [
    ["rounds", t("Rounds")],
    ["minutes", t("Minutes")],
    ["hours", t("Hours")],
    ["days", t("Days")],
    ["rest", t("DaysInBed")],
  ]);
  #charts = 0;

  constructor(patient: string, healer: () => string | null) {
    this.#unit.ariaLabel = t("OddsUnitLabel");
    const ask = form(
      { class: "suture-row suture-odds-form" },
      () => this.#ask(patient, healer()),
      this.#steps,
      this.#unit,
      submitButton(t("OddsAsk")),
    );
    this.element = titled(t("Odds"), ask, this.#answer);
  }

  markStale(): void {
    this.#charts += 1;
    if (this.#answer.hasChildNodes()) this.#say(t("OddsStale"));
  }

  async #ask(patient: string, healer: string | null): Promise<void> {
    const askedAt = this.#charts;
    const rest = this.#unit.value === "rest";
    const span = { [rest ? "days" : this.#unit.value]: this.#steps.valueAsNumber, rest };
    this.#say(t("OddsWorking"));
    try {
      const { odds } = await link.ask("odds", {
        patient,
        healer,
        ...span,
        readings: readingsOf(patient, healer),
      });
      if (askedAt === this.#charts) fill(this.#answer, oddsPlot(odds));
    } catch (error) {
      this.#say((error as Error).message);
    }
  }

  #say(text: string): void {
    fill(this.#answer, note(text));
  }
}
