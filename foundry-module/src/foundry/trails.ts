// Trails: the changes of form that a creature has been through, as its own documents hold them.
//
// No GM need be there to see one. The browser that makes the change adds a passage to the trail, which says what
// the creature has left and how that sheet stood. A snapshot carries the trail whenever the daemon may not have had
// it, and the daemon follows each passage once (foundry_sync/passages.py).
//
// The trail is a flag of the actor. A token that is made to replace another has it until its actor is given one.

import type { Origin, Passage } from "../base/protocol";
import { isRunning } from "../base/settings";
import { link } from "../link/link";
import { newId } from "../link/socket";
import { gameSystem } from "./game-system";
import { findActor, hpOf, toNumber } from "./hp";
import { thisOccasion } from "./occasions";
import { inFull, readTag, sightingsInFull } from "./write-tags";

const { getProperty } = foundry.utils;

export const TRAIL = "flags.suture.trail";
/** In characters: about 200 passages. */
const LONGEST_TRAIL = 150_000;
/** Passages that are kept although a tab should have reported them, in case it has lost its backlog. */
const REPORTED_KEPT = 11;

/** `to` is the actor that it leads to, unless that had yet to be made. */
type Stored = Passage & { to?: string };

/** Also while Suture is stopped, since the campaign keeps its charts for when it starts again. */
export function keepsTrails(): boolean {
  return !!game.settings.get("suture", "campaign");
}

/** The trail for the shape that `actor` is about to take, whose HP will be `hp`. `heir` is its actor, if made. */
export function trailFrom(
  actor: Actor,
  origin: Origin,
  hp: number | null,
  heir: Actor | null = null,
): string {
  const passage: Stored = {
    ...passageFrom(actor, origin, hp),
    after: (heir && readTag(heir, "write")?.write.id) ?? "",
    ...(isRunning() && { when: thisOccasion(), untagged: false }),
    ...(heir && { to: heir.uuid }),
  };
  const trail = [...passagesTo(actor).slice(link.isReported ? -REPORTED_KEPT : 0), passage];
  while (JSON.stringify(trail).length > LONGEST_TRAIL && trail.length > 1) trail.shift();
  return JSON.stringify(trail);
}

/** The trail that is only inferred for this form, if it is. Its first write would leave nothing to infer it from. */
export function inferredTrail(actor: Actor): string | null {
  const passages = link.isReported ? [] : passagesTo(actor);
  return passages.at(-1)?.id === actor.uuid && storedOn(actor).at(-1)?.id !== actor.uuid
    ? JSON.stringify(passages)
    : null;
}

function passageFrom(actor: Actor, origin: Origin, hp: number | null): Passage {
  const [bar, tag] = [hpOf(actor), readTag(actor, "write")];
  return {
    id: newId(),
    origin,
    hp: bar?.value ?? null,
    max_hp: bar?.max ?? null,
    temp: bar?.temp ?? 0,
    write: tag?.write ?? null,
    stamp: readTag(actor, "stamp")?.write ?? null,
    earlier: tag && !link.isReported ? tag.earlier : [],
    new_hp: hp,
    untagged: true,
  };
}

/** Oldest first. An owner can write anything there, and is believed only about actors that are theirs too. */
export function trailOf(actor: Actor): Passage[] {
  const passages = passagesTo(actor);
  if (!passages.length) return [];
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const isTheirs = ({ origin }: Passage) => {
    const left = findActor(origin.patient);
    return !left || owners.every((user) => left.testUserPermission(user, "OWNER"));
  };
  return passages.every(isTheirs) ? passages.map(forDaemon) : [];
}

/** Those whose trail may lead from another actor. One that has only changed in place is known by the same UUID. */
export function trailBearers(): Actor[] {
  const tokens = game.scenes.contents.flatMap(({ tokens }) => tokens.contents);
  const replacements = tokens.filter((token) => !token.actorLink && getProperty(token, TRAIL));
  return [
    ...game.actors.filter((actor) => !!(getProperty(actor, TRAIL) || gameSystem().formedFrom?.(actor))),
    ...replacements.flatMap(({ actor }) => actor ?? []),
  ];
}

/** A form that was taken with the module off has left no passage, so one is made from what its system says. */
function passagesTo(actor: Actor): Stored[] {
  const [stored, origin] = [storedOn(actor), gameSystem().formedFrom?.(actor)];
  const left = origin && findActor(origin.patient);
  // A copy of a form has had its trail set to null.
  if (
    !left ||
    stored.some(
      (each) => each.origin.patient === left.uuid && each.write?.id === readTag(left, "write")?.write.id,
    ) ||
    getProperty(actor, TRAIL) === null
  )
    return stored;
  const hp = hpOf(origin.shares_hp ? left : actor)?.value ?? null;
  return [...storedOn(left), { ...passageFrom(left, origin, hp), id: actor.uuid }];
}

/** Flags are inherited and copied, so a trail counts only where it could have led. */
function storedOn(actor: Actor): Stored[] {
  const { token, uuid } = actor;
  const own = parse(getProperty(actor, TRAIL));
  const to = own.at(-1)?.to;
  if (to === uuid || !(token || to)) return own;
  const ofToken = token ? parse(getProperty(token, TRAIL)) : [];
  return ofToken.at(-1)?.origin.patient.startsWith(`${token?.parent?.uuid}.`) ? ofToken : [];
}

function parse(flag: unknown): Stored[] {
  if (typeof flag !== "string" || flag.length > LONGEST_TRAIL) return [];
  try {
    const passages: Stored[] = JSON.parse(flag);
    const isSound = ({ id, origin, hp }: Stored) =>
      typeof id === "string" && typeof origin.patient === "string" && toNumber(hp) === hp;
    return passages.every(isSound) ? passages : [];
  } catch {
    return [];
  }
}

function forDaemon({ to: _, ...passage }: Stored): Passage {
  const { origin, write, earlier } = passage;
  return {
    ...passage,
    write: write ? inFull(origin.patient, write) : null,
    earlier: sightingsInFull(origin.patient, earlier),
  };
}
