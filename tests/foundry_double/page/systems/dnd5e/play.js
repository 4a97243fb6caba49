// What the harness does in a user's place.
import { setup } from "../../core/connection.js";
import { Roll } from "../../core/roll.js";
import { hitDiceToSpend, rest } from "./rests.js";
import { rollBonus, walkingSpeed } from "./sheet.js";

export class DamageRoll extends Roll {
  get isCritical() {
    return this.options.isCritical === true;
  }
}

const damagesOf = (parts) =>
  Object.entries(parts).map(([type, value]) => ({ type, value, properties: new Set() }));

export const play = {
  rollBonus,
  speed: walkingSpeed,

  async applyDamage(actor, damage, options) {
    await actor.applyDamage(damage, options);
  },

  previewDamage(actor, parts) {
    actor.calculateDamage(damagesOf(parts), { multiplier: 1 });
  },

  async damageFromCard(actor, parts, { critical, multiplier, via }) {
    const damages = damagesOf(parts);
    const roll = ({ type, value }) =>
      new DamageRoll(`${value}`, {}, { type, isCritical: critical }).evaluate();
    const kind = setup.systemVersion === 6 ? { type: "damage" } : { "flags.dnd5e.roll.type": "damage" };
    const message = await ChatMessage.create({
      content: "Damage",
      rolls: await Promise.all(damages.map(roll)),
      ...kind,
    });
    if (via === "tray") actor.calculateDamage(damages, { multiplier });
    const source = { tray: "origin", menu: "originatingMessage" }[via];
    await actor.applyDamage(damages, { multiplier, isDelta: true, [source]: message });
  },

  async rest(actor, type, advanceTime, hitDice) {
    if (actor.type !== "group") {
      hitDiceToSpend.set(actor, hitDice);
      await rest(actor, { type, advanceTime });
      return;
    }
    const members = actor.system.members.map((member) => member.actor);
    for (const member of members) hitDiceToSpend.set(member, hitDice);
    const autoRest = !setup.quirks.group_rest_time_first;
    await rest(actor, { type, advanceTime, autoRest });
    if (autoRest) return;
    const request = await ChatMessage.create({
      type: "request",
      content: "Rest",
      system: { handler: "rest" },
    });
    for (const member of members) await rest(member, { type, request });
  },

  async createGroup(_actor, name, uuids) {
    const members = uuids.map((uuid) => ({ actor: fromUuidSync(uuid).id }));
    const group = { name, type: "group", system: { members }, prototypeToken: { actorLink: true } };
    return (await Actor.create(group)).id;
  },

  concentrationPrompts: () =>
    game.messages.filter(({ content }) => content.includes('data-action="concentration"')).length,
};
