// Occasions: when something happened, by the game's own time. See catching-up.ts.

import type { Occasion } from "../base/protocol";

export function thisOccasion(): Occasion {
  const begun = game.combats.filter(({ round }) => round > 0);
  return {
    world_time: Math.floor(game.time.worldTime),
    places: begun.map(({ id, round, combatant }) => ({
      combat: id ?? "",
      round,
      current: combatant?.id ?? null,
    })),
    real_time: Date.now(),
  };
}
