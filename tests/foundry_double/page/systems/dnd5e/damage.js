// Damage and healing, from a roll to the actor's update.
import { Hooks } from "../../core/hooks.js";
import { Roll } from "../../core/roll.js";
import { deepClone } from "../../core/utils.js";
import { RELEASE } from "./release.js";

const HP = "system.attributes.hp";
const labelled = (names) => Object.fromEntries(names.split(" ").map((label) => [label, { label }]));

/** config.mjs */
export const DAMAGE_TYPES = labelled(
  "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder",
);
export const HEALING_TYPES = labelled(RELEASE.maximum ? "healing temphp maximum" : "healing temphp");

/** dice/damage-roll.mjs. A critical doubles the dice, once, and no plain number. */
export class DamageRoll extends Roll {
  constructor(formula, data, options = {}) {
    const doubles = options.isCritical && !options.configured;
    const doubled = formula.replace(/\b(\d*)d(?=\d)/g, (_, count) => `${2 * (count || 1)}d`);
    super(doubles ? doubled : formula, data, { ...options, configured: true });
  }

  /** dice/basic-roll.mjs */
  static async toMessage(rolls, data = {}, { create = true } = {}) {
    for (const roll of rolls) if (roll.total === undefined) await roll.evaluate();
    const message = new ChatMessage.implementation({ ...data, rolls }).toObject();
    return create ? ChatMessage.create(message) : message;
  }

  get isCritical() {
    return this.options.isCritical === true;
  }
}

export const damageRolls = (parts, isCritical) =>
  Object.entries(parts).map(([type, value]) => new DamageRoll(`${value}`, {}, { type, isCritical }));

/** What a message says was rolled, such as "damage" or "healing". A plain `/roll` says nothing. */
export function rollTypeOf(message) {
  if (!RELEASE.messageTypes) return message?.flags?.dnd5e?.roll?.type;
  return message?.type === "base" ? undefined : message?.type;
}

function calculatePart(traits, damage, options, heals) {
  const { ignore, invertHealing, multiplier = 1 } = options;
  const has = (trait) => ignore !== true && traits[trait].value.has(damage.type);
  const inverted =
    invertHealing !== false && (damage.type === "healing" || (damage.type === "maximum" && heals));
  const factor = has("di") ? 0 : (has("dv") ? 2 : 1) * (inverted ? -1 : 1);
  const scaled = damage.value * multiplier;
  damage.value = factor * (has("dr") ? Math.trunc(scaled / 2) : scaled);
  damage.active = { ...damage.active, multiplier: (factor * multiplier) / (has("dr") ? 2 : 1) };
}

/** A rise in the maximum heals as much. A cut is no damage, so it is no part of `amount`. */
export function totalsOf(damages) {
  const sum = (wanted) => damages.reduce((total, { type, value }) => total + (wanted(type) ? value : 0), 0);
  const tempMax = sum((type) => type === "maximum");
  const amount = sum((type) => !["temphp", "maximum"].includes(type)) + Math.min(tempMax, 0);
  return { amount: Math.trunc(amount), temp: sum((type) => type === "temphp"), tempMax };
}

/** `calculateDamage` in documents/actor/actor.mjs. Trays call it for previews, and hit dice for their healing. */
export function calculateDamage(actor, given, options) {
  const damages = deepClone(given);
  if (RELEASE.totals) Object.assign(damages, { amount: 0, temp: 0, tempMax: 0 });
  if (!Hooks.call("dnd5e.preCalculateDamage", actor, damages, options)) return false;
  const heals = rollTypeOf(options.originatingMessage) === "healing";
  for (const damage of damages) calculatePart(actor.system.traits, damage, options, heals);
  if (RELEASE.totals) Object.assign(damages, totalsOf(damages));
  return Hooks.call("dnd5e.calculateDamage", actor, damages, options) && damages;
}

/** HP and temporary HP once those totals have landed. */
export function hpAfter(hp, { amount, temp, tempMax }) {
  const absorbed = Math.min(Math.max(amount, 0), hp.temp);
  const lost = Math.min(Math.max(amount - absorbed, tempMax - hp.damage), hp.value - tempMax);
  return { value: hp.value - lost, temp: Math.max(hp.temp - absorbed, temp) };
}

/** `applyDamage`, in the same file. */
export async function applyDamage(actor, given, options) {
  const { hp } = actor.system.attributes;
  if (!hp) return actor;
  if (typeof given === "number") options.ignore ??= true;
  const damages = actor.calculateDamage(typeof given === "number" ? [{ value: given }] : given, options);
  if (!damages) return actor;
  const totals = RELEASE.totals ? damages : totalsOf(damages);
  const { value, temp } = hpAfter(hp, totals);
  const updates = { [`${HP}.temp`]: temp, [`${HP}.value`]: value };
  if (RELEASE.maximum) updates[`${HP}.tempmax`] = actor.system._source.attributes.hp.tempmax - totals.tempMax;
  if (!Hooks.call("dnd5e.preApplyDamage", actor, totals.amount, updates, options)) return actor;
  const bar = { attribute: "attributes.hp", value: totals.amount, isDelta: false, isBar: true };
  if (!Hooks.call("modifyTokenAttribute", bar, updates)) return actor;
  // The options stop here.
  await actor.update(updates);
  Hooks.callAll("dnd5e.applyDamage", actor, totals.amount, options);
  return actor;
}
