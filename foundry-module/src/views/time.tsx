// Letting time pass, for groups that keep no clock, and settling what a clock has jumped.

import type { ComponentChild } from "preact";
import { useRef } from "preact/hooks";
import type { Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { timeCommand } from "./commands";
import { Button } from "./controls";

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A tick box, and how to read it. Forcing is a decision about one skip, so `take` unticks it. */
export function useForce(): { box: ComponentChild; take(): boolean } {
  const input = useRef<HTMLInputElement>(null);
  return {
    box: (
      <label class="suture-flag" title={t("ForceHint")}>
        <input ref={input} type="checkbox" name="force" />
        {t("Force")}
      </label>
    ),
    take() {
      const isForced = !!input.current?.checked;
      if (input.current) input.current.checked = false;
      return isForced;
    },
  };
}

export function TimeButtons({ vocabulary }: { vocabulary: Vocabulary }) {
  const force = useForce();
  const pass = (seconds: number) => () =>
    timeCommand("wait", { seconds, force: force.take(), resting: [], conditions: {}, patch_up: false });
  return (
    <fieldset class="suture-buttons suture-group" aria-label={t("LetPass")}>
      <span class="suture-quiet suture-wide">{t("LetPass")}</span>
      <Button onPress={pass(vocabulary.round_seconds)}>{t("ARound")}</Button>
      <Button onPress={pass(MINUTE)}>{t("AMinute")}</Button>
      <Button onPress={pass(10 * MINUTE)}>{t("TenMinutes")}</Button>
      <Button onPress={pass(HOUR)}>{t("AnHour")}</Button>
      {force.box}
    </fieldset>
  );
}

export function OwedControls({ owed }: { owed: string }) {
  const force = useForce();
  return (
    <div class="suture-buttons suture-owed">
      <strong>{t("Owed", { owed })}</strong>
      <Button onPress={() => timeCommand("owed", { play: true, force: force.take() })}>
        {t("PlayOwed")}
      </Button>
      <Button onPress={() => timeCommand("owed", { play: false, force: false })}>{t("DropOwed")}</Button>
      {force.box}
    </div>
  );
}
