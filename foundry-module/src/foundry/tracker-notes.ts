// Notes of what is done to trackers while no tab is reporting. See catching-up.ts.
//
// A fight is begun or ended, a turn is taken back, or someone joins, leaves, is re-sorted or is defeated. The GM
// who does it need not be paired. Their browser adds a note to a world setting, since a deleted combat keeps no
// flags. A note holds only what the combat itself showed to every browser.
//
// The defeated status is noted too, whether or not its bearer is in a fight.

import type { Note, Occasion } from "../base/protocol";
import { isRunning, notesChanged } from "../base/settings";
import { link } from "../link/link";
import { newId } from "../link/socket";
import { trackerOf } from "./forwarding";
import { storedNotes, thisOccasion } from "./occasions";
import { combatantsOf, isSelfCheck } from "./patients";
import { isDefeatStatus, isMarkedDefeated } from "./statuses";

/** In characters: about 200 notes of a fight of ten. */
const LONGEST_NOTES = 300_000;

/** As this browser began its latest change. */
let before: Occasion | null = null;
/** By combat, its order as last noted, or as it was before this browser changed it. */
const orders = new Map<string, string>();
let saving: Promise<unknown> = Promise.resolve();

export function noteTrackers(): void {
  for (const type of ["Combatant", "ActiveEffect"] as const) {
    for (const change of ["Create", "Update", "Delete"] as const) {
      Hooks.on(`pre${change}${type}`, lookBefore);
      // Once for a whole group, and after Foundry has sorted the turns.
      Hooks.on(`${change.toLowerCase() as Lowercase<typeof change>}${type}`, (...given: unknown[]) => {
        if (before && given.at(-1) === game.user.id) queueMicrotask(noteOrders);
      });
    }
  }
  for (const hook of ["createActiveEffect", "deleteActiveEffect"] as const) {
    Hooks.on(hook, (effect: ActiveEffect, _: unknown, userId: string) => {
      if (isDefeatStatus(effect) && effect.parent instanceof Actor) noteMark(effect.parent, userId);
    });
  }
  for (const hook of ["preUpdateCombat", "preDeleteCombat"] as const) Hooks.on(hook, lookBefore);
  Hooks.on("updateCombat", (combat, _, options, userId) => {
    const round = before?.places.find((place) => place.combat === combat.id)?.round ?? 0;
    const wentBack = combat.round < round || Number((options as { direction?: number }).direction) < 0;
    if (userId !== game.user.id) return;
    if (wentBack) note(combat, { after: trackerOf(combat), went_back_to: Math.floor(game.time.worldTime) });
    else noteOrders();
  });
  Hooks.on("deleteCombat", (combat, _, userId) => userId === game.user.id && note(combat, { after: null }));
  // A tab that is watching has seen it happen.
  notesChanged.listen(() => link.forward("report", { note: storedNotes().at(-1)?.id ?? "" }));
}

function noteMark(actor: Actor, author: string): void {
  // A player cannot write the notes.
  const isForPlayer = game.user.isActiveGM && !game.users.get(author)?.isGM;
  if (isSelfCheck(actor) || !(isForPlayer || author === game.user.id)) return;
  if (isForPlayer) {
    lookBefore();
    for (const { parent } of combatantsOf(actor))
      if (parent?.round) note(parent, { after: trackerOf(parent) });
  }
  keep({ combat: "", after: null, mark: { patient: actor.uuid, defeated: isMarkedDefeated(actor) } });
}

function lookBefore(): void {
  before = isRunning() && !link.isReported ? thisOccasion() : null;
  orders.clear();
  if (before) for (const combat of game.combats) orders.set(combat.id, orderOf(combat));
}

function orderOf(combat: Combat): string {
  return combat.round ? JSON.stringify(trackerOf(combat).order) : "";
}

function noteOrders(): void {
  for (const combat of game.combats) {
    const order = orders.get(combat.id ?? "");
    if (order !== undefined && order !== orderOf(combat)) note(combat, { after: trackerOf(combat) });
  }
}

function note(combat: Combat, what: Pick<Note, "after" | "went_back_to">): void {
  if (!before || isSelfCheck(combat)) return;
  orders.set(combat.id ?? "", orderOf(combat));
  keep({ combat: combat.id ?? "", ...what });
}

function keep(what: Omit<Note, "id" | "when">): void {
  // An assistant GM may not be allowed to. The fight is then played with the members that it has at the end.
  if (!before || !game.user.can("SETTINGS_MODIFY")) return;
  const made = { id: newId(), when: before, ...what };
  const save = async () => {
    const notes = JSON.stringify([...storedNotes(), made]);
    if (notes.length <= LONGEST_NOTES) await game.settings.set("suture", "notes", notes);
  };
  saving = saving.then(save).catch(() => {});
}
