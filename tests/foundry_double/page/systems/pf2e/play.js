// What the harness does in a user's place.
import { rollDamage } from "./cards.js";
import { useItem } from "./item-use.js";
import { d20, rollBonus } from "./sheet.js";

export const play = {
  d20,
  rollBonus,
  useItem,
  speed: ({ system }) => system.movement.speeds.land.value,
  conditions: (actor) =>
    Object.fromEntries(actor.itemTypes.condition.map(({ slug, value }) => [slug, value])),

  async rollDamage(_actor, parts, options) {
    return (await rollDamage(parts, options)).id;
  },

  async addItem(actor, source) {
    await actor.createEmbeddedDocuments("Item", [source]);
  },
};
