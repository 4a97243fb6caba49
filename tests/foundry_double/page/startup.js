import { createConfig, createConstants } from "./core/config.js";
import { setup, startListening } from "./core/connection.js";
import { Hooks } from "./core/hooks.js";
import { ClientKeybindings } from "./core/keybindings.js";
import { Localization } from "./core/localization.js";
import { Roll } from "./core/roll.js";
import { Settings, time } from "./core/settings.js";
import { socket } from "./core/socket.js";
import { strict } from "./core/strict.js";
import * as utils from "./core/utils.js";
import { ActiveEffect } from "./documents/active-effect.js";
import { Actor } from "./documents/actor.js";
import { ChatMessage } from "./documents/chat-message.js";
import { Collection } from "./documents/collection.js";
import { Combat, Combats } from "./documents/combat.js";
import { Combatant } from "./documents/combatant.js";
import { Item } from "./documents/item.js";
import { collections, fromUuidSync } from "./documents/registry.js";
import { RollTable, TableResult } from "./documents/roll-table.js";
import { Scene, Scenes, TokenDocument } from "./documents/scene.js";
import { Setting, User, Users } from "./documents/user.js";
import { startActorDirectory } from "./ui/actor-directory.js";
import { ApplicationV2, instances } from "./ui/application.js";
import { Board } from "./ui/board.js";
import { ChatInput } from "./ui/chat-input.js";
import { startChatLog } from "./ui/chat-log.js";
import { InterfaceGroup } from "./ui/interface-group.js";
import { Notifications } from "./ui/notifications.js";
import { Players } from "./ui/players.js";
import { SceneControls } from "./ui/scene-controls.js";
import { startSceneNavigation } from "./ui/scene-navigation.js";
import { SettingsConfig } from "./ui/settings-config.js";
import { CombatTracker } from "./ui/tracker.js";

const DOCUMENTS = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  RollTable,
  Scene,
  Setting,
  TableResult,
  TokenDocument,
  User,
};

/** Each global gains its members at the stage at which Foundry's does. */
export async function start() {
  document.body.classList.add(`theme-${setup.theme}`);
  const { system } = await import(`./systems/${setup.system}.js`);
  defineGlobals(system);
  loadCollection("Setting", new Collection());
  Hooks.once("init", () => system.init?.());
  for (const id of setup.modules) await loadOtherModule(id);
  await loadModule(setup.manifest);

  Hooks.callAll("init");
  await game.i18n.load(setup.manifest);
  Hooks.callAll("i18nInit");
  loadDocuments();
  Hooks.callAll("setup");
  game.keybindings.initialize();
  drawInterface();
  game.ready = true;
  Hooks.callAll("ready");
  startListening();
}

function defineGlobals(system) {
  const { generation, manifest } = setup;
  const unset = (...names) => Object.fromEntries(names.map((name) => [name, undefined]));
  const fromUuid = async (uuid) => fromUuidSync(uuid);
  const build = generation === 13 ? 351 : 367;
  setup.rules = system;
  Object.assign(globalThis, DOCUMENTS, { Hooks, Roll, fromUuid, fromUuidSync });
  globalThis.getDocumentClass = (name) => CONFIG[name].documentClass;
  globalThis.CONST = createConstants();
  globalThis.CONFIG = createConfig(Object.values(DOCUMENTS));
  globalThis.foundry = strict("foundry", {
    applications: strict("foundry.applications", {
      api: strict("foundry.applications.api", { ApplicationV2 }),
      instances,
    }),
    CONST,
    dice: strict("foundry.dice", { Roll }),
    documents: strict("foundry.documents", { ...DOCUMENTS }),
    helpers: strict("foundry.helpers", { Hooks }),
    utils: strict("foundry.utils", { ...utils, Collection, fromUuid, fromUuidSync }),
  });
  globalThis.ui = strict("ui", unset("chat", "combat", "controls", "notifications", "players"));
  globalThis.canvas = strict("canvas", {
    ready: false,
    scene: null,
    tokens: undefined,
    interface: new InterfaceGroup(),
    clientCoordinatesFromCanvas({ x, y }) {
      const { left, top } = document.querySelector("#stage").getBoundingClientRect();
      return { x: left + x, y: top + y };
    },
  });
  globalThis.game = strict("game", {
    ...unset("actors", "combats", "dice3d", "messages", "scenes", "tables", "users"),
    get combat() {
      return this.combats?.viewed ?? null;
    },
    get user() {
      return this.users?.get(setup.userId) ?? null;
    },
    documentTypes: {
      Actor: ["base", ...(system.actorTypes ?? ["character", "npc"])],
      Item: ["base", ...(system.itemTypes ?? ["item"])],
    },
    i18n: new Localization(),
    keybindings: new ClientKeybindings(),
    modules: new Collection([[manifest.id, { ...manifest, active: true }]]),
    paused: false,
    ready: false,
    release: strict("game.release", { generation, build }),
    settings: new Settings(),
    socket,
    system: strict("game.system", {
      id: setup.system,
      title: system.title,
      version: system.version ?? "1.0.0",
      primaryTokenAttribute: system.bar,
    }),
    time,
    userId: setup.userId,
    version: `${generation}.${build}`,
    world: strict("game.world", { id: setup.worldId, title: setup.worldTitle }),
  });
}

/** A model of somebody else's module. What it exports as `play` is staged like a game system's. */
async function loadOtherModule(id) {
  const { module } = await import(`./modules/${id}.js`);
  game.modules.set(id, { id, version: module.version, active: true });
  setup.rules.play = { ...setup.rules.play, ...module.play };
  Hooks.once("init", () => module.init?.());
}

async function loadModule({ id, esmodules = [], styles = [] }) {
  const sheets = styles.map((entry) => {
    const { src, layer = "modules" } = typeof entry === "string" ? { src: entry } : entry;
    const style = document.createElement("style");
    style.textContent = `@import url("/modules/${id}/${src}")${layer ? ` layer(${layer})` : ""};`;
    return new Promise((resolve, reject) => {
      style.onload = resolve;
      style.onerror = () => reject(new Error(`The style sheet ${src} did not load`));
      document.head.append(style);
    });
  });
  await Promise.all(sheets);
  for (const path of esmodules) await import(`/modules/${id}/${path}`);
}

function loadCollection(type, collection) {
  collections[type] = collection;
  for (const source of setup.documents[type]) {
    collection.set(source._id, new CONFIG[type].documentClass(source));
  }
  return collection;
}

function loadDocuments() {
  game.users = loadCollection("User", new Users());
  game.actors = loadCollection("Actor", new Collection());
  game.scenes = loadCollection("Scene", new Scenes());
  game.combats = loadCollection("Combat", new Combats());
  game.tables = loadCollection("RollTable", new Collection());
  game.messages = loadCollection("ChatMessage", new Collection());
}

function drawInterface() {
  ui.notifications = new Notifications();
  ui.combat = new CombatTracker();
  ui.controls = new SceneControls();
  startChatLog();
  ui.chat = new ChatInput();
  ui.players = new Players();
  const settings = new SettingsConfig();
  document.querySelector("#open-settings").addEventListener("click", () => settings.render({ force: true }));
  startActorDirectory();
  canvas.scene = game.scenes.active;
  startSceneNavigation();
  canvas.tokens = new Board();
  canvas.tokens.draw();
  canvas.ready = true;
  Hooks.callAll("canvasReady", canvas);
}
