// "Will they live?" Worked out while it is on show, and again whenever the campaign changes.

import { useRef, useState } from "preact/hooks";
import { platform } from "../base/platform";
import type { PatientChart } from "../base/protocol";
import { t } from "../base/text";
import type { CarerChoice } from "./carers";
import { snapshotsFor } from "./commands";
import { Choices, entered, Form, Labelled, Note } from "./controls";
import { Problem, useLive } from "./live";
import { OddsPlot } from "./odds-plot";
import { HOUR, MINUTE } from "./time";

const UNITS = [
  ["rounds", "Rounds"],
  ["minutes", "Minutes"],
  ["hours", "Hours"],
  ["days", "Days"],
  ["rest", "DaysInBed"],
] as const;

const [USUAL_STEPS, MOST_ROUNDS] = [10, 30];

/** Far enough ahead to see past the fall that the chart warns of. */
function firstSpan({ prognosis, vocabulary }: PatientChart): { steps: number; unit: string } {
  const until = (size: number) => Math.ceil((prognosis.seconds_left ?? 0) / size);
  const rounds = until(vocabulary.round_seconds);
  if (rounds <= MOST_ROUNDS) return { steps: rounds + USUAL_STEPS, unit: "rounds" };
  const [unit, size] = until(MINUTE) > 30 ? ["hours", HOUR] : ["minutes", MINUTE];
  return { steps: until(size) + USUAL_STEPS, unit };
}

export function Odds({ chart, carers }: { chart: PatientChart; carers: CarerChoice }) {
  const [first] = useState(() => firstSpan(chart));
  const [{ steps, unit }, setSpan] = useState(first);
  const [isWorking, setWorking] = useState(true);
  const queue = useRef({ last: Promise.resolve() as Promise<unknown>, asked: 0 }).current;
  const [patient, healer] = [chart.patient, carers.healer ?? chart.healer.patient];

  const ask = async () => {
    const rest = unit === "rest";
    // The ablest healer may be anyone in the party.
    const readings = [...snapshotsFor(patient, healer), ...platform.partySnapshots()];
    const question = { patient, healer, [rest ? "days" : unit]: steps, rest, best: true, readings };
    return (await platform.link.ask("odds", question)).odds;
  };
  // An answer can take seconds. Of the questions that come up meanwhile, only the last is asked.
  const { value: odds, problem } = useLive(() => {
    const mine = ++queue.asked;
    setWorking(true);
    const answer = queue.last.then(() => (mine === queue.asked ? ask() : undefined));
    queue.last = answer.catch(() => {}).then(() => mine === queue.asked && setWorking(false));
    return answer;
  }, [patient, healer, steps, unit]);

  const read = (form: HTMLFormElement) =>
    form.checkValidity() &&
    setSpan({ steps: Number(entered(form, "steps")), unit: entered(form, "odds-unit") });
  const people = new Map([
    [patient, chart.name],
    ...carers.subject.healers,
    [chart.healer.patient, chart.healer.name],
  ]);
  return (
    <div class="suture-odds-tab">
      <Form
        class="suture-row suture-bottom suture-odds-form"
        onSend={read}
        onInput={(event) => read(event.currentTarget)}
      >
        <strong>{t("OddsAsk")}</strong>
        <Labelled label={t("OddsSteps")}>
          <input type="number" name="steps" step={1} min={1} max={1000} required defaultValue={first.steps} />
        </Labelled>
        <Labelled label={t("OddsUnitLabel")}>
          <select name="odds-unit">
            <Choices of={UNITS.map(([id, label]) => [id, t(label)])} initial={first.unit} />
          </select>
        </Labelled>
        <Labelled label={t("Healer")}>
          <select
            name="healer"
            value={healer}
            onInput={({ currentTarget }) => carers.choose({ healer: currentTarget.value })}
          >
            {[...people].map(([each, name]) => (
              <option key={each} value={each}>
                {name}
              </option>
            ))}
          </select>
        </Labelled>
      </Form>
      <div class="suture-odds-answer" aria-busy={isWorking}>
        {problem ? <Problem>{problem}</Problem> : odds && <OddsPlot odds={odds} />}
        <div class="suture-odds-working" role="status">
          {isWorking && <Note>{t("OddsWorking")}</Note>}
        </div>
      </div>
    </div>
  );
}
