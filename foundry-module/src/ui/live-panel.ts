import { link } from "../link/link";
import { t } from "../text";
import { openConnectionWindow } from "./connection-window";
import { button, fill, h } from "./dom";

/**
 * Something drawn from the daemon and kept up to date until stopped. An answer that has been overtaken is
 * dropped. While the daemon is away, what is drawn stays, greyed out, under the reason.
 */
export class LivePanel<T> {
  readonly #problem = h("p", { class: "suture-problem", role: "status", hidden: true });
  readonly #body = h("fieldset", { class: "suture-body", hidden: true });
  readonly element = h("div", { class: "suture suture-panel" }, this.#problem, this.#body);
  readonly #fetch: () => Promise<T>;
  readonly #show: (value: T) => void;
  #stops: (() => void)[] = [];
  #asked = 0;
  #shown = "";

  constructor(fetch: () => Promise<T>, show: (value: T) => void) {
    this.#fetch = fetch;
    this.#show = show;
  }

  start(...parts: HTMLElement[]): void {
    fill(this.#body, parts);
    this.#stops = [link.changed.listen(() => this.refresh()), link.stateChanged.listen(() => this.refresh())];
    void this.refresh();
  }

  async refresh(): Promise<void> {
    const asked = ++this.#asked;
    const answer =
      link.state === "connected" ? this.#fetch() : Promise.reject(new Error(t(`Link.${link.state}`)));
    const result = await answer.then(
      (value) => ({ value }),
      (error: Error) => error,
    );
    if (asked !== this.#asked) return;
    const failed = result instanceof Error;
    this.#problem.hidden = !failed;
    this.#body.disabled = failed;
    if (failed) {
      fill(this.#problem, result.message, button({}, openConnectionWindow, t("Connection")));
    } else if (JSON.stringify(result.value) !== this.#shown) {
      // Only when it differs, since a redraw closes any list that is open.
      this.#shown = JSON.stringify(result.value);
      this.#body.hidden = false;
      this.#show(result.value);
    }
  }

  stop(): void {
    this.#asked += 1;
    for (const stop of this.#stops) stop();
  }
}
