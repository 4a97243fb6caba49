import type { Change, Content, Reply, RequestName } from "../protocol";
import { Signal } from "../signal";
import { notify, t } from "../text";
import { RequestQueue } from "./queue";
import { LinkLost, newId, Refusal, Socket } from "./socket";

export type LinkState = "unpaired" | "connecting" | "away" | "rejected" | "missing" | "failed" | "connected";

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 3000;
const STATE_AFTER_REFUSAL: Record<string, LinkState> = {
  NotAuthorised: "rejected",
  UnknownCampaign: "missing",
};

/** This tab's connection to the daemon. It retries for ever, and nothing in Foundry waits for it. */
class Link {
  state: LinkState = "unpaired";
  /** What the daemon said, when it refused us. */
  problem = "";
  readonly stateChanged = new Signal();
  readonly changed = new Signal<Change>();
  /** Connected anew, or has gained or lost the lease. */
  readonly roleTaken = new Signal();

  readonly #tab = newId();
  readonly #queue = new RequestQueue();
  #socket: Socket | null = null;
  #attempt = 0;
  #epoch: number | null = null;
  #standingBy = false;

  get holdsLease(): boolean {
    return this.state === "connected" && !this.#standingBy;
  }

  /** Whether this tab should note what happens at the table, for now or for when the daemon is back. */
  get isWatching(): boolean {
    return (
      !this.#standingBy &&
      (this.state === "connected" || this.state === "connecting" || this.state === "away")
    );
  }

  /** Connect with the stored settings, replacing any connection that there is. */
  start(): void {
    this.#attempt += 1;
    this.#socket?.close();
    this.#queue.close();
    this.#queue.dropEvents();
    const paired = game.settings.get("suture", "token") && game.settings.get("suture", "campaign");
    this.#enter(paired ? "connecting" : "unpaired");
    if (paired) void this.#stayConnected(this.#attempt);
  }

  /** Open this world's campaign, or a new one, with a pairing code or else the stored token. */
  async adopt(address: string, { code = "", fresh = false }): Promise<void> {
    const known = fresh ? "" : game.settings.get("suture", "campaign");
    const campaign = known || `${game.world.id.slice(0, 40)}-${foundry.utils.randomID(8)}`;
    const proof = code ? { pairing_code: code } : { token: game.settings.get("suture", "token") };
    const socket = new Socket(address, () => {});
    const { token } = await socket
      .request("connect", { campaign, create: !known, ...proof })
      .catch((error: unknown) => {
        // The code was right, and is spent, even though the campaign could not be opened.
        if (error instanceof Refusal && error.token && known) return { token: error.token };
        throw error;
      })
      .finally(() => socket.close());
    await game.settings.set("suture", "address", address);
    if (token) await game.settings.set("suture", "token", token);
    // Changing the campaign restarts the link in every GM's tab, this one included.
    if (known) this.start();
    else await game.settings.set("suture", "campaign", campaign);
  }

  ask<N extends RequestName>(name: N, content: Content<N>): Promise<Reply<N>> {
    if (this.state !== "connected") return Promise.reject(new LinkLost());
    return this.#queue.add(name, content, false);
  }

  forward<N extends RequestName>(name: N, content: Content<N>): void {
    if (!this.isWatching) return;
    this.#queue.add(name, content, true).catch((error: Error) => {
      if (!(error instanceof Refusal && error.kind === "NoLease")) notify("warn", error.message);
    });
  }

  async #stayConnected(attempt: number): Promise<void> {
    let pause = FIRST_RETRY_MS;
    while (attempt === this.#attempt) {
      const state = await this.#connect();
      if (attempt !== this.#attempt) return;
      if (this.state === "connected") pause = FIRST_RETRY_MS;
      if (state !== this.state && this.state !== "away") notify("warn", t(`Link.${state}`));
      this.#queue.close();
      this.#enter(state);
      await new Promise((resolve) => setTimeout(resolve, pause));
      pause = Math.min(pause * 2, SLOWEST_RETRY_MS);
    }
  }

  /** Resolves when the connection has ended, to the state that this leaves us in. */
  async #connect(): Promise<LinkState> {
    let socket: Socket | undefined;
    try {
      socket = this.#socket = this.#openSocket();
      const campaign = game.settings.get("suture", "campaign");
      await socket.request("connect", {
        campaign,
        token: game.settings.get("suture", "token"),
        create: false,
      });
      await this.#claimLease(socket);
      await socket.closed;
      return "away";
    } catch (error) {
      socket?.close();
      if (!(error instanceof Refusal)) return "away";
      this.problem = error.message;
      return STATE_AFTER_REFUSAL[error.kind] ?? "failed";
    }
  }

  #openSocket(): Socket {
    const socket = new Socket(game.settings.get("suture", "address"), (type, content) => {
      if (type === "changed") this.changed.emit(content as Change);
      if (type === "notice") notify("warn", (content as { text: string }).text);
      if (type === "lease_prompt") this.#claimLease(socket).catch(() => socket.close());
    });
    return socket;
  }

  async #claimLease(socket: Socket): Promise<void> {
    const { epoch } = await socket.request("lease", { tab: this.#tab });
    if (socket !== this.#socket) return;
    // Another tab has had the lease since we noted these events, and has reported them itself.
    if (epoch === null || (this.#epoch !== null && epoch !== this.#epoch)) this.#queue.dropEvents();
    const differs = this.state !== "connected" || epoch !== this.#epoch;
    this.#epoch = epoch;
    this.#standingBy = epoch === null;
    this.#queue.open(socket, epoch);
    if (!differs) return;
    this.#enter("connected", true);
    this.roleTaken.emit();
  }

  #enter(state: LinkState, announce = state !== this.state): void {
    this.state = state;
    if (announce) this.stateChanged.emit();
  }
}

export const link = new Link();
