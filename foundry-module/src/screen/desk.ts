// The screen's own connection: its key, and the daemon's state as a whole.

import { Signal } from "../signal";
import { type Child, h, refill } from "../ui/dom";
import { type Ask, Line } from "./line";
import type { DaemonStatus } from "./messages";

const STORED_KEY = "suture-screen-key";
const KEY_IN_ADDRESS = /^#([\w-]{20,})$/;
/** Files can change behind the daemon's back, and it announces only what it does itself. */
const LOOK_AGAIN_MS = 2000;

class Desk {
  token = "";
  status: DaemonStatus | null = null;
  readonly stateChanged = new Signal();
  #watchers: ((status: DaemonStatus) => void)[] = [];
  #line: Line | null = null;
  #offered: string | null = null;

  get state(): "open" | "locked" | "away" {
    return this.#line?.isUp ? "open" : this.#line?.refusal ? "locked" : "away";
  }

  /** Out of the address bar, so that it is not bookmarked or shown on a shared screen. */
  takeKeyFromAddress(): void {
    const key = KEY_IN_ADDRESS.exec(location.hash)?.[1];
    if (!key) return;
    this.#offered = key;
    history.replaceState(null, "", "/");
  }

  start(): void {
    this.#line = new Line("/screen", {
      greet: (ask) => this.#open(ask),
      hear: () => void this.refresh(),
      stateChanged: () => this.refresh().then(() => this.stateChanged.emit()),
    });
    setInterval(() => document.hidden || this.refresh(), LOOK_AGAIN_MS);
    document.addEventListener("visibilitychange", () => this.refresh());
  }

  readonly ask: Ask = (name, content) => (this.#line as Line).ask(name, content);

  /** Calls `show` now, and whenever that part of the status changes, until the page is left. */
  watch<T>(part: (status: DaemonStatus) => T, show: (value: T) => void): void {
    let shown: string | undefined;
    const update = (status: DaemonStatus) => {
      const value = part(status);
      if (JSON.stringify(value) === shown) return;
      shown = JSON.stringify(value);
      show(value);
    };
    if (this.status) update(this.status);
    this.#watchers.push(update);
  }

  /** An element that follows that part of the status. */
  view<T>(part: (status: DaemonStatus) => T, draw: (value: T) => Child | Child[]): HTMLElement {
    const element = h("div");
    this.watch(part, (value) => refill(element, draw(value)));
    return element;
  }

  leavePage(): void {
    this.#watchers = [];
  }

  async refresh(): Promise<void> {
    const status = await this.ask("status", {}).catch(() => null);
    if (!status) return;
    this.status = status;
    for (const update of this.#watchers) update(status);
  }

  async #open(ask: Ask): Promise<void> {
    const token = this.#offered ?? localStorage.getItem(STORED_KEY) ?? "";
    this.#offered = null;
    // Stored only once accepted, so that a link with a wrong key cannot lock the GM out.
    this.token = (await ask("open", { token })).token;
    localStorage.setItem(STORED_KEY, this.token);
  }
}

export const desk = new Desk();
