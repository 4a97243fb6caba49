// Finding the actors whose documents tell of something that the daemon may not have heard. See catching-up.ts.

import type { Passage, Write } from "../base/protocol";
import { gameSystem } from "./game-system";
import { everyToken } from "./hp";
import { isUnheard } from "./occasions";
import { ownMarks } from "./own-marks";
import { isPatient, knownPatients } from "./patients";
import { TRAIL, trailOf } from "./trails";
import { readTag } from "./write-tags";

const { hasProperty } = foundry.utils;

export interface Past {
  actor: Actor;
  trail: Passage[];
  /** Whether it, or an actor on its trail, was written to while no tab was reporting. */
  hasWrites: boolean;
}

export function unheardPasts(): Past[] {
  // Making the actor of every token in a world is slow.
  const marked = everyToken().filter(
    (token) =>
      !token.actorLink && ["delta.flags.suture", TRAIL].some((key) => hasProperty(token._source, key)),
  );
  return [...game.actors, ...marked.flatMap(({ actor }) => actor ?? [])].flatMap((actor) => {
    const [write, trail] = [readTag(actor, "write")?.write, trailOf(actor)];
    const hasWrites = [write, ...trail.map((each) => each.write)].some((each) => isUnheard(each?.when));
    // A campaign that has been restored may know it by an actor of long ago.
    const isNews = ({ when, origin }: Passage) =>
      !when || isUnheard(when) || (knownPatients.has(origin.patient) && !knownPatients.has(actor.uuid));
    const hasNews = hasWrites || trail.some(isNews) || ownMarks(actor).length > 0;
    return hasNews && isPatient(actor) && isInPlay(actor, write) ? { actor, trail, hasWrites } : [];
  });
}

interface WhoIsWho {
  /** Those who are patients once their pasts have been played. */
  charted: Actor[];
  /** Every actor that a trail leads from. */
  left: Set<string>;
  /** Patients whose creatures are now other actors, whether or not their own still exist. */
  replaced: string[];
}

/** What those pasts mean for the daemon's `patients`. */
export function whoIsWho(pasts: Past[], patients: Set<string>): WhoIsWho {
  const inPlay = new Set(pasts.map(({ actor }) => actor.uuid));
  const hasChart = ({ hasWrites, trail }: Past) =>
    hasWrites || trail.some(({ origin }) => patients.has(origin.patient));
  return {
    charted: pasts.filter(hasChart).map(({ actor }) => actor),
    left: new Set(pasts.flatMap(({ trail }) => trail.map(({ origin }) => origin.patient))),
    replaced: pasts.flatMap((past) => formerActor(past, patients) ?? []).filter((each) => !inPlay.has(each)),
  };
}

/** For a creature that has changed form or moved unseen, the other actor that the daemon knows it by. */
function formerActor({ actor, trail }: Past, patients: Set<string>): string | null {
  const own = trail.slice(trail.findLastIndex(({ origin }) => origin.how !== "became") + 1);
  const known = own.findLast(({ origin }) => patients.has(origin.patient));
  return known && !patients.has(actor.uuid) ? known.origin.patient : null;
}

/** The past of an actor that waits for its form is on the form's trail, except for a blow that came later. */
function isInPlay(actor: Actor, write: Write | undefined): boolean {
  const form = gameSystem().presentForm(actor);
  if (form === actor) return true;
  const isBlow = !!write && isUnheard(write.when) && !write.stale && !!(write.damage || "sealed" in write);
  return isBlow && !trailOf(form).some((each) => each.write?.id === write.id);
}
