// Choosing the campaign's rule set, with what that would cost in plain view.

import type { Overview } from "../protocol";
import { t } from "../text";
import { command } from "./commands";
import { button, fill, h, select } from "./dom";

export class RulesChoice {
  readonly element = h("div", { class: "suture-forms" });
  #considering: string | null = null;

  show(overview: Overview): void {
    const { ruleset, rulesets, losses } = overview;
    const chosen = rulesets.find(({ id }) => id === (this.#considering ?? ruleset));
    const consider = (id: string | null) => {
      this.#considering = id;
      this.show(overview);
      this.element.querySelector("select")?.focus();
    };
    const list = select(
      "ruleset",
      rulesets.map(({ id, title }) => [id, title]),
    );
    list.ariaLabel = t("Rules");
    list.value = chosen?.id ?? ruleset;
    list.addEventListener("change", () => consider(list.value));

    const change = async () => {
      if (await command("choose_rules", { ruleset: list.value })) this.#considering = null;
    };
    const confirmation = h(
      "div",
      { class: "suture-editor" },
      h("p", {}, t(losses.length ? "RulesLose" : "RulesLoseNothing")),
      h(
        "ul",
        {},
        losses.map(({ name, what }) => h("li", {}, h("strong", {}, `${name}: `), what.join("; "))),
      ),
      h(
        "div",
        { class: "suture-buttons" },
        button({}, change, t("ChangeRules")),
        button({}, () => consider(null), t("Cancel")),
      ),
    );
    const note = list.value === ruleset && overview.has_house_rules ? ` ${t("HouseRules")}` : "";
    fill(
      this.element,
      list,
      h("p", { class: "suture-quiet" }, `${chosen?.summary ?? ""}${note}`),
      list.value !== ruleset && confirmation,
    );
  }
}
