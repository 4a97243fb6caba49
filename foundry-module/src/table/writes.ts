// Every write to an actor's HP leaves a mark in the same update, so that the daemon can tell two writes
// that collided from two that followed each other.

import type { MarkedWrite } from "../foundry";
import { newId } from "../link/socket";
import type { Delivery, Write } from "../protocol";
import { isRunning } from "../settings";
import { gameSystem } from "../systems/current";
import { type Bar, barOf } from "./bars";
import { toNumber } from "./numbers";
import { isOurOwn, type NotedCause, noteCause, OUR_OWN, takeCause } from "./options";

const { getProperty, setProperty } = foundry.utils;

const BLANK = {
  new: 0,
  temp: 0,
  revision: 0,
  keeps_hp: false,
  damage: 0,
  parts: [],
  critical: false,
  healing: 0,
  undoes_damage: false,
  rest: 0,
  regained: 0,
};

export function markOf(actor: Actor, which: "write" | "stamp"): Write | null {
  const mark = actor.getFlag("suture", which);
  try {
    // Tokens inherit and copy flags, so a mark names its actor.
    const { actor: uuid, ...details } = JSON.parse(mark?.details ?? "{}");
    return uuid === actor.uuid ? { ...details, id: mark?.id } : null;
  } catch {
    // Its owner can put anything in an actor's flags.
    return null;
  }
}

export function carriesMark(changed: object): boolean {
  return getProperty(changed, "flags.suture.write.id") !== undefined;
}

/** Runs on every client, because only the one that makes a write knows what it started from. */
export function markWrites(): void {
  Hooks.on("modifyTokenAttribute", ({ attribute, value, isDelta }, updates) => {
    // Foundry is about to clamp "-7" to 0, and the rest of the damage would be lost.
    if (isDelta && value < 0) noteCause(updates, { attribute, damage: Math.trunc(-value) });
    return true;
  });

  Hooks.on("preUpdateActor", (actor, changed, options) => {
    if (isOurOwn(options) || !isRunning()) return;
    const { attribute, ...noted }: NotedCause =
      takeCause(changed) ?? gameSystem().causeInOptions(options) ?? {};
    const bar = barOf(actor);
    if (!bar) return;
    const otherBar = attribute && ![`system.${attribute}`, `system.${attribute}.value`].includes(bar.path);
    const cause = otherBar ? {} : noted;
    const wanted = toNumber(getProperty(changed, bar.path)) ?? bar.value;
    const keeps_hp = wanted === bar.value;
    if (keeps_hp && !Object.keys(cause).length) return;
    const temp =
      ((bar.tempPath ? toNumber(getProperty(changed, bar.tempPath)) : null) ?? bar.temp) - bar.temp;
    setProperty(changed, "flags.suture.write", mark(actor, bar, { ...cause, temp, keeps_hp }));
  });
}

/** Returns false if the game system, or another module, refused the write. */
export async function applyDelta(
  actor: Actor,
  { delta, temp_delta, revision, struck }: Delivery,
): Promise<boolean> {
  const bar = barOf(actor);
  if (!bar || !(delta || temp_delta) || (markOf(actor, "stamp")?.revision ?? 0) >= revision) return true;
  const value = bar.value < 0 ? bar.value + delta : Math.max(0, bar.value + delta);
  const temp = Math.max(0, bar.temp + temp_delta);
  const stamp = mark(actor, bar, { new: value, temp: temp - bar.temp, revision });
  const changes = {
    [bar.path]: typeof getProperty(actor, bar.path) === "string" ? String(value) : value,
    ...(temp_delta && bar.tempPath && { [bar.tempPath]: temp }),
    "flags.suture.write": stamp,
    "flags.suture.stamp": stamp,
  };
  // Undiffed, so that the sheet shows what the stamp says even where only temporary HP change.
  const options = { ...gameSystem().writeOptions(struck), ...OUR_OWN, diff: false };
  return (await actor.update(changes as Actor.UpdateData, options)) !== undefined;
}

function mark(actor: Actor, bar: Bar, details: Partial<Write>): MarkedWrite {
  const after = markOf(actor, "write")?.id ?? "";
  const all = { ...BLANK, actor: actor.uuid, after, old: bar.value, ...details };
  return { id: newId(), details: JSON.stringify(all) };
}
