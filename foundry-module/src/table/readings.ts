import type { Reading } from "../protocol";
import { gameSystem } from "../systems/current";
import { barOf, findActor, isInherited } from "./bars";
import { neighbours, reaches } from "./neighbours";
import { isAlly, isHidden, isPatient, knownPatients, nameOf } from "./patients";
import { isDeadByOurRules } from "./statuses";
import { markOf } from "./writes";

type MaybeActor = Actor | null | undefined;

const lastMaximum = new WeakMap<Actor, number | null>();

/** Whether its maximum HP is no longer what the daemon was last told. */
export function hasMovedUnseen(actor: Actor): boolean {
  return lastMaximum.has(actor) && lastMaximum.get(actor) !== (barOf(actor)?.max ?? null);
}

/** Readings of those that are patients, as they stand at this instant. */
export function read(actors: Iterable<MaybeActor>, fresh = false): Reading[] {
  return [...new Set(actors)].filter(isPatient).map((actor) => readOne(actor, fresh));
}

/** For a request that lets time pass, when a rule may reach from one patient to those around them. */
export function readWithSurroundings(actors: Iterable<MaybeActor>): Reading[] {
  const reaching = [...reaches.keys()].map(findActor).filter(isPatient);
  const near = new Map(reaching.map((actor) => [actor.uuid, neighbours(actor) ?? []]));
  return read([...actors, ...[...near.values()].flat(), ...reaching]).map((reading) => ({
    ...reading,
    near: near.get(reading.patient)?.map(({ uuid }) => uuid) ?? null,
  }));
}

function readOne(actor: Actor, fresh: boolean): Reading {
  const bar = barOf(actor);
  knownPatients.add(actor.uuid);
  lastMaximum.set(actor, bar?.max ?? null);
  return {
    patient: actor.uuid,
    name: nameOf(actor),
    kind: actor.token?.baseActor?.uuid ?? null,
    party: actor.hasPlayerOwner,
    hidden: isHidden(actor),
    hp: bar?.value ?? null,
    max_hp: bar?.max ?? null,
    write: markOf(actor, "write"),
    stamp: markOf(actor, "stamp"),
    fresh,
    inherited: !!bar && isInherited(actor, bar),
    near: null,
    temp: bar?.temp ?? 0,
    defeated: actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED) && !isDeadByOurRules(actor),
    ally: isAlly(actor),
    sheet: gameSystem().readStats(actor),
  };
}
