// Patching everyone up, from a card or the party window.

import { t } from "../base/text";
import { timeCommand } from "./commands";
import { button, h } from "./dom";

export function patchUpControls(): HTMLElement {
  const press = () => timeCommand("patch_up", { patients: [] });
  return h(
    "div",
    { class: "suture-buttons suture-patch-up" },
    button({ title: t("PatchUpHint") }, press, t("PatchUp")),
  );
}

/** For the form of a rest. It starts ticked. */
export function patchUpBox(): { element: HTMLElement; box: HTMLInputElement } {
  const box = h("input", { type: "checkbox", name: "patch-up", checked: true });
  const element = h("label", { class: "suture-flag", title: t("PatchUpFirstHint") }, box, t("PatchUpFirst"));
  return { element, box };
}
