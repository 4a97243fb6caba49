// Staying connected to the daemon, for a tab in Foundry and for the GM screen alike.
//
// An attempt opens a socket and has the owner greet the daemon through it. If that succeeds, the connection is
// up until the socket closes. However the attempt ends, another follows after a pause, until `close`. The pause
// doubles with each failure, and starts afresh when a working connection drops.

import { Refusal, Socket } from "./socket";

const FIRST_RETRY_MS = 250;

export interface ConnectionOwner {
  /** Asked before each attempt. */
  address(): string;
  slowestRetryMs: number;
  /** The handshake. Rejecting ends the attempt. `isRetry` is false for the first attempt alone. */
  greet(socket: Socket, isRetry: boolean): Promise<unknown>;
  /** A broadcast from the daemon. */
  hear(type: string, content: unknown, socket: Socket): void;
  /** The connection has come up, or an attempt has ended. Never called after `close`. */
  stateChanged(connection: Connection): void;
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export class Connection {
  isUp = false;
  /** Why the latest attempt ended. Null if the daemon did not answer, or went away. */
  refusal: Refusal | null = null;
  /** The latest attempt's. */
  socket: Socket | null = null;
  /** Resolves when the latest attempt's handshake has succeeded or failed. */
  greeted: Promise<void> = Promise.resolve();
  readonly #owner: ConnectionOwner;
  #closed = false;
  #abandonedFor: Refusal | null = null;

  constructor(owner: ConnectionOwner) {
    this.#owner = owner;
    void this.#stayConnected();
  }

  /** End this attempt as if the daemon had refused it, and try again. */
  abandon(refusal: Refusal): void {
    this.#abandonedFor = refusal;
    this.socket?.close();
  }

  close(): void {
    this.#closed = true;
    this.socket?.close();
  }

  async #stayConnected(): Promise<void> {
    let pause = FIRST_RETRY_MS;
    for (let isRetry = false; !this.#closed; isRetry = true) {
      this.greeted = this.#greet(isRetry);
      await this.greeted;
      if (this.isUp) {
        this.#announce();
        await this.socket?.closed;
        this.isUp = false;
        if (!this.#abandonedFor) pause = FIRST_RETRY_MS;
      }
      this.refusal = this.#abandonedFor ?? this.refusal;
      this.#abandonedFor = null;
      this.#announce();
      await sleep(pause);
      pause = Math.min(pause * 2, this.#owner.slowestRetryMs);
    }
  }

  async #greet(isRetry: boolean): Promise<void> {
    const owner = this.#owner;
    try {
      const socket: Socket = new Socket(owner.address(), (type, content) =>
        owner.hear(type, content, socket),
      );
      this.socket = socket;
      await owner.greet(socket, isRetry);
      this.isUp = true;
      this.refusal = null;
    } catch (error) {
      this.refusal = error instanceof Refusal ? error : null;
      this.socket?.close();
    }
  }

  #announce(): void {
    if (!this.#closed) this.#owner.stateChanged(this);
  }
}
