// In the attacker's browser: `processDamageRoll` in utils.ts, and the hooks of Workflow.ts around it.
import { Hooks } from "../../core/hooks.js";
import { setProperty } from "../../core/utils.js";
import { activityOf, postUsage } from "../../systems/dnd5e/activities.js";
import { damageRolls, hpAfter, totalsOf } from "../../systems/dnd5e/damage.js";
import { applyAsGM } from "./application.js";
import { FIELDS, LINE, serialise, settings } from "./line.js";

const CATEGORIES = {
  defaultDamage: "damageRolls",
  otherDamage: "otherDamageRolls",
  bonusDamage: "bonusDamageRolls",
};

// Hooks.ts. These run for dnd5e's own tray and bar too, whose options so gain a `midi` as well.
Hooks.on("dnd5e.preCalculateDamage", (actor, damages, options) => {
  // Halves are not rounded.
  if (options.midi?.saved) for (const damage of damages) damage.value *= options.midi.saveMultiplier;
  const signed = damages.map(({ type, value }) => ({ type, value: type === "healing" ? -value : value }));
  setProperty(options, "midi.totalDamage", totalsOf(signed).amount);
  return Hooks.call("midi-qol.dnd5ePreCalculateDamage", actor, damages, options);
});
Hooks.on("dnd5e.calculateDamage", (...args) => Hooks.call("midi-qol.dnd5eCalculateDamage", ...args));

function optionsFor(workflow, token) {
  const saved = workflow.saves.has(token);
  const midi = {
    isCritical: workflow.isCritical,
    isFumble: false,
    isHit: workflow.hitTargets.has(token),
    itemType: workflow.item.type,
    save: saved,
    saved,
    saveMultiplier: saved ? 0.5 : 1,
    sourceActorUuid: workflow.actor.uuid,
    targetUuid: token.document.uuid,
    ...(!LINE.throughSystem && { applyDamage: true }),
    ...(LINE.namesItemCard && { itemCardUuid: workflow.itemCardUuid }),
  };
  const ignore = { immunity: new Set(), resistance: new Set(), vulnerability: new Set() };
  return { invertHealing: true, multiplier: 1, ...(!LINE.keepsLastOptions && { ignore }), midi };
}

/** Each category of roll is calculated by itself, with options of its own. A target that was missed is too. */
function calculate(workflow, token) {
  const categories = Object.entries(CATEGORIES).filter(
    ([, rolls]) => workflow[rolls].length || !LINE.keepsLastOptions,
  );
  return categories.map(([category, rolls]) => {
    const raw = workflow[rolls].map(({ total, options }) => ({
      value: total,
      type: options.type,
      properties: new Set(),
    }));
    const options = optionsFor(workflow, token);
    return { category, raw, options, calculated: token.actor.calculateDamage(raw, options) };
  });
}

/** `setupDamageDetails`. */
function listEntry(workflow, token, calculations, { options }) {
  const { actor } = token;
  const { hp } = actor.system.attributes;
  const calculated = calculations.flatMap((each) => each.calculated);
  const after = hpAfter(hp, totalsOf(calculated));
  const isHit = workflow.hitTargets.has(token);
  return {
    actorId: actor.id,
    actorUuid: actor.uuid,
    targetUuid: token.document.uuid,
    critical: workflow.isCritical,
    saved: workflow.saves.has(token),
    isHit,
    wasHit: isHit,
    oldHP: hp.value,
    newHP: after.value,
    oldTempHP: hp.temp ?? 0,
    newTempHP: after.temp,
    hpDamage: hp.value - after.value,
    [FIELDS.calculated]: calculated,
    [FIELDS.raw]: calculations.flatMap((each) => each.raw),
    [FIELDS.options]: options,
  };
}

async function startWorkflow(actor, { parts, bonus, other, critical, saved, missed, item: name }) {
  const item = actor.items.find((each) => each.name === name);
  const roll = (given) => Promise.all(damageRolls(given, critical).map((each) => each.evaluate()));
  const targets = [...game.user.targets];
  // Midi's `use` in activities/MidiActivityMixin.ts calls dnd5e's, which posts the card.
  const card = await (item
    ? postUsage(activityOf(item))
    : ChatMessage.create({ content: "An item is used", speaker: ChatMessage.getSpeaker({ actor }) }));
  return {
    id: card.uuid,
    itemCardUuid: card.uuid,
    actor,
    item: item ?? { name: "Item", type: "weapon" },
    activity: item && activityOf(item),
    isCritical: critical,
    targets: new Set(targets),
    hitTargets: new Set(targets.filter(({ id }) => !missed.includes(id))),
    saves: new Set(targets.filter(({ id }) => saved.includes(id))),
    damageRolls: await roll(parts),
    bonusDamageRolls: await roll(bonus),
    otherDamageRolls: await roll(other),
  };
}

export async function runWorkflow(actor, use) {
  const workflow = await startWorkflow(actor, use);
  if (workflow.activity?.type !== "utility") await dealDamage(actor, workflow);
  Hooks.callAll("midi-qol.RollComplete", workflow);
  for (const token of workflow.targets) token.setTarget(false, { releaseOthers: false });
}

async function dealDamage(actor, workflow) {
  Hooks.callAll("midi-qol.DamageRollComplete", workflow);
  const calculations = new Map([...workflow.targets].map((token) => [token, calculate(workflow, token)]));
  // Other damage can be a second application, with a card of its own.
  const apart = !settings().singleConcentrationRoll && workflow.otherDamageRolls.length > 0;
  for (const second of apart ? [false, true] : [false]) {
    workflow.damageList = [];
    for (const [token, all] of calculations) {
      const own = all.filter(({ category }) => !apart || second === (category === "otherDamage"));
      const damageItem = listEntry(workflow, token, own, LINE.keepsLastOptions ? own.at(-1) : all[0]);
      workflow.damageList.push(damageItem);
      const context = { item: workflow.item, workflow, damageItem, ditem: damageItem };
      Hooks.callAll("midi-qol.preTargetDamageApplication", token, context);
      if (!damageItem.hpDamage || !damageItem.isHit) continue;
      Hooks.callAll(`midi-qol.${damageItem.hpDamage < 0 ? "isHealed" : "isDamaged"}`, token, context);
    }
    await applyAsGM({
      autoApplyDamage: settings().autoApplyDamage,
      actorUuid: actor.uuid,
      chatCardUuid: workflow.itemCardUuid,
      damageList: serialise(workflow.damageList),
      updateOptions: { noConcentrationCheck: false },
    });
  }
}
