import type { Host } from "../../ui/host-contract";

/** The screen has no sheets, tokens or dice. Foundry's own tab reports the first, and the daemon rolls. */
export const host: Host = {
  isGm: () => true,
  isRunning: () => false,
  appliesImpairments: () => false,
  read: () => [],
  readParty: () => [],
  readPartyWithSurroundings: () => [],
  selected: () => new Map(),
  roll: async () => ({ total: null, faces: [] }),
};
