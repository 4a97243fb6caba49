import type { Impairment, Status } from "../protocol";
import { gameSystem } from "../systems/current";
import { DEAD } from "../systems/game-system";
import { combatantsOf } from "./patients";

export function isDeadByOurRules(actor: Actor | null): boolean {
  return !!actor && gameSystem().ourStatuses(actor).includes(DEAD);
}

export async function showStatuses(actor: Actor, statuses: Status[], impairment: Impairment): Promise<void> {
  await gameSystem().show(actor, statuses, impairment);
  const dead = statuses.some(({ id }) => id === DEAD);
  for (const combatant of combatantsOf(actor)) {
    // A mark that the GM made is theirs to take off.
    const change = dead ? !combatant.defeated : combatant.getFlag("suture", "defeated");
    if (change) await combatant.update({ defeated: dead, flags: { suture: { defeated: dead } } });
  }
}
