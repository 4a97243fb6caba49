// Foundry's own socket, by which players and other GMs reach the tab that holds the lease.

import type { Change, Content, Reply, RequestName } from "../protocol";
import { Signal } from "../signal";
import { LinkLost, newId, Refusal } from "./socket";

const CHANNEL = "module.suture";
const PATIENCE_MS = 10_000;

type Packet =
  | { kind: "hello" }
  | { kind: "probe"; to: string }
  | { kind: "listening" }
  | { kind: "holder"; present: boolean; countHp: boolean }
  | { kind: "request"; id: string; name: RequestName; content: object }
  | { kind: "reply"; id: string; reply?: unknown; refusal?: string }
  | { kind: "changed"; change: Change };

export type RequestHandler = (
  sender: User,
  id: string,
  name: RequestName,
  content: object,
) => Promise<unknown>;

export class Relay {
  /** The user whose tab says that it holds the lease. */
  holder: string | null = null;
  readonly holderChanged = new Signal<{ countHp: boolean } | null>();
  readonly changed = new Signal<Change>();
  #serving: { handler: RequestHandler; countHp: boolean } | null = null;
  /** Whether this Foundry has passed us a packet that was addressed to someone else. */
  #leaks = false;
  /** The GMs who have been probed, and found no leak. */
  readonly #listeners = new Set<string>();
  readonly #waiting = new Map<string, (packet: Packet & { kind: "reply" }) => void>();

  /** What passes between GMs is full of secrets. A player is only ever sent what the table may know. */
  get isUsable(): boolean {
    return !!this.holder && !(this.#leaks && game.user.isGM);
  }

  listen(): void {
    // The second argument comes from Foundry's server. Nothing inside a packet says who sent it.
    game.socket.on(CHANNEL, (packet: Packet, senderId: string) => {
      const sender = game.users.get(senderId);
      if (sender) void this.#receive(packet, sender);
    });
    Hooks.on("userConnected", (user, connected) => {
      if (!connected && user.id === this.holder) this.#setHolder(null, null);
    });
    send({ kind: "hello" });
  }

  serve(handler: RequestHandler, countHp: boolean): void {
    this.#serving = { handler, countHp };
    // A tab never hears its own announcement, and its predecessor may have gone without one.
    this.holder = null;
    // Packets keep their order, so whoever hears the announcement has had any probe that went astray.
    // There are two, since another tab of ours learns nothing from the one addressed to us.
    const other = game.users.find((user) => user.id !== game.user.id);
    for (const to of [game.user.id, other?.id]) if (to) send({ kind: "probe", to }, [to]);
    send({ kind: "holder", present: true, countHp });
  }

  stopServing(): void {
    if (this.#serving) send({ kind: "holder", present: false, countHp: this.#serving.countHp });
    this.#serving = null;
  }

  /** Never to players: that something changed can itself be a secret. */
  tellGms(change: Change): void {
    const others = gms().filter((id) => this.#listeners.has(id));
    if (this.#serving && others.length) send({ kind: "changed", change }, others);
  }

  ask<N extends RequestName>(name: N, content: Content<N>): Promise<Reply<N>> {
    const id = newId();
    return new Promise<Reply<N>>((resolve, reject) => {
      const timer = setTimeout(() => reject(new LinkLost()), PATIENCE_MS);
      this.#waiting.set(id, ({ reply, refusal }) => {
        clearTimeout(timer);
        if (refusal === undefined) resolve(reply as Reply<N>);
        else reject(new Refusal({ evalue: refusal }));
      });
      send({ kind: "request", id, name, content }, gms());
    }).finally(() => this.#waiting.delete(id));
  }

  async #receive(packet: Packet, sender: User): Promise<void> {
    const serving = this.#serving;
    if (packet.kind === "hello" && serving) this.serve(serving.handler, serving.countHp);
    if (packet.kind === "request" && serving) {
      const { id, name, content } = packet;
      const answer = await serving.handler(sender, `${sender.id}-${id}`, name, content).then(
        (reply) => ({ reply }),
        (error: Error) => ({ refusal: error.message }),
      );
      send({ kind: "reply", id, ...answer }, [sender.id ?? ""]);
    }
    if (!sender.isGM) return;
    if (packet.kind === "reply") this.#waiting.get(packet.id)?.(packet);
    if (packet.kind === "changed") this.changed.emit(packet.change);
    if (packet.kind === "probe" && packet.to !== game.user.id) this.#leaks = true;
    if (packet.kind === "listening") this.#listeners.add(sender.id ?? "");
    if (packet.kind === "holder" && packet.present) {
      if (game.user.isGM && !this.#leaks) send({ kind: "listening" }, gms());
      this.#setHolder(sender.id, packet);
    }
    if (packet.kind === "holder" && !packet.present && sender.id === this.holder) {
      this.#setHolder(null, null);
      // A tab that thaws says so after its successor has taken over.
      send({ kind: "hello" });
    }
  }

  #setHolder(holder: string | null, rules: { countHp: boolean } | null): void {
    this.holder = holder;
    this.holderChanged.emit(rules);
  }
}

function gms(): string[] {
  return game.users.filter((user) => user.isGM && user.active).map((user) => user.id);
}

function send(packet: Packet, recipients?: string[]): void {
  if (recipients) game.socket.emit(CHANNEL, packet, { recipients });
  else game.socket.emit(CHANNEL, packet);
}
