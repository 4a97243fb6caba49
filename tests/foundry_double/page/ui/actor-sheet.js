import { getProperty } from "../core/utils.js";
import { hpPath } from "../documents/actor.js";
import { changes } from "../documents/registry.js";
import { ApplicationV2, instances } from "./application.js";
import { element } from "./dom.js";
import { addHeaderControls } from "./header-controls.js";
import { itemLink } from "./item-sheet.js";

export function openSheet(actor) {
  const id = `ActorSheet-${actor.uuid.replaceAll(".", "-")}`;
  return (instances.get(id) ?? new ActorSheet(actor, id)).render({ force: true });
}

class ActorSheet extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    classes: ["sheet", "actor-sheet"],
    tag: "form",
    position: { width: 360 },
    form: { handler: ActorSheet.prototype._onSubmit, submitOnChange: true },
  };

  #refresh = () => {
    // Leave alone a field that is being typed in.
    if (!this.element.querySelector("input:focus")) this.render();
  };

  constructor(actor, id) {
    super({ id });
    this.actor = actor;
    this.document = actor;
  }

  get title() {
    return this.actor.name;
  }

  async _renderHTML() {
    const field = (selector, key) => {
      const name = hpPath(key);
      return element(selector, {
        type: "number",
        name,
        value: getProperty(this.actor, name),
        "aria-label": name,
      });
    };
    const label = element("label", {}, "Hit points");
    return [
      element("div.form-group", {}, label, field("input.hp", "value"), "/", field("input.max-hp", "max")),
      element(
        "ul",
        {},
        this.actor.effects.map(({ name }) => element("li", {}, name)),
      ),
      ...this.actor.items
        .filter(({ type }) => !["class", "condition", "effect"].includes(type))
        .map(itemLink),
    ];
  }

  _replaceHTML(parts, content) {
    content.replaceChildren(...parts);
  }

  async _onFirstRender() {
    this.element.dataset.uuid = this.actor.uuid;
    addHeaderControls(this);
    changes.addEventListener("change", this.#refresh);
  }

  _onClose() {
    changes.removeEventListener("change", this.#refresh);
  }

  /** A plain update: no modifyTokenAttribute, and no clamping but the system's own. */
  async _onSubmit({ type, target }) {
    if (type === "change") await this.actor.update({ [target.name]: Number(target.value) });
  }
}
