// An actor's HP: where its game system's adapter says, else where the GM has said, else its token's first bar.

import { attributes } from "../settings";
import { gameSystem } from "../systems/current";
import { toNumber } from "./numbers";

export interface Bar {
  /** Where the value is written, from the actor. */
  path: string;
  value: number;
  max: number | null;
  tempPath: string | null;
  temp: number;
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

/** Null for an actor that is no creature at the table: see `hasTokens` and `hpOf`. */
export function barOf(actor: Actor): Bar | null {
  return hasTokens(actor) ? hpOf(actor) : null;
}

/** Null where there are none, or only the 0/0 of a chest. */
export function hpOf(actor: Actor): Bar | null {
  const at = (path: string | null) => (path ? toNumber(foundry.utils.getProperty(actor, path)) : null);
  const place = locate(actor, at);
  const value = place && at(place.path);
  if (!place || value === null || (place.max !== undefined && !(place.max && place.max > 0))) return null;
  const tempPath = place.tempPath ?? null;
  return { path: place.path, value, max: place.max ?? null, tempPath, temp: at(tempPath) ?? 0 };
}

/** `max` is left out where there is no such thing, and null where it should be there and is not. */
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
  return bar.type === "bar" ? { path: `${path}.value`, max: toNumber(bar.max) } : { path };
}

export function findActor(uuid: string): Actor | null {
  const found: unknown = foundry.utils.fromUuidSync(uuid as `Actor.${string}`, { strict: false });
  return found instanceof Actor ? found : null;
}
