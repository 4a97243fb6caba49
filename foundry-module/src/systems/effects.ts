// Statuses and penalties as effects or items on an actor. Ours carry a `StatusFlag`, and we never remove any other.

import type { Impairment, Status } from "../base/protocol";
import { iconPath } from "../base/text";
import { DEAD, type StatusFlag, statusFlagOf, UNIMPAIRED } from "../foundry/game-system";
import { OUR_OWN } from "../foundry/write-causes";

/** Foundry 14 hides an untimed effect's icon unless told to show it always. */
const SHOW_ICON_ALWAYS = 2;
/** These mean the same in a game system, so its own are used. Its `stunned` often takes far more than an action. */
const SHARED_STATUSES = ["bleeding", "prone", "unconscious"];

/** An effect or item that an actor should have. */
export interface Wanted {
  flag: StatusFlag;
  /** Someone else has placed the same, so ours is not needed. */
  placedByOthers?: boolean;
  source(): Promise<object> | object;
}

export function flaggedIds(documents: Iterable<ActiveEffect | Item>): string[] {
  return [...documents].flatMap((document) => statusFlagOf(document)?.status ?? []);
}

/** Make our effects, or our items, exactly those wanted: remove the stale ones, then add the missing. */
export async function keepOnly(
  actor: Actor,
  type: "ActiveEffect" | "Item",
  wanted: () => Wanted[],
): Promise<void> {
  const documents = (): (ActiveEffect | Item)[] =>
    type === "Item" ? actor.items.contents : actor.effects.contents;
  const ids = new Set(wanted().map(({ flag }) => flag.status));
  const stale = documents().filter((document) => flaggedIds([document]).some((id) => !ids.has(id)));
  if (stale.length) {
    await actor.deleteEmbeddedDocuments(
      type,
      stale.flatMap(({ id }) => id ?? []),
      { ...OUR_OWN },
    );
  }
  // Asked again, because what is wanted may depend on what the stale ones were doing to the actor.
  const present = new Set(flaggedIds(documents()));
  const missing = wanted().filter(({ flag, placedByOthers }) => !present.has(flag.status) && !placedByOthers);
  if (!missing.length) return;
  const sources = await Promise.all(
    missing.map(async ({ flag, source }) =>
      foundry.utils.mergeObject(await source(), { flags: { suture: flag } }),
    ),
  );
  await actor.createEmbeddedDocuments(type, sources as never[], { ...OUR_OWN, keepId: true });
}

export function flagFor({ id, ended_by }: Status): StatusFlag {
  return { status: id, endedBy: ended_by };
}

/** A status as an effect: the game system's own where it means the same, and otherwise one of ours. */
export function asEffect(actor: Actor, status: Status): Wanted {
  const candidate =
    status.id === DEAD
      ? CONFIG.specialStatusEffects.DEFEATED
      : SHARED_STATUSES.find((id) => id === status.id);
  // An array in some systems, a plain object in others.
  const systemStatus = Object.values(CONFIG.statusEffects).find(({ id }) => id === candidate)?.id;
  const own = {
    name: status.label,
    img: iconPath(status.icon ?? "suture"),
    statuses: [`suture-${status.id}`],
  };
  return {
    flag: flagFor(status),
    placedByOthers: !!systemStatus && actor.effects.some((effect) => effect.statuses.has(systemStatus)),
    source: async () =>
      foundry.utils.mergeObject(
        systemStatus ? (await ActiveEffect.implementation.fromStatusEffect(systemStatus)).toObject() : own,
        {
          flags: { core: { overlay: status.id === DEAD } },
          ...(isFoundry14() && { showIcon: SHOW_ICON_ALWAYS }),
        },
      ),
  };
}

export function isFoundry14(): boolean {
  return (game.release.generation ?? 0) >= 14;
}

/**
 * The flag for the effect that applies these penalties, or null if there are none. Its id holds the numbers, so
 * that a change of penalty replaces the effect as a change of status would.
 */
export function impairmentFlag(impairment: Impairment): StatusFlag | null {
  const numbers = ({ attacks, checks, saves, speed_percent }: Impairment) =>
    [attacks, checks, saves, speed_percent].join();
  return numbers(impairment) === numbers(UNIMPAIRED)
    ? null
    : { status: `impaired ${numbers(impairment)}`, impairment };
}
