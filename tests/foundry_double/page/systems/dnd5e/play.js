// What the harness sets up and reads.
import { useItem } from "./activities.js";
import { d20 } from "./d20.js";
import { DamageRoll, damageRolls, HEALING_TYPES } from "./damage.js";
import { RELEASE } from "./release.js";
import { rollBonus, walkingSpeed } from "./sheet.js";

export const play = {
  d20,
  rollBonus,
  useItem,
  speed: walkingSpeed,
  hitPoints: ({ system }) => system.attributes.hp,

  async applyDamage(actor, damage, options) {
    await actor.applyDamage(damage, options);
  },

  /** The message of an activity's roll: `rollDamage` in documents/activity/mixin.mjs and heal.mjs. */
  async rollDamage(_actor, parts, critical) {
    const type = Object.keys(parts).every((each) => each in HEALING_TYPES) ? "healing" : "damage";
    const kind = RELEASE.messageTypes
      ? { type }
      : { flags: { dnd5e: { messageType: "roll", roll: { type } } } };
    const content = Object.entries(parts)
      .map(([each, value]) => `${value} ${each}`)
      .join(" + ");
    return (await DamageRoll.toMessage(damageRolls(parts, critical), { content, ...kind })).id;
  },

  async createGroup(_actor, name, uuids) {
    const members = uuids.map((uuid) => ({ actor: fromUuidSync(uuid).id }));
    const group = { name, type: "group", system: { members }, prototypeToken: { actorLink: true } };
    return (await Actor.create(group)).id;
  },

  concentrationPrompts: () =>
    game.messages.filter(({ content }) => content.includes('data-action="concentration"')).length,
};
