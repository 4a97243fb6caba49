// In a GM's browser: `createReverseDamageCard` in GMAction.ts, and damage/application.ts in the line for dnd5e 6.
import { Hooks } from "../../core/hooks.js";
import { deepClone, isEmpty, mergeObject, randomID } from "../../core/utils.js";
import { Actor5e } from "../../systems/dnd5e/actor.js";
import { hpAfter, totalsOf } from "../../systems/dnd5e/damage.js";
import { FIELDS, LINE, serialise } from "./line.js";

const SOCKET = "module.midi-qol";
const STAMP = "flags.midi-qol.damageApplication";

/** By the options of an `applyDamage` under way: its `summary`, `updates` and `updateOptions`. */
const applications = new WeakMap();
/** Update options, by the stamp that the update carries in their place. */
const stamped = new Map();
const waiting = new Map();

export const hpUpdates = (value, temp) => ({
  "system.attributes.hp.temp": temp,
  "system.attributes.hp.value": value,
});
export const merged = (options, more) => mergeObject(options, more, { inplace: false });

/** socketlib's `executeAsGM`: a GM's own browser does the work, and a player's asks the active GM's. */
export function applyAsGM(data) {
  if (game.user.isGM) return applyList(data);
  const id = randomID();
  game.socket.emit(SOCKET, { id, data, to: game.users.activeGM?.id });
  return new Promise((resolve) => waiting.set(id, resolve));
}

export function listenAsGM() {
  game.socket.on(SOCKET, async ({ id, data, to }) => {
    if (!data) waiting.get(id)?.();
    if (to !== game.userId) return;
    await applyList(data);
    game.socket.emit(SOCKET, { id });
  });
}

/** `withDamageOrigin`: members that a hook can read, and that no copy of the options has. */
export function withOrigin(options, midiUndo = false) {
  const card = fromUuidSync(options.midi?.itemCardUuid);
  const hidden = {
    ...(card && { origin: card, originatingMessage: card }),
    ...(LINE.throughSystem && { midiUndo }),
  };
  for (const [key, value] of Object.entries(hidden)) {
    Object.defineProperty(options, key, { value, configurable: true, writable: true });
  }
  return options;
}

if (LINE.throughSystem) {
  const { calculateDamage } = Actor5e.prototype;
  Actor5e.prototype.calculateDamage = function (damages, options = {}) {
    const summary = applications.get(options)?.summary;
    return summary
      ? Object.assign(deepClone(damages), summary)
      : calculateDamage.call(this, damages, options);
  };
}

// Hooks.ts
Hooks.on("dnd5e.preApplyDamage", (_actor, amount, updates, options) => {
  if (options.midi) Object.assign(options.midi, { amount, updates });
  const application = applications.get(options);
  if (!application) return;
  Object.assign(updates, application.updates, { [STAMP]: randomID() });
  stamped.set(updates[STAMP], application.updateOptions);
});

/** dnd5e passes no options to its update, so they are put back here. The stamp is never stored. */
export function takeStamp(_actor, changed, options) {
  const stamp = changed.flags?.["midi-qol"]?.damageApplication;
  if (!stamp) return;
  delete changed.flags["midi-qol"];
  if (isEmpty(changed.flags)) delete changed.flags;
  mergeObject(options, stamped.get(stamp));
  stamped.delete(stamp);
}

export async function applyThroughSystem(actor, damages, options, application) {
  applications.set(options, application);
  await actor.applyDamage(damages, options);
  applications.delete(options);
}

/** Midi fires dnd5e's two hooks itself. `updateOptions` is asked for after the first. */
export async function applyByHand(actor, amount, updates, options, updateOptions) {
  if (!Hooks.call("dnd5e.preApplyDamage", actor, amount, updates, options)) return;
  await actor.update(updates, updateOptions());
  Hooks.callAll("dnd5e.applyDamage", actor, amount, options);
}

/** The new HP are worked out again from this page's. The old HP stay as the attacker's page saw them. */
async function applyEntry(entry, { autoApplyDamage, updateOptions }) {
  const actor = fromUuidSync(entry.actorUuid);
  if (autoApplyDamage === "yesCardNPC" && actor.type === "character") return;
  const { hp } = actor.system.attributes;
  const damages = entry[FIELDS.calculated].map((damage) => ({ ...damage, properties: new Set() }));
  const summary = totalsOf(damages);
  const { value, temp } = hpAfter(hp, summary);
  Object.assign(entry, { newHP: value, newTempHP: temp, hpDamage: hp.value - value });
  if (!autoApplyDamage.startsWith("yes")) return;
  const options = withOrigin(entry[FIELDS.options]);
  const forUpdate = () => merged(options, updateOptions);
  if (LINE.throughSystem)
    await applyThroughSystem(actor, damages, options, { summary, updateOptions: forUpdate() });
  else await applyByHand(actor, summary.amount, hpUpdates(value, temp), options, forUpdate);
}

/** Before the line for dnd5e 6, the card keeps the parts as they were rolled, and not as they landed. */
function cardFlags(entries, { actorUuid, updateOptions }) {
  if (!LINE.throughSystem) {
    const more = LINE.scalesRow ? {} : { updateOptions };
    return {
      actorUuid,
      undoDamage: entries.map((each) => ({ ...each, damageDetail: each.rawDamageDetail, ...more })),
    };
  }
  const undoDamage = entries.map(({ damages: _raw, critical: _critical, ...each }) => ({
    ...each,
    rawIndex: 0,
    updateOptions,
  }));
  return { actorUuid, undoDamage, rawDamage: [entries[0].damages], damageRecord: 3 };
}

/** The card is made last, so it stores whatever the hooks wrote into the options. */
async function applyList(data) {
  const entries = data.damageList.filter(({ wasHit }) => wasHit);
  if (LINE.silentButtons) for (const entry of entries) await applyEntry(entry, data);
  else await Promise.all(entries.map((entry) => applyEntry(entry, data)));
  if (!entries.length || !data.autoApplyDamage.includes("Card")) return;
  await ChatMessage.create({
    ...(LINE.namesItemCard && { type: "midi-qol.damage" }),
    ...(LINE.throughSystem && { system: { origin: fromUuidSync(data.chatCardUuid).id } }),
    whisper: game.users.filter((user) => user.isGM && user.active),
    flags: { "midi-qol": serialise(cardFlags(entries, data)) },
  });
}
