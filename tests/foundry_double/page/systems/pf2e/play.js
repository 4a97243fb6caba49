// What the harness does in a user's place.
import { setup } from "../../core/connection.js";
import { Hooks } from "../../core/hooks.js";
import { DamageRoll } from "./damage.js";
import { rollBonus } from "./sheet.js";

const WEAPON = { type: "weapon", uuid: "Actor.attacker00000001.Item.weapon0000000001" };

const tokenOf = (actor) => actor.getActiveTokens(false, true)[0];
const rollOf = (parts, options) =>
  new DamageRoll(parts.map(({ type, value }) => `${value}[${type}]`).join(" + "), {}, options).evaluate();

export const play = {
  rollBonus,
  speed: ({ system }) => system.movement.speeds.land.value,
  conditions: (actor) =>
    Object.fromEntries(actor.itemTypes.condition.map(({ slug, value }) => [slug, value])),

  async applyDamage(actor, given, options) {
    const damage = typeof given === "number" ? given : await rollOf(given);
    await actor.applyDamage({ damage, token: tokenOf(actor), ...options });
  },

  /** A Strike. Its options name the weapon's own damage type, the first, and no other. */
  async damageFromCard(actor, given, { critical, multiplier }) {
    const parts = Object.entries(given).map(([type, value]) => ({ type, value }));
    const outcome = critical ? "criticalSuccess" : "success";
    const itemOptions = ["item:type:weapon"];
    if (setup.quirks.pf2e_options_name_type) itemOptions.push(`item:damage:type:${parts[0].type}`);
    const options = [...itemOptions];
    if (setup.quirks.pf2e_options_name_outcome)
      options.push(`check:outcome:${critical ? "critical-" : ""}success`);
    const origin = { ...WEAPON, rollOptions: itemOptions.map((option) => `origin:${option}`) };
    const roll = await rollOf(parts, { degreeOfSuccess: critical ? 3 : 2 });
    const context = { type: "damage-roll", sourceType: "attack", outcome, options };
    await roll.toMessage({ flags: { pf2e: { context, origin } } });
    const scaled = parts.map(({ type, value }) => ({ type, value: Math.floor(value * multiplier) }));
    const damage = multiplier < 0 ? multiplier * roll.total : await rollOf(scaled, roll.options);
    await actor.applyDamage({
      damage,
      token: tokenOf(actor),
      item: origin,
      outcome,
      rollOptions: new Set(options),
    });
  },

  async undoDamage(actor) {
    const message = game.messages.contents.findLast(({ flags }) => {
      const applied = flags.pf2e?.appliedDamage;
      return applied?.uuid === actor.uuid && !applied.isReverted;
    });
    await actor.undoDamage(message.flags.pf2e.appliedDamage);
    await message.update({ "flags.pf2e.appliedDamage.isReverted": true });
  },

  /** The update does not say that it is a rest, and no time passes. */
  async rest(actor) {
    const { value, max } = actor.hitPoints;
    const healed = Math.max(actor.system.abilities.con.mod, 1) * Math.max(actor.level, 1);
    await actor.update({ "system.attributes.hp.value": Math.min(value + healed, max) });
    for (const slug of ["drained", "fatigued"]) await actor.decreaseCondition(slug);
    if (actor.hitPoints.value === max) await actor.decreaseCondition("wounded", { forceRemove: true });
    Hooks.callAll("pf2e.restForTheNight", actor);
  },
};
