// One adapter for each game system that Suture knows, and a generic one for the rest.
//
// An adapter is a `GameSystem` (foundry/game-system.ts). It says where a sheet keeps HP and stats, shows
// statuses and penalties in that system's way, and listens to the system's own damage buttons, so that a write
// to HP carries its cause: how much, of what type, and whether it was critical. main.ts installs one at start,
// and the code in foundry/ asks for it through `gameSystem()`. No adapter knows a rule set.

import type { GameSystem } from "../foundry/game-system";
import { customSystemBuilder } from "./custom-system-builder";
import { dnd5e } from "./dnd5e";
import { generic } from "./generic";
import { pf2e } from "./pf2e";

export function adapterFor(systemId: string): GameSystem {
  const adapters: Record<string, GameSystem> = { dnd5e, pf2e, "custom-system-builder": customSystemBuilder };
  return adapters[systemId] ?? generic;
}
