// One websocket to the daemon: requests out, their replies and the daemon's broadcasts in, all as msgpack.
// A request ends in one of three ways: its reply, a `Refusal`, or `LinkLost`. docs/protocol.md has the frames.

import { decode, encode } from "@msgpack/msgpack";
import type { Content, Reply, RequestName } from "../base/protocol";
import { t } from "../base/text";

const PROTOCOL = "1.0";

interface Frame {
  channel: string;
  header: { msg_type: string };
  parent_header: { msg_id?: string };
  content: { status?: string; ename?: string; evalue?: string; token?: string };
}

/** The daemon said no. `kind` is its `ename`. */
export class Refusal extends Error {
  readonly kind: string;
  readonly token: string | undefined;

  constructor({ ename, evalue, token }: Frame["content"]) {
    super(evalue);
    this.kind = ename ?? "";
    this.token = token;
  }
}

/** No answer came, so the request may or may not have been carried out. */
export class LinkLost extends Error {
  constructor() {
    super(t("LinkLost"));
  }
}

/** The link or the lease has gone, and whichever tab has them next catches up by itself. */
export function isInterruption(error: unknown): boolean {
  return error instanceof LinkLost || (error instanceof Refusal && error.kind === "NoLease");
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/i.test(hostname);
}

const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

export function newId(): string {
  // crypto.randomUUID is missing on plain-HTTP pages.
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join("");
}

/** One websocket, from opening to closing. */
export class Socket {
  readonly closed: Promise<void>;
  readonly #opened: Promise<void>;
  readonly #socket: WebSocket;
  readonly #waiting = new Map<string, (frame: Frame | null) => void>();
  #end = () => {};

  constructor(address: string, onBroadcast: (type: string, content: unknown) => void) {
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    this.closed = new Promise((resolve) => {
      this.#end = () => {
        resolve();
        for (const settle of this.#waiting.values()) settle(null);
      };
    });
    socket.addEventListener("close", () => this.#end());
    this.#opened = Promise.race([
      new Promise<void>((resolve) => socket.addEventListener("open", () => resolve())),
      this.closed,
    ]);
    socket.addEventListener("message", ({ data }) => {
      const frame = decode(data as ArrayBuffer) as Frame;
      if (frame.channel === "iopub") onBroadcast(frame.header.msg_type, frame.content);
      else this.#waiting.get(frame.parent_header.msg_id ?? "")?.(frame);
    });
  }

  async request<N extends RequestName>(
    name: N,
    content: Content<N>,
    { id = newId(), metadata = {} } = {},
  ): Promise<Reply<N>> {
    // Otherwise it leaves at once, and the daemon works while Foundry draws.
    if (this.#socket.readyState === WebSocket.CONNECTING) await this.#opened;
    if (this.#socket.readyState !== WebSocket.OPEN) throw new LinkLost();
    const header = { msg_id: id, msg_type: `${name}_request`, version: PROTOCOL };
    const message = { channel: "shell", header, parent_header: {}, metadata, content };
    this.#socket.send(encode(message, { ignoreUndefined: true }));
    const frame = await new Promise<Frame | null>((resolve) => this.#waiting.set(id, resolve));
    this.#waiting.delete(id);
    if (!frame) throw new LinkLost();
    if (frame.content.status !== "ok") throw new Refusal(frame.content);
    return frame.content as Reply<N>;
  }

  close(): void {
    this.#socket.close();
  }

  /** For a peer that has gone silent, whose reply to a close the browser would wait for. */
  giveUp(): void {
    this.close();
    this.#end();
  }
}
