// Writing HP, and tagging everyone's writes to them.
//
// Foundry's writes are absolute, and the last one wins. If a player's "30 to 26" and our "30 to 28" cross, the sheet
// ends at 26 or 28, and the numbers alone cannot show that 24 is right. So the browser that makes a write adds a tag
// to the same update, in `flags.suture.write`. It holds the write's id, the id of the write that it came after, the
// HP that it started from, and its cause if known (write-causes.ts). Two tags that come after the same one have
// collided, and the daemon counts both.
//
// Our own writes (`applyDelta`) leave the same tag in `flags.suture.stamp` too, where it stays until our next. The
// stamp holds the daemon's revision, so a delivery that comes twice is applied once, and an older world shows.
//
// While no tab is reporting, a tag also holds its occasion and the tags before it, for catching-up.ts to tell.
//
// Flags reach every browser. A cause that players may not know is left out of the tag (secret-causes.ts).

import type { Sighting, Write } from "../base/protocol";
import type { Cause } from "../base/protocol-parts";
import { attributes, isRunning } from "../base/settings";
import { link } from "../link/link";
import { newId } from "../link/socket";
import { isFollowUpTo } from "./follow-ups";
import { gameSystem, type HpChange } from "./game-system";
import { asOnSheet, type Bar, barOf, isInherited, toNumber } from "./hp";
import { thisOccasion } from "./occasions";
import { isHidden } from "./patients";
import { hearSecretCauses, inFull, type Sealed, tellGms } from "./secret-causes";
import {
  isOurOwn,
  NOTE,
  type Noted,
  type NotedCause,
  noteCause,
  OUR_OWN,
  takeCause,
  takeExpected,
} from "./write-causes";

const { getProperty, setProperty } = foundry.utils;

/**
 * A write as an actor's flags hold it. Its details are one piece of JSON, because Foundry sends only the keys
 * that changed, and would blend two tags that collide.
 */
export type WriteTag = { id: string; details: string };

type Details = Partial<Write> & Sealed & { earlier?: Sighting[] };

/** Unreported writes that a tag keeps. Any before them count as one change, typed by hand. */
const MOST_EARLIER = 100;

/** Each actor's bar as it was before this browser began to change its items or effects. */
const beforeItems = new WeakMap<Actor, { bar: Bar; time: number }>();

/** The actor's latest write, or our latest (`stamp`). Null if it has none of its own. */
export function tagOf(actor: Actor, which: "write" | "stamp"): Write | null {
  const write = readTag(actor, which)?.write;
  return write ? inFull(actor.uuid, write) : null;
}

/** A tag as every browser has it: its write, and the unreported ones before that. */
interface Tag {
  /** Tokens inherit and copy flags, so a tag names the actor that it was written to. */
  actor: string;
  write: Write;
  earlier: Sighting[];
}

/** Null unless it was written to `owner`. */
export function readTag(actor: Actor, which: "write" | "stamp", owner = actor.uuid): Tag | null {
  const tag = borneTag(actor, which);
  return tag?.actor === owner ? tag : null;
}

/** Its own, or one that it has inherited. */
export function borneTag(actor: Actor, which: "write" | "stamp"): Tag | null {
  const tag = actor.getFlag("suture", which);
  if (!tag) return null;
  try {
    const { actor: uuid, earlier = [], ...details } = JSON.parse(tag.details);
    return { actor: String(uuid), write: { ...details, id: tag.id }, earlier: earlier.slice(-MOST_EARLIER) };
  } catch {
    // Its owner can put anything in an actor's flags.
    return null;
  }
}

export function carriesTag(changed: object): boolean {
  return getProperty(changed, "flags.suture.write.id") !== undefined;
}

/** Runs on every client, because only the one that makes a write knows what it started from. */
export function tagWrites(): void {
  Hooks.on("modifyTokenAttribute", ({ attribute, value, isDelta }, updates) => {
    if (isDelta) noteCause(updates, typedInBar(attribute, value));
    return true;
  });

  // After every other module's listener, since some of them change what is written.
  Hooks.once("ready", () =>
    queueMicrotask(() =>
      Hooks.on("preUpdateActor", (actor, changed, options) => {
        if (!isOurOwn(options) && isRunning()) tagTheirs(actor, changed, options);
        // Options reach every browser.
        delete (options as Noted)[NOTE];
      }),
    ),
  );

  for (const type of ["Item", "ActiveEffect"] as const) {
    for (const change of ["preCreate", "preUpdate", "preDelete"] as const) {
      Hooks.on(`${change}${type}`, ({ parent }: { parent: unknown }) => {
        const bar = parent instanceof Actor && isRunning() && barOf(parent);
        if (bar && !isFollowUpTo(beforeItems.get(parent)?.time)) {
          beforeItems.set(parent, { bar, time: performance.now() });
        }
      });
    }
  }
  hearSecretCauses();
}

