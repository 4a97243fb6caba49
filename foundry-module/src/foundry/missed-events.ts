// How much the daemon has missed, for the GM who is asked whether it counts: what is in this tab's backlog, and
// what no tab saw.

import type { ActorSnapshot, Content, Note, Passage, Reply, Tracker } from "../base/protocol";
import { link } from "../link/link";
import { trackerOf } from "./forwarding";
import { findActor } from "./hp";
import { isUnheard, storedNotes } from "./occasions";
import { unheardPasts } from "./pasts";
import { isPatient } from "./patients";
import { sightingsInFull } from "./secret-causes";
import { readTag } from "./write-tags";

type Roster = Reply<"roster">;

let turnsUnseen = 0;
let changesUnseen = 0;

/** Call before take-over adds to the queue. */
export function countUnseen(roster: Roster): void {
  const notes = storedNotes();
  turnsUnseen = game.combats.reduce((sum, combat) => sum + turnsBehind(trackerOf(combat), notes, roster), 0);
  turnsUnseen += turnsOfEndedFights(notes, roster);
  changesUnseen = writesBehind(roster);
}

export function missedEvents(): { turns: number; changes: number } {
  const count = <N extends "turn" | "report">(name: N, counts: (content: Content<N>) => boolean) =>
    link.queue.unsent.filter((event) => event.name === name && counts(event.content as Content<N>)).length;
  return {
    turns: turnsUnseen + count("turn", ({ direction }) => !!direction),
    changes: changesUnseen + count("report", ({ readings }) => !!readings?.some(isTheirChange)),
  };
}

function isTheirChange({ fresh, write }: ActorSnapshot): boolean {
  return !!fresh && !write?.revision;
}

/** Whether the backlog holds events of this combat. */
export function isInBacklog(combat: string | null): boolean {
  return link.queue.events.some(({ content }) => "combat" in content && content.combat === combat);
}

/** Turns that no tab noted, as when players went on without a GM. */
function turnsBehind(fight: Tracker, notes: Note[], { combats }: Roster): number {
  const known = combats[fight.combat];
  const begun = notes.find(({ combat, after }) => combat === fight.combat && after?.round)?.after;
  const from = known ?? begun;
  if (!from || isInBacklog(fight.combat)) return 0;
  const indexOf = (current: string | null) =>
    Math.max(
      0,
      fight.order.findIndex(({ id }) => id === current),
    );
  return Math.max(
    0,
    (fight.round - from.round) * fight.order.length + indexOf(fight.current) - indexOf(from.current),
  );
}

/** Nothing says how many took part, so each round counts as one turn. */
function turnsOfEndedFights(notes: Note[], { combats }: Roster): number {
  const ends = notes.filter(({ combat, after }) => !after && !isInBacklog(combat));
  const places = ends.flatMap(({ combat, when }) => when.places.filter((place) => place.combat === combat));
  return places.reduce(
    (sum, { combat, round }) => sum + Math.max(0, round - (combats[combat]?.round ?? 0)),
    0,
  );
}

/** Writes that were made with no tab watching. A sheet that was only typed on counts once. */
function writesBehind({ writes }: Roster): number {
  const readings = link.queue.events.flatMap(({ content }) => (content as Content<"report">).readings ?? []);
  const noted = new Set(readings.map(({ write }) => write?.id));
  const newsOf = (patient: string, sheet: Pick<Passage, "write" | "earlier"> | null) => {
    const { write, earlier = [] } = sheet ?? {};
    const told = write && !write.revision ? sightingsInFull(patient, [...earlier, { write }]) : [];
    const all = told.map((each) => each.write);
    const news = all.slice(all.findLastIndex(({ id }) => id === writes[patient] || noted.has(id)) + 1);
    const caused = news.filter(({ damage, healing, rest }) => damage || healing || rest);
    return caused.length ? caused : news.slice(0, 1);
  };
  const ofActor = (actor: Actor) => newsOf(actor.uuid, readTag(actor, "write"));
  const ofKnown = Object.keys(writes).map(findActor).filter(isPatient).flatMap(ofActor);
  const ofPasts = unheardPasts()
    .flatMap(({ actor, trail }) => [
      ...ofActor(actor),
      ...trail.flatMap((each) => newsOf(each.origin.patient, each)),
    ])
    .filter(({ when }) => isUnheard(when));
  // A copy tells its original's writes too.
  return new Set([...ofKnown, ...ofPasts].map(({ id }) => id)).size;
}
