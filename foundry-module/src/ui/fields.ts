// Controls for whatever options a rule set describes.

import type { Field, Options } from "../protocol";
import { h, labelled, numberInput, select } from "./dom";

export interface FieldControls {
  flags: HTMLElement[];
  others: HTMLElement[];
  values(): Options;
}

export function fieldControls(fields: Field[]): FieldControls {
  const controls: FieldControls = { flags: [], others: [], values };
  const readers = fields.map(({ id, label, kind, choices }): [string, () => string] => {
    if (kind === "flag") {
      const box = h("input", { type: "checkbox", name: id });
      controls.flags.push(h("label", { class: "suture-flag" }, box, label));
      return [id, () => (box.checked ? "yes" : "")];
    }
    const options = choices.map((choice): [string, string] => [choice, choice.replaceAll("-", " ")]);
    const control = kind === "choice" ? select(id, [["", ""], ...options]) : numberInput(id, { min: 0 });
    controls.others.push(labelled(label, control));
    return [id, () => control.value];
  });
  function values(): Options {
    return Object.fromEntries(readers.map(([id, value]) => [id, value()]).filter(([, value]) => value));
  }
  return controls;
}
