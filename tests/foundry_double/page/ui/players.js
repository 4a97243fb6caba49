import { Hooks } from "../core/hooks.js";
import { Strict } from "../core/strict.js";
import { classes, element } from "./dom.js";

export class Players extends Strict {
  element = document.querySelector("#players");

  constructor() {
    super();
    Hooks.on("userConnected", () => this.render());
    this.render();
  }

  /** Only the list is replaced: what a module put inside it is lost, and what it put beside it stays. */
  async render() {
    const row = ({ id, isGM, name }) =>
      element("li.player", { class: classes({ gm: isGM }), "data-user-id": id }, name);
    const rows = game.users.filter((user) => user.active).map(row);
    const list = element("div", { id: "players-active" }, element("ol.players-list", {}, rows));
    const old = this.element.querySelector("#players-active");
    if (old) old.replaceWith(list);
    else this.element.append(list);
    Hooks.callAll("renderPlayers", this, this.element, {}, { isFirstRender: !old });
    return this;
  }
}
