// Tokens and actors that were moved, copied, linked or unlinked while no tab was reporting (succession.ts).
//
// Take-over finds them by what they bear. The browser that pastes, duplicates or links marks the heir with its
// origin. A token that was teleported, or whose scene was duplicated, still has the tag of the actor that it came
// from. If that actor is gone, this one has become it. If the two bear the same write, this one is a copy.

import type { Origin } from "../base/protocol";
import { thisWorld } from "../base/settings";
import { findActor } from "./hp";
import { knownPatients } from "./patients";
import { giveOwnHp, handOver, UNSEEN } from "./succession";
import { readTag, type WriteTag } from "./write-tags";

const { getProperty } = foundry.utils;

/** Call once `knownPatients` holds the daemon's. `changed` are those who are followed by their trails. */
export function handOverUnseen(changed: Set<Actor>): void {
  const isNew = (actor: Actor) => !knownPatients.has(actor.uuid) && !changed.has(actor);
  for (const actor of game.actors) {
    const patient = markOn(actor)?.patient;
    const isDuplicate = patient && patient === getProperty(actor, "_stats.duplicateSource");
    if (isDuplicate && isNew(actor)) handOver(actor, { patient, how: "copied" });
  }

  const moved = new Map<string, Actor>();
  for (const token of game.scenes.contents.flatMap(({ tokens }) => tokens.contents)) {
    const origin = originOf(token);
    const heir = origin && token.actor;
    if (!heir || !(token.actorLink ? origin.patient.startsWith(token.uuid) : isNew(heir))) continue;
    if (token.actorLink || !origin.patient.startsWith("Scene.")) {
      if (handOver(heir, origin) && heir.isToken) giveOwnHp(heir);
    } else if (findActor(origin.patient) || moved.has(origin.patient)) {
      handOver(heir, { patient: origin.patient, how: "copied" });
    } else {
      moved.set(origin.patient, heir);
    }
  }
  // Last, so that any copies have been made.
  for (const [patient, heir] of moved) handOver(heir, { patient, how: "became" });
}

function markOn(document: Actor | TokenDocument): Origin | null {
  const mark = getProperty(document, UNSEEN) as (Origin & { serial: string }) | null | undefined;
  return mark?.serial === thisWorld().serial ? { patient: mark.patient, how: mark.how ?? "copied" } : null;
}

function originOf(token: TokenDocument): Origin | null {
  // A token's owner can write its flags, and must not come by another creature's chart with them.
  const isSource = (patient: unknown): patient is string =>
    typeof patient === "string" && knownPatients.has(patient) && patient.endsWith(`Actor.${token.actorId}`);
  const mark = markOn(token);
  if (mark && isSource(mark.patient)) return mark;
  const tags = getProperty(token._source, "delta.flags.suture") as Record<string, WriteTag> | undefined;
  const named = token.actorLink ? [] : [actorOf(tags?.write), actorOf(tags?.stamp)];
  const patient = named.filter(isSource).find((each) => each.startsWith("Scene."));
  const left = findActor(patient ?? "");
  const isOlderCopy = left && readTag(left, "write")?.write.id !== tags?.write?.id;
  return patient && !isOlderCopy ? { patient, how: "copied" } : null;
}

function actorOf(tag: WriteTag | undefined): unknown {
  try {
    return tag && JSON.parse(tag.details).actor;
  } catch {
    return null;
  }
}
