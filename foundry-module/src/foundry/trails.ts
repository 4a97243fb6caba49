// Trails: how a creature came to be this actor, as its own documents hold it.
//
// No GM need be there to see a change of form (systems/dnd5e-forms.ts), or a token moved, copied or linked
// (succession.ts). The browser that makes the change adds a passage to the trail, which says what the creature has
// left and how that sheet stood. A snapshot carries the trail whenever the daemon may not have had it, and the
// daemon follows each passage once (foundry_sync/retelling.py).
//
// The trail is a flag of the actor. A token that is made to replace another has it until its actor is given one.
//
// What was done with the module off has left no passage. One is inferred where the new actor still bears the old
// one's tag, and is stored with its first write, which replaces that tag.

import type { Occasion, Origin, Passage } from "../base/protocol";
import { isRunning } from "../base/settings";
import { link } from "../link/link";
import { newId } from "../link/socket";
import { gameSystem } from "./game-system";
import { findActor, hpOf, toNumber } from "./hp";
import { isUnheard, thisOccasion } from "./occasions";
import { inFull, sightingsInFull } from "./secret-causes";
import { borneTag, readTag } from "./write-tags";

const { getProperty, setProperty } = foundry.utils;

export const TRAIL = "flags.suture.trail";
/** In characters: about 200 passages. */
const LONGEST_TRAIL = 150_000;
/** Passages that are kept although a tab should have reported them, in case it has lost its backlog. */
const REPORTED_KEPT = 11;

/** `to` is the actor that it leads to, unless that had yet to be made. */
type Stored = Passage & { to?: string };
type Sheet = Pick<Passage, "hp" | "max_hp" | "temp" | "write" | "stamp" | "earlier">;

/** Also while Suture is stopped, since the campaign keeps its charts for when it starts again. */
export function keepsTrails(): boolean {
  return !!game.settings.get("suture", "campaign");
}

/** An actor as its creature leaves it, or as it is copied. */
export interface Parting {
  trail: Stored[];
  sheet: Sheet;
  deleted?: Occasion;
}

export function partingOf(actor: Actor): Parting {
  return { trail: passagesTo(actor), sheet: sheetOf(actor) };
}

/** The trail for what comes after that parting, whose HP will be `hp`. `heir` is its actor, if made. */
export function trailFrom(parting: Parting, origin: Origin, hp: number | null, heir?: Actor): string {
  const passage: Stored = {
    id: newId(),
    origin,
    ...parting.sheet,
    new_hp: hp,
    deleted: parting.deleted ?? null,
    after: (heir && readTag(heir, "write")?.write.id) ?? "",
    ...(isRunning() ? { when: thisOccasion() } : { untagged: true }),
    ...(heir && { to: heir.uuid }),
  };
  const trail = [...parting.trail.slice(link.isReported ? -REPORTED_KEPT : 0), passage];
  while (JSON.stringify(trail).length > LONGEST_TRAIL && trail.length > 1) trail.shift();
  return JSON.stringify(trail);
}

/** Give the heir that trail, unless it has news of another creature's. */
export function leavePassage(parting: Parting, origin: Origin, heir: Actor): void {
  const own = storedOn(heir).at(-1);
  if (own && isUnheard(own.when) && !parting.trail.some(({ id }) => id === own.id)) return;
  const trail = trailFrom(parting, origin, hpOf(heir)?.value ?? null, heir);
  void heir.update({ [TRAIL]: trail } as Actor.UpdateData);
}

/** Runs on every client, since any may make an actor's first write. */
export function storeInferredTrails(): void {
  Hooks.on("preUpdateActor", (actor, changed) => {
    if (link.isReported || !keepsTrails() || getProperty(changed, TRAIL)) return;
    const passages = passagesTo(actor);
    const latest = passages.at(-1);
    if (latest?.id === actor.uuid && storedOn(actor).at(-1)?.id !== actor.uuid)
      setProperty(changed, TRAIL, JSON.stringify(passages));
  });
}

/** `owner` is the actor whose tags it bears. */
function sheetOf(actor: Actor, owner = actor.uuid): Sheet {
  const [bar, tag] = [hpOf(actor), readTag(actor, "write", owner)];
  return {
    hp: bar?.value ?? null,
    max_hp: bar?.max ?? null,
    temp: bar?.temp ?? 0,
    write: tag?.write ?? null,
    stamp: readTag(actor, "stamp", owner)?.write ?? null,
    earlier: tag && !link.isReported ? tag.earlier : [],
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

function passagesTo(actor: Actor): Stored[] {
  const stored = storedOn(actor);
  if (actor.token) return stored.length ? stored : inferCopy(actor);
  return inferForm(actor, stored) ?? stored;
}

function inferForm(actor: Actor, stored: Stored[]): Stored[] | null {
  const origin = gameSystem().formedFrom?.(actor);
  const left = origin && findActor(origin.patient);
  // A copy of a form has its trail set to null, until it is given one of its own.
  if (!left || getProperty(actor, TRAIL) === null || stored.at(-1)?.origin.how === "copied") return null;
  const sheet = sheetOf(left);
  if (stored.some((each) => each.origin.patient === left.uuid && each.write?.id === sheet.write?.id))
    return null;
  const new_hp = hpOf(origin.shares_hp ? left : actor)?.value ?? null;
  return [...storedOn(left), { id: actor.uuid, origin, ...sheet, new_hp, untagged: true }];
}

/** Nothing says whether it was moved, or copied before its original was deleted. A copy is right for both. */
function inferCopy(actor: Actor): Stored[] {
  const tag = link.isReported ? null : borneTag(actor, "write");
  if (!tag || tag.actor === actor.uuid || !tag.actor.endsWith(`.Actor.${actor.id}`)) return [];
  const sheet = sheetOf(findActor(tag.actor) ?? actor, tag.actor);
  // Otherwise the original has been written to since, and its chart is no longer the one that was copied.
  if (sheet.write?.id !== tag.write.id) return [];
  const origin: Origin = { patient: tag.actor, how: "copied" };
  return [{ id: actor.uuid, origin, ...sheet, new_hp: sheet.hp, untagged: true, to: actor.uuid }];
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
