// Occasions: when something happened, by the game's own time. See catching-up.ts.

import type { Note, Occasion } from "../base/protocol";
import { thisWorld } from "../base/settings";

export function thisOccasion(): Occasion {
  const begun = game.combats.filter(({ round }) => round > 0);
  return {
    world_time: Math.floor(game.time.worldTime),
    places: begun.map(({ id, round, combatant, turns }) => ({
      combat: id ?? "",
      round,
      current: combatant?.id ?? null,
      order: turns.map((each) => each.id ?? ""),
    })),
    real_time: Date.now(),
    notes: storedNotes().length,
    serial: thisWorld().serial,
  };
}

/** Whether it is since a tab last caught up, which gave the world a new serial. */
export function isUnheard(when: Occasion | null | undefined): boolean {
  return !!when && when.serial === thisWorld().serial;
}

/** What has been done to trackers since then. */
export function storedNotes(): Note[] {
  const notes: Note[] = JSON.parse(game.settings.get("suture", "notes") || "[]");
  return notes.filter(({ when }) => isUnheard(when));
}
