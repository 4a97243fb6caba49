// An actor's HP: where its game system's adapter says, else where the GM has said, else its token's first bar.

import { attributes } from "../base/settings";
import { gameSystem } from "./game-system";

/** An actor's HP, and where the sheet keeps them. */
export interface Bar {
  /** Where the number is, from the actor. */
  path: string;
  /** False for a number that the game system works out. */
  writable: boolean;
  /** The number is damage taken, so 0 is unhurt. */
  countsUp: boolean;
  /** HP left, whichever way the number runs. */
  value: number;
  max: number | null;
  tempPath: string | null;
  temp: number;
}

/** The sheet's number for so many HP, and equally the HP for that number. */
export function asOnSheet({ countsUp, max }: Pick<Bar, "countsUp" | "max">, value: number): number {
  return countsUp ? (max ?? 0) - value : value;
}

/** The tokens that are this very actor, rather than copies made from it. */
export function ownTokens(actor: Actor): TokenDocument[] {
  if (actor.token) return [actor.token];
  // Without `concreteOnly`, Foundry 14 adds tokens that are on no scene, such as a drag's preview.
  return actor.getDependentTokens({ linked: true, concreteOnly: true } as { linked: boolean });
}

export function everyToken(): TokenDocument[] {
  return game.scenes.contents.flatMap(({ tokens }) => tokens.contents);
}

/** Whether it can stand on a scene as itself. False for a sidebar actor that only unlinked tokens copy. */
export function hasTokens(actor: Actor): boolean {
  return actor.prototypeToken.actorLink || ownTokens(actor).length > 0;
}

/** The HP of a creature in play. Null for an actor with no tokens of its own, or no HP. */
export function barOf(actor: Actor): Bar | null {
  return hasTokens(actor) ? hpOf(actor) : null;
}

/** Any actor's HP. Null where there are none, or only the 0/0 of a chest. */
export function hpOf(actor: Actor, direction = attributes().direction): Bar | null {
  const at = (path: string | null) => (path ? toNumber(foundry.utils.getProperty(actor, path)) : null);
  const system = gameSystem();
  const place = locate(actor, at);
  if (!place || (place.max !== undefined && !(place.max && place.max > 0))) return null;
  const stored = system.storedAt(actor, place.path);
  const [path, max, tempPath] = [stored ?? place.path, place.max ?? null, place.tempPath ?? null];
  const number = system.numberOnSheet(actor, path, max);
  if (number === null) return null;
  const countsUp = direction === "up" && !system.hp && max !== null;
  const value = asOnSheet({ countsUp, max }, number);
  return { path, writable: stored !== null, countsUp, value, max, tempPath, temp: at(tempPath) ?? 0 };
}

/** Where the HP are. `max` is left out if there is no such thing, and null if it is missing. */
function locate(
  actor: Actor,
  at: (path: string) => number | null,
): { path: string; max?: number | null; tempPath?: string } | null {
  const known = gameSystem().hp;
  if (known) {
    const root = `system.${known.attribute}`;
    return { path: `${root}.value`, max: at(`${root}.${known.max}`), tempPath: `${root}.temp` };
  }
  const { hp, maxHp } = attributes();
  if (hp) return { path: `system.${hp}`, ...(maxHp && { max: at(`system.${maxHp}`) }) };
  const bar = (ownTokens(actor)[0] ?? actor.prototypeToken).getBarAttribute("bar1");
  if (!bar) return null;
  const path = `system.${bar.attribute}`;
  if (bar.type !== "bar") return { path };
  return { path: `${path}.value`, ...(bar.max !== Number.POSITIVE_INFINITY && { max: toNumber(bar.max) }) };
}

export function findActor(uuid: string): Actor | null {
  const found: unknown = foundry.utils.fromUuidSync(uuid as `Actor.${string}`, { strict: false });
  return found instanceof Actor ? found : null;
}

/** Whether an unlinked token still shows its base actor's HP, as it does until its own are first written. */
export function isInherited({ token }: Actor, { path, value }: Bar): boolean {
  if (!token?.baseActor || foundry.utils.hasProperty(token._source.delta ?? {}, path)) return false;
  return hpOf(token.baseActor)?.value === value;
}

/** A whole number, or null. Some systems keep their numbers as text. */
export function toNumber(stored: unknown): number | null {
  if (typeof stored !== "number" && (typeof stored !== "string" || stored.trim() === "")) return null;
  const value = Math.trunc(Number(stored));
  return Number.isSafeInteger(value) ? value : null;
}
