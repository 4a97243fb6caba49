// The screen's notifications, one at a time.

import { h } from "../views/dom";

const SHOWN_MS = { info: 5000, warn: 15000 };

export const toasts = h("div", { class: "screen-toasts", "aria-live": "polite", popover: "manual" });

export function toast(level: "info" | "warn", text: string): void {
  const element = h("p", { "data-level": level }, text);
  element.addEventListener("click", () => element.remove());
  toasts.replaceChildren(element);
  // Shown afresh, to lie above a dialog that has opened since.
  toasts.hidePopover();
  toasts.showPopover();
  setTimeout(() => element.remove(), SHOWN_MS[level]);
}

/** Carry out what someone pressed. A refusal is shown to them. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    toast("warn", (error as Error).message);
  }
}
