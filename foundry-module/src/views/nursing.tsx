// Who rests, who nurses whom, and what supplies each has: a table behind a click.

import type { Member, Overview, Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { Note } from "./controls";

/** In a list of nurses, beside "" for nobody. No id has a space. */
const SUGGESTED = "the ablest";

interface NursingProps {
  overview: Overview;
  /** Those who stay up while the others rest. */
  awake: string[];
  onAwake(awake: string[]): void;
}

export function Nursing({ overview: { party, vocabulary }, awake, onAwake }: NursingProps) {
  const { nursing } = vocabulary;
  const supplies = vocabulary.stats.filter(({ id }) => vocabulary.supplies.includes(id));
  const toggle = (patient: string) =>
    onAwake(awake.includes(patient) ? awake.filter((each) => each !== patient) : [...awake, patient]);
  const stayingUp = party.filter(({ patient }) => awake.includes(patient)).map(({ name }) => name);
  return (
    <details class="suture-nursing">
      <summary>
        {t(nursing ? "WhoRestsAndNurses" : "WhoRests")}
        {stayingUp.length > 0 && ` ${t("StayingUp", { names: stayingUp.join(", ") })}`}
      </summary>
      <table>
        <thead>
          <tr>
            <th scope="col">{t("Rests")}</th>
            {nursing && <th scope="col">{t("Nurse")}</th>}
            {supplies.map(({ id, label }) => (
              <th key={id} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {party.map((member) => (
            <tr key={member.patient}>
              <td>
                <label class="suture-option">
                  <input
                    type="checkbox"
                    checked={!awake.includes(member.patient)}
                    aria-label={t("NameRests", { name: member.name })}
                    onChange={() => toggle(member.patient)}
                  />
                  {member.name}
                </label>
              </td>
              {nursing && (
                <td>
                  <NurseChoice member={member} party={party} />
                </td>
              )}
              {supplies.map((stat) => (
                <Supply key={stat.id} member={member} stat={stat} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {nursing && <Note>{nursing}</Note>}
    </details>
  );
}

/** The daemon remembers a choice, and until there is one, suggests. */
function NurseChoice({ member, party }: { member: Member; party: Member[] }) {
  const { patient, name, nurse, is_nurse_chosen } = member;
  const able = party.filter(
    (other) => other.patient === nurse || (other.patient !== patient && !other.hindrance),
  );
  const choose = (value: string) => {
    const chosen = value === SUGGESTED ? null : value;
    void command("choose_nurse", { patient, nurse: chosen }, patient, chosen || null);
  };
  return (
    <select
      name="nurse"
      aria-label={t("NurseOf", { name })}
      value={nurse ?? ""}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">{t("Nobody")}</option>
      {able.map((other) => (
        <option key={other.patient} value={other.patient}>
          {other.name}
        </option>
      ))}
      {is_nurse_chosen && <option value={SUGGESTED}>{t("SuggestNurse")}</option>}
    </select>
  );
}

function Supply({ member, stat }: { member: Member; stat: Vocabulary["stats"][number] }) {
  const { patient, name } = member;
  const { id, label, least, most } = stat;
  const count = member.supplies[id] ?? 0;
  if (id === "kit" && member.kit_is_item)
    return <td title={t("KitIsItem")}>{count >= most ? "∞" : count}</td>;
  const change = (input: HTMLInputElement) => {
    const stats = { [id]: input.value === "" ? null : input.valueAsNumber };
    if (input.reportValidity()) void command("set_stats", { patient, stats }, patient);
  };
  return (
    <td>
      {/* Keyed by the count, since a field that has been typed in no longer follows its default. */}
      <input
        key={count}
        type="number"
        name={id}
        step={1}
        min={least}
        defaultValue={count}
        aria-label={`${name}: ${label}`}
        onChange={(event) => change(event.currentTarget)}
      />
    </td>
  );
}
