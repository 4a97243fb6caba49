// Effects and items that we have placed. We only ever remove those that carry our flag.

import type { Status } from "../protocol";
import { OUR_OWN } from "../table/options";
import { iconPath } from "../text";
import { DEAD, type StatusMark, statusMarkOf } from "./game-system";

/** Foundry 14 hides an untimed effect's icon unless told to show it always. */
const SHOW_ICON_ALWAYS = 2;
/** These mean the same in a game system, so its own are used. Its `stunned` often takes far more than an action. */
const SHARED_STATUSES = ["bleeding", "prone", "unconscious"];

export interface Wanted {
  mark: StatusMark;
  /** Someone else has placed the same, so ours is not needed. */
  placedByOthers?: boolean;
  source(): Promise<object> | object;
}

export function markedIds(documents: Iterable<ActiveEffect | Item>): string[] {
  return [...documents].flatMap((document) => statusMarkOf(document)?.status ?? []);
}

export async function keepOnly(
  actor: Actor,
  type: "ActiveEffect" | "Item",
  wanted: () => Wanted[],
): Promise<void> {
  const documents = (): (ActiveEffect | Item)[] =>
    type === "Item" ? actor.items.contents : actor.effects.contents;
  const ids = new Set(wanted().map(({ mark }) => mark.status));
  const stale = documents().filter((document) => markedIds([document]).some((id) => !ids.has(id)));
  if (stale.length) {
    await actor.deleteEmbeddedDocuments(
      type,
      stale.flatMap(({ id }) => id ?? []),
      { ...OUR_OWN },
    );
  }
  // Asked again, because what is wanted may depend on what the stale ones were doing to the actor.
  const present = new Set(markedIds(documents()));
  const missing = wanted().filter(({ mark, placedByOthers }) => !present.has(mark.status) && !placedByOthers);
  if (!missing.length) return;
  const sources = await Promise.all(
    missing.map(async ({ mark, source }) =>
      foundry.utils.mergeObject(await source(), { flags: { suture: mark } }),
    ),
  );
  await actor.createEmbeddedDocuments(type, sources as never[], { ...OUR_OWN, keepId: true });
}

export function markFor({ id, ended_by }: Status): StatusMark {
  return { status: id, endedBy: ended_by };
}

export function asEffect(actor: Actor, status: Status): Wanted {
  const candidate =
    status.id === DEAD
      ? CONFIG.specialStatusEffects.DEFEATED
      : SHARED_STATUSES.find((id) => id === status.id);
  // An array in some systems, a plain object in others.
  const host = Object.values(CONFIG.statusEffects).find(({ id }) => id === candidate)?.id;
  const own = {
    name: status.label,
    img: iconPath(status.icon ?? "suture"),
    statuses: [`suture-${status.id}`],
  };
  return {
    mark: markFor(status),
    placedByOthers: !!host && actor.effects.some((effect) => effect.statuses.has(host)),
    source: async () =>
      foundry.utils.mergeObject(
        host ? (await ActiveEffect.implementation.fromStatusEffect(host)).toObject() : own,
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
