// A patient's stats and flags, set for them alone or once for their kind. Each is saved as it is changed.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Subject } from "../base/platform";
import type { PatientChart, StatValue } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { Labelled, Note, Titled } from "./controls";

export function Stats({ chart, subject: { kindName } }: { chart: PatientChart; subject: Subject }) {
  const { patient, kind, health, stats, vocabulary } = chart;
  const [scope, setScope] = useState("own");
  const sharedBy = scope === "kind" ? kind : null;
  const control = ({ stat, own, of_kind, of_sheet }: StatValue) => {
    const { id, label, least, most } = stat;
    const [value, inherited] = sharedBy
      ? [of_kind, stat.default]
      : [own, of_kind ?? of_sheet ?? stat.default];
    const save = (typed: number | null) =>
      sharedBy
        ? command("set_kind", { kind: sharedBy, name: kindName, stats: { [id]: typed } }, patient)
        : command("set_stats", { patient, stats: { [id]: typed } }, patient);
    if (stat.is_flag)
      return <Flag key={id} name={id} label={label} isSet={!!(value ?? inherited)} save={save} />;
    // A supply that never runs out is at its stat's most.
    const placeholder = vocabulary.supplies.includes(id) && inherited >= most ? "∞" : String(inherited);
    return <Amount key={id} name={id} {...{ label, value, placeholder, save }} min={least} max={most} />;
  };
  const setHp = async (hp: number | null) => hp !== null && command("set_hp", { patient, hp }, patient);
  return (
    <div class="suture-stat-sheet">
      {kind !== null && (
        <select
          name="scope"
          aria-label={t("SetFor")}
          onChange={({ currentTarget }) => setScope(currentTarget.value)}
        >
          <option value="own">{t("OnlyThisOne")}</option>
          <option value="kind">{t("EveryOfKind", { kind: kindName })}</option>
        </select>
      )}
      <Note>{t("StatsHint")}</Note>
      <div class="suture-stats">
        {health && !sharedBy && (
          <Amount key="hp" name="hp" label={t("TrueHp")} value={health.hp} save={setHp} />
        )}
        {stats.filter(({ stat }) => !stat.is_flag).map(control)}
      </div>
      <Titled title={t("Chart.Flags")}>
        <div class="suture-stat-flags">{stats.filter(({ stat }) => stat.is_flag).map(control)}</div>
      </Titled>
    </div>
  );
}

interface Setting {
  name: string;
  label: string;
  /** Resolves to whether it was accepted. Null goes back to what is inherited. */
  save(value: number | null): Promise<boolean>;
}

type AmountProps = Setting & { value: number | null; placeholder?: string; min?: number; max?: number };

function Amount({ label, value, save, ...attributes }: AmountProps) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const input = field.current;
    if (!input) return;
    const isBeingTyped = input.matches(":focus") && input.value !== input.defaultValue;
    input.defaultValue = String(value ?? "");
    if (!isBeingTyped) input.value = input.defaultValue;
  });
  const change = async (input: HTMLInputElement) => {
    const isSaved = input.reportValidity() && (await save(input.value === "" ? null : input.valueAsNumber));
    if (!isSaved) input.value = input.defaultValue;
  };
  return (
    <Labelled label={label}>
      <input
        ref={field}
        type="number"
        step={1}
        {...attributes}
        onChange={(event) => change(event.currentTarget)}
      />
    </Labelled>
  );
}

function Flag({ name, label, isSet, save }: Setting & { isSet: boolean }) {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.checked = isSet;
  }, [isSet]);
  const change = async (input: HTMLInputElement) => {
    if (!(await save(Number(input.checked)))) input.checked = isSet;
  };
  return (
    <label class="suture-flag">
      <input ref={box} type="checkbox" name={name} onChange={(event) => change(event.currentTarget)} />
      {label}
    </label>
  );
}
