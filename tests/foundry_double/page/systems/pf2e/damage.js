import { Roll } from "../../core/roll.js";
import { getProperty } from "../../core/utils.js";

const HP = "system.attributes.hp";
const PHYSICAL = ["bludgeoning", "piercing", "slashing", "bleed"];

export class DamageRoll extends Roll {
  get instances() {
    return [...this.formula.matchAll(/(\d+)\[(\w+)]/g)].map(([, total, type]) => ({
      type,
      total: Number(total),
    }));
  }
}

function afterIwr({ immunities, weaknesses, resistances }, { type, total }) {
  const names = [type, "all-damage", PHYSICAL.includes(type) && "physical"];
  const matching = (list) => list.filter((entry) => names.includes(entry.type));
  const highest = (list) => Math.max(0, ...matching(list).map(({ value }) => value));
  if (!total || matching(immunities).length) return 0;
  return Math.max(total + highest(weaknesses) - highest(resistances), 0);
}

function amountOf(actor, { damage, skipIWR, final }) {
  if (typeof damage === "number") return Math.trunc(damage);
  if (skipIWR || final) return damage.total;
  return damage.instances.reduce((sum, instance) => sum + afterIwr(actor.system.attributes, instance), 0);
}

/** Calls no hook. The `outcome` and the damage's types are recorded nowhere. */
export async function applyDamage(actor, parameters) {
  const { token, item, rollOptions = [] } = parameters;
  const { hp } = actor.system.attributes;
  const damageTaken = hp.max ? amountOf(actor, parameters) : 0;
  const absorbed = Math.min(Math.max(damageTaken, 0), hp.temp);
  const changes = {
    ...(absorbed && { [`${HP}.temp`]: hp.temp - absorbed }),
    [`${HP}.value`]: Math.min(Math.max(hp.value - damageTaken + absorbed, 0), hp.max),
  };
  const updates = Object.entries(changes)
    .map(([path, value]) => ({ path, value: getProperty(actor._source, path) - value }))
    .filter(({ value }) => value);
  if (damageTaken) await actor.update(changes, { damageTaken });
  const slain = damageTaken > 0 && actor.type === "npc" && actor.system.attributes.hp.value === 0;
  if (slain && token.combatant && !token.combatant.isDefeated) {
    await token.combatant.update({ defeated: true });
    await actor.toggleStatusEffect("dead", { active: true, overlay: true });
  }
  const applied = { uuid: actor.uuid, isHealing: damageTaken < 0, shield: null, persistent: [], updates };
  const pf2e = {
    appliedDamage: damageTaken ? applied : null,
    context: { type: "damage-taken", options: [...rollOptions] },
    origin: item,
  };
  const content = damageTaken < 0 ? `Healed for ${-damageTaken}.` : `Takes ${damageTaken} damage.`;
  await ChatMessage.create({ content, speaker: ChatMessage.getSpeaker({ token }), flags: { pf2e } });
}

/** Gives back what was lost, on top of whatever has happened since. */
export async function undoDamage(actor, { updates }) {
  if (!updates.length) return;
  const changes = Object.fromEntries(
    updates.map(({ path, value }) => [path, getProperty(actor, path) + value]),
  );
  const damageTaken = 0 - (updates.find(({ path }) => path === `${HP}.value`)?.value ?? 0);
  await actor.update(changes, { damageTaken, damageUndo: true });
}
