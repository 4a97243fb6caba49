// Every write to an actor's HP leaves a mark in the same update, so that the daemon can tell two writes
// that collided from two that followed each other.

import type { MarkedWrite } from "../foundry";
import { link } from "../link/link";
import { newId } from "../link/socket";
import type { Cause, Delivery, Write } from "../protocol";
import { isRunning } from "../settings";
import { gameSystem } from "../systems/current";
import { type Bar, barOf } from "./bars";
import { toNumber } from "./numbers";
import { isOurOwn, type NotedCause, noteCause, OUR_OWN, takeCause } from "./options";
import { isHidden, owns } from "./patients";

const { getProperty, setProperty } = foundry.utils;

/** Causes that are kept out of marks, which every browser receives. By actor and write. */
const secretCauses = new Map<string, Cause>();

export function markOf(actor: Actor, which: "write" | "stamp"): Write | null {
  const mark = actor.getFlag("suture", which);
  try {
    // Tokens inherit and copy flags, so a mark names its actor.
    const { actor: uuid, ...details } = JSON.parse(mark?.details ?? "{}");
    return uuid === actor.uuid
      ? { ...details, ...secretCauses.get(`${uuid} ${mark?.id}`), id: mark?.id }
      : null;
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
    if (!isOurOwn(options) && isRunning()) markTheirs(actor, changed, options);
  });

  link.relay.confided.listen(({ sender, patient, write, cause }) => {
    if (owns(sender, patient)) secretCauses.set(`${patient} ${write}`, cause);
  });
}

function markTheirs(actor: Actor, changed: object, options: object): void {
  const noted = takeCause(changed);
  const bar = barOf(actor);
  if (!bar) return;
  const { attribute, ...given }: NotedCause = noted ?? gameSystem().causeInOptions(options) ?? {};
  const otherBar = attribute && ![`system.${attribute}`, `system.${attribute}.value`].includes(bar.path);
  const cause: Cause = otherBar ? {} : given;
  const keeps_hp = (toNumber(getProperty(changed, bar.path)) ?? bar.value) === bar.value;
  const newTemp = bar.tempPath ? getProperty(changed, bar.tempPath) : undefined;
  const temp = newTemp === undefined ? 0 : (toNumber(newTemp) ?? 0) - bar.temp;
  if (keeps_hp && !temp && !Object.keys(cause).length) return;

  // Foundry sends everyone the new numbers and the options. The rest is public only where a card will say it.
  const secret = noted && (cause.damage || cause.healing) && (!actor.hasPlayerOwner || isHidden(actor));
  const written = mark(actor, bar, { ...(!secret && cause), temp, keeps_hp });
  if (secret) {
    secretCauses.set(`${actor.uuid} ${written.id}`, cause);
    // This leaves before the write does, and so arrives first.
    link.relay.confide({ patient: actor.uuid, write: written.id, cause });
  }
  setProperty(changed, "flags.suture.write", written);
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
    ...(temp !== bar.temp && bar.tempPath && { [bar.tempPath]: temp }),
    "flags.suture.write": stamp,
    "flags.suture.stamp": stamp,
  };
  // Undiffed, so that the sheet shows what the stamp says even where only temporary HP change.
  const options = { ...gameSystem().writeOptions(struck), ...OUR_OWN, diff: false };
  return (await actor.update(changes as Actor.UpdateData, options)) !== undefined;
}

function mark(actor: Actor, bar: Bar, details: Partial<Write>): MarkedWrite {
  const after = markOf(actor, "write")?.id ?? "";
  const all = { actor: actor.uuid, after, old: bar.value, ...details };
  return { id: newId(), details: JSON.stringify(all) };
}
