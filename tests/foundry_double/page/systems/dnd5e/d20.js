// How a d20 is about to be rolled: 1 with advantage, -1 with disadvantage.
import { Hooks } from "../../core/hooks.js";
import { rollBonus } from "./sheet.js";

const combined = (...rolls) =>
  [...new Set(rolls.flatMap((roll) => roll?.modeSources ?? []))].reduce((a, b) => a + b, 0);

/**
 * `rollAttack` in documents/activity/attack.mjs, the hooks of dice/basic-roll.mjs, and `applyKeybindings` in
 * dice/d20-roll.mjs. Only dnd5e 6 has a field for it.
 */
function attack(actor, attackMode) {
  const config = { attackMode, subject: { actor }, rolls: [{ options: { attackMode } }] };
  Hooks.call("dnd5e.preRollAttack", config, {}, {});
  const byHook = { modeSources: [config.advantage && 1, config.disadvantage && -1].filter(Boolean) };
  const parts = (config.rolls[0].parts ?? []).reduce((sum, part) => sum + Number(part), 0);
  return { bonus: rollBonus(actor, "attack") + parts, mode: combined(byHook, actor.system.rolls?.attack) };
}

/** documents/actor/actor.mjs: a skill and initiative also take the mode of their ability's check. */
export function d20(actor, roll, which) {
  if (roll === "attack") return attack(actor, which === "two-handed" ? "twoHanded" : "oneHanded");
  const { abilities, attributes, skills } = actor.system;
  if (roll === "initiative") return { mode: combined(abilities.dex.check.roll, attributes.init.roll) };
  const skill = skills[which];
  const mode = combined(abilities[skill?.ability ?? which][roll].roll, skill?.roll);
  return { bonus: rollBonus(actor, roll, which), mode };
}
