// How much the daemon has missed, for the GM who is asked whether it counts: what is in this tab's backlog, and
// what no tab saw.

import type { ActorSnapshot, Content, Reply, Tracker } from "../base/protocol";
import { link } from "../link/link";
import { trackerOf } from "./forwarding";
import { findActor } from "./hp";
import { storedNotes } from "./occasions";
import { isPatient } from "./patients";
import { readTag, sightingsInFull } from "./write-tags";

type Roster = Reply<"roster">;

let turnsUnseen = 0;
let changesUnseen = 0;

/** Call before take-over adds to the queue. */
export function countUnseen(roster: Roster): void {
  turnsUnseen = game.combats.reduce((sum, combat) => sum + turnsBehind(trackerOf(combat), roster), 0);
  turnsUnseen += turnsOfEndedFights(roster);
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
function turnsBehind(fight: Tracker, { combats }: Roster): number {
  const known = combats[fight.combat];
  const begun = storedNotes().find(({ combat, after }) => combat === fight.combat && after?.round)?.after;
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
function turnsOfEndedFights({ combats }: Roster): number {
  const ends = storedNotes().filter(({ combat, after }) => !after && !isInBacklog(combat));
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
  return Object.entries(writes).flatMap(([patient, known]) => {
    const actor = findActor(patient);
    const tag = isPatient(actor) ? readTag(actor, "write") : null;
    const all = tag && !tag.write.revision ? [...sightingsInFull(patient, tag.earlier), tag] : [];
    const news = all.slice(all.findLastIndex(({ write }) => write.id === known || noted.has(write.id)) + 1);
    const caused = news.filter(({ write }) => write.damage || write.healing || write.rest);
    return caused.length ? caused : news.slice(0, 1);
  }).length;
}
