// Controls for whatever options a rule set describes.

import type { Field, Vocabulary } from "../base/protocol";
import type { Options } from "../base/protocol-parts";
import { t } from "../base/text";
import { h, labelled, numberInput, select } from "./dom";

export interface FieldControls {
  flags: HTMLElement[];
  others: HTMLElement[];
  /** Both, as one row that wraps. Null if there are none. */
  all(): HTMLElement | null;
  values(): Options;
}

export function fieldControls(described: Field[] = [], initial: Options = {}): FieldControls {
  const fields = described.filter(({ offered }) => offered);
  const flags: HTMLElement[] = [];
  const others: HTMLElement[] = [];
  const readers = fields.map(
    ({ id, label, kind, choices, required, least, most }): [string, () => string] => {
      if (kind === "flag") {
        const box = h("input", { type: "checkbox", name: id, checked: !!initial[id] });
        flags.push(h("label", { class: "suture-flag" }, box, label));
        return [id, () => (box.checked ? "yes" : "")];
      }
      const options = choices.map((choice): [string, string] => [choice, choice.replaceAll("-", " ")]);
      const control =
        kind === "choice" ? select(id, [["", ""], ...options]) : numberInput(id, { min: least, max: most });
      control.required = required;
      control.value = initial[id] ?? "";
      others.push(labelled(label, control));
      return [id, () => control.value];
    },
  );
  return {
    flags,
    others,
    all: () => (fields.length ? h("div", { class: "suture-fields" }, others, flags) : null),
    values: () =>
      Object.fromEntries(readers.map(([id, value]) => [id, value()]).filter(([, value]) => value)),
  };
}

/**
 * The list of damage types, chosen by typing. Letters typed in `amount`, or a space, carry on in the list, so
 * "10 pierce" needs no Tab.
 *
 * A browser's own type-ahead starts after the current choice, so "crush" could land on Crush/Pierce, and a
 * word that matches nothing would leave the last hit's type in place without a sign.
 */
export function typePicker(types: Vocabulary["damage_types"], amount: HTMLElement): HTMLSelectElement {
  const offered = types.filter((each) => each.offered);
  const options = offered.map(({ id, label }): [string, string] => [id, label]);
  const element = select("type", [...options, ["", t("OtherType")]]);
  element.ariaLabel = t("DamageType");
  // Every type's own name outranks any alias, and an offered type outranks one that changes nothing.
  const words = [
    ...offered.map(({ id }) => ({ word: id, value: id })),
    ...offered.flatMap(({ id, aliases }) => aliases.map((word) => ({ word, value: id }))),
    { word: t("OtherType").toLowerCase(), value: "" },
    ...types.flatMap(({ id, aliases }) => [id, ...aliases].map((word) => ({ word, value: "" }))),
  ];

  let typed = "";
  const spell = (text: string) => {
    typed = text;
    const match =
      words.find(({ word }) => word === typed) ?? words.find(({ word }) => word.startsWith(typed));
    if (typed && match) element.value = match.value;
    element.setCustomValidity(match ? "" : t("NoSuchType", { typed }));
  };
  const isLetter = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) =>
    /^[\p{L}/]$/u.test(key) && !(ctrlKey || metaKey || altKey);

  element.addEventListener("focus", () => element.validity.valid && spell(""));
  element.addEventListener("change", () => spell(""));
  element.addEventListener("keydown", (event) => {
    if (!isLetter(event) && event.key !== "Backspace") return;
    event.preventDefault();
    spell(event.key === "Backspace" ? "" : typed + event.key.toLowerCase());
  });
  amount.addEventListener("keydown", (event) => {
    if (!element.isConnected || (!isLetter(event) && event.key !== " ")) return;
    event.preventDefault();
    element.focus();
    spell(event.key.trim().toLowerCase());
  });
  return element;
}
