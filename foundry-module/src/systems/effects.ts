// Statuses and penalties as effects or items on an actor. Ours carry a `StatusFlag`, and we never remove any other.

import type { Impairment, RollEffect } from "../base/protocol";
import { DEAD, type IconStatus, type StatusFlag, statusFlagOf } from "../foundry/game-system";
import { OUR_OWN } from "../foundry/write-causes";

/** Foundry 14 hides an untimed effect's icon unless told to show it always. */
const SHOW_ICON_ALWAYS = 2;

/** An effect or item that an actor should have. */
export interface Wanted {
  flag: StatusFlag;
  /** Someone else has placed the same, so ours is not needed. */
  placedByOthers?: boolean;
  source(): Promise<object> | object;
  /** What of it follows its flag's `look`: laid over the source, and written again when the look changes. */
  appearance?(): Promise<object> | object;
}

export function flaggedIds(documents: Iterable<ActiveEffect | Item>): string[] {
  return [...documents].flatMap((document) => statusFlagOf(document)?.status ?? []);
}

const keyOf = ({ status, as, value }: StatusFlag) => [status, as, value].join();

function keysOn(document: ActiveEffect | Item): string[] {
  const flag = statusFlagOf(document);
  return flag ? [keyOf(flag)] : [];
}

/** Make our effects, or our items, exactly those wanted: remove the stale, redraw the changed, and add the missing. */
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
  await redraw(actor, type, documents(), wanted());
  // Asked again, because what is wanted may depend on what the stale ones were doing to the actor.
  const present = new Set(documents().flatMap(keysOn));
  const absent = wanted().filter(({ flag, placedByOthers }) => !present.has(keyOf(flag)) && !placedByOthers);
  // Two statuses can amount to one condition.
  const missing = [...new Map(absent.map((each) => [each.flag.as ?? each.flag, each])).values()];
  if (!missing.length) return;
  const sources = await Promise.all(
    missing.map(async ({ flag, source, appearance }) =>
      foundry.utils.mergeObject(await source(), { ...(await appearance?.()), flags: { suture: flag } }),
    ),
  );
  await actor.createEmbeddedDocuments(type, sources as never[], { ...OUR_OWN, keepId: true });
}

/** One update for all whose look has changed, and so none on a turn in which no amount has. */
async function redraw(
  actor: Actor,
  type: "ActiveEffect" | "Item",
  documents: (ActiveEffect | Item)[],
  wanted: Wanted[],
): Promise<void> {
  const updates = [];
  for (const { flag, appearance } of wanted) {
    const document = documents.find((each) => keysOn(each).includes(keyOf(flag)));
    const [had, look] = [document && statusFlagOf(document)?.look, flag.look];
    if (!document || (had?.name === look?.name && had?.img === look?.img && had?.hint === look?.hint))
      continue;
    updates.push({ _id: document.id, ...(await appearance?.()), flags: { suture: { look } } });
  }
  if (updates.length) await actor.updateEmbeddedDocuments(type, updates as never[], { ...OUR_OWN });
}

/** Plain text as a sheet's description. */
export function paragraph(text: string): string {
  return Object.assign(document.createElement("p"), { textContent: text }).outerHTML;
}

export function flagFor({ id, ended_by, look }: IconStatus, as?: string): StatusFlag {
  return { status: id, endedBy: ended_by, look, ...(as && { as }) };
}

/** A status as an effect: the game system's status that means the `same`, if it has it, or else one of ours. */
export function asEffect(actor: Actor, status: IconStatus, same?: string): Wanted {
  const candidate = status.id === DEAD ? CONFIG.specialStatusEffects.DEFEATED : same;
  // An array in some systems, a plain object in others.
  const systemStatus = Object.values(CONFIG.statusEffects).find(({ id }) => id === candidate)?.id;
  const { name, img, hint, isCounted } = status.look;
  const plain = async () =>
    systemStatus
      ? (await ActiveEffect.implementation.fromStatusEffect(systemStatus)).toObject()
      : { name, img, description: "", statuses: [`suture-${status.id}`] };
  return {
    flag: flagFor(status, same && systemStatus),
    placedByOthers: !!systemStatus && actor.effects.some((effect) => effect.statuses.has(systemStatus)),
    source: async () =>
      foundry.utils.mergeObject(await plain(), {
        flags: { core: { overlay: status.id === DEAD } },
        ...(isFoundry14() && { showIcon: SHOW_ICON_ALWAYS }),
      }),
    // The game system's status keeps its own name and picture, unless there is a number to show.
    async appearance() {
      const own = await plain();
      const description = paragraph(hint) + (own.description ?? "");
      return isCounted ? { name, img, description } : { name: own.name, img: own.img, description };
    },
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
