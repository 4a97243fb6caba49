// Choosing the campaign's rule set, with what that would cost in plain view.

import { platform } from "../base/platform";
import type { Loss, Overview, Previewed } from "../base/protocol";
import { notify, t } from "../base/text";
import { command } from "./commands";
import { button, buttonRow, fill, h } from "./dom";
import { badge, PresetChoice } from "./preset-choice";

/** The world that the rules are for. The GM screen has none. */
interface World {
  /** Foundry's id of its game system. */
  system: string;
  party(): Previewed[];
}

export class RulesChoice {
  readonly #world: World | undefined;
  readonly #presets = new PresetChoice();
  readonly element = h("div", { class: "suture-forms" });
  #latest: Overview | undefined;
  #considering: string | null = null;
  /** Asked for only while a change is being considered, since it takes a look at every patient. */
  #losses: Loss[] | null = null;

  constructor(world?: World) {
    this.#world = world;
  }

  show(overview: Overview): void {
    this.#draw(overview);
    if (this.#considering && this.#considering !== overview.ruleset) void this.#weigh(overview);
  }

  #losesNothing(): boolean {
    return this.#losses?.length === 0;
  }

  async #weigh(overview: Overview): Promise<void> {
    try {
      this.#losses = (await platform.link.ask("losses", {})).losses;
    } catch (error) {
      this.#considering = null;
      notify("warn", (error as Error).message);
    }
    if (overview === this.#latest) this.#draw(overview);
  }

  #draw(overview: Overview): void {
    this.#latest = overview;
    const { ruleset, rulesets } = overview;
    const losses = this.#losses;
    const chosen = this.#considering ?? ruleset;
    const system = this.#world?.system ?? "";
    const change = async (id: string) => {
      const { presets = [] } = rulesets.find((each) => each.id === id) ?? {};
      const usual = presets.find(({ default_in }) => default_in.includes(system));
      if (await command("choose_rules", { ruleset: id, ...(usual && { preset: usual.id }) }))
        this.#considering = null;
    };
    const consider = async (id: string | null) => {
      this.#considering = id;
      this.#losses = null;
      this.#draw(overview);
      if (!id || id === ruleset) return;
      await this.#weigh(overview);
      if (id === this.#considering && !platform.isRunning() && this.#losesNothing()) void change(id);
    };
    const option = ({ id, title, summary, suits }: Overview["rulesets"][number]) => {
      const radio = h("input", { type: "radio", name: "ruleset", value: id, checked: id === chosen });
      radio.addEventListener("change", () => consider(id));
      const amended = id === ruleset && overview.has_house_rules ? ` ${t("HouseRules")}` : "";
      return h(
        "label",
        { class: "suture-option" },
        radio,
        h(
          "span",
          {},
          title,
          suits.includes(system) && badge(t("Presets.Suits")),
          h("small", {}, summary + amended),
        ),
      );
    };
    const confirmation =
      losses &&
      h(
        "div",
        { class: "suture-editor" },
        h("p", {}, t(losses.length ? "RulesLose" : "RulesLoseNothing")),
        losses.map(({ name, what }) => h("p", {}, h("strong", {}, `${name}: `), what.join("; "))),
        buttonRow(
          button({}, () => change(chosen), t("ChangeRules")),
          button({}, () => consider(null), t("Cancel")),
        ),
      );
    const focused = this.element.querySelector<HTMLInputElement>(":focus");
    this.#presets.show(overview, this.#world?.party() ?? partyOf(overview));
    fill(
      this.element,
      h("div", { role: "radiogroup", "aria-label": t("Rules") }, rulesets.map(option)),
      chosen === ruleset ? this.#presets.element : confirmation,
    );
    const again = focused?.isConnected
      ? focused
      : this.element.querySelector<HTMLElement>(`[name=${focused?.name || "ruleset"}]:checked`);
    if (focused) again?.focus();
  }
}

function partyOf({ party }: Overview): Previewed[] {
  return party.flatMap(({ patient, name, health }) =>
    health ? [{ patient, name, max_hp: health.max_hp }] : [],
  );
}
