// Which actors are patients, and what the players know of them.

import { gameSystem } from "./game-system";
import { barOf, findActor, hasTokens, ownTokens } from "./hp";

/** What the daemon last said of the rules in force. */
export const rules = { countHp: true };

/** The actors that the daemon has been told about. */
export const knownPatients = new Set<string>();

export function isSelfCheck(document: Actor | Combat): boolean {
  return foundry.utils.getProperty(document, "flags.suture.selfCheck") === true;
}

export function isPatient(actor: Actor | null | undefined): actor is Actor {
  if (!actor || isSelfCheck(actor) || gameSystem().isCastOff(actor)) return false;
  return rules.countHp ? barOf(actor) !== null : hasTokens(actor);
}

export function nameOf(actor: Actor): string {
  return actor.token?.name ?? actor.name;
}

/** The patients whom players own, whether or not they are on a scene. */
export function partyActors(): Actor[] {
  const onScene = canvas.scene?.tokens.map(({ actor }) => actor) ?? [];
  return [...new Set([...game.actors, ...onScene])]
    .filter(isPatient)
    .filter((actor) => actor.hasPlayerOwner && gameSystem().presentForm(actor) === actor);
}

/** This user's characters, the one that they most likely mean first: the selected, and then the assigned. */
export function ownCharacters(): Actor[] {
  const candidates = [canvas.tokens?.controlled[0]?.actor, game.user.character, ...partyActors()];
  return [...new Set(candidates)].filter(isPatient).filter((actor) => actor.isOwner);
}

export function ownCharacter(): Actor | null {
  return ownCharacters()[0] ?? null;
}

/** Whether the user owns that actor. `uuid` may be anything that another browser has sent. */
export function owns(user: User, uuid: unknown): boolean {
  return typeof uuid === "string" && !!findActor(uuid)?.testUserPermission(user, "OWNER");
}

/** Every fight's combatants, by their actor's UUID. */
export function combatantsByActor(): Map<string, Combatant[]> {
  const found = new Map<string, Combatant[]>();
  for (const combatant of game.combats.contents.flatMap(({ combatants }) => combatants.contents)) {
    const uuid = combatant.actor?.uuid ?? "";
    found.set(uuid, [...(found.get(uuid) ?? []), combatant]);
  }
  return found;
}

export function combatantsOf(actor: Actor): Combatant[] {
  return combatantsByActor().get(actor.uuid) ?? [];
}

/** Whether players may treat it: in sight, and either a player's or friendly with a name that players can see. */
export function isAlly(actor: Actor, hidden = isHidden(actor)): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const known = ({ disposition, displayName, name }: TokenDocument) =>
    disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY &&
    (displayName === HOVER || displayName === ALWAYS) &&
    name === nameOf(actor);
  const tokens = ownTokens(actor);
  return !hidden && (actor.hasPlayerOwner || (tokens.length > 0 && tokens.every(known)));
}

/** Whether the players cannot see it: hidden in a fight, or with every token in play hidden. */
export function isHidden(actor: Actor, combatants = combatantsOf(actor)): boolean {
  if (combatants.length) return combatants.some((combatant) => combatant.hidden || combatant.token?.hidden);
  const tokens = ownTokens(actor);
  const inPlay = tokens.filter((token) => token.parent?.active);
  const judged = inPlay.length ? inPlay : tokens;
  return judged.length > 0 && judged.every((token) => token.hidden);
}
