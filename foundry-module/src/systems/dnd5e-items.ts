// The item behind damage or healing in dnd5e, and the items that cure.
//
// An item is used through one of its activities, such as an attack, a save, healing or a utility.

import type { Cause } from "../base/protocol-parts";
import { isRunning } from "../base/settings";
import { type Cures, cureMark } from "../foundry/cures";
import { sourcesOf } from "../foundry/sources";
import { asSlug, BOTH, missileOf, POISON } from "./item-words";

export interface Activity5e {
  type: string;
  item: Item;
}

/** One use of an item. `ammunition` is an item's id. */
export interface Use5e {
  actor?: Actor | null;
  item?: Item | null;
  activity?: Activity5e | null;
  ammunition?: string;
}

interface Message5e {
  getAssociatedActor(): Actor | undefined;
  getAssociatedItem(): Item | undefined;
  getAssociatedActivity(): Activity5e | undefined;
  /** These two have not been seen in dnd5e 6, and a hit must not depend on them. */
  getOriginatingMessage?(): Message5e;
  getAssociatedRolls?(type: string): Message5e[];
}

const MISSILES = new Map([
  ["arrow", "arrow"],
  ["crossbowBolt", "bolt"],
]);

/** These cure as a utility is used. Any healing that they also have is only healing. */
const CURES_WHEN_USED = new Map<string, Cures>([
  ["antitoxin", POISON],
  ["potion-of-vitality", POISON],
  ["protection-from-poison", POISON],
  ["elixir-of-health", BOTH],
  ["greater-restoration", [...BOTH, "greater-restoration"]],
  ["heroes-feast", BOTH],
  ["lay-on-hands", BOTH],
  ["lesser-restoration", [...BOTH, "lesser-restoration"]],
]);
/** This cures as it is cast, since its healing changes nothing on a sheet with full HP. */
const CURES_WHEN_CAST = new Map<string, Cures>([["regenerate", ["regenerate"]]]);
/** These cure whomever their healing is applied to. */
const CURES_WITH_HEALING = new Map<string, Cures>([
  ["heal", BOTH],
  ["healing-touch", BOTH],
  ["mass-heal", BOTH],
  ["power-word-heal", BOTH],
  ["restorative-ointment", BOTH],
]);

function textAt(root: object, path: string): string {
  const value = foundry.utils.getProperty(root, path);
  return typeof value === "string" ? value : "";
}

export function useBehind(card: ChatMessage): Use5e {
  const message = card as unknown as Message5e;
  // Only the attack roll knows the ammunition. dnd5e 6 has the second place.
  const attack = message.getOriginatingMessage?.().getAssociatedRolls?.("attack").at(-1) ?? {};
  return {
    actor: message.getAssociatedActor(),
    item: message.getAssociatedItem(),
    activity: message.getAssociatedActivity(),
    ammunition: textAt(attack, "flags.dnd5e.roll.ammunition") || textAt(attack, "system.ammunition"),
  };
}

/** The cause, with what the item adds to it. A plain roll has a speaker but no item, and is no attack. */
export function withUse(cause: Cause, { actor, item, activity, ammunition }: Use5e): Cause {
  if (!actor || !(item instanceof Item)) return cause;
  const cures = cause.healing && lookUp(CURES_WITH_HEALING, item);
  if (cures) return { ...cause, cures };
  if (!cause.damage || isSequel(item, activity)) return cause;
  return { ...cause, sources: sourcesOf(actor, ammunition, item.id), missile: missileFrom(item) };
}

/** A bite may have a save with damage of its own. That is the same hit, which has delivered already. */
function isSequel(item: Item, activity?: Activity5e | null): boolean {
  const all = foundry.utils.getProperty(item, "system.activities") as Iterable<Activity5e> | undefined;
  return !!activity && activity.type !== "attack" && [...(all ?? [])].some(({ type }) => type === "attack");
}

function missileFrom(item: Item): string {
  if ((item.type as string) !== "weapon") return "";
  const ammunition = textAt(item, "system.ammunition.type");
  if (ammunition) return MISSILES.get(ammunition) ?? "";
  return missileOf(textAt(item, "system.type.baseItem"), textAt(item, "system.identifier"), item.name);
}

/** A scroll has an identifier of its own, and a name such as `Spell Scroll: Heal`. */
function lookUp(table: Map<string, Cures>, item: Item): Cures | undefined {
  return table.get(textAt(item, "system.identifier")) ?? table.get(asSlug(item.name.replace(/.*:/, "")));
}

export function watchCures(): void {
  Hooks.on("dnd5e.preCreateUsageMessage", ({ type, item }, { data }) => {
    const known = { utility: CURES_WHEN_USED, heal: CURES_WHEN_CAST }[type as string];
    const cures = known && isRunning() && lookUp(known, item);
    if (!cures || !item.actor) return;
    const isPotion = textAt(item, "system.type.value") === "potion";
    foundry.utils.mergeObject(data, cureMark(item.actor, cures, isPotion));
  });
}
