// What a pf2e sheet says of the creature, and its Healer's Toolkits.

import { type Kit, statusFlagOf } from "../foundry/game-system";
import { asSlug } from "./item-words";
import { isCopyOf, traitEntries } from "./traits";

interface Creature {
  traits: Set<string>;
  size: string;
  modeOfBeing: string;
  /** Only creatures have it. */
  creatureTypes: string[];
  attributes: { immunities?: { type: string }[] };
  /** With those that an effect grants, which are no items of the actor's. */
  getCondition(slug: string, options: { all: true }): Item[];
}

const NOT_CREATURES = ["army", "hazard", "loot", "party", "vehicle"];
/** The last three are those of `canAct` (actor/creature/document.ts). The others' own text says as much. */
const UNABLE = ["petrified", "dying", "unconscious", "paralyzed", "stunned"];
const NOT_LIVING = ["construct", "undead"];
/** Before the remaster it was Healer's Tools. */
const TOOLKIT_NAME = /(^|-)healers-tool(s|kit)(-|$)/;
const TOOLKITS_IN_COMPENDIUMS = ["s1vB3HdXjMigYAnY", "SGkOHFyBbzWdBk8D"];

export function traits(actor: Actor): string[] {
  const [sheet, kind] = [actor as unknown as Creature, actor.type as string];
  const isCreature = !NOT_CREATURES.includes(kind);
  // An automaton and an eidolon have such a trait, and count as living.
  const applies = (trait: string) => !NOT_LIVING.includes(trait) || trait === sheet.modeOfBeing;
  const types = isCreature ? sheet.creatureTypes.filter(applies) : [kind];
  const others = [...sheet.traits].filter((trait) => applies(trait) && !types.includes(trait));
  const immunities = (sheet.attributes.immunities ?? []).flatMap(({ type }) =>
    type === "object-immunities" ? ["bleed", "disease", "poison"] : type,
  );
  return traitEntries({
    types,
    size: sheet.size,
    immunities,
    others: [!isCreature && "object", kind === "character" && "character", ...others],
    unable: UNABLE.find((slug) =>
      sheet.getCondition(slug, { all: true }).some((each) => !statusFlagOf(each)),
    ),
  });
}

/** A toolkit has no uses to count. */
export function kits(actor: Actor): Kit[] {
  return actor.items.filter(isToolkit).map((item) => {
    const { quantity = 0 } = item.system as { quantity?: number };
    return { item, quantity, each: 0, open: 0, changes: () => ({}) };
  });
}

function isToolkit(item: Item): boolean {
  if ((item.type as string) !== "equipment") return false;
  const { slug } = item.system as { slug?: string | null };
  return TOOLKIT_NAME.test(slug ?? asSlug(item.name)) || isCopyOf(item, TOOLKITS_IN_COMPENDIUMS);
}
