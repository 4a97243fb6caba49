import { Hooks } from "../core/hooks.js";
import { Strict } from "../core/strict.js";
import { element, icon } from "./dom.js";

/** The tools of the token layer, which is the only one. */
export class SceneControls extends Strict {
  element = document.querySelector("#scene-controls");
  controls = {};

  constructor() {
    super();
    this.render({ reset: true });
  }

  /** Modules are asked for their tools again only on a reset. */
  async render({ reset = false } = {}) {
    if (reset) {
      const select = { name: "select", title: "Select Tokens", icon: "fa-solid fa-expand", order: 1 };
      const target = { name: "target", title: "Select Targets", icon: "fa-solid fa-bullseye", order: 2 };
      this.controls = { tokens: { name: "tokens", activeTool: "select", tools: { select, target } } };
      Hooks.callAll("getSceneControlButtons", this.controls);
    }
    const tools = Object.values(this.controls.tokens.tools).filter(({ visible }) => visible !== false);
    this.element.replaceChildren(
      ...tools.sort((a, b) => a.order - b.order).map((tool) => this.#button(tool)),
    );
    return this;
  }

  #button(tool) {
    const title = game.i18n.localize(tool.title);
    const pressed = tool.toggle ? Boolean(tool.active) : this.controls.tokens.activeTool === tool.name;
    const attributes = { type: "button", title, "aria-label": title, "aria-pressed": String(pressed) };
    const node = element("button.control.tool", { ...attributes, "data-tool": tool.name }, icon(tool.icon));
    node.addEventListener("click", (event) => {
      if (tool.toggle) tool.active = !tool.active;
      else if (!tool.button) this.controls.tokens.activeTool = tool.name;
      tool.onChange?.(event, tool.toggle ? tool.active : true);
      if (!tool.button) this.render();
    });
    return node;
  }
}
