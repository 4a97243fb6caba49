// An actor's HP, found through its token's first bar.

export interface Bar {
  /** Where the value is written, from the actor. */
  path: string;
  attribute: string;
  value: number;
  max: number | null;
}

/** The tokens that are this very actor, rather than copies made from it. */
export function ownTokens(actor: Actor): TokenDocument[] {
  if (actor.token) return [actor.token];
  return actor.getDependentTokens({ linked: true });
}

/** False for a sidebar actor that only unlinked tokens copy. */
export function hasTokens(actor: Actor): boolean {
  return actor.prototypeToken.actorLink || ownTokens(actor).length > 0;
}

/** Null where there is no bar, or only the 0/0 of a chest. */
export function barOf(actor: Actor): Bar | null {
  const token = ownTokens(actor)[0] ?? (hasTokens(actor) ? actor.prototypeToken : null);
  const bar = token?.getBarAttribute("bar1");
  if (!bar) return null;
  const max = bar.type === "bar" ? Math.trunc(Number(bar.max)) : null;
  const path = `system.${bar.attribute}${bar.type === "bar" ? ".value" : ""}`;
  // Not bar.value: dnd5e adds temporary HP to that.
  const value = toNumber(foundry.utils.getProperty(actor, path));
  if (value === null || (max !== null && !(Number.isSafeInteger(max) && max > 0))) return null;
  return { path, attribute: bar.attribute, value, max };
}

/** Some systems keep their numbers as text. */
export function toNumber(stored: unknown): number | null {
  if (typeof stored !== "number" && (typeof stored !== "string" || stored.trim() === "")) return null;
  const value = Math.trunc(Number(stored));
  return Number.isSafeInteger(value) ? value : null;
}

export function findActor(uuid: string): Actor | null {
  const found: unknown = foundry.utils.fromUuidSync(uuid as `Actor.${string}`, { strict: false });
  return found instanceof Actor ? found : null;
}
