// Every write to an actor's HP leaves a mark in the same update, so that the daemon can tell two writes
// that collided from two that followed each other.

import type { MarkedWrite } from "../foundry";
import { newId } from "../link/socket";
import type { Delivery, Write } from "../protocol";
import { worldIsLinked } from "../settings";
import { type Bar, barOf, toNumber } from "./bars";

/** Update options that tell our own hooks to stand aside. */
export const OUR_OWN = { suture: true } as object;

const { getProperty, setProperty } = foundry.utils;

export function isOurOwn(options: object): boolean {
  return "suture" in options;
}

export function markOf(actor: Actor, which: "write" | "stamp"): Write | null {
  const mark = actor.getFlag("suture", which);
  if (mark?.actor !== actor.uuid) return null;
  const { actor: _, ...write } = mark;
  return write;
}

export function carriesMark(changed: object): boolean {
  return getProperty(changed, "flags.suture.write.id") !== undefined;
}

/** Runs on every client, because only the one that makes a write knows what it started from. */
export function markWrites(): void {
  Hooks.on("modifyTokenAttribute", ({ attribute, value, isDelta }, updates) => {
    // Foundry is about to clamp "-7" to 0, and the rest of the damage would be lost.
    if (isDelta && value < 0 && worldIsLinked()) {
      Object.assign(updates, { "flags.suture.typed": { attribute, damage: Math.trunc(-value) } });
    }
    return true;
  });

  Hooks.on("preUpdateActor", (actor, changed, options) => {
    if (isOurOwn(options) || !worldIsLinked()) return;
    const flags = getProperty(changed, "flags.suture") as { typed?: { attribute: string; damage: number } };
    const typed = flags?.typed;
    if (typed) delete flags.typed;

    const bar = barOf(actor);
    const wanted = bar && toNumber(getProperty(changed, bar.path));
    if (!bar || wanted === null) return;
    const damage = typed?.attribute === bar.attribute ? typed.damage : 0;
    if (wanted !== bar.value || damage)
      setProperty(changed, "flags.suture.write", mark(actor, bar, { damage }));
  });
}

/** Returns false if the game system, or another module, refused the write. */
export async function applyDelta(actor: Actor, { delta, revision }: Delivery): Promise<boolean> {
  const bar = barOf(actor);
  if (!bar || delta === 0 || (markOf(actor, "stamp")?.revision ?? 0) >= revision) return true;
  const value = bar.value < 0 ? bar.value + delta : Math.max(0, bar.value + delta);
  const stamp = mark(actor, bar, { new: value, revision });
  const stored = typeof getProperty(actor, bar.path) === "string" ? String(value) : value;
  const changes = { [bar.path]: stored, "flags.suture.write": stamp, "flags.suture.stamp": stamp };
  return (await actor.update(changes as Actor.UpdateData, { ...OUR_OWN })) !== undefined;
}

/** Flags merge, so every key is written every time. */
function mark(actor: Actor, bar: Bar, details: Partial<Write>): MarkedWrite {
  const after = markOf(actor, "write")?.id ?? "";
  return {
    actor: actor.uuid,
    id: newId(),
    after,
    old: bar.value,
    new: 0,
    revision: 0,
    damage: 0,
    ...details,
  };
}
