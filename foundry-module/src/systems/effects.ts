// Statuses and penalties as effects or items on an actor. Ours carry a `StatusFlag`, and we never remove any other.

import type { Impairment, RollEffect, Status } from "../base/protocol";
import { iconPath } from "../base/text";
import { DEAD, type StatusFlag, statusFlagOf } from "../foundry/game-system";
import { OUR_OWN } from "../foundry/write-causes";

/** Foundry 14 hides an untimed effect's icon unless told to show it always. */
const SHOW_ICON_ALWAYS = 2;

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

const keyOf = ({ status, as, value }: StatusFlag) => [status, as, value].join();

function keysOn(document: ActiveEffect | Item): string[] {
  const flag = statusFlagOf(document);
  return flag ? [keyOf(flag)] : [];
}

/** Make our effects, or our items, exactly those wanted: remove the stale ones, then add the missing. */
export async function keepOnly(
  actor: Actor,
  type: "ActiveEffect" | "Item",
  wanted: () => Wanted[],
): Promise<void> {
  const documents = (): (ActiveEffect | Item)[] =>
    type === "Item" ? actor.items.contents : actor.effects.contents;
  const keys = new Set(wanted().map(({ flag }) => keyOf(flag)));
  const stale = documents().filter((document) => keysOn(document).some((key) => !keys.has(key)));
  if (stale.length) {
    await actor.deleteEmbeddedDocuments(
      type,
      stale.flatMap(({ id }) => id ?? []),
      { ...OUR_OWN },
    );
  }
  // Asked again, because what is wanted may depend on what the stale ones were doing to the actor.
  const present = new Set(documents().flatMap(keysOn));
  const absent = wanted().filter(({ flag, placedByOthers }) => !present.has(keyOf(flag)) && !placedByOthers);
  // Two statuses can amount to one condition.
  const missing = [...new Map(absent.map((each) => [each.flag.as ?? each.flag, each])).values()];
  if (!missing.length) return;
  const sources = await Promise.all(
    missing.map(async ({ flag, source }) =>
      foundry.utils.mergeObject(await source(), { flags: { suture: flag } }),
    ),
  );
  await actor.createEmbeddedDocuments(type, sources as never[], { ...OUR_OWN, keepId: true });
}

export function flagFor({ id, ended_by }: Status, as?: string): StatusFlag {
  return { status: id, endedBy: ended_by, ...(as && { as }) };
}

/** A status as an effect: the game system's status that means the `same`, if it has it, or else one of ours. */
export function asEffect(actor: Actor, status: Status, same?: string): Wanted {
  const candidate = status.id === DEAD ? CONFIG.specialStatusEffects.DEFEATED : same;
  // An array in some systems, a plain object in others.
  const systemStatus = Object.values(CONFIG.statusEffects).find(({ id }) => id === candidate)?.id;
  const own = {
    name: status.label,
    img: iconPath(status.icon ?? "suture"),
    statuses: [`suture-${status.id}`],
  };
  return {
    flag: flagFor(status, same && systemStatus),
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
  const { speed_percent, squares_lost } = impairment;
  const rolls = everyRollEffect(impairment).filter(({ bonus, advantage }) => bonus || advantage);
  if (!rolls.length && speed_percent === 100) return null;
  const numbers = [speed_percent, squares_lost, ...rolls.flatMap(Object.values)];
  return { status: `impaired ${numbers.join()}`, impairment };
}

/** `rolls` is missing from a flag that an earlier release wrote. */
export function everyRollEffect({ attacks, checks, saves, rolls = [] }: Impairment): RollEffect[] {
  return [
    { on: "attacks", bonus: attacks, advantage: 0 },
    { on: "checks", bonus: checks, advantage: 0 },
    { on: "saves", bonus: saves, advantage: 0 },
    ...rolls,
  ];
}
