// Setting out on a journey, and going on with one that was cut short.

import { t } from "../base/text";
import { timeCommand } from "./commands";
import { button, h } from "./dom";
import { DAY, type ForceBox, forceBox } from "./time";

export function travel(seconds: number, force: ForceBox): Promise<boolean> {
  return timeCommand("travel", { seconds, force: force.take() });
}

/** The usual lengths, at one click each. */
export function travelButtons(force: ForceBox): HTMLElement {
  const days = (count: number, label: string) => button({}, () => travel(count * DAY, force), label);
  return h(
    "div",
    { class: "suture-buttons", role: "group", "aria-label": t("Travel"), title: t("TravelHint") },
    days(1, t("TravelADay")),
    days(3, t("TravelThreeDays")),
    days(7, t("TravelAWeek")),
  );
}

export function goOnControls(left: string): HTMLElement {
  const force = forceBox();
  return h(
    "div",
    { class: "suture-buttons suture-way-left" },
    button({}, () => timeCommand("travel", { seconds: null, force: force.take() }), t("GoOn", { left })),
    force.element,
  );
}
