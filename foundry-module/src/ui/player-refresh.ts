import { tableChanged } from "./live-panel";

/** Whatever can change a player's chart also changes one of these, so nothing need be sent to say so. */
const SIGNS_OF_CHANGE = [
  "updateActor",
  "createChatMessage",
  "updateChatMessage",
  "deleteChatMessage",
  "createActiveEffect",
  "deleteActiveEffect",
  "updateCombat",
  "updateWorldTime",
] as const;

export function refreshPanelsFromTheTable(): void {
  const soon = foundry.utils.debounce(() => tableChanged.emit(), 200);
  for (const hook of SIGNS_OF_CHANGE) Hooks.on(hook, () => void soon());
}
