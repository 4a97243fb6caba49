// Choosing among the presets of the rule set in force, beside what each would make of a blow to the party.
// A change of preset costs no injury, so it needs no confirming.

import { platform } from "../base/platform";
import type { Overview, Preset, Previewed, PreviewRow } from "../base/protocol";
import { t } from "../base/text";
import { command } from "./commands";
import { type Child, fill, h, labelled, select } from "./dom";

export function badge(text: string): Child[] {
  return [" ", h("span", { class: "suture-badge" }, text)];
}

export class PresetChoice {
  readonly #options = h("div", { role: "radiogroup", "aria-label": t("Presets.Title") });
  readonly #preview = h("div", { class: "suture-preview" });
  readonly element = h(
    "div",
    { class: "suture-presets" },
    h("h3", {}, t("Presets.Title")),
    this.#options,
    this.#preview,
  );
  #blow = "";
  #asked = 0;
  #shown = "";

  /** Shows nothing for a rule set that has only its printed rules. */
  show({ ruleset, rulesets, preset }: Overview, party: Previewed[]): void {
    const presets = rulesets.find(({ id }) => id === ruleset)?.presets ?? [];
    this.element.hidden = presets.length < 2;
    if (this.element.hidden) return;
    const option = ({ id, title, summary }: Preset, place: number) => {
      const radio = h("input", { type: "radio", name: "preset", value: id, checked: id === preset });
      radio.addEventListener("change", async () => {
        if (await command("choose_rules", { ruleset, preset: id })) return;
        for (const each of this.#options.querySelectorAll("input")) each.checked = each.value === preset;
      });
      const text = h("span", {}, title, place > 0 && badge(t("Presets.Own")), h("small", {}, summary));
      return h("label", { class: "suture-option" }, radio, text);
    };
    fill(this.#options, presets.map(option));
    void this.#showPreview(presets, preset, party);
  }

  async #showPreview(presets: Preset[], chosen: string, party: Previewed[]): Promise<void> {
    const asked = ++this.#asked;
    // The window around this one says why the daemon is away.
    const reply = await platform.link.ask("previews", { party }).catch(() => null);
    const shown = JSON.stringify([reply, chosen]);
    if (!reply || asked !== this.#asked || shown === this.#shown) return;
    this.#shown = shown;
    const labels = Object.keys(reply.previews);
    const blows = select(
      "preview",
      labels.map((label) => [label, label]),
    );
    if (labels.includes(this.#blow)) blows.value = this.#blow;
    const table = h("table");
    const draw = () => {
      this.#blow = blows.value;
      fill(table, comparison(reply.previews[this.#blow] ?? [], presets, chosen));
    };
    blows.addEventListener("change", draw);
    draw();
    const title = t(party.length ? "Presets.OnParty" : "Presets.OnStandIns");
    fill(this.#preview, labels.length > 0 && [labelled(title, blows), table]);
  }
}

function comparison(rows: PreviewRow[], presets: Preset[], chosen: string): HTMLElement[] {
  const mark = (id: string) => id === chosen && "suture-chosen";
  const row = ({ name, max_hp, outcomes }: PreviewRow) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name, h("small", {}, t("Presets.Hp", { hp: max_hp }))),
      presets.map(({ id }) => h("td", { class: mark(id) }, outcomes[id] || t("Presets.OnlyHp"))),
    );
  const headings = presets.map(({ id, title }) => h("th", { scope: "col", class: mark(id) }, title));
  return [h("thead", {}, h("tr", {}, h("td"), headings)), h("tbody", {}, rows.map(row))];
}
