// Tokens and actors that were moved, copied, linked or unlinked while no tab was reporting (succession.ts).
//
// Take-over finds them by what they bear. A moved or copied one still has the tag of the actor that it came from.
// If that actor is gone, this one has become it. If the two bear the same write, this one is a copy of it as it
// still is. Linking leaves no such trace, so the browser that does it sets a flag.

import type { Origin } from "../base/protocol";
import { thisWorld } from "../base/settings";
import { findActor } from "./hp";
import { knownPatients } from "./patients";
import { duplicateOf, giveOwnHp, handOver, ORIGIN, RELINKED } from "./succession";
import { readTag, type WriteTag } from "./write-tags";

const { getProperty } = foundry.utils;

/** Call once `knownPatients` holds the daemon's. `changed` are those who are followed by their trails. */
export function handOverUnseen(changed: Set<Actor>): void {
  const isNew = (actor: Actor | null) => !!actor && !knownPatients.has(actor.uuid) && !changed.has(actor);
  const moved = new Map<string, Actor>();
  const follow = (heir: Actor, patient: string, tag: WriteTag | undefined) => {
    const left = findActor(patient);
    // Of several that were pasted from one cut, all but the first are copies.
    if (left ? tag && readTag(left, "write")?.write.id === tag.id : moved.has(patient)) {
      handOver(heir, { patient, how: "copied" });
    } else if (!left) {
      moved.set(patient, heir);
    }
  };

  for (const actor of game.actors) {
    const source = duplicateOf(actor);
    if (source && isNew(actor) && findActor(source)) follow(actor, source, actor.getFlag("suture", "write"));
  }
  for (const token of game.scenes.contents.flatMap(({ tokens }) => tokens.contents)) {
    const relinked = getProperty(token, RELINKED) as (Origin & { serial: string }) | undefined;
    const tags = getProperty(token._source, "delta.flags.suture") as Record<string, WriteTag> | undefined;
    // A token's owner can write its flags, and must not come by another creature's chart with them.
    const isSource = (patient: unknown): patient is string =>
      typeof patient === "string" && knownPatients.has(patient) && patient.endsWith(`Actor.${token.actorId}`);
    const named = token.actorLink
      ? []
      : [actorOf(tags?.write), actorOf(tags?.stamp), getProperty(token, `${ORIGIN}.patient`)];
    const source = named.filter(isSource).find((patient) => patient.startsWith("Scene."));
    if (source && token.actor && isNew(token.actor)) {
      follow(token.actor, source, tags?.write);
    } else if (relinked?.serial === thisWorld().serial && isSource(relinked.patient) && token.actor) {
      const { patient, how } = relinked;
      const isNews = token.actorLink ? patient.startsWith(token.uuid) : isNew(token.actor);
      if (isNews && handOver(token.actor, { patient, how }) && !token.actorLink) giveOwnHp(token.actor);
    }
  }
  for (const [patient, heir] of moved) handOver(heir, { patient, how: "became" });
}

function actorOf(tag: WriteTag | undefined): unknown {
  try {
    return tag && JSON.parse(tag.details).actor;
  } catch {
    return null;
  }
}
