// What a sheet says that a creature is, in the words that the rule sets' tables use. The engine's
// model/traits.py says what follows from them.

/** dnd5e and pf2e shorten sizes alike. */
const SIZES: Record<string, string> = {
  tiny: "tiny",
  sm: "small",
  med: "medium",
  lg: "large",
  huge: "huge",
  grg: "gargantuan",
};

/** A damage type and a condition that mean the same to the rules have one word. */
const IMMUNITIES: Record<string, string> = {
  bleed: "bleeding",
  diseased: "disease",
  poisoned: "poison",
  stunned: "stun",
};

/** Conditions that the rules know by another name. A house rule may use either. */
const ALSO: Record<string, string> = {
  enfeebled: "weakened",
  immobilized: "immobilised",
  paralyzed: "paralysed",
  sickened: "poisoned",
};

interface Traits {
  types: string[];
  size: unknown;
  /** To damage types, conditions and the like, by the game system's ids. */
  immunities: string[];
  others: (string | false)[];
  /** A status that takes all their actions, and that is not ours: the rules know when their own will pass. */
  unable: string | undefined;
}

/** As the entries of a snapshot's `sheet`. */
export function traitEntries({ types, size, immunities, others, unable }: Traits): string[] {
  const immune = immunities
    .flatMap((id) => [IMMUNITIES[id] ?? id, ALSO[id] ?? []].flat())
    .map((id) => `immune-to-${id}`);
  const named = (prefix: string, words: (string | false | undefined)[]) =>
    words.flatMap((word) => (word ? prefix + word : []));
  return [
    ...named("type:", types),
    ...named("is:", [SIZES[String(size)], ...immune, ...others]),
    ...named("unable:", [unable && (ALSO[unable] ?? unable)]),
  ];
}

/** Whether an item is a copy of one of those in a compendium, whatever it has been renamed to since. */
export function isCopyOf(item: Item, ids: string[]): boolean {
  const source = foundry.utils.getProperty(item, "_stats.compendiumSource");
  return typeof source === "string" && ids.some((id) => source.endsWith(`.${id}`));
}
