// The Foundry module: it tells the daemon what happens in the world, and writes back what the rules make of it.
// It holds no rules. Each folder imports only those listed above it, which biome.json holds:
//
//   base/        the protocol's types, settings, text, and the Platform interface
//   link/        the way to the daemon: its socket, the request queue, and the relay between browsers
//   views/       the chart, the party and the steps, drawn with no Foundry so that the GM screen shows them too
//   foundry/     Foundry's documents: snapshots and events out; HP, statuses and cards in
//   systems/     an adapter for each game system
//   self-check/  probes of what the rest takes for granted about Foundry
//   ui/          Foundry's windows, HUD palette and chat log, around the views
//
// screen/ is another program, the daemon's own page, built on base/, link/ and views/.
//
// A turn: foundry/forwarding.ts hears `updateCombat` and puts a `turn` request in link/queue.ts. The daemon plays
// it. foundry/outbox.ts then writes the HP (write-tags.ts), the statuses (statuses.ts) and the chat card.

import { offerApi } from "./api";
import { installPlatform } from "./base/platform";
import { campaignChanged, isRunning, registerSettings } from "./base/settings";
import { forwardCures } from "./foundry/cures";
import { watchInput } from "./foundry/follow-ups";
import { forwardEvents } from "./foundry/forwarding";
import { gameSystem, installGameSystem } from "./foundry/game-system";
import { dropOthersCharts, keepOwnCharts } from "./foundry/kept-charts";
import { deliverChanges } from "./foundry/outbox";
import { keepOwnMarks } from "./foundry/own-marks";
import { rules } from "./foundry/patients";
import { guardIcons } from "./foundry/statuses";
import { forwardHandovers, noteOrigins } from "./foundry/succession";
import { takeOverWhenLeased } from "./foundry/take-over";
import { floatTicks } from "./foundry/ticks";
import { forwardTokenMoves } from "./foundry/token-moves";
import { noteTrackers } from "./foundry/tracker-notes";
import { storeInferredTrails } from "./foundry/trails";
import { tagWrites } from "./foundry/write-tags";
import { link, warnOfOutages } from "./link/link";
import { adapterFor } from "./systems/adapters";
import { addCarriesControl } from "./ui/attack-window";
import { drawCards } from "./ui/chat";
import { addRollMenu } from "./ui/chat-rolls";
import { HouseRulesWindow } from "./ui/house-rules-window";
import { explainIcons } from "./ui/icon-hints";
import { addImportControl } from "./ui/import-window";
import { addIndicator } from "./ui/indicator";
import { addWaysToInjuries } from "./ui/injuries";
import { addHudButton } from "./ui/palette";
import { addPartyTool } from "./ui/party-window";
import { foundryPlatform, refreshPanelsOnWorldChanges } from "./ui/platform";
import { openSetup, SetupWindow } from "./ui/setup-window";
import { noticeTurns } from "./ui/turn-notice";
import { helpWanted } from "./views/live";

installPlatform(foundryPlatform);

Hooks.once("init", () => {
  installGameSystem(adapterFor(game.system.id));
  registerSettings();
  game.settings.registerMenu("suture", "setup", {
    name: "SUTURE.Setup",
    label: "SUTURE.Setup",
    hint: "SUTURE.SetupHint",
    icon: "fa-solid fa-link",
    type: SetupWindow,
    restricted: true,
  });
  game.settings.registerMenu("suture", "house-rules", {
    name: "SUTURE.House.Title",
    label: "SUTURE.House.Title",
    hint: "SUTURE.House.MenuHint",
    icon: "fa-solid fa-sliders",
    type: HouseRulesWindow,
    restricted: true,
  });
  watchInput();
  tagWrites();
  noteOrigins();
  storeInferredTrails();
  guardIcons();
  // These are first drawn before the game is ready.
  addPartyTool();
  addWaysToInjuries();
  addIndicator();
  explainIcons();
  drawCards();
  addRollMenu();
});

// By now the game system has its own classes in place.
Hooks.once("setup", () => gameSystem().watch());

Hooks.once("ready", () => {
  link.relay.holderChanged.listen((holder) => holder && Object.assign(rules, { countHp: holder.countHp }));
  link.relay.listen();
  addHudButton();
  dropOthersCharts();
  forwardHandovers();
  if (game.user.isGM) {
    forwardEvents();
    forwardCures();
    forwardTokenMoves();
    addCarriesControl();
    addImportControl();
    noteTrackers();
    takeOverWhenLeased();
    deliverChanges();
    campaignChanged.listen(() => link.start());
    helpWanted.listen(openSetup);
    link.start();
    warnOfOutages();
    if (!game.settings.get("suture", "serial") && !isRunning()) openSetup();
  } else {
    refreshPanelsOnWorldChanges();
    keepOwnCharts();
    keepOwnMarks();
    noticeTurns();
  }
  floatTicks();
  offerApi();
});
