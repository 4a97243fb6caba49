export const DEFAULT_ADDRESS = "ws://127.0.0.1:30417";

export function registerSettings(onCampaignChange: () => void): void {
  const hidden = { config: false, type: String, default: "" } as const;
  game.settings.register("suture", "address", { ...hidden, scope: "client", default: DEFAULT_ADDRESS });
  // Only a client setting stays in this browser. Every other scope reaches the players.
  game.settings.register("suture", "token", { ...hidden, scope: "client" });
  game.settings.register("suture", "campaign", { ...hidden, scope: "world", onChange: onCampaignChange });
}

/** Until a GM has paired this world, Suture touches nothing in it. */
export function worldIsLinked(): boolean {
  return game.settings.get("suture", "campaign") !== "";
}
