import { ApplicationV2 } from "./application.js";
import { element } from "./dom.js";
import { addHeaderControls } from "./header-controls.js";

/** For an actor's sheet: opens the item's own. */
export function itemLink(item) {
  const link = element("button", { type: "button", "data-edit-item": item.name }, `Edit ${item.name}`);
  link.addEventListener("click", () => new ItemSheet(item).render({ force: true }));
  return link;
}

/** It has a header, and nothing to edit. */
export class ItemSheet extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["sheet", "item-sheet"], position: { width: 360 } };

  constructor(item) {
    super();
    this.document = item;
  }

  get title() {
    return this.document.name;
  }

  async _renderHTML() {
    return this.document.type;
  }

  _replaceHTML(text, content) {
    content.replaceChildren(text);
  }

  async _onFirstRender() {
    addHeaderControls(this);
  }
}
