// The page's half of the Python harness. Every write goes through the document API.
import { setup } from "./core/connection.js";
import { fixedFaces } from "./core/formula.js";
import { expandObject, getProperty, mergeObject } from "./core/utils.js";
import { hpPath } from "./documents/actor.js";
import { GRID } from "./ui/board.js";
import { floated } from "./ui/interface-group.js";

const position = ([column, row]) => ({ x: column * GRID, y: row * GRID });
const combatOf = (id) => (id ? game.combats.get(id, { strict: true }) : game.combat);

function found(uuid) {
  const target = fromUuidSync(uuid);
  if (!target) throw new Error(`${uuid} does not exist`);
  return target;
}

function combatantOf(uuid, combatId) {
  const combatant = combatOf(combatId).combatants.find((each) => each.token?.uuid === uuid);
  if (!combatant) throw new Error(`${uuid} is not in that combat`);
  return combatant;
}

function combatantData(uuid, initiative) {
  const { id, parent, actorId, hidden } = found(uuid);
  return { tokenId: id, sceneId: parent.id, actorId, hidden, initiative };
}

const recordOf = ({ id, uuid, name, actor }) => ({ id, uuid, name, actor_uuid: actor?.uuid ?? null });

async function createToken(data) {
  return recordOf((await canvas.scene.createEmbeddedDocuments("Token", [data]))[0]);
}

export const harness = {
  async createActor(name, value, max, linked, ownerId, extra, kind) {
    const { system } = expandObject({ [hpPath("value")]: value, [hpPath("max")]: max });
    const actor = await Actor.implementation.create({
      name,
      type: kind ?? (ownerId ? "character" : "npc"),
      system: mergeObject(system, extra),
      ownership: { default: 0, ...(ownerId && { [ownerId]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER }) },
      prototypeToken: { name, actorLink: linked, disposition: ownerId ? 1 : -1 },
    });
    return actor.id;
  },

  placeToken(actorId, changes, square) {
    const prototype = actorId ? found(`Actor.${actorId}`).toObject().prototypeToken : { name: "Marker" };
    return createToken({ ...prototype, actorId, ...changes, ...position(square) });
  },

  pasteToken(uuid, square) {
    const original = found(uuid);
    const data = { ...original.toObject(), _id: null, ...position(square) };
    Hooks.call("pasteToken", [original.object], [data], { cut: false });
    return createToken(data);
  },

  createScene: async (name) => (await Scene.create({ name })).id,
  duplicateScene: async (uuid) =>
    recordOf((await found(uuid).parent._duplicate()).tokens.get(found(uuid).id)),
  teleportToken: async (uuid, sceneId) => recordOf(await found(uuid)._teleport(game.scenes.get(sceneId))),
  token: (uuid) => recordOf(found(uuid)),
  newestToken: () => recordOf(canvas.scene.tokens.contents.at(-1)),
  newestActor: () => game.actors.contents.at(-1).id,

  async createEffect(uuid, effect) {
    await found(uuid).createEmbeddedDocuments("ActiveEffect", [effect]);
  },

  async createCombat(uuids) {
    for (const other of game.combats.filter((each) => each.active)) await other.update({ active: false });
    const combat = await Combat.implementation.create({ scene: canvas.scene.id, active: true });
    const combatants = uuids.map((uuid, index) => combatantData(uuid, 10 * (uuids.length - index)));
    await combat.createEmbeddedDocuments("Combatant", combatants);
    return combat.id;
  },

  async addCombatant(uuid, initiative, combatId) {
    const data = combatantData(uuid, initiative);
    const [combatant] = await combatOf(combatId).createEmbeddedDocuments("Combatant", [data]);
    return combatant.id;
  },

  async setInitiative(uuid, initiative, combatId) {
    await combatOf(combatId).setInitiative(combatantOf(uuid, combatId).id, initiative);
  },

  async deleteCombatant(uuid, combatId) {
    await combatantOf(uuid, combatId).delete();
  },

  async moveTokens(uuids, [columns, rows], method) {
    const updates = uuids
      .map(found)
      .map(({ id, x, y }) => ({ _id: id, x: x + columns * GRID, y: y + rows * GRID }));
    await canvas.scene.updateEmbeddedDocuments("Token", updates, { method });
  },

  async deleteToken(uuid) {
    await found(uuid).delete();
  },

  async update(uuid, changes, options) {
    await found(uuid).update(changes, options);
  },

  async setHp(uuid, value) {
    await found(uuid).actor.update({ [hpPath("value")]: value });
  },

  /** Something that only the game system knows how to do. */
  play(name, uuid, ...args) {
    const action = setup.rules.play?.[name];
    if (!action) throw new Error(`The ${setup.system} system has no ${name}`);
    return action(fromUuidSync(uuid), ...args);
  },

  fixDice: (faces) => fixedFaces.push(...faces),
  skipDefeated: (skipDefeated) => game.settings.set("core", "combatTrackerConfig", { skipDefeated }),
  advanceTime: (seconds) => game.time.advance(seconds),
  turn: (combatId) => [combatOf(combatId).round, combatOf(combatId).combatant?.name ?? null],
  hp: (uuid) => getProperty(found(uuid), hpPath("value")),
  statuses: (uuid) => [
    ...found(uuid).statuses,
    ...(found(uuid).itemTypes.condition ?? []).map(({ slug }) => slug),
  ],
  notifications: () => ui.notifications.history,
  strayHudEvents: () => canvas.tokens.hud.strayEvents,
  hudBarEntries: () => canvas.tokens.hud.barEntries,
  reveal: (tokenId) => canvas.tokens.reveal(tokenId),

  floated: (tokenId) => floated.filter(({ token }) => token === tokenId).map(({ text }) => text),

  icons(tokenId, selector) {
    const images = document.querySelectorAll(`#board .token[data-token-id="${tokenId}"] :is(${selector})`);
    return [...images].map((image) => image.getAttribute("src"));
  },

  messages() {
    return [...document.querySelectorAll("#chat .chat-message")]
      .filter((element) => element.checkVisibility())
      .map((element) => {
        const { id, content, whisper, flags } = game.messages.get(element.dataset.messageId);
        const speaker = element.querySelector(".message-sender").textContent;
        // biome-ignore lint/performance/useDomNodeTextContent: only what a reader can see is wanted.
        const text = element.querySelector(".message-content").innerText;
        return { id, speaker, text, content, whisper, flags };
      });
  },
};
