// What a tab does on gaining the lease. Anything may have happened since the daemon last heard from this world.
//
// 1. Ask for the roster: the patients, combats and revisions that the daemon knows.
// 2. Stop if the world is older than the campaign, as a restored backup is. Its HP must not be taken for news.
// 3. Queue a comparison of every tracker, the clock and every sheet, behind the backlog that this browser kept.
// 4. If several turns or writes were missed, wait for the GM to say whether they count.
// 5. Open the queue, serve the other browsers, and deliver whatever is due.
// 6. Give the world a new serial, by which the daemon will tell it from a copy made before now, and its lock.
//
// If any of this fails, the connection is given up, and the next one starts again from 1.

import type { Content, Reply } from "../base/protocol";
import { attributesChanged, isRunning, thisWorld } from "../base/settings";
import { notify, t } from "../base/text";
import type { Session } from "../link/daemon";
import { link } from "../link/link";
import { isInterruption } from "../link/socket";
import { useStatNames } from "./attribute-names";
import { catchUp, catchUpOnWatching, dropEarlyCatchUps } from "./catching-up";
import { type ImportReport, report, reportGone, reportTurn } from "./forwarding";
import { findActor } from "./hp";
import { countUnseen, isInBacklog, missedEvents } from "./missed-events";
import { deliver } from "./outbox";
import { unheardPasts, whoIsWho } from "./pasts";
import { isPatient, knownPatients, partyActors, rules } from "./patients";
import { answerRelayed } from "./relayed";
import { keepKey, publishLock } from "./seals";
import { snapshotsOf } from "./snapshots";
import { roundLength, worldTime } from "./world-time";
import { tagOf } from "./write-tags";

/** A single missed event is applied without asking the GM. */
const FEWEST_TO_ASK_ABOUT = 2;

type Roster = Reply<"roster">;

/** The roster that this world was last found to be behind. */
let aheadOfUs: Roster | null = null;

export function takeOverWhenLeased(): void {
  catchUpOnWatching();
  link.daemon.stateChanged.listen(() => startOverIfItFails(begin));
  link.changed.listen(({ rules }) => rules && startOverIfItFails(followNewRules));
  attributesChanged.listen(() => {
    link.forward("report", { readings: snapshotsOf(everyPatient()), skip: true });
    // A gauge may have been given another place.
    deliver(knownPatients);
  });
  // The last holder's writes may only have been slow to reach this tab.
  Hooks.on("updateActor", () => {
    if (!aheadOfUs || hasGoneBackInTime(aheadOfUs)) return;
    aheadOfUs = null;
    link.start();
  });
}

/** If `work` fails, give the connection up. The next one repeats all of it. */
function startOverIfItFails(work: (session: Session | null) => Promise<void>): void {
  const { session } = link.daemon;
  work(session).catch((error) => {
    if (session && !isInterruption(error)) link.daemon.abandon(session, error);
  });
}

async function begin(session: Session | null): Promise<void> {
  if (!session) return;
  const { socket, epoch } = session;
  aheadOfUs = null;
  const roster = await socket.request("roster", { world: thisWorld() });
  await keepKey(roster.seal_key);
  if (session !== link.daemon.session) return;
  rules.countHp = roster.has_hp;
  useStatNames(roster.stats, roster.gauges);
  if (epoch === null || !isRunning()) return link.open();
  if (hasGoneBackInTime(roster)) {
    aheadOfUs = roster;
    return link.daemon.stop("mismatch");
  }

  dropEarlyCatchUps();
  link.queue.takeLease(epoch);
  countUnseen(roster);
  compareEverything(roster);
  const { turns, changes } = missedEvents();
  if (turns + changes >= FEWEST_TO_ASK_ABOUT && !(await gmChoosesToApply())) link.queue.waiveUnsent();
  link.open();
  serveOthers();
  deliver(knownPatients);

  // Through the queue, so that the serial changes only once the backlog stored under the old one has gone.
  const { serial } = await link.ask("serial", { world: thisWorld(), written: false });
  // An assistant GM may not be allowed to write them, and can still run the game under the old ones.
  if (game.user.can("SETTINGS_MODIFY")) {
    await game.settings.set("suture", "serial", serial);
    link.queue.store();
    await publishLock();
  }
  if (session === link.daemon.session) await link.ask("serial", { world: thisWorld(), written: true });
}

async function followNewRules(): Promise<void> {
  const roster = await link.ask("roster", {});
  rules.countHp = roster.has_hp;
  useStatNames(roster.stats, roster.gauges);
  if (!link.holdsLease) return;
  serveOthers();
  compareEverything(roster);
  deliver(knownPatients);
}

function serveOthers(): void {
  link.relay.serve(answerRelayed, { countHp: rules.countHp, deciding: !!link.decide });
}

function gmChoosesToApply(): Promise<boolean> {
  return new Promise((resolve) => {
    link.decide = resolve;
    link.stateChanged.emit();
    serveOthers();
    notify("info", t("Link.deciding"));
  });
}

/** Whether the world is older than the campaign. A mid-game backup has the right serial, but old stamps. */
function hasGoneBackInTime({ revisions }: Roster): boolean {
  const imported = new Set(link.queue.events.map(({ content }) => (content as ImportReport).imported));
  return Object.entries(revisions).some(([patient, revision]) => {
    const actor = findActor(patient);
    return isPatient(actor) && !imported.has(patient) && (tagOf(actor, "stamp")?.revision ?? 0) < revision;
  });
}

/**
 * Queue what the documents tell of the past, and then every tracker, the clock and every sheet as they now stand.
 * Nobody knows in what order the rest changed, so time comes first, and no new wound bleeds for earlier rounds.
 */
function compareEverything({ patients: roster, combats, adrift }: Roster): void {
  const patients = afterBacklog(roster);
  for (const patient of patients) knownPatients.add(patient);
  const pasts = unheardPasts();
  const { charted, left, replaced } = whoIsWho(pasts, patients);
  for (const patient of replaced) knownPatients.delete(patient);
  // An actor that was left goes only once its creature has been followed from it.
  reportGone([...knownPatients].filter((patient) => !left.has(patient)));
  catchUp(pasts);
  for (const combat of Object.keys(combats))
    if (!game.combats.has(combat)) link.forward("end_combat", { combat });
  for (const combat of game.combats) {
    const rounds = isInBacklog(combat.id) ? 0 : combat.round - (combats[combat.id ?? ""]?.round ?? 1);
    const time_delta = Math.max(0, Math.round(rounds * roundLength(combat)));
    reportTurn(combat, { missed: true, skip: adrift, time_delta }, patients);
  }
  link.forward("world_time", worldTime());
  for (const actor of new Set([...charted, ...everyPatient()])) report([actor]);
  if (replaced.length) link.forward("report", { gone: replaced });
  reportGone(left);
}

/** Whom the daemon will know once it has had the backlog. */
function afterBacklog(roster: string[]): Set<string> {
  const patients = new Set(roster);
  for (const { content } of link.queue.events) {
    const { readings = [], gone = [] } = content as Content<"report">;
    for (const { patient } of readings) patients.add(patient);
    for (const patient of gone) patients.delete(patient);
  }
  return patients;
}

function everyPatient(): Set<Actor | null> {
  return new Set([...[...knownPatients].map(findActor), ...partyActors()]);
}
