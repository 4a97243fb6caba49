// Recording a hit, a heal or an exposure.

import type { Vocabulary } from "../protocol";
import { t } from "../text";
import { command } from "./commands";
import { form, h, numberInput, select } from "./dom";
import { fieldControls } from "./fields";
import { typePicker } from "./type-picker";

/** The next hit is usually of the same kind. */
let lastType: string | undefined;

function amountInput(label: string): HTMLInputElement {
  return numberInput("amount", { min: 0, required: true, placeholder: label, "aria-label": label });
}

export function hitForm(patient: string, vocabulary: Vocabulary): HTMLFormElement {
  const amount = amountInput(t("Damage"));
  const picker = typePicker(vocabulary.damage_types);
  const type = picker.element;
  picker.continueFrom(amount);
  const recallType = () => {
    if ([...type.options].some(({ value }) => value === lastType)) type.value = lastType ?? "";
  };
  recallType();
  const fields = fieldControls(vocabulary.hit_fields);

  const element = form(
    { class: "suture-hit" },
    async () => {
      const hit = { patient, amount: amount.valueAsNumber, damage_type: type.value || null };
      if (!(await command("hit", { ...hit, options: fields.values() }, patient))) return;
      lastType = type.value;
      element.reset();
      recallType();
      amount.focus();
    },
    h(
      "div",
      { class: "suture-row" },
      amount,
      vocabulary.damage_types.some(({ offered }) => offered) && type,
      fields.flags,
      h("button", { type: "submit" }, t("Hit")),
    ),
    fields.others.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("HitDetails")),
        h("div", { class: "suture-fields" }, fields.others),
      ),
  );
  return element;
}

export function healForm(patient: string, vocabulary: Vocabulary): HTMLFormElement {
  const amount = amountInput(vocabulary.heal_label);
  const fields = fieldControls(vocabulary.heal_fields);
  const element = form(
    { class: "suture-heal suture-row suture-bottom" },
    async () => {
      const heal = { patient, amount: amount.valueAsNumber, options: fields.values() };
      if (await command("heal", heal, patient)) element.reset();
    },
    amount,
    h("div", { class: "suture-grow" }, fields.all()),
    h("button", { type: "submit" }, t("Heal")),
  );
  return element;
}

export function exposeForm(
  patient: string,
  { afflictions, expose_fields }: Vocabulary,
): HTMLFormElement | null {
  if (!afflictions.length) return null;
  const list = select("affliction", [["", t("ChooseAffliction")]]);
  for (const label of new Set(afflictions.map(({ group }) => group))) {
    const members = afflictions.filter(({ group }) => group === label);
    list.append(
      h(
        "optgroup",
        { label },
        members.map(({ id, label }) => h("option", { value: id }, label)),
      ),
    );
  }
  list.required = true;
  list.ariaLabel = t("ChooseAffliction");
  const fields = fieldControls(expose_fields);
  const extras = h("div", { hidden: true }, fields.all());
  list.addEventListener("change", () => {
    extras.hidden = !list.value;
  });
  const element = form(
    { class: "suture-expose" },
    async () => {
      if (!(await command("expose", { patient, affliction: list.value, options: fields.values() }, patient)))
        return;
      element.reset();
      extras.hidden = true;
    },
    h("div", { class: "suture-row" }, list, h("button", { type: "submit" }, t("Expose"))),
    extras,
  );
  return element;
}
