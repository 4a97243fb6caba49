// How a view stays up to date. No view keeps the campaign's state or works anything out: it asks the daemon for
// all that it shows, draws the answer, and asks again whenever the campaign or the link changes. A button only
// sends a command (commands.ts), and the change that follows redraws every view that is open.

import { platform } from "../base/platform";
import { t } from "../base/text";
import { button, type Child, fill, h } from "./dom";
import { helpWanted, worldChanged } from "./live";

export { helpWanted, worldChanged };

/**
 * Something drawn from the daemon and kept up to date until stopped. An answer that has been overtaken is
 * dropped. While the daemon is away, what is drawn stays, disabled, under the reason.
 */
export class LivePanel<T> {
  readonly #problem = h("p", { class: "suture-problem", role: "status", hidden: true });
  readonly #body = h("fieldset", { class: "suture-body", hidden: true });
  readonly element = h("div", { class: "suture suture-panel" }, this.#problem, this.#body);
  readonly #fetch: () => Promise<T>;
  readonly #show: (value: T) => void;
  readonly #quiet: boolean;
  #stops: (() => void)[] = [];
  #asked = 0;
  #shown = "";

  /** A `quiet` one leaves it to its surroundings to say that the link is down. */
  constructor(fetch: () => Promise<T>, show: (value: T) => void, { quiet = false } = {}) {
    this.#fetch = fetch;
    this.#show = show;
    this.#quiet = quiet;
  }

  start(...parts: Child[]): void {
    fill(this.#body, parts);
    this.#stops = [platform.link.changed, platform.link.stateChanged, worldChanged].map((signal) =>
      signal.listen(() => this.refresh()),
    );
    void this.refresh();
  }

  async refresh(): Promise<void> {
    const asked = ++this.#asked;
    const result = await this.#fetch().then(
      (value) => ({ value }),
      (error: Error) => error,
    );
    if (asked !== this.#asked) return;
    const failed = result instanceof Error;
    this.#problem.hidden = !failed || (this.#quiet && !platform.link.isUp);
    this.#body.disabled = failed;
    if (failed) {
      const text = this.#shown ? `${result.message} ${t("Stale")}` : result.message;
      const help =
        platform.isGm() && !platform.link.isUp && button({}, () => helpWanted.emit(), t("WhatToDo"));
      fill(this.#problem, h("span", { class: "suture-grow" }, text), help);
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
