import { Refusal, Socket } from "../link/socket";
import type { Content, Reply, RequestName } from "../protocol";
import { say } from "./words";

const RETRY_MS = 500;

export type Ask = <N extends RequestName>(name: N, content: Content<N>) => Promise<Reply<N>>;

interface Owner {
  greet(ask: Ask): Promise<unknown>;
  hear(type: string, content: unknown): void;
  stateChanged(): void;
}

/** A connection to the daemon that served this page. It reconnects until it is closed. */
export class Line {
  isUp = false;
  /** Why the daemon turned the latest attempt away. */
  refusal: Refusal | null = null;
  #socket: Socket | null = null;
  #greeted: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(path: string, owner: Owner) {
    void this.#stayConnected(`ws://${location.host}${path}`, owner);
  }

  readonly ask: Ask = async (name, content) => {
    await this.#greeted;
    if (!this.isUp || !this.#socket) throw this.refusal ?? new Error(say("Away"));
    return this.#socket.request(name, content, { id: crypto.randomUUID() });
  };

  close(): void {
    this.#closed = true;
    this.#socket?.close();
  }

  async #stayConnected(address: string, owner: Owner): Promise<void> {
    while (!this.#closed) {
      const socket = new Socket(address, owner.hear);
      this.#socket = socket;
      this.#greeted = this.#greet(socket, owner);
      await this.#greeted;
      if (this.isUp) owner.stateChanged();
      await socket.closed;
      this.isUp = false;
      if (!this.#closed) owner.stateChanged();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  async #greet(socket: Socket, owner: Owner): Promise<void> {
    try {
      await owner.greet((name, content) => socket.request(name, content, { id: crypto.randomUUID() }));
      this.isUp = true;
      this.refusal = null;
    } catch (error) {
      this.refusal = error instanceof Refusal ? error : null;
      socket.close();
    }
  }
}
