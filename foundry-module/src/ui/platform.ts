// Foundry as the platform of the shared views: see base/platform.ts.

import type { Platform, Subject } from "../base/platform";
import { isRunning } from "../base/settings";
import { friendsNear } from "../foundry/friends";
import { gameSystem } from "../foundry/game-system";
import { findActor, ownTokens } from "../foundry/hp";
import { keptChart } from "../foundry/kept-charts";
import { isHidden, isPatient, nameOf, partyActors } from "../foundry/patients";
import { snapshotsOf, snapshotsWithSurroundings } from "../foundry/snapshots";
import { link } from "../link/link";
import { worldChanged } from "../views/live";

interface DiceSoNice {
  showForRoll(roll: Roll, user: User, synchronize: boolean, users: string[] | null): Promise<unknown>;
}

export const foundryPlatform: Platform = {
  link,
  translate(key, values) {
    const texts = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
    return game.i18n.format(`SUTURE.${key}`, texts);
  },
  /** Foundry reads a notification as HTML, and ours may hold a name. */
  notify(level, text) {
    ui.notifications.notify(foundry.utils.escapeHTML(text), level === "warn" ? "warning" : "info");
  },
  iconFolder: "modules/suture/icons",
  portrait(patient) {
    const actor = findActor(patient);
    if (!actor) return null;
    // A GM's browser puts this on public cards, and a token on another scene may wear a secret.
    const inPlay = ownTokens(actor).find(({ parent, hidden }) => parent?.active && !hidden);
    const token = actor.token ?? inPlay ?? actor.prototypeToken;
    // Players have not seen the picture on an NPC's sheet.
    const paths = [token.texture.src, actor.hasPlayerOwner ? actor.img : null];
    // A token's art may be a film, or a pattern that picks among files. Neither shows in an image.
    return paths.find((path) => path && !/\*|\.(webm|mp4|m4v|ogv)$/i.test(path)) ?? null;
  },
  keptChart,
  isGm: () => game.user.isGM,
  isRunning,
  appliesImpairments: () => gameSystem().appliesImpairments,
  conditionNote(patient, condition) {
    const actor = findActor(patient);
    return actor ? gameSystem().conditionNote(actor, condition) : "PenaltyDisplayed";
  },
  damageWords: () => gameSystem().damageWords,
  statusName: (label) => gameSystem().statusName?.(label),
  snapshots: (patients) => snapshotsOf(patients.map((patient) => (patient ? findActor(patient) : null))),
  partySnapshots: () => snapshotsOf(partyActors()),
  partySnapshotsWithSurroundings: () => snapshotsWithSurroundings(partyActors()),

  selected() {
    const controlled = (canvas.tokens?.controlled ?? []).map(({ actor }) => actor).filter(isPatient);
    return new Map(controlled.map((actor) => [actor.uuid, nameOf(actor)]));
  },

  async targets() {
    const onScene = (canvas.scene?.tokens.contents ?? []).toSorted((a, b) => a.name.localeCompare(b.name));
    const actors = [...partyActors(), ...onScene.map(({ actor }) => actor).filter(isPatient)];
    return new Map(actors.map((actor) => [actor.uuid, nameOf(actor)]));
  },

  /** No message is posted: the result is on Suture's card. */
  async roll(formula, about) {
    const rolled = await new Roll(formula).evaluate();
    if (game.modules.get("dice-so-nice")?.active) {
      const { dice3d } = game as unknown as { dice3d?: DiceSoNice };
      await dice3d?.showForRoll(rolled, game.user, true, onlookers(about));
    }
    return {
      total: rolled.total,
      faces: rolled.dice.flatMap(({ results }) => results.map(({ result }) => result)),
    };
  },
};

/** Who may see the dice. Null is everyone. */
function onlookers(about: (string | null)[]): string[] | null {
  const actors = about.map((patient) => (patient ? findActor(patient) : null));
  if (!actors.some((actor) => actor && isHidden(actor))) return null;
  return game.users.filter((user) => user.isGM || user.id === game.user.id).map(({ id }) => id);
}

export function subjectOf(actor: Actor): Subject {
  return {
    patient: actor.uuid,
    name: nameOf(actor),
    kindName: actor.token?.baseActor?.name ?? "",
    healers: game.user.isGM ? possibleHealers(actor) : [],
    get actingAlly() {
      return actingAlly(actor);
    },
    nearby: () => friendsNear(actor).map(({ uuid }) => uuid),
  };
}

/** Everyone else on the scene, the party first. */
function possibleHealers(patient: Actor): [string, string][] {
  const tokens = (canvas.scene?.tokens.contents ?? []).toSorted(
    (a, b) =>
      Number(!!b.actor?.hasPlayerOwner) - Number(!!a.actor?.hasPlayerOwner) || a.name.localeCompare(b.name),
  );
  const names = new Map<string, string>();
  for (const { actor, name } of tokens)
    if (isPatient(actor) && actor !== patient) names.set(actor.uuid, name);
  return [...names];
}

function actingAlly(patient: Actor): string | undefined {
  const acting = game.combat?.started ? game.combat.combatant?.actor : undefined;
  return acting?.hasPlayerOwner && patient.hasPlayerOwner ? acting.uuid : undefined;
}

/** Whatever can change a player's chart also changes one of these, so nothing need be sent to say so. */
const SIGNS_OF_CHANGE = [
  "updateActor",
  "createChatMessage",
  "updateChatMessage",
  "deleteChatMessage",
  "createActiveEffect",
  "deleteActiveEffect",
  "updateActiveEffect",
  "createItem",
  "deleteItem",
  "createToken",
  "deleteToken",
  "canvasReady",
  "updateCombat",
  "updateWorldTime",
] as const;

export function refreshPanelsOnWorldChanges(): void {
  const soon = foundry.utils.debounce(() => worldChanged.emit(), 200);
  for (const hook of SIGNS_OF_CHANGE) Hooks.on(hook, () => void soon());
  Hooks.on("updateToken", (_, changed) => void ("hidden" in changed && soon()));
}
