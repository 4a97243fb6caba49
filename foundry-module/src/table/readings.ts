import type { Reading } from "../protocol";
import { barOf, ownTokens } from "./bars";
import { markOf } from "./writes";

/** The actors that the daemon has been told about. */
export const knownPatients = new Set<string>();

/** Readings of those that are patients, as they stand at this instant. */
export function read(actors: Iterable<Actor | null | undefined>, fresh = false): Reading[] {
  const readings: Reading[] = [];
  for (const actor of new Set(actors)) {
    const bar = actor && barOf(actor);
    if (!actor || !bar) continue;
    knownPatients.add(actor.uuid);
    readings.push({
      patient: actor.uuid,
      name: actor.token?.name ?? actor.name,
      party: actor.hasPlayerOwner,
      hidden: isHidden(actor),
      hp: bar.value,
      max_hp: bar.max,
      write: markOf(actor, "write"),
      stamp: markOf(actor, "stamp"),
      fresh,
    });
  }
  return readings;
}

export function combatantsOf(actor: Actor): Combatant[] {
  return game.combats.contents.flatMap((combat) =>
    combat.combatants.filter((combatant) => combatant.actor?.uuid === actor.uuid),
  );
}

function isHidden(actor: Actor): boolean {
  const combatants = combatantsOf(actor);
  if (combatants.length) return combatants.some((combatant) => combatant.hidden || combatant.token?.hidden);
  const tokens = ownTokens(actor);
  const inPlay = tokens.filter((token) => token.parent?.active);
  const judged = inPlay.length ? inPlay : tokens;
  return judged.length > 0 && judged.every((token) => token.hidden);
}
