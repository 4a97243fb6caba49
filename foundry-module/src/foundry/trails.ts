// Trails: the changes of form that a creature has been through, as its own documents hold them.
//
// No GM need be there to see one. The browser that makes the change adds a passage to the trail, which says what
// the creature has left and how that sheet stood. A snapshot carries the trail whenever the daemon may not have had
// it, and the daemon follows each passage once (foundry_sync/passages.py).
//
// The trail is a flag of the actor. A token that is made to replace another has it until its actor is given one.

import type { Origin, Passage, Write } from "../base/protocol";
import { newId } from "../link/socket";
import { findActor, hpOf, toNumber } from "./hp";
import { namesOfSources } from "./sources";

const { getProperty } = foundry.utils;

export const TRAIL = "flags.suture.trail";
/** Six changes of form and back, with no GM there for any of them. */
const MOST_PASSAGES = 12;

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
  const bar = hpOf(actor);
  const passage: Stored = {
    id: newId(),
    origin,
    hp: bar?.value ?? null,
    max_hp: bar?.max ?? null,
    temp: bar?.temp ?? 0,
    write: publicTag(actor, "write"),
    stamp: publicTag(actor, "stamp"),
    after: (heir && publicTag(heir, "write")?.id) ?? "",
    new_hp: hp,
    ...(heir && { to: heir.uuid }),
  };
  return JSON.stringify([...storedOn(actor), passage].slice(-MOST_PASSAGES));
}

/** Oldest first. An owner can write anything there, and is believed only about actors that are theirs too. */
export function trailOf(actor: Actor): Passage[] {
  const passages = storedOn(actor);
  if (!passages.length) return [];
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const isTheirs = ({ origin }: Passage) => {
    const left = findActor(origin.patient);
    return !left || owners.every((user) => left.testUserPermission(user, "OWNER"));
  };
  return passages.every(isTheirs) ? passages.map(({ to: _, ...passage }) => withSourceNames(passage)) : [];
}

/** Those whose trail may lead from another actor. One that has only changed in place is known by the same UUID. */
export function trailBearers(): Actor[] {
  const tokens = game.scenes.contents.flatMap(({ tokens }) => tokens.contents);
  const replacements = tokens.filter((token) => !token.actorLink && getProperty(token, TRAIL));
  return [
    ...game.actors.filter((actor) => !!getProperty(actor, TRAIL)),
    ...replacements.flatMap(({ actor }) => actor ?? []),
  ];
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
  if (typeof flag !== "string") return [];
  try {
    const passages: Stored[] = JSON.parse(flag);
    const isSound = ({ id, origin, hp }: Stored) =>
      typeof id === "string" && typeof origin.patient === "string" && toNumber(hp) === hp;
    return passages.length <= MOST_PASSAGES && passages.every(isSound) ? passages : [];
  } catch {
    return [];
  }
}

/** Without the cause that only GMs have been told, since flags reach every browser. */
function publicTag(actor: Actor, which: "write" | "stamp"): Write | null {
  const tag = actor.getFlag("suture", which);
  try {
    const { actor: uuid, ...details } = JSON.parse(tag?.details ?? "{}");
    return uuid === actor.uuid ? { ...details, id: tag?.id } : null;
  } catch {
    return null;
  }
}

function withSourceNames(passage: Passage): Passage {
  const { write } = passage;
  if (!Array.isArray(write?.sources)) return passage;
  return { ...passage, write: { ...write, source_names: namesOfSources(write.sources) } };
}
