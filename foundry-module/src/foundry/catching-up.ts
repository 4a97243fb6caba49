// Telling the daemon what happened while no tab was reporting.
//
// The documents remember. A write made then keeps the ones before it in its tag (write-tags.ts), a change of form
// leaves a trail (trails.ts), and each notes its occasion. They go to the daemon in one request, with the trackers and
// the clock as they now stand, and it plays them all in order (foundry_sync/catching_up.py). It knows which it has
// had, so telling it again does no harm.

import type { ActorSnapshot } from "../base/protocol";
import { link } from "../link/link";
import { trackerOf } from "./forwarding";
import { gameSystem } from "./game-system";
import { isPatient, isSelfCheck, knownPatients } from "./patients";
import { bringTrail, snapshotsOf } from "./snapshots";
import { trailBearers } from "./trails";
import { roundLength, worldTime } from "./world-time";
import { readTag, sightingsInFull } from "./write-tags";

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
}

export function catchUp(): void {
  const tellers = withAPast();
  if (!tellers.length) return;
  const combats = game.combats.filter((combat) => !isSelfCheck(combat));
  const fighting = combats.flatMap(({ round, turns }) =>
    (round ? turns : []).flatMap(({ actor }) => actor ?? []),
  );
  const trackers = combats.map((each) => ({
    ...trackerOf(each),
    round_seconds: Math.ceil(roundLength(each)),
  }));
  const sheets = asManyAsFit(sheetsOf([...new Set([...fighting, ...tellers])]));
  // Without every combatant no turn can be played. Sheets and trackers are then only compared.
  if (sheets.length < new Set(fighting.filter(isPatient)).size) return;
  link.forward("catch_up", { present: { sheets, trackers, world_time: worldTime().time } });
}

function withAPast(): Actor[] {
  const tokens = game.scenes.contents.flatMap(({ tokens }) => tokens.contents);
  // Making the actor of every token in a world is slow.
  const written = tokens.filter(
    (token) => !token.actorLink && foundry.utils.hasProperty(token._source, "delta.flags.suture.write"),
  );
  const actors = [...game.actors, ...written.flatMap(({ actor }) => actor ?? [])];
  return [...actors.filter((actor) => readTag(actor, "write")?.write.when), ...trailBearers()].filter(
    (actor) => isPatient(actor) && gameSystem().presentForm(actor) === actor,
  );
}

function sheetsOf(actors: Actor[]): ActorSnapshot[] {
  return actors.flatMap((actor) => {
    const isKnown = knownPatients.has(actor.uuid);
    bringTrail(actor);
    const snapshots = snapshotsOf([actor]);
    // The daemon passes over those whom it does not know.
    if (!isKnown) knownPatients.delete(actor.uuid);
    const earlier = sightingsInFull(actor.uuid, readTag(actor, "write")?.earlier);
    return snapshots.map((snapshot) => ({ ...snapshot, earlier }));
  });
}

function asManyAsFit(sheets: ActorSnapshot[]): ActorSnapshot[] {
  let room = LARGEST_REQUEST;
  return sheets.filter((sheet) => {
    room -= JSON.stringify(sheet).length;
    return room >= 0;
  });
}
