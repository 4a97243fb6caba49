// The forms that heal a patient, and that expose them to a disease, poison or hazard.

import { useState } from "preact/hooks";
import type { PatientChart } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { Choices, entered, Form } from "./controls";
import { OptionFields, optionsOf } from "./option-fields";

interface FormProps {
  chart: PatientChart;
  onDone?(): void;
}

export function HealForm({ chart: { patient, vocabulary }, onDone }: FormProps) {
  const { heal_label, heal_fields } = vocabulary;
  const heal = async (form: HTMLFormElement) => {
    const [amount, options] = [Number(entered(form, "amount")), optionsOf(form, heal_fields)];
    if (!(await command("heal", { patient, amount, options }, patient))) return;
    form.reset();
    onDone?.();
  };
  return (
    <Form class="suture-heal" onSend={heal}>
      <div class="suture-row">
        <input
          type="number"
          name="amount"
          min={0}
          step={1}
          required
          placeholder={heal_label}
          aria-label={heal_label}
        />
        <button type="submit">{t("Heal")}</button>
      </div>
      <OptionFields fields={heal_fields} />
    </Form>
  );
}

/** Nothing, under rules that have no afflictions. */
export function ExposeForm({ chart: { patient, vocabulary }, onDone }: FormProps) {
  const { afflictions, expose_fields } = vocabulary;
  const [isChosen, setChosen] = useState(false);
  if (!afflictions.length) return null;
  const expose = async (form: HTMLFormElement) => {
    const [affliction, options] = [entered(form, "affliction"), optionsOf(form, expose_fields)];
    if (!(await command("expose", { patient, affliction, options }, patient))) return;
    form.reset();
    setChosen(false);
    onDone?.();
  };
  return (
    <Form class="suture-expose" onSend={expose}>
      <div class="suture-row">
        <select
          name="affliction"
          required
          aria-label={t("ChooseAffliction")}
          onChange={({ currentTarget }) => setChosen(!!currentTarget.value)}
        >
          <option value="">{t("ChooseAffliction")}</option>
          {[...Map.groupBy(afflictions, ({ group }) => group)].map(([group, members]) => (
            <optgroup key={group} label={group}>
              <Choices of={members.map(({ id, label }) => [id, label])} />
            </optgroup>
          ))}
        </select>
        <button type="submit">{t("Expose")}</button>
      </div>
      {isChosen && <OptionFields fields={expose_fields} />}
    </Form>
  );
}
