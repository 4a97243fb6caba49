// Controls for whatever options a rule set describes.

import type { Field, Options } from "../protocol";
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
