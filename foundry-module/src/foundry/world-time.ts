// Forwarding world time to the daemon.
//
// Foundry moves its clock for a new round just before it says that the round has begun, and nothing names the
// move as the round's. So a move of up to one round waits a moment in the queue. If its turn follows, the turn
// carries it, and charges that time by its own rules. If not, it was a calendar's, and is sent as it is.

import type { ClockMove, Content } from "../base/protocol";
import { link } from "../link/link";
import { snapshotsWithSurroundings } from "./snapshots";
import { isOurOwn, OUR_OWN } from "./write-causes";

/** Foundry's server sends the two one after the other. */
const LONGEST_WAIT_FOR_TURN_MS = 500;

let heldSeconds = 0;
/** Where our own move is taking the clock. Foundry may drop the option that would say so. */
let ourTarget: number | null = null;

/** How far a whole round of this combat moves the world's clock. */
export function roundLength(combat: Combat): number {
  return CONFIG.time.roundTime + CONFIG.time.turnTime * combat.turns.length;
}

export function forwardWorldTime(): void {
  Hooks.on("updateWorldTime", (_, delta, options) => {
    link.queue.release();
    if (!link.isWatching) return;
    const content = { ...worldTime(), readings: snapshotsWithSurroundings([]) };
    heldSeconds = Math.round(delta);
    const isOurs = isOurOwn(options ?? {}) || content.time === ourTarget;
    if (isOurs) link.forward("world_time", { ...content, ours: heldSeconds });
    else if (!mayBeAClick(delta)) link.forward("world_time", content);
    else link.queue.hold("world_time", content, LONGEST_WAIT_FOR_TURN_MS);
  });
}

/** If the clock has moved meanwhile, that is on its way to the daemon, which will then ask again. */
export async function moveClock({ start, seconds }: ClockMove): Promise<void> {
  if (worldTime().time !== start) return;
  ourTarget = start + seconds;
  await game.time.advance(seconds, { ...OUR_OWN }).finally(() => {
    ourTarget = null;
  });
}

/** Call as a turn arrives that moved the clock by `seconds`. Returns what its request must say of that. */
export function timeOfTurn(seconds: number): Pick<Content<"turn">, "time_delta" | "world_time"> {
  const isItsOwn = seconds === heldSeconds;
  const wasHeld = link.queue.release({ drop: isItsOwn });
  return isItsOwn && wasHeld ? { world_time: worldTime().time } : { time_delta: seconds };
}

export function worldTime(): Content<"world_time"> {
  return {
    time: Math.floor(game.time.worldTime),
    longest_combat_step: Math.ceil(Math.max(0, ...game.combats.map(roundLength))),
  };
}

function mayBeAClick(seconds: number): boolean {
  const { roundTime, turnTime } = CONFIG.time;
  if (seconds <= 0 || (!turnTime && seconds !== roundTime)) return false;
  return game.combats.contents.some((combat) => combat.round > 0 && seconds <= roundLength(combat));
}
