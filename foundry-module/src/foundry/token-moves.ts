// Telling the daemon that a token has moved. It names those who should keep still, and nobody else's move is sent.
//
// A move counts if someone drags the token, or walks it with the keys, for about a square or more. Undoing,
// pasting and a macro's moves do not. Nor does a GM's rearranging: any move while the game is paused, on a scene
// that is being prepared, or in a fight when it is someone else's turn.

import { link } from "../link/link";
import { combatantsOf, isPatient } from "./patients";
import { snapshotsOf, squaresApart } from "./snapshots";

/** By patient, those whose moves matter to them. */
export const keepStill = new Map<string, string[]>();

const BY_HAND = ["dragging", "keyboard"];
/** In squares. Anything less is a nudge. */
const SHORTEST_STEP = 0.75;
/** In squares. It takes in a diagonal neighbour. */
const ARMS_REACH = 1.5;

export function forwardTokenMoves(): void {
  Hooks.on("moveToken", (token, { origin, destination, method }, _, user) => {
    const { actor, parent: scene } = token;
    if (!link.isWatching || !actor || !scene || ![...keepStill.values()].flat().includes(actor.uuid)) return;
    const { size } = scene.grid;
    const squares = Math.hypot(destination.x - origin.x, destination.y - origin.y) / size;
    if (squares < SHORTEST_STEP || !BY_HAND.includes(method)) return;
    if (!isPatient(actor) || (user.isGM && isRearranging(actor, scene))) return;
    // Where they are stored, since one that moves along with this one may still be drawn on its way.
    const near = scene.tokens.filter((other) => squaresApart(destination, other._source, size) <= ARMS_REACH);
    const beside = near.flatMap((other) => (other !== token && other.actor?.uuid) || []);
    link.forward("token_moved", { patient: actor.uuid, beside, readings: snapshotsOf([actor]) });
  });
}

function isRearranging(actor: Actor, scene: Scene): boolean {
  const fights = combatantsOf(actor).flatMap(({ parent }) => (parent?.round ? parent : []));
  const isInPlay = fights.length ? fights.some(({ combatant }) => combatant?.actor === actor) : scene.active;
  return game.paused || !isInPlay;
}
