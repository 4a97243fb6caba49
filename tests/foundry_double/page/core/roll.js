import { evaluateFormula, nextFace } from "./formula.js";
import { Strict } from "./strict.js";
import { getProperty } from "./utils.js";

/** The classes that a stored roll may name. */
export const rollClasses = {};

export class Roll extends Strict {
  total = undefined;
  dice = [];

  constructor(formula, data = {}, options = {}) {
    super();
    if (typeof formula !== "string") throw new Error("A roll's formula must be a string");
    this.formula = formula.replace(/@([\w.]+)/g, (_, path) => getProperty(data, path) ?? 0);
    this.data = data;
    this.options = options;
  }

  static create(...args) {
    return new Roll(...args);
  }

  static validate(formula) {
    try {
      evaluateFormula(new Roll(formula).formula, () => 0);
      return true;
    } catch {
      return false;
    }
  }

  static fromData({ class: name, formula, options, total, dice }) {
    return Object.assign(new (rollClasses[name] ?? Roll)(formula, {}, options), { total, dice });
  }

  async evaluate() {
    if (this.total !== undefined) throw new Error("The roll has already been evaluated");
    return Object.assign(this, evaluateFormula(this.formula, nextFace));
  }

  roll(options) {
    return this.evaluate(options);
  }

  /** The mode, public unless given, decides who sees the roll: a `whisper` in the data alone does not. */
  async toMessage(data = {}, { rollMode, messageMode, create = true } = {}) {
    if (this.total === undefined) await this.evaluate();
    const named = (game.release.generation >= 14 && messageMode) || rollMode || "public";
    const mode = named.replace(/roll$/, "");
    const gms = data.whisper?.length ? data.whisper : ChatMessage.getWhisperRecipients("GM");
    const whisper = { gm: gms, blind: gms, self: [game.userId] }[mode] ?? [];
    const source = { content: String(this.total), ...data, rolls: [this], whisper, blind: mode === "blind" };
    const message = new ChatMessage.implementation(source).toObject();
    return create ? ChatMessage.create(message) : message;
  }

  toJSON() {
    const { formula, options, total, dice } = this;
    return { class: this.constructor.name, formula, options, total, dice, evaluated: total !== undefined };
  }
}
