// Forwarding what happens in the world to the daemon. This is where a turn, or a hit on a sheet, begins.
//
// Every hook here takes snapshots of the actors concerned (snapshots.ts), puts a request in the queue, and
// returns, so Foundry never waits for Suture. The hooks run in every GM's tab, and `link.forward` drops the event
// unless this tab is the one that is watching. What comes of an event is written back by outbox.ts.
//
//   report      An actor has changed, or is gone. A snapshot is `fresh` if its HP have only just been written.
//   turn        A combat has moved, or its members have changed.
//   end_combat  A combat has been deleted.
//   world_time  The clock has moved: see world-time.ts.

import type { ActorSnapshot, Content, Tracker } from "../base/protocol";
import { notify, t } from "../base/text";
import { sleep } from "../link/connection";
import { link } from "../link/link";
import { gameSystem, statusFlagOf } from "./game-system";
import { findActor } from "./hp";
import { currentDelivery, deliver, writeForecast } from "./outbox";
import { combatantsOf, isPatient, isSelfCheck, knownPatients, nameOf } from "./patients";
import { hasUnreportedItems, snapshotsOf, snapshotsWithSurroundings } from "./snapshots";
import { isDeadByOurRules, isDefeatStatus } from "./statuses";
import { forwardWorldTime, timeOfTurn } from "./world-time";
import { isOurOwn } from "./write-causes";
import { carriesTag } from "./write-tags";

const TOKEN_KEYS_WE_READ = [
  "hidden",
  "name",
  "delta",
  "bar1",
  "actorLink",
  "actorId",
  "disposition",
  "displayName",
];

/** Too short for anyone to see a turn begin and act on it, in a tab that talks to the daemon by itself. */
const LONGEST_WAIT_FOR_HP_MS = 50;

export function forwardEvents(): void {
  Hooks.on("updateActor", (actor, changed, options) => {
    if (!carriesTag(changed)) reportKnown([actor]);
    else if (isOurOwn(options) && currentDelivery()) reportOurWrite(actor);
    else report([actor], true);
    if (options.recursive === false) noteImport(actor);
    if (gameSystem().isCastOff(actor)) reportGone();
    reportKnown(copiesOf(actor));
  });
  Hooks.on("createActor", (actor) => {
    if (knownPatients.has(actor.uuid)) report([actor]);
    noteImport(actor);
  });
  Hooks.on("updateToken", (token, changed) => {
    if (TOKEN_KEYS_WE_READ.some((key) => key in changed)) reportKnown([token.actor]);
    if ("actorLink" in changed || "actorId" in changed) reportGone();
  });
  Hooks.on("createToken", ({ actor }) => {
    // It may be a deleted patient coming back, or a pasted copy that wears the original's icons.
    const bearsOurs = actor?.getFlag("suture", "write") || (actor && gameSystem().ourStatuses(actor).length);
    if (bearsOurs) report([actor]);
    else reportKnown([actor]);
  });
  for (const hook of ["deleteToken", "deleteActor", "deleteScene"] as const)
    Hooks.on(hook, () => reportGone());
  for (const hook of ["deleteActiveEffect", "deleteItem"] as const) Hooks.on(hook, iconRemoved);
  // An item or an effect can move the maximum, and HP with it, though the actor is never written to.
  // A healer's kit is an item too.
  for (const type of ["Item", "ActiveEffect"] as const) {
    for (const change of ["create", "update", "delete"] as const) {
      Hooks.on(`${change}${type}`, ({ parent }: { parent: unknown }) => {
        const bearer = bearerOf(parent);
        if (bearer && hasUnreportedItems(bearer)) report([bearer]);
      });
    }
  }
  for (const hook of ["createActiveEffect", "deleteActiveEffect"] as const) {
    Hooks.on(hook, (effect: ActiveEffect) => {
      if (isDefeatStatus(effect)) reportDefeat(effect);
    });
  }
  Hooks.on("updateActiveEffect", (effect, changed) => {
    if ("statuses" in changed || ("disabled" in changed && isDefeatStatus(effect))) reportDefeat(effect);
  });

  // Not combatTurnChange: it is unclear whether a rewind fires it, and re-sorts have.
  Hooks.on("updateCombat", (combat, changed, options) => {
    if (!("round" in changed || "turn" in changed) || isSelfCheck(combat)) return;
    const { direction, worldTime } = options as { direction?: number; worldTime?: { delta?: number } };
    const time = timeOfTurn(Math.round(Number(worldTime?.delta)) || 0);
    const move = { direction: Math.sign(Number(direction)) || 0, ...time };
    const writing = move.direction > 0 && link.holdsLease && knowsEveryone(combat) && writeForecast(combat);
    if (writing) void reportTurnAfter(writing, combat, move);
    else reportTurn(combat, move);
  });
  // A fight holds its members from the moment that they join, so this cannot wait for its next turn.
  for (const hook of ["createCombatant", "deleteCombatant"] as const) {
    Hooks.on(hook, ({ parent }: Combatant) => parent && reportRoster(parent));
  }
  Hooks.on("updateCombatant", ({ actor, parent }, changed) => {
    if ("hidden" in changed) reportKnown([actor]);
    if (parent && ["defeated", "tokenId", "actorId"].some((key) => key in changed)) reportRoster(parent);
  });
  Hooks.on("deleteCombat", ({ id }) => link.forward("end_combat", { combat: id ?? "" }));
  forwardWorldTime();
}

export function report(actors: (Actor | null)[], fresh = false): void {
  if (!link.isWatching) return;
  const readings = snapshotsOf(actors, fresh);
  if (readings.length) link.forward("report", { readings });
}

