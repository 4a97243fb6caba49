// Choosing the campaign's rule set, with what that would cost in plain view.

import type { Overview } from "../protocol";
import { t } from "../text";
import { command } from "./commands";
import { button, buttonRow, fill, h } from "./dom";
import { host } from "./host";

export class RulesChoice {
  readonly element = h("div", { class: "suture-forms" });
  #considering: string | null = null;

  show(overview: Overview): void {
    const { ruleset, rulesets, losses } = overview;
    const chosen = this.#considering ?? ruleset;
    const change = async (id: string) => {
      if (await command("choose_rules", { ruleset: id })) this.#considering = null;
    };
    const consider = (id: string | null) => {
      this.#considering = id;
      this.show(overview);
      if (id && !host.isRunning() && !losses.length) void change(id);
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
    const confirmation = h(
      "div",
      { class: "suture-editor" },
      h("p", {}, t(losses.length ? "RulesLose" : "RulesLoseNothing")),
      losses.map(({ name, what }) => h("p", {}, h("strong", {}, `${name}: `), what.join("; "))),
      buttonRow(
        button({}, () => change(chosen), t("ChangeRules")),
        button({}, () => consider(null), t("Cancel")),
      ),
    );
    const focused = this.element.matches(":focus-within");
    fill(
      this.element,
      h("div", { role: "radiogroup", "aria-label": t("Rules") }, rulesets.map(option)),
      chosen !== ruleset && confirmation,
    );
    if (focused) this.element.querySelector<HTMLElement>(":checked")?.focus();
  }
}
