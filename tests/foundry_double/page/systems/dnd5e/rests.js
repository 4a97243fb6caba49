import { Hooks } from "../../core/hooks.js";
import { Roll } from "../../core/roll.js";

const HP = "system.attributes.hp";
const RESTS = {
  short: { duration: 60, newDay: false },
  long: { duration: 480, newDay: true, exhaustionDelta: -1 },
};

/** How many hit dice each actor will spend in the dialog of its next rest. */
export const hitDiceToSpend = new Map();

async function passTime({ advanceTime, duration }) {
  if (advanceTime && duration > 0 && game.user.isGM) await game.time.advance(60 * duration);
}

/** An ordinary update, with no sign that it is part of a rest. Every hit die is a d8. */
async function spendHitDie(actor) {
  const { total } = await new Roll("max(1, 1d8 + @abilities.con.mod)", actor.system).evaluate();
  const { value, effectiveMax } = actor.system.attributes.hp;
  await actor.update({ [`${HP}.value`]: Math.min(value + total, effectiveMax) });
}

/** Without `autoRest` the members are only asked, and rest after the clock has moved. */
async function restGroup(group, config) {
  const results = new Map();
  for (const { actor } of group.system.members) {
    results.set(actor, config.autoRest ? await rest(actor, { ...config, advanceTime: false }) : null);
  }
  await passTime(config);
  Hooks.callAll("dnd5e.groupRestCompleted", group, results);
}

export async function rest(actor, given) {
  const { type } = given;
  const config = { advanceTime: false, ...RESTS[type], ...given };
  const longRest = type === "long";
  if (!Hooks.call(`dnd5e.pre${longRest ? "Long" : "Short"}Rest`, actor, config)) return undefined;
  const before = actor.system.attributes.hp?.value;
  const spent = hitDiceToSpend.get(actor) ?? 0;
  hitDiceToSpend.delete(actor);
  for (let die = 0; die < spent; die += 1) await spendHitDie(actor);
  if (!Hooks.call(`dnd5e.${type}Rest`, actor, config)) return undefined;
  if (actor.type === "group") return restGroup(actor, config);

  const { hp, exhaustion } = actor.system.attributes;
  const recovery = {
    [`${HP}.value`]: hp.max,
    [`${HP}.temp`]: 0,
    [`${HP}.tempmax`]: 0,
    "system.attributes.exhaustion": Math.max(exhaustion - 1, 0),
  };
  const deltas = { hitPoints: (longRest ? hp.max : hp.value) - before, hitDice: 0 - spent };
  const { newDay, request } = config;
  const result = { type, longRest, newDay, request, deltas, updateData: longRest ? recovery : {} };
  if (!Hooks.call("dnd5e.preRestCompleted", actor, result, config)) return result;
  await actor.update(result.updateData, { isRest: true });
  await passTime(config);
  Hooks.callAll("dnd5e.restCompleted", actor, result, config);
  return result;
}
