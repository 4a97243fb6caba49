import { onFrame, request, setup } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { unmodelled } from "../core/strict.js";
import { Collection } from "./collection.js";
import { Document } from "./document.js";

class UserTargets extends Set {
  get ids() {
    return [...this].map(({ id }) => id);
  }

  first() {
    return [...this][0];
  }
}

export class User extends Document {
  static documentName = "User";
  static defaults = () => ({ name: "", role: 1, character: null });

  constructor(data, context) {
    super(data, context);
    this.active = setup.online.includes(this.id);
    this.targets = new UserTargets();
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  get isGM() {
    return this.role >= CONST.USER_ROLES.ASSISTANT;
  }

  get isSelf() {
    return this.id === game.userId;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  can(permission) {
    if (permission !== "SETTINGS_MODIFY") throw unmodelled(`the permission ${permission}`);
    return this.role === CONST.USER_ROLES.GAMEMASTER;
  }

  async query(name, data, { timeout } = {}) {
    if (!(name in CONFIG.queries)) throw new Error(`The query "${name}" is not registered`);
    if (!this.active) throw new Error(`User ${this.name} is not active`);
    return new Promise((resolve, reject) => {
      request({ kind: "query", userId: this.id, question: { name, data, timeout } }).then(resolve, reject);
      if (timeout) setTimeout(() => reject(new Error(`The query "${name}" timed out`)), timeout);
    });
  }
}

export class Users extends Collection {
  get activeGM() {
    const online = this.filter((user) => user.active && user.isGM);
    return online.sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }
}

onFrame("presence", ({ userId, active }) => {
  const user = game.users.get(userId);
  user.active = active;
  Hooks.callAll("userConnected", user, active);
});

export class Setting extends Document {
  static documentName = "Setting";
  static defaults = () => ({ key: "", value: "null" });

  get value() {
    return JSON.parse(this._source.value);
  }

  _adopt(source) {
    this._previous = "_source" in this ? this.value : null;
    super._adopt(source);
  }

  _onCreate(options, userId) {
    game.settings.settings.get(this.key)?.onChange?.(this.value, options, userId);
  }

  _onUpdate(_changed, options, userId) {
    this._onCreate(options, userId);
    if (this.key !== "core.time") return;
    Hooks.callAll("updateWorldTime", this.value, this.value - this._previous, options, userId);
  }
}
