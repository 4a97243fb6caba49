// Recording a hit, a heal or an exposure.

import { platform } from "../base/platform";
import type { PatientChart, Vocabulary } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { type Child, form, h, numberInput, select, submitButton } from "./dom";
import { type FieldControls, fieldControls, typePicker } from "./fields";
import { attackPicker } from "./riders";

/** The next hit is usually of the same kind. */
let lastType: string | undefined;

export function amountInput(label: string): HTMLInputElement {
  return numberInput("amount", { min: 0, required: true, placeholder: label, "aria-label": label });
}

/** What is always typed stays on one line. The rest folds away. */
function entryRows(main: Child[], { flags, others }: FieldControls, verb: "Hit" | "Heal"): Child[] {
  return [
    h("div", { class: "suture-row" }, main, flags, submitButton(t(verb))),
    others.length > 0 &&
      h("details", {}, h("summary", {}, t(`${verb}Details`)), h("div", { class: "suture-fields" }, others)),
  ];
}

export function hitForm({ patient, vocabulary, attacks }: PatientChart): HTMLFormElement {
  const amount = amountInput(t("Damage"));
  const type = typePicker(vocabulary.damage_types, amount);
  const recallType = () => {
    if ([...type.options].some(({ value }) => value === lastType)) type.value = lastType ?? "";
  };
  recallType();
  const fields = fieldControls(vocabulary.hit_fields);
  const attack = attackPicker(attacks);
  const chosen = platform.selected();
  const selected = [...chosen.keys()].filter((each) => each !== patient);
  const alsoSelected = h("input", { type: "checkbox", name: "also-selected" });
  const names = selected.map((each) => chosen.get(each));

  const element = form(
    { class: "suture-hit" },
    async () => {
      const others = alsoSelected.checked ? selected : [];
      const hit = { patient, amount: amount.valueAsNumber, damage_type: type.value || null };
      const options = { ...fields.values(), ...(attack?.value && { with: attack.value }) };
      if (!(await command("hit", { ...hit, others, options }, patient, ...others))) return;
      lastType = type.value;
      element.reset();
      recallType();
      amount.focus();
    },
    entryRows([amount, vocabulary.damage_types.some(({ offered }) => offered) && type], fields, "Hit"),
    attack,
    selected.length > 0 &&
      h("label", { class: "suture-option" }, alsoSelected, t("AlsoSelected", { names: names.join(", ") })),
  );
  return element;
}

export function healForm(patient: string, vocabulary: Vocabulary): HTMLFormElement {
  const amount = amountInput(vocabulary.heal_label);
  const fields = fieldControls(vocabulary.heal_fields);
  const element = form(
    { class: "suture-heal" },
    async () => {
      const heal = { patient, amount: amount.valueAsNumber, options: fields.values() };
      if (await command("heal", heal, patient)) element.reset();
    },
    entryRows([amount], fields, "Heal"),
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
    {},
    async () => {
      if (!(await command("expose", { patient, affliction: list.value, options: fields.values() }, patient)))
        return;
      element.reset();
      extras.hidden = true;
    },
    h("div", { class: "suture-row" }, list, submitButton(t("Expose"))),
    extras,
  );
  return element;
}
