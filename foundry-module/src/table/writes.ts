// Every write to an actor's HP leaves a mark in the same update, so that the daemon can tell two writes
// that collided from two that followed each other.

import type { MarkedWrite } from "../foundry";
import { link } from "../link/link";
import { newId } from "../link/socket";
import type { Cause, Delivery, Write } from "../protocol";
import { attributes, isRunning } from "../settings";
import { gameSystem } from "../systems/current";
import { asOnSheet, type Bar, barOf, isInherited } from "./bars";
import { toNumber } from "./numbers";
import {
  isOurOwn,
  NOTE,
  type Noted,
  type NotedCause,
  noteCause,
  OUR_OWN,
  takeCause,
  takeExpected,
} from "./options";
import { isHidden, owns } from "./patients";
import { isSequelTo } from "./sequels";

const { getProperty, setProperty } = foundry.utils;

/** Causes that are kept out of marks, which every browser receives. By actor and write. */
const secretCauses = new Map<string, Cause>();

/** Each actor's bar as it was before this browser began to change its items or effects. */
const beforeItems = new WeakMap<Actor, { bar: Bar; time: number }>();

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
    if (isDelta) noteCause(updates, typedInBar(attribute, value));
    return true;
  });

  // After every other module's listener, since some of them change what is written.
  Hooks.once("ready", () =>
    queueMicrotask(() =>
      Hooks.on("preUpdateActor", (actor, changed, options) => {
        if (!isOurOwn(options) && isRunning()) markTheirs(actor, changed, options);
        // Options reach every browser.
        delete (options as Noted)[NOTE];
      }),
    ),
  );

  for (const type of ["Item", "ActiveEffect"] as const) {
    for (const change of ["preCreate", "preUpdate", "preDelete"] as const) {
      Hooks.on(`${change}${type}`, ({ parent }: { parent: unknown }) => {
        const bar = parent instanceof Actor && isRunning() && barOf(parent);
        if (bar && !isSequelTo(beforeItems.get(parent)?.time)) {
          beforeItems.set(parent, { bar, time: performance.now() });
        }
      });
    }
  }

  link.relay.confided.listen(({ sender, patient, write, cause }) => {
    if (owns(sender, patient)) secretCauses.set(`${patient} ${write}`, cause);
  });
}

/** Foundry is about to stop "-7" at the bar's end, and the rest of the damage would be lost. */
export function typedInBar(attribute: string, change: number): NotedCause {
  const damage = Math.trunc(attributes().direction === "up" && !gameSystem().hp ? change : -change);
  return damage > 0 ? { attribute, damage } : {};
}

function markTheirs(actor: Actor, changed: object, options: object): void {
  const [noted, system] = [takeCause(changed), gameSystem()];
  const bar = barOf(actor);
  if (!bar) return;
  const { attribute, ...given }: NotedCause =
    takeExpected(actor, changed, options, noted) ?? noted ?? system.causeOf(actor, changed, options) ?? {};
  const isItsBar = (path: string) => (system.storedAt(actor, path) ?? path) === bar.path;
  const otherBar = attribute && ![`system.${attribute}`, `system.${attribute}.value`].some(isItsBar);
  const cause: Cause = otherBar ? {} : given;
  const written = toNumber(getProperty(changed, bar.path));
  const hp = written === null ? bar.value : asOnSheet(bar, written);
  const newTemp = bar.tempPath ? getProperty(changed, bar.tempPath) : undefined;
  const temp = newTemp === undefined ? 0 : (toNumber(newTemp) ?? 0) - bar.temp;
  if (!Object.keys(cause).length) {
    if (hp === bar.value && !temp) return;
    if (followsMaximum(actor, bar, hp)) cause.bookkeeping = true;
  }

  // Foundry sends everyone the new numbers and the options. The rest is public only where a card will say it.
  const { damage, healing, parts, critical, periodic, ...harmless } = cause;
  const secret = (damage || healing) && (!actor.hasPlayerOwner || isHidden(actor));
  const open = secret ? { ...harmless, ...(system.announcesAmounts && { damage, healing }) } : cause;
  const marked = mark(actor, bar, { ...open, temp, keeps_hp: hp === bar.value });
  if (secret) {
    secretCauses.set(`${actor.uuid} ${marked.id}`, cause);
    // This leaves before the write does, and so arrives first.
    link.relay.confide({ patient: actor.uuid, write: marked.id, cause });
  }
  setProperty(changed, "flags.suture.write", marked);
}

/** An item or effect has just moved the maximum, and this write moves HP by as much. */
function followsMaximum(actor: Actor, now: Bar, hp: number): boolean {
  const before = beforeItems.get(actor);
  if (!before || !isSequelTo(before.time) || before.bar.max === now.max) return false;
  return hp === Math.max(0, before.bar.value + (now.max ?? 0) - (before.bar.max ?? 0));
}

/** Resolves to the number that the sheet should show, if it did not take it. */
export async function applyDelta(
  actor: Actor,
  delivery: Pick<Delivery, "delta" | "temp_delta" | "revision" | "struck" | "after">,
): Promise<number | null> {
  const { delta, temp_delta, revision, struck, after } = delivery;
  const bar = barOf(actor);
  if (!bar || !(delta || temp_delta) || (markOf(actor, "stamp")?.revision ?? 0) >= revision) return null;
  const latest = markOf(actor, "write");
  // A difference cannot be added to stale numbers. The daemon is about to hear of them, and will ask again.
  if (latest?.stale && latest.id !== after) return null;
  const value = bar.value < 0 ? bar.value + delta : Math.max(0, bar.value + delta);
  const [number, temp] = [asOnSheet(bar, value), Math.max(0, bar.temp + temp_delta)];
  const stamp = mark(actor, bar, { new: value, temp: temp - bar.temp, revision });
  const isText = typeof getProperty(actor, bar.path) === "string";
  const changes = {
    ...(bar.writable && { [bar.path]: isText ? String(number) : number }),
    ...(temp !== bar.temp && bar.tempPath && { [bar.tempPath]: temp }),
    "flags.suture.write": stamp,
    "flags.suture.stamp": stamp,
  };
  // Undiffed, so that the sheet shows what the stamp says even where only temporary HP change.
  const options = { ...gameSystem().writeOptions(struck), ...OUR_OWN, diff: false };
  if ((await actor.update(changes as Actor.UpdateData, options)) === undefined) return number;
  const isStillOurs = markOf(actor, "write")?.id === stamp.id;
  return isStillOurs && barOf(actor)?.value !== value ? number : null;
}

function mark(actor: Actor, bar: Bar, details: Partial<Write>): MarkedWrite {
  const last = markOf(actor, "write");
  // Handed on from mark to mark, since the daemon may see only the latest.
  const inherited_hp = isInherited(actor, bar) ? bar.value : last?.inherited_hp;
  const seen = { after: last?.id ?? "", old: bar.value, old_max: bar.max, inherited_hp };
  const all = { actor: actor.uuid, ...seen, ...details };
  return { id: newId(), details: JSON.stringify(all) };
}
