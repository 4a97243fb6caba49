// biome-ignore-all lint/complexity/noThisInStatic: a system may subclass ActiveEffect.
import { setup } from "../core/connection.js";
import { deepClone, expandObject } from "../core/utils.js";
import { Document } from "./document.js";
import { inThisGeneration } from "./effect-changes.js";

export function statusEffect(statusId) {
  const status = Object.values(CONFIG.statusEffects).find(({ id }) => id === statusId);
  if (!status) throw new Error(`Invalid status ID "${statusId}"`);
  return status;
}

/** Durations are stored, but never counted down. */
export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static defaults = () => ({
    name: "",
    type: "base",
    img: null,
    description: "",
    disabled: false,
    origin: null,
    statuses: [],
    tint: "#ffffff",
    transfer: true,
    ...(setup.generation >= 14
      ? { system: { changes: [] }, duration: { value: null, units: "seconds" }, showIcon: 1 }
      : { system: {}, changes: [], duration: { seconds: null, rounds: null, turns: null } }),
  });

  static async fromStatusEffect(statusId, options = {}) {
    const { id, hud: _hud, statuses = [], ...data } = deepClone(statusEffect(statusId));
    data.name = game.i18n.localize(data.name);
    data.statuses = [...new Set([id, ...statuses])];
    if (data.statuses.length > 1 && !data._id) {
      throw new Error(`The status "${id}" implies others, so it needs a static _id`);
    }
    if (setup.quirks.status_effects_show_icon) data.showIcon ??= 2;
    return new this(data, options);
  }

  static _clean(data) {
    return super._clean(inThisGeneration(expandObject(data)));
  }

  static _validate(source) {
    super._validate(source);
    if (!Array.isArray(source.statuses)) throw new Error("An effect's statuses must be an array");
  }

  get active() {
    return !this.disabled;
  }

  get target() {
    return this.parent;
  }

  get isTemporary() {
    const timed = ["value", "seconds", "rounds", "turns"].some((key) => this.duration[key] > 0);
    return timed || (setup.generation < 14 && this.statuses.size > 0);
  }

  get _isDrawn() {
    if (!this.active || !this.img) return false;
    if (setup.generation < 14) return this.isTemporary;
    return this.showIcon === 2 || (this.showIcon === 1 && this.isTemporary);
  }

  _cleanChanges(changes) {
    return super._cleanChanges(inThisGeneration(changes));
  }

  prepareData() {
    this.statuses = new Set(this._source.statuses);
    // Absent in v13, but a module may look for it.
    this.showIcon = this._source.showIcon;
  }
}
