// Recording a hit or a heal.

import type { Vocabulary } from "../protocol";
import { t } from "../text";
import { command } from "./commands";
import { form, h, numberInput, select } from "./dom";
import { fieldControls } from "./fields";

/** The next hit is usually of the same kind. */
let lastType: string | undefined;

function amountInput(label: string): HTMLInputElement {
  return numberInput("amount", { min: 0, required: true, placeholder: label, "aria-label": label });
}

export function hitForm(patient: string, vocabulary: Vocabulary): HTMLFormElement {
  const amount = amountInput(t("Damage"));
  const offered = vocabulary.damage_types.filter((each) => each.offered);
  const type = select("type", [
    ...offered.map(({ id, label }): [string, string] => [id, label]),
    ["", t("OtherType")],
  ]);
  type.ariaLabel = t("DamageType");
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
      offered.length > 0 && type,
      fields.flags,
      h("button", { type: "submit" }, t("Hit")),
    ),
    fields.others.length > 0 &&
      h("details", {}, h("summary", {}, t("HitDetails")), h("div", { class: "suture-row" }, fields.others)),
  );
  return element;
}

export function healForm(patient: string, vocabulary: Vocabulary): HTMLFormElement {
  const amount = amountInput(t("Healing"));
  const fields = fieldControls(vocabulary.heal_fields);
  const element = form(
    { class: "suture-heal suture-row" },
    async () => {
      const heal = { patient, amount: amount.valueAsNumber, options: fields.values() };
      if (await command("heal", heal, patient)) element.reset();
    },
    amount,
    fields.others,
    h("span", { class: "suture-row suture-grow" }, fields.flags),
    h("button", { type: "submit" }, t("Heal")),
  );
  return element;
}
