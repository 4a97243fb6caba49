// Choosing the campaign's rule set, with what that would cost in plain view.

import { platform } from "../base/platform";
import type { Loss, Overview } from "../base/protocol";
import { notify, t } from "../base/text";
import { command } from "./commands";
import { button, buttonRow, fill, h } from "./dom";
import { presetChoice } from "./preset-choice";

export class RulesChoice {
  readonly element = h("div", { class: "suture-forms" });
  #latest: Overview | undefined;
  #considering: string | null = null;
  /** Asked for only while a change is being considered, since it takes a look at every patient. */
  #losses: Loss[] | null = null;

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
    const change = async (id: string) => {
      if (await command("choose_rules", { ruleset: id })) this.#considering = null;
    };
    const consider = async (id: string | null) => {
      this.#considering = id;
      this.#losses = null;
      this.#draw(overview);
      if (!id || id === ruleset) return;
      await this.#weigh(overview);
      if (id === this.#considering && !platform.isRunning() && this.#losesNothing()) void change(id);
    };
    const option = ({ id, title, summary }: Overview["rulesets"][number]) => {
      const radio = h("input", { type: "radio", name: "ruleset", value: id, checked: id === chosen });
      radio.addEventListener("change", () => consider(id));
      const amended = id === ruleset && overview.has_house_rules ? ` ${t("HouseRules")}` : "";
      return h(
        "label",
        { class: "suture-option" },
        radio,
        h("span", {}, title, h("small", {}, summary + amended)),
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
    fill(
      this.element,
      h("div", { role: "radiogroup", "aria-label": t("Rules") }, rulesets.map(option)),
      chosen === ruleset ? presetChoice(overview) : confirmation,
    );
    if (focused)
      this.element.querySelector<HTMLElement>(`[name=${focused.name || "ruleset"}]:checked`)?.focus();
  }
}
