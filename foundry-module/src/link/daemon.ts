// A GM tab's own connection to the daemon, and its claim on the lease.
//
// The lease makes sure that one tab alone forwards events and writes HP, however many GMs are online. The daemon
// grants it. Every connected tab claims it after the handshake, and again at each `lease_prompt`. The holder is
// answered with an epoch, a number that rises whenever the lease is granted anew, and the others with null. Each
// request carries the epoch, so a tab that has lost the lease without knowing it is refused.
//
// Each new socket or epoch is a new `Session`, announced by `stateChanged`. foundry/take-over.ts goes on from there.

import manifest from "../../module.json";
import type { Changed, Content } from "../base/protocol";
import { thisWorld } from "../base/settings";
import { Signal } from "../base/signal";
import { notify } from "../base/text";
import { Connection, sleep } from "./connection";
import { loadBacklog } from "./queue";
import { isLoopback, newId, Refusal, type Socket } from "./socket";

export type DaemonState =
  | "unpaired"
  | "connecting"
  | "away"
  | "rejected"
  | "missing"
  | "mismatch"
  | "outdated"
  | "failed"
  | "connected";

/** A connection that has finished its handshake. Its epoch is null while another tab has the lease. */
export interface Session {
  socket: Socket;
  epoch: number | null;
}

const SLOWEST_RETRY_MS = 3000;
/** After an outage, the tab that has kept the missed events is given time to come back first. */
const HEAD_START_MS = SLOWEST_RETRY_MS + 1500;
/** The daemon prompts every tab each 5 seconds, so after this long it has hung, or the network has gone. */
const SILENCE_MS = 17_000;
/** Well within the 15 seconds for which the daemon keeps a lease that is not renewed. */
const LEASE_SURE_MS = 8000;
const STATE_AFTER_REFUSAL: Record<string, DaemonState> = {
  NotAuthorised: "rejected",
  UnknownCampaign: "missing",
  WorldMismatch: "mismatch",
  VersionMismatch: "outdated",
};

export function greeting(campaign = game.settings.get("suture", "campaign")): Content<"connect"> {
  const token = game.settings.get("suture", "token");
  return { campaign, token, create: false, module_version: manifest.version, world: thisWorld() };
}

export class DaemonConnection {
  state: DaemonState = "unpaired";
  /** What the daemon said, when it refused us. */
  problem = "";
  session: Session | null = null;
  readonly stateChanged = new Signal();
  readonly changed = new Signal<Changed>();

  readonly #tab = newId();
  #connection: Connection | null = null;
  #heldLease = false;
  /** By the wall clock, which runs on while the computer sleeps. */
  #claimedAt = 0;
  #silence: ReturnType<typeof setTimeout> | undefined;

  /** False in a tab that has been frozen, whose lease may have gone to another without its having heard. */
  get isLeaseRecent(): boolean {
    return Math.abs(Date.now() - this.#claimedAt) < LEASE_SURE_MS;
  }

  /** Connect with the stored settings, replacing any connection that there is. */
  start(): void {
    const paired = game.settings.get("suture", "token") && game.settings.get("suture", "campaign");
    this.stop(paired ? "connecting" : "unpaired");
    this.#heldLease = loadBacklog().epoch !== null;
    if (!paired) return;
    this.#connection = new Connection({
      address: () => this.#nextAddress(),
      slowestRetryMs: SLOWEST_RETRY_MS,
      greet: (socket, isRetry) => this.#greet(socket, isRetry),
      hear: (type, content, socket) => this.#hear(type, content, socket),
      stateChanged: ({ isUp, refusal }) => isUp || this.#lose(refusal),
    });
  }

  stop(state: DaemonState): void {
    this.#connection?.close();
    this.#connection = null;
    this.problem = "";
    this.#enter(state, null);
  }

  /** Give up a session that cannot be used, say why, and try again. */
  abandon(session: Session, error: unknown): void {
    if (session !== this.session) return;
    this.#connection?.abandon(error instanceof Refusal ? error : new Refusal({ evalue: String(error) }));
  }

  /**
   * Firefox delays a websocket by up to a minute if many to the same address and path have failed. Our own pause is
   * enough for a daemon on this computer, which answers on any path, so each retry after silence takes a new one.
   * Elsewhere a proxy may stand in front, and may pass on only the path that the GM typed.
   */
  #nextAddress(): string {
    const address = game.settings.get("suture", "address");
    const url = URL.parse(address);
    const isDirect = url?.protocol === "ws:" && url.pathname === "/" && isLoopback(url.hostname);
    return this.state === "away" && isDirect ? new URL(`/retry-${Date.now()}`, url).href : address;
  }

  async #greet(socket: Socket, isRetry: boolean): Promise<void> {
    await socket.request("connect", greeting());
    this.problem = "";
    if (isRetry && !this.#heldLease) await Promise.race([sleep(HEAD_START_MS), socket.closed]);
    await this.#claimLease(socket);
  }

  #hear(type: string, content: unknown, socket: Socket): void {
    if (type === "changed" && this.session) this.changed.emit(content as Changed);
    if (type === "notice") notify("warn", (content as { text: string }).text);
    if (type === "lease_prompt") this.#claimLease(socket).catch(() => socket.close());
  }

  #lose(refusal: Refusal | null): void {
    if (refusal) this.problem = refusal.message;
    this.#enter(refusal ? (STATE_AFTER_REFUSAL[refusal.kind] ?? "failed") : "away", null);
  }

  async #claimLease(socket: Socket): Promise<void> {
    if (socket === this.#connection?.socket) {
      clearTimeout(this.#silence);
      this.#silence = setTimeout(() => socket.giveUp(), SILENCE_MS);
    }
    const asked = Date.now();
    const { epoch } = await socket.request("lease", { tab: this.#tab });
    if (epoch !== null) this.#claimedAt = asked;
    const same = this.session?.socket === socket && this.session.epoch === epoch;
    if (socket !== this.#connection?.socket || same) return;
    this.#heldLease = epoch !== null;
    this.#enter("connected", { socket, epoch });
  }

  #enter(state: DaemonState, session: Session | null): void {
    if (state === this.state && session === this.session) return;
    this.state = state;
    this.session = session;
    this.stateChanged.emit();
  }
}
