// Bringing Foundry into line with the daemon: HP, kits, statuses, the clock and chat cards.
//
// The daemon keeps no list of writes to make. Its outbox is the gap between what the rules say and what Foundry
// last showed, worked out afresh whenever it is asked. So a write that fails or is lost is still in the gap, and
// asking again is all that a retry takes. A write that has landed closes the gap when it is reported like
// any other, and a card does when its version is reported as posted.
//
// Only the tab with the lease writes, one thing at a time. Calls to `deliver` during a run are kept for the next.
// All that a run wrote is reported in one request, as it ends.
//
// One write does not wait to be asked for. The daemon *forecasts* a routine loss of HP on the next turn, and that is
// written as the tracker moves. It is reported with the turn, which then finds no gap to close.

import type { Delivery, OutboxReply } from "../base/protocol";
import { notify, t } from "../base/text";
import { link } from "../link/link";
import { isInterruption, Refusal } from "../link/socket";
import { gameSystem, type HpChange } from "./game-system";
import { writeGauges } from "./gauges";
import { findActor } from "./hp";
import { takeLooks } from "./icon-looks";
import { applyToKit } from "./kits";
import { postCard } from "./messages";
import { nameOf } from "./patients";
import { reaches } from "./snapshots";
import { showStatuses } from "./statuses";
import { leaving } from "./succession";
import { keepStill } from "./token-moves";
import { moveClock } from "./world-time";
import { applyDelta } from "./write-tags";

const due = new Set<string>();
/** By patient, the revision that their sheet last refused, so that the GM is warned of it once. */
const refusedRevisions = new Map<string, number>();
/** Patients whose last delivery failed. Each is tried once more, and then at their next change. */
const failed = new Set<string>();
const RETRY_MS = 2000;
let wanted = false;
let running: Promise<void> | null = null;
let writingAhead: Promise<unknown> | null = null;

/** A change of rules is left to take-over.ts, which first has every actor read again. */
export function deliverChanges(): void {
  link.changed.listen(({ rules, patients, outbox }) => rules || deliver(patients, outbox));
}

/** Write whatever is due to these patients, and any cards and clock move. `outbox` saves asking what that is. */
export function deliver(patients: Iterable<string>, outbox?: OutboxReply): void {
  if (!link.holdsLease) return;
  const isEnough = outbox && !running && !wanted;
  if (!isEnough) {
    for (const patient of patients) due.add(patient);
    wanted = true;
  }
  running ??= run(isEnough ? outbox : undefined);
}

/** Call as that combat moves forward, before its turn is queued. Null if there is nothing to write ahead. */
export function writeForecast(combat: Combat): Promise<unknown> | null {
  const forecast = link.queue.takeForecast();
  // A rule with a reach depends on where tokens stand, which the daemon hears only with the turn.
  if (!forecast || currentDelivery() || reaches.size || !link.daemon.isLeaseRecent) return null;
  const { id, round, combatant } = combat;
  const actor = combatant?.actor;
  const isItsTurn = forecast.combat === id && forecast.round === round && forecast.current === combatant?.id;
  if (!isItsTurn || actor?.uuid !== forecast.patient || leaving.has(actor.uuid)) return null;
  const change = { ...forecast, temp_delta: 0, struck: false, foretold: true };
  writingAhead = attempt(() => writeHp(actor, change), actor.uuid).finally(() => (writingAhead = null));
  return writingAhead;
}

/** The writing that is under way, if any is. */
export function currentDelivery(): Promise<unknown> | null {
  return running ?? writingAhead;
}

async function run(given?: OutboxReply): Promise<void> {
  if (writingAhead) await writingAhead;
  if (given) await write(given);
  while (wanted && link.holdsLease) {
    const patients = [...due];
    due.clear();
    wanted = false;
    const outbox = await link.ask("outbox", { patients }).catch((error) => {
      // The disk is full, of which the GM has been told.
      if (error instanceof Refusal && error.kind === "StorageError") setTimeout(deliver, RETRY_MS, patients);
      else warnOf(error);
    });
    if (outbox) await write(outbox);
  }
  running = null;
  link.queue.sendGathered();
}

async function write({ deliveries, cards, clock }: OutboxReply): Promise<void> {
  for (const delivery of deliveries) {
    const isRetry = failed.delete(delivery.patient);
    if ((await attempt(() => deliverTo(delivery), delivery.patient)) || isRetry) continue;
    failed.add(delivery.patient);
    setTimeout(deliver, RETRY_MS, [delivery.patient]);
  }
  if (clock) await attempt(() => moveClock(clock));
  const posted: Record<string, number> = {};
  const deleted: string[] = [];
  for (const card of cards) {
    await attempt(async () => {
      if (!card.new && !game.messages.has(card.id)) deleted.push(card.id);
      else await postCard(card);
      posted[card.id] = card.version;
    });
  }
  if (Object.keys(posted).length && link.isWatching) link.queue.gather({ posted, deleted });
  // Lines that were meant for a deleted card are now due on another.
  if (deleted.length) wanted = true;
}

async function deliverTo(delivery: Delivery): Promise<void> {
  const actor = findActor(delivery.patient);
  if (!actor || leaving.has(actor.uuid)) return;
  if (delivery.reach) reaches.set(actor.uuid, delivery.reach);
  else reaches.delete(actor.uuid);
  if (delivery.keep_still.length) keepStill.set(actor.uuid, delivery.keep_still);
  else keepStill.delete(actor.uuid);
  await writeHp(actor, delivery);
  if (!link.holdsLease) return;
  if (delivery.kit) await applyToKit(actor, delivery.kit);
  await showStatuses(actor, takeLooks(delivery), delivery.impairment);
  if (!gameSystem().hp) await writeGauges(actor, delivery.gauges, delivery.impairment);
}

async function writeHp(actor: Actor, change: HpChange): Promise<void> {
  if (change.delta || change.temp_delta) await gameSystem().othersFollowUp?.(actor);
  if (!link.holdsLease) return;
  const missed = await applyDelta(actor, change);
  if (missed !== null && refusedRevisions.get(actor.uuid) !== change.revision) {
    refusedRevisions.set(actor.uuid, change.revision);
    notify("warn", t("WriteRefused", { name: nameOf(actor), number: missed }));
  }
}

/** Returns whether the work was done. One failure must not hold up the rest. */
async function attempt(work: () => Promise<void>, patient?: string): Promise<boolean> {
  try {
    if (link.holdsLease) await work();
    return link.holdsLease;
  } catch (error) {
    // What a deleted actor was owed has gone on with its creature, or waits for its return.
    if (!patient || findActor(patient)) warnOf(error);
    return false;
  }
}

function warnOf(error: unknown): void {
  if (isInterruption(error)) return;
  console.error("Suture |", error);
  notify("warn", t("DeliveryFailed", { cause: String(error) }));
}
