import { ApplicationV2 } from "./application.js";
import { button, element } from "./dom.js";

const text = (key) => game.i18n.localize(key ?? "");

function group({ name, hint }, control) {
  if (!control.matches("button")) control.ariaLabel = text(name);
  return element(
    "div.form-group",
    {},
    element("label", {}, text(name)),
    control,
    element("p.hint", {}, text(hint)),
  );
}

function field(id, { namespace, key, type, choices }) {
  const value = game.settings.get(namespace, key);
  if (choices) {
    const option = ([choice, label]) =>
      element("option", { value: choice, selected: choice === String(value) }, text(label));
    return element("select", { name: id }, Object.entries(choices).map(option));
  }
  if (type === Boolean) return element("input", { type: "checkbox", name: id, checked: value });
  return element("input", { type: type === Number ? "number" : "text", name: id, value: value ?? "" });
}

/** Lists the registered menus, and the settings marked `config`. */
export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game Settings" },
    position: { width: 560 },
    form: { handler: SettingsConfig.prototype._onSubmit, closeOnSubmit: true },
    actions: { openSubmenu: SettingsConfig.prototype._onOpenSubmenu },
  };

  async _renderHTML() {
    const { isGM } = game.user;
    const menus = [...game.settings.menus].filter(([, menu]) => isGM || !menu.restricted);
    const settings = [...game.settings.settings].filter(
      ([, each]) => each.config && (isGM || each.scope === "client"),
    );
    return [
      ...menus.map(([id, menu]) => group(menu, button("openSubmenu", text(menu.label), { "data-key": id }))),
      ...settings.map(([id, setting]) => group(setting, field(id, setting))),
      element("button", { type: "submit" }, "Save Changes"),
    ];
  }

  _replaceHTML(parts, content) {
    content.replaceChildren(...parts);
  }

  _onOpenSubmenu(_event, target) {
    const Menu = game.settings.menus.get(target.dataset.key).type;
    return new Menu().render({ force: true });
  }

  async _onSubmit(_event, form) {
    for (const input of form.querySelectorAll("[name]")) {
      const { namespace, key, type } = game.settings.settings.get(input.name);
      const entered = type === Boolean ? input.checked : input.value;
      const value = type === Number ? Number(entered) : entered;
      if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
    }
  }
}
