// Succession: keeping a creature's chart when Foundry gives the creature another actor.
//
// A patient is known by their actor's UUID, and that changes when a token is linked or unlinked, cut and pasted,
// teleported to another scene, or changes form. The new actor is the heir. A handover reports the heir with an
// origin, which names the patient that it comes from, and how: it `became` the heir, was `linked`, or was `copied`.
//
// Only the browser that makes such a change knows what was there before, so it says so in the change itself: in
// the options of an update or a deletion, or for a pasted token, in a flag (`noteOrigins`). The lease holder reads
// that and passes it on (`forwardHandovers`). A teleport says nothing. It shows as one token made and its twin
// deleted, which `findTwin` pairs up. A change of form leaves a trail (trails.ts), and so needs no witness.
//
// While no tab is reporting, the browser that made a handover adds it to the heir's trail as well.

import type { Occasion, Origin } from "../base/protocol";
import { link } from "../link/link";
import { findActor, hpOf, ownTokens } from "./hp";
import { thisOccasion } from "./occasions";
import { isPatient, knownPatients, owns } from "./patients";
import { bringTrail, snapshotsOf } from "./snapshots";
import { keepsTrails, leavePassage, type Parting, partingOf, TRAIL, trailOf } from "./trails";
import { OUR_OWN } from "./write-causes";

const { getProperty, setProperty } = foundry.utils;

const PASTED = "flags.suture.pasted";
const ORIGIN = "flags.suture.origin";
/** Teleporting makes a token on one scene and deletes it on the other, in either order, within this time. */
const SLOWEST_TELEPORT_MS = 10_000;

/** What a change to the document with this UUID does to a creature. Its heir is the token's actor. */
type Handovers = Record<string, { origin: Origin } | undefined>;

const [arrived, departed] = [new Map<string, string>(), new Map<string, string>()];

/** Actors whose tokens have been cut and pasted elsewhere. Their deletion is on its way, so a write would fail. */
export const leaving = new Set<string>();

/** By UUID, actors that this browser has made vanish while no tab was reporting, as they last stood. */
const vanished = new Map<string, { parting: Parting; when: Occasion }>();

function noteHandover(options: object, document: string, origin: Origin): void {
  const handovers = { ...handoversIn(options), [document]: { origin } };
  if (keepsTrails()) Object.assign(options, { sutureHandovers: handovers });
}

function needsTrail(): boolean {
  return keepsTrails() && !link.isReported;
}

function noteVanishing(token: TokenDocument): void {
  if (needsTrail() && token.actor?.isToken)
    vanished.set(token.actor.uuid, { parting: partingOf(token.actor), when: thisOccasion() });
}

/** Runs on every client. */
export function noteOrigins(): void {
  Hooks.on("pasteToken", (originals, copies, { cut }) => {
    for (const [index, { actor }] of originals.entries()) {
      const copy = (copies as unknown as object[])[index];
      const origin = actor?.isToken && { patient: actor.uuid, how: cut ? "became" : "copied" };
      if (copy && origin && keepsTrails()) setProperty(copy, PASTED, origin);
    }
  });
  // Through two flags, since a token inherits the flags of the one that it was made from.
  Hooks.on("preCreateToken", (token) => {
    const pasted = getProperty(token, PASTED) ?? null;
    if (pasted || getProperty(token, ORIGIN))
      token.updateSource({ [ORIGIN]: pasted, [PASTED]: null } as object);
  });
  Hooks.on("preDeleteToken", noteVanishing);

  Hooks.on("preUpdateToken", (token, changed, options) => {
    const { actorLink = token.actorLink, actorId = token.actorId } = changed as Partial<TokenDocument>;
    const { actor } = token;
    // A linked token that is given another actor is another creature, unless the game system says otherwise.
    if (!actor || (actorLink === token.actorLink && (actorLink || actorId === token.actorId))) return;
    const linked = actorLink ? game.actors.get(actorId ?? "") : actor;
    const isShared =
      linked && ownTokens(linked).some((other) => other !== token && other.parent === token.parent);
    // Linked to an actor that is on the scene already, it is that creature from now on.
    if (actorLink && isShared) return;
    const origin: Origin = { patient: actor.uuid, how: isShared ? "copied" : "linked" };
    noteHandover(options, token.uuid, origin);
    noteVanishing(token);
  });
}