/** The cause of a change such as "-7" typed in a token's bar. Foundry stops it at 0, which hides the rest. */
export function typedInBar(attribute: string, change: number): NotedCause {
  const damage = Math.trunc(attributes().direction === "up" && !gameSystem().hp ? change : -change);
  return damage > 0 ? { attribute, damage } : {};
}

/** Add a tag to an update that someone else is about to send, if it concerns HP. */
function tagTheirs(actor: Actor, changed: object, options: object): void {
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
  const { damage, healing, parts, critical, periodic, sources, missile, cures, ...harmless } = cause;
  const secret = (damage || healing) && (!actor.hasPlayerOwner || isHidden(actor));
  const open = secret ? { ...harmless, ...(system.announcesAmounts && { damage, healing }) } : cause;
  const details: Details = { ...open, temp, keeps_hp: hp === bar.value, ...unreported(actor, bar) };
  const id = newId();
  if (secret) Object.assign(details, tellGms(actor.uuid, id, cause));
  setProperty(changed, "flags.suture.write", newTag(actor, bar, details, id));
}

function unreported(actor: Actor, { value: hp, max: max_hp, temp }: Bar): Details {
  if (link.isReported) return {};
  const last = readTag(actor, "write");
  // Our own stay in the stamp.
  const earlier =
    last && !last.write.revision ? [...last.earlier, { write: last.write, hp, max_hp, temp }] : [];
  return { when: thisOccasion(), earlier };
}

/** An item or effect has just moved the maximum, and this write moves HP by as much. */
function followsMaximum(actor: Actor, now: Bar, hp: number): boolean {
  const before = beforeItems.get(actor);
  if (!before || !isFollowUpTo(before.time) || before.bar.max === now.max) return false;
  return hp === Math.max(0, before.bar.value + (now.max ?? 0) - (before.bar.max ?? 0));
}

/** Move an actor's HP as the daemon asks. If the sheet refuses, resolves to the number that it should show. */
export async function applyDelta(actor: Actor, change: HpChange): Promise<number | null> {
  const { delta, temp_delta, revision, after, foretold } = change;
  const bar = barOf(actor);
  if (!bar || !(delta || temp_delta) || (tagOf(actor, "stamp")?.revision ?? 0) >= revision) return null;
  const latest = tagOf(actor, "write");
  // A difference cannot be added to stale numbers. The daemon is about to hear of them, and will ask again.
  if (latest?.stale && latest.id !== after) return null;
  const value = bar.value < 0 ? bar.value + delta : Math.max(0, bar.value + delta);
  const [number, temp] = [asOnSheet(bar, value), Math.max(0, bar.temp + temp_delta)];
  const stamp = newTag(actor, bar, { new: value, temp: temp - bar.temp, revision, foretold });
  const isText = typeof getProperty(actor, bar.path) === "string";
  const changes = {
    ...(bar.writable && { [bar.path]: isText ? String(number) : number }),
    ...(temp !== bar.temp && bar.tempPath && { [bar.tempPath]: temp }),
    "flags.suture.write": stamp,
    "flags.suture.stamp": stamp,
  };
  // Undiffed, so that the sheet shows what the stamp says even where only temporary HP change.
  const options = { ...gameSystem().writeOptions(actor, change), ...OUR_OWN, diff: false };
  if ((await actor.update(changes as Actor.UpdateData, options)) === undefined) return number;
  const isStillOurs = tagOf(actor, "write")?.id === stamp.id;
  return isStillOurs && barOf(actor)?.value !== value ? number : null;
}

function newTag(actor: Actor, bar: Bar, details: Details, id = newId()): WriteTag {
  const last = tagOf(actor, "write");
  // Handed on from tag to tag, since the daemon may see only the latest.
  const inherited_hp = isInherited(actor, bar) ? bar.value : last?.inherited_hp;
  const seen = { after: last?.id ?? "", old: bar.value, old_max: bar.max, inherited_hp };
  const all = { actor: actor.uuid, ...seen, ...details };
  return { id, details: JSON.stringify(all) };
}
