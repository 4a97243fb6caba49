import { Strict } from "../core/strict.js";
import { escapeHTML } from "../core/utils.js";
import { element } from "./dom.js";

const LIFETIME_MS = 5000;

export class Notifications extends Strict {
  history = [];
  #nodes = new Map();

  notify(text, type = "info", { localize, format, permanent, console: logged = true } = {}) {
    let message = localize ? game.i18n.localize(text) : String(text);
    if (format) {
      const values = Object.entries(format).map(([key, value]) => [key, escapeHTML(value)]);
      message = game.i18n.format(text, Object.fromEntries(values));
    }
    const node = element(`li.notification.${type}`);
    node.innerHTML = message;
    document.querySelector("#notifications").append(node);
    const id = this.history.push({ level: type, text: node.textContent });
    this.#nodes.set(id, node);
    if (!permanent) setTimeout(() => this.remove(id), LIFETIME_MS);
    if (logged) console[{ error: "error", warning: "warn" }[type] ?? "info"](node.textContent);
    return { id, type, message, remove: () => this.remove(id) };
  }

  info(message, options) {
    return this.notify(message, "info", options);
  }

  success(message, options) {
    return this.notify(message, "success", options);
  }

  warn(message, options) {
    return this.notify(message, "warning", options);
  }

  error(message, options) {
    return this.notify(message, "error", options);
  }

  has(notification) {
    return this.#nodes.has(notification.id ?? notification);
  }

  remove(notification) {
    const id = notification.id ?? notification;
    this.#nodes.get(id)?.remove();
    this.#nodes.delete(id);
  }
}
