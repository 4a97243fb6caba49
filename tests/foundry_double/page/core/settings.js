import { collections } from "../documents/registry.js";
import { Hooks } from "./hooks.js";
import { Strict, strict, unmodelled } from "./strict.js";
import { deepClone } from "./utils.js";

const stored = (id) => collections.Setting.find(({ key }) => key === id);

export class Settings extends Strict {
  settings = new Map();
  menus = new Map();

  constructor() {
    super();
    this.register("core", "combatTrackerConfig", { scope: "world", default: { skipDefeated: false } });
    this.register("core", "time", { scope: "world", type: Number, default: 0 });
  }

  register(namespace, key, config) {
    const scope = config.scope ?? "client";
    if (!["client", "world"].includes(scope)) throw unmodelled(`settings of scope ${scope}`);
    this.settings.set(`${namespace}.${key}`, { default: null, ...config, namespace, key, scope });
  }

  registerMenu(namespace, key, config) {
    if (!(config.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      throw new Error("A settings menu's type must be a subclass of ApplicationV2");
    }
    this.menus.set(`${namespace}.${key}`, { ...config, namespace, key });
  }

  get(namespace, key) {
    const id = `${namespace}.${key}`;
    const config = this.#config(id);
    const json = config.scope === "client" ? localStorage.getItem(id) : stored(id)?._source.value;
    if (json === null || json === undefined) return deepClone(config.default);
    const value = JSON.parse(json);
    return value !== null && [String, Number, Boolean].includes(config.type) ? config.type(value) : value;
  }

  async set(namespace, key, value, options = {}) {
    const id = `${namespace}.${key}`;
    const config = this.#config(id);
    const json = JSON.stringify(value === undefined ? config.default : value);
    if (config.scope === "world") {
      if (!game.ready) throw new Error("A world setting cannot be set before the game is ready");
      if (stored(id)) await stored(id).update({ value: json }, options);
      else await Setting.create({ key: id, value: json }, options);
    } else if (localStorage.getItem(id) !== json) {
      // The user's other tabs share the value, but are not told.
      localStorage.setItem(id, json);
      config.onChange?.(this.get(namespace, key), options);
      Hooks.callAll("clientSettingChanged", id, this.get(namespace, key), options);
    }
    return value;
  }

  #config(id) {
    if (!this.settings.has(id)) throw new Error(`"${id}" is not a registered game setting`);
    return this.settings.get(id);
  }
}

export const time = strict("game.time", {
  get worldTime() {
    return game.settings.get("core", "time");
  },
  advance: (seconds, options) => time.set(time.worldTime + seconds, options),
  set: (seconds, options) => game.settings.set("core", "time", seconds, options),
});