/** Runs on every client. These must come before the hooks that report an actor as new, or as gone. */
export function forwardHandovers(): void {
  Hooks.on("updateToken", (token, changed, options, userId) => {
    // Some forms are no patient until a token is pointed at them.
    if ("actorId" in changed && !knownPatients.has(token.actor?.uuid ?? "")) forwardTrail(token.actor);
    if (forwardNoted(token, options, userId) && token.actor?.isToken) giveOwnHp(token.actor);
  });
  Hooks.on("updateActor", (actor, changed) => {
    if (getProperty(changed, TRAIL)) forwardTrail(actor);
  });

  Hooks.on("createActor", (actor, _, userId) => {
    forwardTrail(actor);
    const patient = duplicateOf(actor);
    if (patient && mayHandOver(userId, patient)) handOver(actor, { patient, how: "copied" }, userId);
  });
  Hooks.on("createScene", (scene, _, userId) => {
    const source = duplicateOf(scene);
    for (const { actor } of source ? scene.tokens.filter(({ actorLink }) => !actorLink) : []) {
      if (actor)
        handOver(actor, { patient: actor.uuid.replace(scene.uuid, source ?? ""), how: "copied" }, userId);
    }
  });

  Hooks.on("createToken", (token, _, userId) => {
    if (token.actorLink || !token.actor) return;
    forwardTrail(token.actor);
    const pasted = getProperty(token, ORIGIN) as Origin | null | undefined;
    // A pasted copy is no twin: it stays a copy, also if its original is deleted next.
    const left = pasted ? null : findTwin(token, arrived, departed);
    if (left) handOver(token.actor, { patient: left, how: "became" }, userId);
    if (!pasted || !mayHandOver(userId, pasted.patient)) return;
    if (!handOver(token.actor, pasted, userId) || pasted.how !== "became") return;
    leaving.add(pasted.patient);
    // The deletion may be refused.
    setTimeout(() => leaving.delete(pasted.patient), SLOWEST_TELEPORT_MS);
  });
  Hooks.on("deleteToken", (token, options, userId) => {
    leaving.delete(actorUuidOf(token));
    if (token.actorLink) return;
    const twin = findTwin(token, departed, arrived);
    const heir = findActor(replacementOf(token, options) ?? twin ?? "");
    if (heir && mayHandOver(userId, heir.uuid))
      handOver(heir, { patient: actorUuidOf(token), how: "became" }, userId);
  });
}

/** The actor of the token that takes an unlinked one's place, where the options of its deletion name one. */
function replacementOf(token: TokenDocument, options: object): string | null {
  const replacement = (options as { replacements?: Record<string, string> }).replacements?.[token.id ?? ""];
  return replacement ? `${replacement}.Actor.${token.actorId}` : null;
}

/** By that user's doing, `heir` comes from `origin`. Returns whether this browser has anything to say of it. */
function handOver(heir: Actor, origin: Origin, userId: string): boolean {
  if (origin.patient === heir.uuid) return false;
  const reports = link.isWatching && knownPatients.has(origin.patient);
  if (reports) link.forward("report", { readings: snapshotsOf([heir]).map((each) => ({ ...each, origin })) });
  if (userId !== game.user.id || !needsTrail()) return reports;
  const left = findActor(origin.patient);
  const gone = vanished.get(origin.patient);
  if (left?.uuid === origin.patient) leavePassage(partingOf(left), origin, heir);
  else if (gone)
    leavePassage({ ...gone.parting, ...(origin.how === "copied" && { deleted: gone.when }) }, origin, heir);
  return true;
}

/** A player's browser can claim anything, and is believed only about their own actors. */
function mayHandOver(userId: string, actor: string): boolean {
  const user = game.users.get(userId);
  return !!user && (user.isGM || owns(user, actor));
}

function forwardNoted({ uuid, actor: heir }: TokenDocument, options: object, userId: string): boolean {
  const origin = handoversIn(options)[uuid]?.origin;
  if (!origin || !heir || !mayHandOver(userId, heir.uuid)) return false;
  return (
    (origin.patient.startsWith(uuid) || mayHandOver(userId, origin.patient)) && handOver(heir, origin, userId)
  );
}

/** The actor has just taken over from another, if its trail says so. */
function forwardTrail(heir: Actor | null): void {
  const origin = link.isWatching && isPatient(heir) && trailOf(heir).at(-1)?.origin;
  if (!heir || !origin) return;
  bringTrail(heir);
  // A change in place is a write to HP, which is about to be reported.
  if (origin.patient === heir.uuid) return;
  const gone = origin.how === "became" ? [origin.patient] : [];
  link.forward("report", { readings: snapshotsOf([heir]), gone });
  for (const patient of gone) knownPatients.delete(patient);
}

/** Until an unlinked token has HP of its own, it follows every write to the actor that it has left. */
function giveOwnHp(actor: Actor): void {
  const bar = hpOf(actor);
  if (!bar?.writable) return;
  const own = [bar.path, bar.tempPath ?? bar.path].map((path) => [path, getProperty(actor, path)]);
  void actor.update(Object.fromEntries(own), { ...OUR_OWN, diff: false });
}

function handoversIn(options: object): Handovers {
  return (options as { sutureHandovers?: Handovers }).sutureHandovers ?? {};
}

function duplicateOf(document: Actor | Scene): string | null {
  return (getProperty(document, "_stats.duplicateSource") as string | undefined) ?? null;
}

function actorUuidOf(token: TokenDocument): string {
  return `${token.uuid}.Actor.${token.actorId}`;
}

/**
 * Note that a token has come or gone, and find the actor of its twin among those that have done the opposite.
 * Twins have the same id, or bear the same write.
 */
function findTwin(
  token: TokenDocument,
  alike: Map<string, string>,
  opposite: Map<string, string>,
): string | null {
  const write = getProperty(token.toObject(), "delta.flags.suture.write.id");
  const [actor, keys] = [
    actorUuidOf(token),
    [token.id, write].flatMap((key) => (key ? `${token.actorId} ${key}` : [])),
  ];
  const twin = keys.map((key) => opposite.get(key)).find((other) => other && other !== actor) ?? null;
  for (const key of keys) {
    opposite.delete(key);
    if (twin) continue;
    alike.set(key, actor);
    setTimeout(() => alike.get(key) === actor && alike.delete(key), SLOWEST_TELEPORT_MS);
  }
  return twin;
}
