// What a dnd5e sheet says of the creature, and its Healer's Kits.

import { type Kit, statusFlagOf } from "../foundry/game-system";
import { asSlug } from "./item-words";
import { isCopyOf, traitEntries } from "./traits";

interface Trait {
  value?: Iterable<string>;
  /** Properties of a weapon that get past an immunity to physical damage. */
  bypasses?: Iterable<string>;
}

interface Sheet {
  /** A vehicle's `type` is a word, such as "water". */
  details?: { type?: { value?: string; custom?: string; swarm?: string } };
  traits?: { size?: string; di?: Trait; ci?: Trait };
}

interface Gear {
  identifier?: string;
  quantity?: number;
  uses?: { max?: number | string; value?: number };
}

const NOT_CREATURES = ["vehicle", "group", "encounter"];
/** The last comes with each of the others (config.mjs), which say more. */
const UNABLE = ["petrified", "unconscious", "paralyzed", "stunned", "incapacitated"];
const PHYSICAL = ["bludgeoning", "piercing", "slashing"];
const KIT_NAME = /(^|-)(healers?|first-aid)-kit(-|$)/;
/** Under the 2014 rules, and under the 2024 ones. */
const KITS_IN_COMPENDIUMS = ["6rocoBx5jdzG1QQH", "phbagHealersKit0"];

export function traits(actor: Actor): string[] {
  const { details, traits } = actor.system as Sheet;
  const [kind, { value = "", custom = "", swarm = "" }] = [actor.type as string, details?.type ?? {}];
  const isCreature = !NOT_CREATURES.includes(kind);
  // A door or a statue is often an NPC whose custom type is "Object".
  const type = !isCreature ? kind : value === "custom" ? asSlug(custom) : value;
  const isPartial = [...(traits?.di?.bypasses ?? [])].length > 0;
  const damage = [...(traits?.di?.value ?? [])].filter((id) => !(isPartial && PHYSICAL.includes(id)));
  return traitEntries({
    types: [type],
    size: traits?.size,
    immunities: [...(damage.includes("ALL") ? ["poison"] : damage), ...(traits?.ci?.value ?? [])],
    others: [!isCreature && "object", !!swarm && "swarm", kind === "character" && "character"],
    unable: UNABLE.find((id) => hasFromOthers(actor, id)),
  });
}

/** The actor's own set leaves out what they are immune to. */
function hasFromOthers(actor: Actor, status: string): boolean {
  if (!actor.statuses.has(status)) return false;
  return actor.appliedEffects.some((effect) => effect.statuses.has(status) && !statusFlagOf(effect));
}

export function kits(actor: Actor): Kit[] {
  return actor.items.filter(isHealersKit).map((item) => {
    const { quantity = 0, uses } = item.system as Gear;
    const each = Math.floor(Number(uses?.max)) || 0;
    return {
      item,
      quantity,
      each,
      open: Math.floor(uses?.value ?? 0),
      changes: (count, open) => ({ "system.quantity": count, "system.uses.spent": each - open }),
    };
  });
}

/** A translation keeps the identifier or the compendium's id, and one that was made by hand has the name. */
function isHealersKit(item: Item): boolean {
  const { identifier = "", quantity } = item.system as Gear;
  // Spells and features have no quantity.
  if (quantity === undefined) return false;
  if (KIT_NAME.test(identifier) || isCopyOf(item, KITS_IN_COMPENDIUMS)) return true;
  return /kit/i.test(item.name) && KIT_NAME.test(asSlug(item.name));
}
