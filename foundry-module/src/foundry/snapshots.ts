// Snapshots: actors as this browser sees them at one instant. They are all that the daemon knows of Foundry's
// sheets, and requests carry them as `readings`.

import type { ActorSnapshot } from "../base/protocol";
import { link } from "../link/link";
import { gameSystem } from "./game-system";
import { barOf, findActor, isInherited, ownTokens } from "./hp";
import { kitOf } from "./kits";
import { combatantsByActor, isAlly, isHidden, isPatient, knownPatients, nameOf } from "./patients";
import { isMarkedDefeated } from "./statuses";
import { trailOf } from "./trails";
import { tagOf } from "./write-tags";

type MaybeActor = Actor | null | undefined;

const lastTold = new WeakMap<Actor, Pick<ActorSnapshot, "max_hp" | "kit"> & { traits: string }>();

const newTrails = new Set<Actor>();

/** Its trail is news, and goes with the snapshots that are taken at this instant. */
export function bringTrail(actor: Actor): void {
  newTrails.add(actor);
  queueMicrotask(() => newTrails.delete(actor));
}

/** Whether its maximum HP, its healer's kit, or what it is and whether it can act is no longer what the daemon was last told. */
export function hasUnreportedItems(actor: Actor): boolean {
  const told = lastTold.get(actor);
  if (!told) return false;
  return (
    told.max_hp !== (barOf(actor)?.max ?? null) ||
    told.traits !== gameSystem().traits(actor).join() ||
    JSON.stringify(told.kit ?? null) !== JSON.stringify(kitOf(actor))
  );
}

/** Snapshots of those that are patients, as they stand at this instant. */
export function snapshotsOf(actors: Iterable<MaybeActor>, fresh = false): ActorSnapshot[] {
  const combatants = combatantsByActor();
  const patients = [...new Set(actors)].filter(isPatient);
  return patients.map((actor) => snapshotOf(actor, isHidden(actor, combatants.get(actor.uuid) ?? []), fresh));
}

/** For a request that lets time pass, when a rule may reach from one patient to those around them. */
export function snapshotsWithSurroundings(actors: Iterable<MaybeActor>): ActorSnapshot[] {
  const reaching = [...reaches.keys()].map(findActor).filter(isPatient);
  const near = new Map(reaching.map((actor) => [actor.uuid, neighbours(actor) ?? []]));
  return snapshotsOf([...actors, ...[...near.values()].flat(), ...reaching]).map((snapshot) => ({
    ...snapshot,
    near: near.get(snapshot.patient)?.map(({ uuid }) => uuid) ?? null,
  }));
}

function snapshotOf(actor: Actor, hidden: boolean, fresh: boolean): ActorSnapshot {
  const bar = barOf(actor);
  // Once take-over is done, the daemon has had the trail of everyone that it knows.
  const isOldNews = link.holdsLease && knownPatients.has(actor.uuid) && !newTrails.has(actor);
  const trail = isOldNews ? [] : trailOf(actor);
  knownPatients.add(actor.uuid);
  const [kit, sheet] = [kitOf(actor), gameSystem().readStats(actor)];
  const traits = gameSystem().traits(actor);
  for (const trait of traits) sheet[trait] = 1;
  lastTold.set(actor, { max_hp: bar?.max ?? null, kit, traits: traits.join() });
  return {
    patient: actor.uuid,
    name: nameOf(actor),
    kind: actor.token?.baseActor?.uuid ?? null,
    party: actor.hasPlayerOwner,
    hidden,
    hp: bar?.value ?? null,
    max_hp: bar?.max ?? null,
    write: tagOf(actor, "write"),
    stamp: tagOf(actor, "stamp"),
    fresh,
    inherited: !!bar && isInherited(actor, bar),
    near: null,
    temp: bar?.temp ?? 0,
    defeated: isMarkedDefeated(actor),
    ally: isAlly(actor, hidden),
    sheet,
    ...(kit && { kit }),
    ...(trail.length > 0 && { trail }),
  };
}

/** For each patient with a rule that reaches those near them, how far it reaches in metres. */
export const reaches = new Map<string, number>();

const METRES_IN: [RegExp, number][] = [
  [/^(ft|f(oo|ee)t|')/i, 0.3048],
  [/^(yd|yard)/i, 0.9144],
  [/^(km|kilom)/i, 1000],
  [/^mi/i, 1609.344],
];

/** The patients within reach of this one. Null if no rule of theirs has a reach. */
function neighbours(actor: Actor): Actor[] | null {
  const reach = reaches.get(actor.uuid);
  if (!reach) return null;
  const tokens = ownTokens(actor);
  const token = tokens.find(({ parent }) => parent?.isView) ?? tokens.find(({ parent }) => parent?.active);
  const scene = token?.parent;
  if (!token || !scene) return [];
  const { size, distance, units } = scene.grid;
  const metresInSquare = distance * (METRES_IN.find(([unit]) => unit.test(units.trim()))?.[1] ?? 1);
  const near = scene.tokens.filter((other) => squaresApart(token, other, size) * metresInSquare <= reach);
  return [...new Set(near.map((other) => other.actor))].filter(isPatient).filter((other) => other !== actor);
}

type Place = Record<"x" | "y" | "width" | "height", number>;

/** Between the nearest squares that each one fills, so that side by side is 1 whatever their size. */
export function squaresApart(a: Place, b: Place, size: number): number {
  const apart = (from: number, length: number, otherFrom: number, otherLength: number) =>
    Math.max(0, (otherFrom - from) / size - length + 1, (from - otherFrom) / size - otherLength + 1);
  return Math.hypot(apart(a.x, a.width, b.x, b.width), apart(a.y, a.height, b.y, b.height));
}
