// Letting time pass, for groups that keep no clock, and settling what a clock has jumped.

import { platform } from "../base/platform";
import type { Vocabulary } from "../base/protocol";
import { notify, t } from "../base/text";
import { timeCommand } from "./commands";
import { button, h, labelled, select } from "./dom";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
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

/** A number with a unit from a list, or a whole duration in words, which the daemon reads. */
export function durationField(): { elements: HTMLElement[]; seconds(): Promise<number | null> } {
  const units = [
    { size: MINUTE, word: "minutes", label: t("Minutes") },
    { size: HOUR, word: "hours", label: t("Hours") },
    { size: DAY, word: "days", label: t("Days") },
    { size: 7 * DAY, word: "weeks", label: t("Weeks") },
    { size: 30 * DAY, word: "months", label: t("Months") },
  ];
  const length = h("input", {
    type: "text",
    name: "length",
    value: 8,
    size: 10,
    required: true,
    autocomplete: "off",
  });
  const unit = select(
    "unit",
    units.map(({ size, label }) => [String(size), label]),
  );
  unit.value = String(HOUR);
  length.addEventListener("input", () => {
    unit.disabled = /\p{L}/u.test(length.value);
  });
  return {
    elements: [labelled(t("HowLong"), length), labelled(t("Unit"), unit)],
    /** Null, once the cause has been shown, if it is no duration. */
    async seconds() {
      if (!length.reportValidity()) return null;
      const text = unit.disabled ? length.value : `${length.value} ${units[unit.selectedIndex]?.word}`;
      try {
        return (await platform.link.ask("duration", { text })).seconds;
      } catch (error) {
        notify("warn", (error as Error).message);
        return null;
      }
    },
  };
}

export function timeButtons({ round_seconds }: Vocabulary): HTMLElement {
  const force = forceBox();
  const pass = (label: string, seconds: number) =>
    button(
      {},
      () =>
        timeCommand("wait", { seconds, force: force.take(), resting: [], conditions: {}, patch_up: false }),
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
