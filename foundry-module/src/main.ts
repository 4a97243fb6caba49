import { link } from "./link/link";
import { registerSettings, worldIsLinked } from "./settings";
import { forwardTableEvents } from "./table/forwarding";
import { markWrites } from "./table/writes";
import { drawCardsForGm } from "./ui/chat";
import { ConnectionWindow, openConnectionWindow } from "./ui/connection-window";
import { addHudButton } from "./ui/palette";
import { addPartyTool } from "./ui/party-window";

Hooks.once("init", () => {
  registerSettings(() => game.user.isGM && link.start());
  game.settings.registerMenu("suture", "connection", {
    name: "SUTURE.Connection",
    label: "SUTURE.Connection",
    hint: "SUTURE.ConnectionHint",
    icon: "fa-solid fa-link",
    type: ConnectionWindow,
    restricted: true,
  });
  markWrites();
  addPartyTool();
  // The chat log is drawn before the game is ready.
  drawCardsForGm();
});

Hooks.once("ready", () => {
  if (!game.user.isGM) return;
  forwardTableEvents();
  addHudButton();
  link.start();
  if (!worldIsLinked()) openConnectionWindow();
});
