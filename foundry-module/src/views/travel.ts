// Setting out on a journey, and going on with one that was cut short.

import { t } from "../base/text";
import { timeCommand } from "./commands";
import { button, h } from "./dom";
import { DAY, forceBox } from "./time";

/** The usual lengths, at one click each. */
export function travelButtons(travel: (seconds: number) => Promise<unknown>): HTMLElement {
  const days = (count: number, label: string) => button({}, () => travel(count * DAY), label);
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
