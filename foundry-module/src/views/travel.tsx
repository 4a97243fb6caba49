// Setting out on a journey, and going on with one that was cut short.

import { t } from "../base/text";
import { timeCommand } from "./commands";
import { Button } from "./controls";
import { DAY, useForce } from "./time";

/** The usual lengths, at one click each. */
export function TravelButtons({ travel }: { travel(seconds: number): Promise<unknown> }) {
  return (
    <fieldset class="suture-buttons suture-group" aria-label={t("Travel")} title={t("TravelHint")}>
      <Button onPress={() => travel(DAY)}>{t("TravelADay")}</Button>
      <Button onPress={() => travel(3 * DAY)}>{t("TravelThreeDays")}</Button>
      <Button onPress={() => travel(7 * DAY)}>{t("TravelAWeek")}</Button>
    </fieldset>
  );
}

export function GoOnControls({ left }: { left: string }) {
  const force = useForce();
  return (
    <div class="suture-buttons suture-way-left">
      <Button class="suture-go" onPress={() => timeCommand("travel", { seconds: null, force: force.take() })}>
        {t("GoOn", { left })}
      </Button>
      {force.box}
    </div>
  );
}
