// The requests that this tab has yet to have answered.
//
// They go one at a time, in the order made, because each carries snapshots of actors as they then stood. A job is
// one of two kinds:
//
//   A world event (`note`), or event for short, is something that has happened in the world, and must reach the daemon once. It stays
//   through a lost link, and in localStorage, as the backlog, through a reload. It is sent again under the same
//   id, by which the daemon knows a repeat.
//
//   A call (`ask`) has someone waiting for its reply. It is refused when the link is lost, and never kept.
//
// A job with none behind it asks for a follow-up: its reply then tells what changed, and brings the outbox and the
// cards. So a turn takes two requests: the turn itself, and one report of what was written in answer (`gather`).
//
// The queue sends only between `open` and `close`. A backlog is dropped once it may be wrong: when another tab has
// had the lease in between, or this is another copy of the world. Take-over then compares sheets and trackers instead.

import type { Changed, Content, FollowUp, Forecast, Reply, RequestName, Success } from "../base/protocol";
import { thisWorld } from "../base/settings";
import { Signal } from "../base/signal";
import { notify } from "../base/text";
import { isInterruption, LinkLost, newId, Refusal, type Socket } from "./socket";

/** Past this a backlog would not fit in storage, and what the documents remember takes its place. */
const MOST_EVENTS = 300;
const DISK_RETRY_MS = 1000;
const STORE_AFTER_MS = 100;
/** Snapshots in one gathered report, which has to fit in a frame. */
const MOST_GATHERED = 50;

/** A change, with whatever came along with it and need not be asked for. */
export type News = Changed & Partial<Omit<FollowUp, "changed">>;

export interface StoredEvent {
  id: string;
  name: RequestName;
  content: object;
  sent: boolean;
}

interface Job extends StoredEvent {
  /** Someone is waiting for the reply. Without one, it is an event. */
  caller?: { resolve(reply: never): void; reject(error: unknown): void };
}

export class RequestQueue {
  /** What one of our own requests changed. The daemon does not broadcast that to us as well. */
  readonly followedUp = new Signal<News>();
  /** The backlog has been dropped, and is about to start again. */
  readonly overflowed = new Signal();
  /** The cards and lines whose buttons a request of this name could make expire. */
  cardsAtStake: (name: RequestName) => { cards?: string[]; lines?: number[] } = () => ({});

  #jobs: Job[] = [];
  #epoch: number | null = null;
  /** Where requests go. Null while the queue is closed. */
  #route: { socket: Socket; epoch: number | null } | null = null;
  /** From `takeLease` until `close`. Take-over then queues a report of every patient, however many. */
  #hasLease = false;
  #sending = false;
  readonly #waitingForPause: (() => void)[] = [];
  #warnedOf: Job | null = null;
  #hasStored = false;
  #isStorageEmpty = false;
  #storing: ReturnType<typeof setTimeout> | undefined;
  #held: { job: Job; timer: ReturnType<typeof setTimeout> } | null = null;
  #gathered: Job | null = null;
  #forecast: Forecast | undefined;

