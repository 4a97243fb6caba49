// Striking with, casting, consuming and showing an actor's own items.
import { ChatMessage } from "../../documents/chat-message.js";
import { rollDamage } from "./cards.js";

/** item/base/document.ts and item/spell/document.ts, `toMessage`: the same for a spell shown as for one cast. */
function toMessage(item) {
  const casting = item.type === "spell" && { casting: { id: "spellcasting0001", tradition: "divine" } };
  const flags = { pf2e: { origin: item.getOriginData(), ...casting } };
  return ChatMessage.create({
    content: item.name,
    speaker: ChatMessage.getSpeaker({ actor: item.actor }),
    flags,
  });
}

/** item/spellcasting-entry/document.ts */
export class SpellcastingEntryPF2e {
  async cast(spell) {
    await toMessage(spell);
  }
}

/** item/consumable/document.ts, `consume`. The message is not awaited, and the last of the item is deleted. */
async function consume(item) {
  const flags = { pf2e: { origin: { sourceId: null, uuid: item.uuid, type: item.type } } };
  ChatMessage.create({
    content: `Uses ${item.name}`,
    speaker: ChatMessage.getSpeaker({ actor: item.actor }),
    flags,
  });
  await item.delete();
}

/** `getRollOptions` in item/weapon/document.ts and item/melee/document.ts. Only a weapon has ammunition. */
function strikeOptions({ system }, ammunition) {
  return [
    system.range ? "item:ranged" : "item:melee",
    ...(system.group ? [`item:group:${system.group}`] : []),
    ...(ammunition ? [`item:ammo:id:${ammunition.id}`] : []),
  ];
}

/** Returns the id of the damage card, if there are `parts`. */
export async function useItem(actor, name, { parts, critical, ammunition, show }) {
  const named = (wanted) => actor.items.find((each) => each.name === wanted);
  const item = named(name);
  if (show) await toMessage(item);
  else if (item.type === "consumable") await consume(item);
  else if (item.type === "spell") await new SpellcastingEntryPF2e().cast(item);
  if (!parts) return null;
  const source = item.type === "spell" ? "spell" : "weapon";
  const own = { item, options: source === "weapon" ? strikeOptions(item, named(ammunition)) : [] };
  return (await rollDamage(parts, { critical, source, own })).id;
}
