// The screen's connection to the daemon as a whole: the key that opens it, and the status that the pages draw.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Content, DaemonStatus, Reply, RequestName } from "../base/protocol";
import { Signal } from "../base/signal";
import { Connection, type ConnectionOwner } from "../link/connection";
import type { Socket } from "../link/socket";
import { say } from "./words";

const STORED_KEY = "suture-screen-key";
const KEY_IN_ADDRESS = /^#([\w-]{20,})$/;
/** Files can change behind the daemon's back, and it announces only what it does itself. */
const LOOK_AGAIN_MS = 2000;

/** The daemon is on this computer, so trying often costs nothing. */
const SLOWEST_RETRY_MS = 500;

/** A connection to the daemon that served this page. */
export function connectTo(
  path: string,
  owner: Omit<ConnectionOwner, "address" | "slowestRetryMs">,
): Connection {
  return new Connection({
    ...owner,
    address: () => `ws://${location.host}${path}`,
    slowestRetryMs: SLOWEST_RETRY_MS,
  });
}

/** Waits for a handshake that is under way, but never for a daemon that is away. */
export async function askThrough<N extends RequestName>(
  connection: Connection,
  name: N,
  content: Content<N>,
): Promise<Reply<N>> {
  await connection.greeted;
  if (!connection.isUp || !connection.socket) throw connection.refusal ?? new Error(say("Away"));
  return connection.socket.request(name, content);
}

class DaemonLink {
  token = "";
  status: DaemonStatus | null = null;
  /** Its state or its status has changed. */
  readonly changed = new Signal();
  #hasTried = false;
  #connection: Connection | null = null;
  #offered: string | null = null;

  get state(): "connecting" | "open" | "locked" | "away" {
    if (!this.#hasTried) return "connecting";
    return this.#connection?.isUp ? "open" : this.#connection?.refusal ? "locked" : "away";
  }

  /** Out of the address bar, so that it is not bookmarked or shown on a shared screen. */
  takeKeyFromAddress(): void {
    const key = KEY_IN_ADDRESS.exec(location.hash)?.[1];
    if (!key) return;
    this.#offered = key;
    history.replaceState(null, "", "/");
  }

  start(): void {
    this.#connection = connectTo("/screen", {
      greet: (socket) => this.#open(socket),
      hear: () => void this.refresh(),
      stateChanged: async () => {
        await this.refresh();
        this.#hasTried = true;
        this.changed.emit();
      },
    });
    setInterval(() => document.hidden || this.refresh(), LOOK_AGAIN_MS);
    document.addEventListener("visibilitychange", () => this.refresh());
  }

  ask<N extends RequestName>(name: N, content: Content<N>): Promise<Reply<N>> {
    return askThrough(this.#connection as Connection, name, content);
  }

  async refresh(): Promise<void> {
    const status = await this.ask("status", {}).catch(() => null);
    if (!status || JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    this.changed.emit();
  }

  async #open(socket: Socket): Promise<void> {
    const token = this.#offered ?? localStorage.getItem(STORED_KEY) ?? "";
    this.#offered = null;
    // Stored only once accepted, so that a link with a wrong key cannot lock the GM out.
    this.token = (await socket.request("open", { token })).token;
    localStorage.setItem(STORED_KEY, this.token);
  }
}

export const daemon = new DaemonLink();

/** The daemon, for a view that is drawn again whenever it changes. */
export function useDaemon(): DaemonLink {
  const [, redraw] = useState(0);
  useLayoutEffect(() => daemon.changed.listen(() => redraw((times) => times + 1)), []);
  return daemon;
}

/** For a page, since none is drawn until there is a status. */
export function useStatus(): DaemonStatus {
  return useDaemon().status as DaemonStatus;
}
