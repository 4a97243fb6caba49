// What the screen's pages are made of.

import type { DaemonStatus } from "../base/protocol";
import { button, type Child, h, refill } from "../views/dom";
import { daemon } from "./daemon";
import { attempt } from "./toasts";
import { say } from "./words";

export interface Page {
  element: HTMLElement;
  stop(): void;
}

export function page(name: string, stops: (() => void)[], ...children: Child[]): Page {
  stops.push(...watching.splice(0));
  return {
    element: h("div", { class: `screen-page screen-${name}` }, children),
    stop() {
      for (const stop of stops) stop();
    },
  };
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return h("section", { class: "screen-card", "aria-label": title }, h("h2", {}, title), children);
}

export function hint(...children: Child[]): HTMLElement {
  return h("p", { class: "screen-hint" }, children);
}

/** Asks before `act` is done. `yes` is the label of the button that does it. */
export function askFirst(yes: string, act: () => Promise<unknown>, ...question: Child[]): void {
  const dialog = h("dialog", { class: "screen-question", "aria-label": yes }, question);
  const close = () => dialog.close();
  const confirm = button({ class: "suture-go" }, () => attempt(act).then(close), yes);
  dialog.append(h("div", { class: "suture-row" }, button({}, close, say("Cancel")), confirm));
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}

const watching: (() => void)[] = [];

export function watch<T>(part: (status: DaemonStatus) => T, show: (value: T) => void): void {
  let shown: string | undefined;
  const update = () => {
    const value = part(daemon.status as DaemonStatus);
    if (JSON.stringify(value) === shown) return;
    shown = JSON.stringify(value);
    show(value);
  };
  update();
  watching.push(daemon.changed.listen(update));
}

export function view<T>(part: (status: DaemonStatus) => T, draw: (value: T) => Child | Child[]): HTMLElement {
  const element = h("div");
  watch(part, (value) => refill(element, draw(value)));
  return element;
}
