// Telling the daemon what happened while no tab was reporting.
//
// The documents remember. A write made then keeps the ones before it in its tag (write-tags.ts), a change of form or
// of actor leaves a trail (trails.ts), a change to a tracker leaves a note (tracker-notes.ts), and each has its occasion.
// They go to the daemon in one request, with the trackers and the clock as they now stand, and it plays them all in
// order (foundry_sync/catching_up.py). It knows which it has had, so telling it again does no harm.

import type { ActorSnapshot } from "../base/protocol";
import { link } from "../link/link";
import { trackerOf } from "./forwarding";
import { findActor } from "./hp";
import { storedNotes } from "./occasions";
import { ownMarks } from "./own-marks";
import { unheardPasts } from "./pasts";
import { isPatient, isSelfCheck, knownPatients } from "./patients";
import { sightingsInFull } from "./secret-causes";
import { bringTrail, snapshotsOf } from "./snapshots";
import { worldTime } from "./world-time";
import { readTag } from "./write-tags";

/** In characters of JSON. A frame holds 1 MiB. */
const LARGEST_REQUEST = 700_000;

/** The past has to be in the queue before anything that this tab notes itself. */
export function catchUpOnWatching(): void {
  let wasWatching = false;
  link.stateChanged.listen(() => {
    const begins = link.isWatching && !wasWatching;
    wasWatching = link.isWatching;
    if (begins) catchUp();
  });
  link.queue.overflowed.listen(() => catchUp());
}

/** With nothing behind them, those are only in the way of take-over, which tells the same with more to go on. */
export function dropEarlyCatchUps(): void {
  if (link.queue.events.every(({ name }) => name === "catch_up")) link.queue.dropEvents();
}

export function catchUp(pasts = unheardPasts()): void {
  const [notes, tellers] = [storedNotes(), pasts.map(({ actor }) => actor)];
  const trackers = game.combats.filter((combat) => !isSelfCheck(combat)).map(trackerOf);
  const members = [...trackers, ...notes.flatMap(({ after }) => after ?? [])].flatMap(({ order }) => order);
  const fighting = new Set(members.map(({ patient }) => findActor(patient ?? "")).filter(isPatient));
  const sheets = asManyAsFit(
    sheetsOf([...new Set([...fighting, ...tellers])]),
    LARGEST_REQUEST - JSON.stringify(notes).length,
  );
  // Without every combatant no turn can be played. Sheets and trackers are then only compared.
  if (sheets.length < fighting.size) return;
  const [round_seconds, turn_seconds] = [Math.round(CONFIG.time.roundTime), Math.round(CONFIG.time.turnTime)];
  const present = { sheets, trackers, notes, world_time: worldTime().time, round_seconds, turn_seconds };
  link.forward("catch_up", { present });
}

function sheetsOf(actors: Actor[]): ActorSnapshot[] {
  return actors.flatMap((actor) => {
    const isKnown = knownPatients.has(actor.uuid);
    bringTrail(actor);
    const snapshots = snapshotsOf([actor]);
    // The daemon passes over those whom it does not know.
    if (!isKnown) knownPatients.delete(actor.uuid);
    const earlier = sightingsInFull(actor.uuid, readTag(actor, "write")?.earlier);
    return snapshots.map((snapshot) => ({ ...snapshot, earlier, marks: ownMarks(actor) }));
  });
}

function asManyAsFit(sheets: ActorSnapshot[], characters: number): ActorSnapshot[] {
  let room = characters;
  return sheets.filter((sheet) => {
    room -= JSON.stringify(sheet).length;
    return room >= 0;
  });
}
