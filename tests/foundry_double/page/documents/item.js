import { Document } from "./document.js";

/** Items exist only on actors. */
export class Item extends Document {
  static documentName = "Item";
  static defaults = () => ({ name: "", type: "base", img: "icons/svg/aura.svg", system: {} });

  get actor() {
    return this.parent;
  }
}
