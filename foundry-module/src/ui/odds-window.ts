import type { OddsResult } from "../protocol";
import { t } from "../text";
import { oddsPlot } from "./odds-plot";
import { SutureWindow } from "./window";

/** For odds asked in chat, where a message would reach the players' browsers. */
export class OddsWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = { classes: ["suture-odds-window"], position: { width: 420 } };

  readonly #odds: OddsResult;

  constructor(odds: OddsResult) {
    super();
    this.#odds = odds;
  }

  override get title(): string {
    return t("OddsTitle", { name: this.#odds.name });
  }

  protected build() {
    return { element: oddsPlot(this.#odds), stop() {} };
  }
}