/** It goes with the rest of its delivery, in one request. */
function reportOurWrite(actor: Actor): void {
  const readings = link.isWatching ? snapshotsOf([actor], true) : [];
  // The daemon can judge a write that did not take only once it has played the turn that it was for.
  if (readings.some(({ hp, write }) => hp !== write?.new)) link.queue.sendGathered();
  if (readings.length) link.queue.gather({ readings });
}

/** Report those whom the daemon follows: the party, and anyone else once something has happened to them. */
function reportKnown(actors: (Actor | null)[]): void {
  report(actors.filter((actor) => actor && (knownPatients.has(actor.uuid) || actor.hasPlayerOwner)));
}

/** The actors of its unlinked tokens, which show whatever they have not overridden of it. */
function copiesOf(actor: Actor): Actor[] {
  const tokens = actor.isToken ? [] : actor.getDependentTokens();
  return tokens.flatMap((token) => (token.actorLink ? [] : (token.actor ?? [])));
}

function bearerOf(parent: unknown): Actor | null {
  return parent instanceof Actor ? parent : parent instanceof Item ? parent.actor : null;
}

/** The status defeats a combatant by itself, and the tracker's skull writes it after the combatant. */
function reportDefeat({ parent }: ActiveEffect): void {
  const bearer = bearerOf(parent);
  const actors = bearer ? [bearer, ...copiesOf(bearer)] : [];
  reportKnown(actors);
  for (const combatant of actors.flatMap(combatantsOf)) if (combatant.parent) reportRoster(combatant.parent);
}

/** `imported` is for take-over, which looks for it in the backlog. The daemon ignores it, and goes by the stamp. */
export type ImportReport = Content<"report"> & { imported?: string };

/** An actor's data has been replaced whole. Its stamp may now be older, which must not pass for an older world. */
function noteImport(actor: Actor): void {
  const content: ImportReport = { imported: actor.uuid };
  if (isPatient(actor)) link.forward("report", content);
}

export function reportGone(among: Iterable<string> = knownPatients): void {
  const gone = [...among].filter((patient) => !isPatient(findActor(patient)));
  if (gone.length) link.forward("report", { gone });
}

const rostersToReport = new Set<Combat>();

/** Report who is in a combat, once for a whole group, although Foundry calls a hook for each member. */
function reportRoster(combat: Combat): void {
  if (!combat.round || rostersToReport.has(combat)) return;
  rostersToReport.add(combat);
  queueMicrotask(() => {
    rostersToReport.delete(combat);
    reportTurn(combat, { moved: false });
  });
}

/** `unread` are patients whose sheets the daemon is to hear of later. */
export function reportTurn(combat: Combat, move: Partial<Content<"turn">>, unread = new Set<string>()): void {
  if (!link.isWatching || isSelfCheck(combat)) return;
  const readings = snapshotsIn(combat).filter(({ patient }) => !unread.has(patient));
  link.forward("turn", { ...trackerOf(combat), ...move, readings });
}

/**
 * The new HP go first. The turn takes its place in the queue now, and its snapshots once they have landed. If
 * anything else happens meanwhile, it leaves without them, and so is still played before that.
 */
async function reportTurnAfter(writing: Promise<unknown>, combat: Combat, move: Partial<Content<"turn">>) {
  link.queue.gatherInto({ ...trackerOf(combat), ...move });
  // A hidden tab's timers are slow, and nobody is watching it.
  if (!document.hidden) await Promise.race([writing, sleep(LONGEST_WAIT_FOR_HP_MS)]);
  if (link.isWatching) link.queue.gather({ readings: snapshotsIn(combat) });
  link.queue.sendGathered();
  await writing;
  // A write that came late is reported with the turn's own delivery. A refused turn has none.
  await link.queue.currentSending();
  if (!currentDelivery()) link.queue.sendGathered();
}

/** A turn can do without snapshots only if it has nobody to admit. */
function knowsEveryone({ turns }: Combat): boolean {
  return turns.every(({ actor }) => !actor || knownPatients.has(actor.uuid) || !isPatient(actor));
}

function snapshotsIn(combat: Combat): ActorSnapshot[] {
  return combat.round ? snapshotsWithSurroundings(combat.turns.map(({ actor }) => actor)) : [];
}

export function trackerOf(combat: Combat): Tracker {
  const order = combat.turns.map(({ id, actor, isDefeated }) => ({
    id: id ?? "",
    patient: combat.round && isPatient(actor) ? actor.uuid : null,
    // Our own dead stay in the order, so that undoing a death can replay their turns.
    defeated: isDefeated && !isDeadByOurRules(actor),
  }));
  const place = { round: combat.round, current: combat.round ? (combat.combatant?.id ?? null) : null };
  return { combat: combat.id ?? "", ...place, order };
}

/** Someone has taken a status off. If it was ours, that may end it, as standing up ends prone. If not, it returns. */
function iconRemoved(icon: ActiveEffect | Item, options: object): void {
  const [actor, flag] = [icon.parent, statusFlagOf(icon)];
  if (isOurOwn(options) || !(actor instanceof Actor) || !link.isWatching) return;
  if (flag?.endedBy) {
    const content = { patient: actor.uuid, action: flag.endedBy, wound: null, options: {} };
    link.forward("act", { ...content, readings: snapshotsOf([actor]) });
  } else if (flag) {
    notify("info", t("IconKept", { status: icon.name, name: nameOf(actor) }));
  }
  if (knownPatients.has(actor.uuid)) deliver([actor.uuid]);
}
