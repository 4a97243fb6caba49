// What each game system's rolls in chat say of their damage.

import type { GameSystem } from "../foundry/game-system";

type ReadRoll = NonNullable<GameSystem["readRoll"]>;

/** A `DamageRoll` for each part (dice/damage-roll.mjs). */
export const readRoll5e: ReadRoll = ({ rolls }) => ({
  parts: rolls.flatMap(({ options, total }) => {
    const { type } = options as { type?: string };
    return type ? [{ type, total: total ?? 0 }] : [];
  }),
  critical: rolls.some((roll) => "isCritical" in roll && roll.isCritical === true),
});

/** One `DamageRoll`, with an instance for each type (system/damage/roll.ts). */
export const readRollPf2e: ReadRoll = (message) => ({
  parts: message.rolls.flatMap((roll) =>
    "instances" in roll ? (roll.instances as { type: string; total: number }[]) : [],
  ),
  critical: foundry.utils.getProperty(message, "flags.pf2e.context.outcome") === "criticalSuccess",
});
