// The plan for a rest or a journey: how long, and folded away, in what conditions and with which nurses.

import { useRef, useState } from "preact/hooks";
import { platform } from "../base/platform";
import type { Member, Overview } from "../base/protocol";
import { notify, t } from "../base/text";
import { timeCommand } from "./commands";
import { Button, Choices, entered, Form, Labelled } from "./controls";
import { Nursing } from "./nursing";
import { OptionFields, optionsOf } from "./option-fields";
import { useForce } from "./time";
import { TravelButtons } from "./travel";

export function RestForm({ overview }: { overview: Overview }) {
  const { party, vocabulary, needs_care } = overview;
  const [awake, setAwake] = useState<string[]>([]);
  const force = useForce();
  const plan = useRef<HTMLDivElement>(null);
  const form = () => plan.current?.querySelector("form") as HTMLFormElement;
  const conditions = () => optionsOf(form(), vocabulary.rest_fields);

  const forItsLength = async (action: (seconds: number) => Promise<unknown>) => {
    const seconds = await secondsIn(form());
    if (seconds !== null) await action(seconds);
  };
  const pass = (members: Member[]) => (seconds: number) =>
    timeCommand("wait", {
      seconds,
      force: force.take(),
      resting: members.map(({ patient, nurse }) => ({ patient, nurse })),
      conditions: conditions(),
      patch_up: members.length > 0 && !!entered(form(), "patch-up"),
    });
  const travel = (seconds: number) =>
    timeCommand("travel", { seconds, force: force.take(), conditions: conditions() });
  const resting = party.filter(({ patient }) => !awake.includes(patient));

  return (
    <div ref={plan} class="suture-plan">
      <Form class="suture-forms" onSend={() => forItsLength(pass(resting))}>
        <div class="suture-plan-length">
          <Length />
          {/* While someone needs care, patching up is the thing to press. */}
          <button type="submit" class={needs_care ? "" : "suture-go"}>
            {t("Rest")}
          </button>
          <Button title={t("TravelHint")} onPress={() => forItsLength(travel)}>
            {t("Travel")}
          </Button>
          <Button onPress={() => forItsLength(pass([]))}>{t("WithoutRest")}</Button>
        </div>
        <TravelButtons travel={travel} />
        <details class="suture-plan-conditions">
          <summary>{t("RestConditions")}</summary>
          <OptionFields key={overview.ruleset} fields={vocabulary.rest_fields} />
          <div class="suture-fields">
            <label class="suture-flag" title={t("PatchUpFirstHint")}>
              <input type="checkbox" name="patch-up" defaultChecked />
              {t("PatchUpFirst")}
            </label>
            {force.box}
          </div>
        </details>
      </Form>
      {/* Outside the form, so that Enter in a kit's count does not start the rest. */}
      {party.length > 0 && <Nursing overview={overview} awake={awake} onAwake={setAwake} />}
    </div>
  );
}

/** A number with a unit from a list, or a whole duration in words. */
function Length() {
  const [isInWords, setInWords] = useState(false);
  const units: [string, string][] = [
    ["minutes", t("Minutes")],
    ["hours", t("Hours")],
    ["days", t("Days")],
    ["weeks", t("Weeks")],
    ["months", t("Months")],
  ];
  return (
    <>
      <Labelled label={t("HowLong")}>
        <input
          type="text"
          name="length"
          defaultValue="8"
          required
          autocomplete="off"
          onInput={(event) => setInWords(/\p{L}/u.test(event.currentTarget.value))}
        />
      </Labelled>
      <Labelled label={t("Unit")}>
        <select name="unit" disabled={isInWords}>
          <Choices of={units} initial="hours" />
        </select>
      </Labelled>
    </>
  );
}

/** The daemon reads the length. Null, once the cause has been shown, if it is no duration. */
async function secondsIn(form: HTMLFormElement): Promise<number | null> {
  if (!form.reportValidity()) return null;
  const text = `${entered(form, "length")} ${entered(form, "unit")}`.trim();
  try {
    return (await platform.link.ask("duration", { text })).seconds;
  } catch (error) {
    notify("warn", (error as Error).message);
    return null;
  }
}
