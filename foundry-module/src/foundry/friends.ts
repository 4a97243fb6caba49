// Who is near enough to a patient to be suggested as their healer.

import { ownTokens } from "./hp";
import { combatantsOf, isPatient } from "./patients";
import { squaresApart } from "./snapshots";

/** About one move. */
const NEAR_SQUARES = 6;
/** Each one's sheet is read whenever the chart is drawn. */
const MOST_FRIENDS = 8;

/** On the patient's side, nearest first. Outside a fight the party can cross the map, so all of it is near. */
export function friendsNear(patient: Actor): Actor[] {
  const own = ownTokens(patient).find(({ parent }) => parent?.isView);
  const scene = own?.parent;
  if (!own || !scene) return [];
  const isFighting = combatantsOf(patient).some(({ parent }) => parent?.started);
  const canWalkOver = (token: TokenDocument) => !isFighting && !!token.actor?.hasPlayerOwner;
  const friends = scene.tokens
    .filter((token) => sideOf(token) === sideOf(own) && (own.hidden || !token.hidden))
    .map((token) => ({ token, squares: squaresApart(own, token, scene.grid.size) }))
    .filter(({ token, squares }) => squares <= NEAR_SQUARES || canWalkOver(token))
    .toSorted((a, b) => a.squares - b.squares)
    .map(({ token }) => token.actor)
    .filter(isPatient);
  return [...new Set(friends)].filter((actor) => actor !== patient).slice(0, MOST_FRIENDS);
}

function sideOf({ actor, disposition }: TokenDocument): number {
  return actor?.hasPlayerOwner ? CONST.TOKEN_DISPOSITIONS.FRIENDLY : disposition;
}
