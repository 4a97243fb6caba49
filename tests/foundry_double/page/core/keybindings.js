// See client/helpers/interaction/client-keybindings.d.mts and keyboard-manager.d.mts in foundry-vtt-types 13.346.
import { Strict } from "./strict.js";

const PROTECTED_KEYS = ["F5", "F11", "F12", "PrintScreen", "ScrollLock", "NumLock", "CapsLock"];
const MODIFIERS = ["Alt", "Control", "Shift"];

/** Whether the keys are going into something, so that no keybinding runs. */
function hasFocus() {
  const focused = document.activeElement;
  const declared = focused.dataset.keyboardFocus;
  if (declared !== undefined) return declared !== "false";
  return focused.isContentEditable || focused.matches("input, select, textarea, form button");
}

export class ClientKeybindings extends Strict {
  actions = new Map();
  bindings = undefined;

  register(namespace, action, data) {
    if (this.bindings) throw new Error("A keybinding cannot be registered once the game has been set up");
    const config = { uneditable: [], editable: [], repeat: false, reservedModifiers: [], ...data, namespace };
    if ([...config.uneditable, ...config.editable].some(({ key }) => PROTECTED_KEYS.includes(key)))
      throw new Error("That key is reserved for the browser");
    this.actions.set(`${namespace}.${action}`, config);
  }

  /** Just after the `setup` hook. */
  initialize() {
    const defaults = [...this.actions].map(([id, each]) => [id, [...each.uneditable, ...each.editable]]);
    this.bindings = new Map(defaults);
    document.addEventListener("keydown", (event) => hasFocus() || this.#onDown(event));
  }

  #onDown(event) {
    const held = MODIFIERS.filter((modifier) => event.getModifierState(modifier));
    for (const [id, { restricted, repeat, reservedModifiers, onDown }] of this.actions) {
      const matches = ({ key, modifiers = [] }) =>
        key === event.code &&
        modifiers.every((each) => held.includes(each)) &&
        held.every((each) => [...modifiers, ...reservedModifiers].includes(each));
      if ((restricted && !game.user.isGM) || (event.repeat && !repeat)) continue;
      if (
        this.bindings.get(id).some(matches) &&
        onDown?.({ event, key: event.code, action: id, up: false })
      ) {
        event.preventDefault();
        return;
      }
    }
  }
}
