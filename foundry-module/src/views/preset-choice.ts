// Choosing among the presets of the rule set in force. That costs no injury, so it needs no confirming.

import type { Overview, Preset } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { h } from "./dom";

export function presetChoice({ ruleset, rulesets, preset }: Overview): HTMLElement | false {
  const presets = rulesets.find(({ id }) => id === ruleset)?.presets ?? [];
  const option = ({ id, title, summary }: Preset, place: number) => {
    const radio = h("input", { type: "radio", name: "preset", value: id, checked: id === preset });
    radio.addEventListener("change", async () => {
      if (await command("choose_rules", { ruleset, preset: id })) return;
      for (const each of group.querySelectorAll("input")) each.checked = each.value === preset;
    });
    const own = place > 0 && h("span", { class: "suture-badge" }, t("Presets.Own"));
    return h("label", { class: "suture-option" }, radio, h("span", {}, title, own, h("small", {}, summary)));
  };
  const group = h(
    "div",
    { class: "suture-presets", role: "radiogroup", "aria-label": t("Presets.Title") },
    presets.map(option),
  );
  return presets.length > 1 && group;
}
