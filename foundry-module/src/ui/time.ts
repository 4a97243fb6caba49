// Letting time pass, for tables that keep no clock, and settling what a clock has jumped.

import type { Vocabulary } from "../protocol";
import { t } from "../text";
import { timeCommand } from "./commands";
import { button, h } from "./dom";

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function forceBox(): { element: HTMLElement; take(): boolean } {
  const box = h("input", { type: "checkbox", name: "force" });
  return {
    element: h("label", { class: "suture-flag", title: t("ForceHint") }, box, t("Force")),
    /** Forcing is a decision about one skip, so it unticks itself. */
    take() {
      const { checked } = box;
      box.checked = false;
      return checked;
    },
  };
}

export function timeButtons({ round_seconds }: Vocabulary): HTMLElement {
  const force = forceBox();
  const pass = (label: string, seconds: number) =>
    button(
      {},
      () => timeCommand("wait", { seconds, force: force.take(), resting: [], conditions: {} }),
      label,
    );
  return h(
    "div",
    { class: "suture-buttons", role: "group", "aria-label": t("LetPass") },
    h("span", { class: "suture-quiet suture-wide" }, t("LetPass")),
    pass(t("ARound"), round_seconds),
    pass(t("AMinute"), MINUTE),
    pass(t("TenMinutes"), 10 * MINUTE),
    pass(t("AnHour"), HOUR),
    force.element,
  );
}

export function owedControls(owed: string): HTMLElement {
  const force = forceBox();
  return h(
    "div",
    { class: "suture-buttons suture-owed" },
    h("strong", {}, t("Owed", { owed })),
    button({}, () => timeCommand("owed", { play: true, force: force.take() }), t("PlayOwed")),
    button({}, () => timeCommand("owed", { play: false, force: false }), t("DropOwed")),
    force.element,
  );
}
