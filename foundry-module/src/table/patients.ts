// Which actors are patients.

import { barOf, hasTokens } from "./bars";

/** What the daemon last said of the rules in force. */
export const rules = { countHp: true };

/** The actors that the daemon has been told about. */
export const knownPatients = new Set<string>();

export function isSelfCheck(document: Actor | Combat): boolean {
  return foundry.utils.getProperty(document, "flags.suture.selfCheck") === true;
}

export function isPatient(actor: Actor | null | undefined): actor is Actor {
  return !!actor && !isSelfCheck(actor) && (rules.countHp ? barOf(actor) !== null : hasTokens(actor));
}

export function nameOf(actor: Actor): string {
  return actor.token?.name ?? actor.name;
}

/** The player-owned, whether or not they are on a scene. */
export function partyActors(): Actor[] {
  const onScene = canvas.scene?.tokens.map(({ actor }) => actor) ?? [];
  return [...new Set([...game.actors, ...onScene])].filter(isPatient).filter((actor) => actor.hasPlayerOwner);
}
