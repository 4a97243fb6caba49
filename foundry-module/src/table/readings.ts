import type { Reading } from "../protocol";
import { gameSystem } from "../systems/current";
import { barOf, findActor, ownTokens } from "./bars";
import { neighbours, reaches } from "./neighbours";
import { isPatient, knownPatients, nameOf } from "./patients";
import { markOf } from "./writes";

type MaybeActor = Actor | null | undefined;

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

export function combatantsOf(actor: Actor): Combatant[] {
  return game.combats.contents.flatMap((combat) =>
    combat.combatants.filter((combatant) => combatant.actor?.uuid === actor.uuid),
  );
}

function readOne(actor: Actor, fresh: boolean): Reading {
  const bar = barOf(actor);
  knownPatients.add(actor.uuid);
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
    near: null,
    temp: bar?.temp ?? 0,
    ally: isAlly(actor),
    sheet: gameSystem().readStats(actor),
  };
}

/** In sight, and either a player's or friendly with a name that players can see. */
export function isAlly(actor: Actor): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const known = ({ disposition, displayName, name }: TokenDocument) =>
    disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY &&
    (displayName === HOVER || displayName === ALWAYS) &&
    name === nameOf(actor);
  const tokens = ownTokens(actor);
  return !isHidden(actor) && (actor.hasPlayerOwner || (tokens.length > 0 && tokens.every(known)));
}

function isHidden(actor: Actor): boolean {
  const combatants = combatantsOf(actor);
  if (combatants.length) return combatants.some((combatant) => combatant.hidden || combatant.token?.hidden);
  const tokens = ownTokens(actor);
  const inPlay = tokens.filter((token) => token.parent?.active);
  const judged = inPlay.length ? inPlay : tokens;
  return judged.length > 0 && judged.every((token) => token.hidden);
}