  constructor() {
    addEventListener("pagehide", () => this.#storeIfPutOff());
  }

  get events(): StoredEvent[] {
    return this.#jobs.filter((job) => !job.caller);
  }

  /** Those that have never been sent. The daemon may already have the one that was. */
  get unsent(): StoredEvent[] {
    return this.events.filter((event) => !event.sent);
  }

  /** What the daemon last said of the next turn, unless anything has happened since. It can be had only once. */
  takeForecast(): Forecast | undefined {
    const forecast = this.#jobs.length ? undefined : this.#forecast;
    this.#forecast = undefined;
    return forecast;
  }

  restore(): void {
    this.close();
    this.#hasStored = this.#isStorageEmpty = false;
    ({ events: this.#jobs, epoch: this.#epoch } = loadBacklog());
  }

  ask<N extends RequestName>(name: N, content: Content<N>, id = newId()): Promise<Reply<N>> {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ id, name, content, sent: false, caller: { resolve, reject } });
      void this.#drain();
    });
  }

  note<N extends RequestName>(name: N, content: Content<N>): void {
    const last = this.#jobs.at(-1);
    // While the daemon is away, only the latest time matters. But a move of our own must be told as such.
    const isOutdated =
      name === "world_time" && last?.name === name && !last.sent && !("ours" in last.content);
    if (!this.#route && isOutdated) this.#jobs.pop();
    this.#addEvent(name, content);
    void this.#drain();
  }

  /** Queues a turn that waits as a gathered report does, and takes in what is gathered meanwhile. */
  gatherInto(turn: Content<"turn">): void {
    this.#gathered = this.#addEvent("turn", turn);
  }

  /** Adds to a report that waits until `sendGathered`, or until any other job is made. */
  gather({ readings = [], ...rest }: Content<"report">): void {
    const last = this.#jobs.at(-1);
    const earlier: Content<"report"> = last?.content ?? {};
    if (last === this.#gathered && !last.sent && (earlier.readings?.length ?? 0) < MOST_GATHERED) {
      last.content = { ...earlier, ...rest, readings: [...(earlier.readings ?? []), ...readings] };
    } else {
      this.#gathered = this.#addEvent("report", { ...rest, readings });
    }
    this.#storeSoon();
    void this.#drain();
  }

  sendGathered(): void {
    this.#gathered = null;
    void this.#drain();
  }

  /** An event whose meaning the next may change. It keeps its place, and waits `ms` at most for `release`. */
  hold<N extends RequestName>(name: N, content: Content<N>, ms: number): void {
    this.release();
    this.#held = { job: this.#addEvent(name, content), timer: setTimeout(() => this.release(), ms) };
  }

  /** Lets the held event go, or with `drop`, forgets it. Returns whether there was one. */
  release({ drop = false } = {}): boolean {
    if (!this.#held) return false;
    const { job, timer } = this.#held;
    clearTimeout(timer);
    this.#held = null;
    if (drop) this.#jobs = this.#jobs.filter((each) => each !== job);
    void this.#drain();
    return true;
  }

  #addEvent(name: RequestName, content: object): Job {
    if (!(this.#route || this.#hasLease) && this.#jobs.length >= MOST_EVENTS) {
      this.dropEvents();
      this.overflowed.emit();
    }
    const job = { id: newId(), name, content, sent: false };
    this.#jobs.push(job);
    this.#storeSoon();
    return job;
  }

  /** Note our new epoch. A gap means that another tab held the lease between, and forwarded these events itself. */
  takeLease(epoch: number): void {
    if (this.#epoch !== null && epoch - this.#epoch > 1) this.dropEvents();
    this.#epoch = epoch;
    this.#hasLease = true;
    this.store();
  }

  /** The GM has chosen not to play the missed events. They are still sent, so that the daemon keeps its place. */
  waiveUnsent(): void {
    for (const event of this.unsent) event.content = { ...event.content, skip: true };
    this.store();
  }

  open(socket: Socket, epoch: number | null): void {
    this.#route = { socket, epoch };
    void this.#drain();
  }

  /** Stop sending, and refuse the calls: an hour late, a GM's command could repeat what they have done by hand. */
  close(): void {
    this.#route = null;
    this.#forecast = undefined;
    this.#hasLease = false;
    this.#storeIfPutOff();
    this.#refuseCallers(new LinkLost());
  }

  /** Forget the events. A backlog that this tab has only read stays in storage, since it may be another tab's. */
  dropEvents(): void {
    const hadEvents = this.events.length > 0;
    this.#jobs = this.#jobs.filter((job) => job.caller);
    if (hadEvents && this.#hasStored) this.store();
  }

  async #drain(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    for (let job = this.#next(); job && this.#route; job = this.#next()) {
      const { socket, epoch } = this.#route;
      let followUp: FollowUp | undefined;
      try {
        followUp = await this.#send(job, socket, epoch);
      } catch (error) {
        if (error instanceof LinkLost) {
          if (this.#route?.socket === socket) this.close();
          continue;
        }
        if (!job.caller && error instanceof Refusal && error.kind === "StorageError") {
          await this.#waitForTheDisk(job, error);
          continue;
        }
        if (job.caller) job.caller.reject(error);
        else if (!isInterruption(error)) notify("warn", (error as Error).message);
      }
      if (this.#jobs[0] === job) this.#jobs.shift();
      if (followUp) this.#announce(followUp);
      if (!job.caller) this.#storeSoon();
    }
    this.#sending = false;
    for (const wake of this.#waitingForPause.splice(0)) wake();
  }

  /** Settles once all that can be sent has been answered. Null if that is so already. */
  currentSending(): Promise<void> | null {
    return this.#sending ? new Promise((wake) => this.#waitingForPause.push(wake)) : null;
  }

  #next(): Job | undefined {
    const [job] = this.#jobs;
    const waits = job === this.#held?.job || (job === this.#gathered && this.#jobs.length === 1);
    return waits ? undefined : job;
  }

  async #send(job: Job, socket: Socket, epoch: number | null): Promise<FollowUp | undefined> {
    // The daemon takes odds in at once and answers when it can, so no turn need wait for the answer.
    const answersLate = job.caller && asksForOdds(job);
    const followsUp = epoch !== null && this.#jobs.length === 1 && !answersLate;
    const metadata = { epoch, follow_up: followsUp ? this.cardsAtStake(job.name) : undefined };
    const reply = socket.request(job.name, job.content as never, { id: job.id, metadata });
    job.sent = true;
    if (!job.caller) this.#storeSoon();
    if (answersLate) return void job.caller?.resolve(reply as never);
    this.#forecast = undefined;
    // Kept from the caller, who may be relaying for a player.
    const { follow_up, forecast, ...answer } = (await reply) as Success;
    if (this.#route?.socket === socket) this.#forecast = forecast;
    job.caller?.resolve(answer as never);
    return follow_up;
  }

  /** The outbox is out of date if something has happened since it was asked for, other than our own write. */
  #announce({ changed, cards, outbox }: FollowUp): void {
    const isCurrent = this.#jobs.every((job) => job === this.#gathered);
    try {
      this.followedUp.emit({ ...changed, cards, ...(isCurrent && { outbox }) });
    } catch (error) {
      // A listener's fault must not stop the queue.
      reportError(error);
    }
  }

  /** An event is kept until it can be saved. Nobody is left waiting behind it. */
  async #waitForTheDisk(event: Job, refusal: Refusal): Promise<void> {
    if (event !== this.#warnedOf) notify("warn", refusal.message);
    this.#warnedOf = event;
    this.#refuseCallers(refusal);
    await new Promise((resolve) => setTimeout(resolve, DISK_RETRY_MS));
  }

  #refuseCallers(error: Error): void {
    for (const { caller } of this.#jobs) caller?.reject(error);
    this.#jobs = this.events;
  }

  store(): void {
    const { events } = this;
    clearTimeout(this.#storing);
    this.#storing = undefined;
    this.#hasStored = true;
    this.#isStorageEmpty = !events.length;
    saveBacklog({ epoch: this.#epoch, events: events.slice(0, MOST_EVENTS) });
  }

  /** Storage is slow, and most events are answered at once. Only an empty backlog waits, so no answered one stays. */
  #storeSoon(): void {
    if (!(this.#route && this.#isStorageEmpty)) this.store();
    else this.#storing ??= setTimeout(() => this.#storeIfPutOff(), STORE_AFTER_MS);
  }

  #storeIfPutOff(): void {
    if (this.#storing !== undefined && this.events.length) this.store();
    clearTimeout(this.#storing);
    this.#storing = undefined;
  }
}

/** Odds can take seconds, and are the one thing that the queue does not wait for. */
function asksForOdds({ name, content }: Job): boolean {
  return (
    name === "odds" || (name.startsWith("execute") && /\bodds\b/i.test((content as Content<"execute">).code))
  );
}

interface Backlog {
  /** Of the lease that this browser last held. */
  epoch: number | null;
  events: StoredEvent[];
}

function backlogKey(): string {
  return `suture.backlog.${game.world.id}.${game.settings.get("suture", "campaign")}`;
}

/** Changes whenever the world has been played from another browser, restored, or moved between campaigns. */
function worldVersion(): string {
  const { serial, detour } = thisWorld();
  return serial + detour;
}

export function loadBacklog(): Backlog {
  const { serial, ...backlog } = JSON.parse(localStorage.getItem(backlogKey()) ?? "{}");
  // With another serial, the world has been played from elsewhere since, or restored.
  return serial === worldVersion() ? backlog : { epoch: null, events: [] };
}

function saveBacklog(backlog: Backlog): void {
  try {
    localStorage.setItem(backlogKey(), JSON.stringify({ ...backlog, serial: worldVersion() }));
  } catch {
    // Storage is full. An old backlog must not be taken for this one, and sheets can still be compared.
    localStorage.removeItem(backlogKey());
  }
}
