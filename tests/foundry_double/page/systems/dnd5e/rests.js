// Rests: `initiateRest`, `_rest` and `rollHitDie` in documents/actor/actor.mjs.
import { Hooks } from "../../core/hooks.js";
import { Roll } from "../../core/roll.js";
import { button } from "../../ui/dom.js";
import { ask, checkbox } from "../../ui/prompt.js";
import { totalsOf } from "./damage.js";

const HP = "system.attributes.hp";
const RESTS = {
  short: { newDay: false },
  long: { newDay: true, exhaustionDelta: -1, recoverTemp: true, recoverTempMax: true },
};

/** `restTypes` in config.mjs, by the setting `restVariant`. */
const MINUTES = {
  short: { normal: 60, gritty: 480, epic: 1 },
  long: { normal: 480, gritty: 10_080, epic: 60 },
};

async function passTime({ advanceTime, duration }) {
  if (advanceTime && duration > 0 && game.user.isGM) await game.time.advance(60 * duration);
}

/** It ends in an ordinary update, with no sign that it is part of a rest. Every hit die is a d8. */
async function rollHitDie(actor) {
  const roll = new Roll("max(1, 1d8 + @abilities.con.mod)", actor.system);
  await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), "flags.dnd5e.roll.type": "hitDie" });
  const healing = actor.calculateDamage([{ type: "healing", value: roll.total }], { invertHealing: false });
  const { value, effectiveMax } = actor.system.attributes.hp;
  const gained = healing ? totalsOf(healing).amount : roll.total;
  const updates = { actor: { [`${HP}.value`]: Math.min(value + gained, effectiveMax) }, class: {} };
  for (const hook of ["dnd5e.rollHitDie", "dnd5e.rollHitDieV2"]) {
    if (!Hooks.call(hook, [roll], { subject: actor, updates })) return;
  }
  await actor.update(updates.actor);
  Hooks.callAll("dnd5e.postRollHitDie", [roll], { subject: actor });
}

/** Fills in the configuration, and returns how many hit dice were spent meanwhile. */
async function showDialog(actor, config) {
  let spent = 0;
  const die = button("rollHitDie", "Roll Hit Die");
  die.addEventListener("click", () => {
    spent += 1;
    rollHitDie(actor);
  });
  const isGroup = actor.type === "group";
  const choices = [game.user.isGM && !config.request && "advanceTime", isGroup && "autoRest"].filter(Boolean);
  const fields = choices.map((name) => checkbox(name, config[name]));
  const answers = await ask("rest", "Rest", config.type === "short" && !isGroup ? [...fields, die] : fields);
  for (const name of choices) config[name] = answers[name].checked;
  return spent;
}

/** `rest` in data/actor/group.mjs. Without `autoRest` the members are only asked, and rest after the clock. */
async function restGroup(group, config) {
  const members = group.system.members.map(({ actor }) => actor);
  if (!config.autoRest) {
    const data = { newDay: config.newDay, type: config.type };
    const targets = members.map(({ uuid }) => ({ actor: uuid }));
    await ChatMessage.create({ type: "request", system: { handler: "rest", data, targets } });
  }
  const results = new Map();
  for (const actor of members) {
    const own = { ...config, dialog: false, advanceTime: false };
    results.set(actor, config.autoRest ? await rest(actor, own) : null);
  }
  await passTime(config);
  Hooks.callAll("dnd5e.groupRestCompleted", group, results);
}

/** A request has a button for each member that the user owns (`handleRestRequest`). */
export function enrichRestRequest(request, node) {
  if (request.type !== "request" || request.system.handler !== "rest") return;
  for (const actor of request.system.targets.map((target) => fromUuidSync(target.actor))) {
    if (!actor?.isOwner) continue;
    const accept = button("handleRequest", actor.name, { "data-uuid": actor.uuid });
    accept.addEventListener("click", () =>
      rest(actor, { ...request.system.data, request, advanceTime: false }),
    );
    node.querySelector(".message-content").append(accept);
  }
}

export async function rest(actor, given) {
  const { type } = given;
  const duration = MINUTES[type][game.settings.get("dnd5e", "restVariant")];
  const config = { dialog: true, chat: true, advanceTime: false, duration, ...RESTS[type], ...given };
  const longRest = type === "long";
  if (!Hooks.call(`dnd5e.pre${longRest ? "Long" : "Short"}Rest`, actor, config)) return undefined;
  const before = actor.system.attributes.hp?.value;
  const spent = config.dialog ? await showDialog(actor, config) : 0;
  if (!Hooks.call(`dnd5e.${type}Rest`, actor, config)) return undefined;
  if (actor.type === "group") return restGroup(actor, config);

  const { hp, exhaustion } = actor.system.attributes;
  const recovery = {
    [`${HP}.value`]: hp.max,
    [`${HP}.temp`]: 0,
    [`${HP}.tempmax`]: 0,
    "system.attributes.exhaustion": Math.max(exhaustion - 1, 0),
  };
  const dhp = hp.value - before + (longRest ? Math.max(hp.max - hp.value, 0) : 0);
  const deltas = { hitPoints: dhp, hitDice: 0 - spent };
  const { newDay, request } = config;
  const result = { type, longRest, newDay, request, deltas, dhp, updateData: longRest ? recovery : {} };
  if (!Hooks.call("dnd5e.preRestCompleted", actor, result, config)) return result;
  await actor.update(result.updateData, { isRest: true });
  await passTime(config);
  const summary = { type: "rest", content: `A ${type} rest`, speaker: ChatMessage.getSpeaker({ actor }) };
  if (config.chat) result.message = await ChatMessage.create({ ...summary, system: { type } });
  Hooks.callAll("dnd5e.restCompleted", actor, result, config);
  return result;
}
