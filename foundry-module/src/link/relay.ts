// How players, and GMs who are not paired, reach the daemon: through the tab that holds the lease, over Foundry's
// own socket.
//
//   hello        A tab has loaded, and asks who holds the lease.
//   holder       The holder announces itself, or that it has stopped.
//   daemon       A GM's tab says how it stands with the daemon, so that everyone can explain an outage.
//   request      For the holder, which checks it (foundry/relayed.ts) and answers with a `reply`.
//   changed      The holder passes the daemon's broadcast on to other GMs.
//   ticks        What floats over tokens (foundry/ticks.ts): to everyone, or where it is not public, to GMs alone.
//   secretCause  The cause of a write that players may not know (foundry/write-tags.ts), for GMs alone.
//
// Two things are never taken on trust. The sender is whom Foundry's server names, and only a GM is believed to be
// the holder. And a packet should reach only its recipients, but nothing official says so: `Channel` tests that
// with probes, and no secret is sent until the test has passed.

import type { Changed, Content, Reply, RequestName, Tick } from "../base/protocol";
import type { Cause } from "../base/protocol-parts";
import { Signal } from "../base/signal";
import type { DaemonState } from "./daemon";
import { LinkLost, newId, Refusal } from "./socket";

const PATIENCE_MS = 10_000;

/** What the lease holder tells everyone. */
interface Announcement {
  countHp: boolean;
  /** Missed events wait for its GM's word, and so does everything else. */
  deciding: boolean;
}

export interface RelayedRequest {
  id: string;
  name: RequestName;
  content: object;
  /** Whether the sender has found that the reply will reach nobody else. */
  inPrivate: boolean;
}

/** The cause of a write, where players may not know it. */
interface SecretCause {
  patient: string;
  write: string;
  cause: Cause;
}

type Packet =
  | { kind: "hello" }
  | { kind: "holder"; announcement: Announcement | null }
  | { kind: "daemon"; state: DaemonState }
  | ({ kind: "request" } & RelayedRequest)
  | { kind: "reply"; id: string; reply?: unknown; refusal?: string }
  | { kind: "changed"; change: Changed }
  | { kind: "ticks"; ticks: Tick[] }
  | ({ kind: "secretCause" } & SecretCause);

type RequestHandler = (sender: User, request: RelayedRequest) => Promise<unknown>;

export class Relay {
  /** Another tab, which says that it holds the lease. */
  holder: (Announcement & { user: User }) | null = null;
  readonly holderChanged = new Signal<Announcement | null>();
  /** The user whose tab held the lease last, as far as this one has seen. */
  lastHolder: User | null = null;
  /** How each GM who is online stands with the daemon, so that everyone can say why there is no holder. */
  readonly gmStates = new Map<User, DaemonState>();
  readonly gmsChanged = new Signal();
  readonly changed = new Signal<Changed>();
  readonly ticksArrived = new Signal<Tick[]>();
  readonly secretCauseArrived = new Signal<SecretCause & { sender: User }>();
  readonly #channel = new Channel<Packet>();
  readonly #waiting = new Map<string, (packet: Packet & { kind: "reply" }) => void>();
  #serving: { handler: RequestHandler; announcement: Announcement } | null = null;
  #ownState: DaemonState | null = null;

  /** What passes between GMs is full of secrets. A player who can be overheard is told less instead. */
  get isUsable(): boolean {
    return !!this.holder && (this.#channel.isPrivate || !game.user.isGM);
  }

  listen(): void {
    this.#channel.listen((packet, sender) => void this.#receive(packet, sender));
    Hooks.on("userConnected", (user, connected) => {
      if (!connected && user.id === this.holder?.user.id) this.#setHolder(null);
      if (!connected) this.gmStates.delete(user);
      if (user.isGM) this.gmsChanged.emit();
    });
    if (game.user.isGM) this.#channel.probe();
    this.#channel.send({ kind: "hello" });
  }

  serve(handler: RequestHandler, announcement: Announcement): void {
    this.#serving = { handler, announcement };
    // A tab never hears its own announcement, and its predecessor may have gone without one.
    this.holder = this.lastHolder = null;
    this.#channel.send({ kind: "holder", announcement });
  }

  shareState(state: DaemonState): void {
    this.#ownState = state;
    this.#channel.send({ kind: "daemon", state });
  }

  stopServing(): void {
    if (this.#serving) this.#channel.send({ kind: "holder", announcement: null });
    this.#serving = null;
  }

  /** Never to players: that something changed can itself be a secret. */
  shareChange(change: Changed): void {
    if (this.#serving) this.#sendToGms({ kind: "changed", change });
  }

  shareTicks(ticks: Tick[]): void {
    const [open, kept] = [true, false].map((wanted) => ticks.filter(({ is_public }) => is_public === wanted));
    if (open?.length) this.#channel.send({ kind: "ticks", ticks: open });
    if (kept?.length) this.#sendToGms({ kind: "ticks", ticks: kept });
  }

  sendSecretCause(secret: SecretCause): void {
    this.#sendToGms({ kind: "secretCause", ...secret });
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
      this.#channel.send({ kind: "request", id, name, content, inPrivate: this.#channel.isPrivate }, gms());
    }).finally(() => this.#waiting.delete(id));
  }

  async #receive(packet: Packet, sender: User): Promise<void> {
    const serving = this.#serving;
    if (packet.kind === "hello") {
      if (game.user.isGM) this.#channel.probe();
      if (this.#ownState) this.shareState(this.#ownState);
      if (serving) this.serve(serving.handler, serving.announcement);
    }
    if (packet.kind === "request" && serving) {
      const answer = await serving.handler(sender, { ...packet, id: `${sender.id}-${packet.id}` }).then(
        (reply) => ({ reply }),
        (error: Error) => ({ refusal: error.message }),
      );
      this.#channel.send({ kind: "reply", id: packet.id, ...answer }, [sender.id ?? ""]);
    }
    if (packet.kind === "secretCause") this.secretCauseArrived.emit({ ...packet, sender });
    if (!sender.isGM) return;
    if (packet.kind === "reply") this.#waiting.get(packet.id)?.(packet);
    if (packet.kind === "changed") this.changed.emit(packet.change);
    if (packet.kind === "ticks") this.ticksArrived.emit(packet.ticks);
    if (packet.kind === "daemon") {
      this.gmStates.set(sender, packet.state);
      this.gmsChanged.emit();
    }
    if (packet.kind !== "holder") return;
    if (packet.announcement) {
      this.#setHolder({ ...packet.announcement, user: sender });
    } else if (sender.id === this.holder?.user.id) {
      this.#setHolder(null);
      // A tab that was asleep gives up the lease only after its successor has taken it, so ask who has it now.
      this.#channel.send({ kind: "hello" });
    }
  }

  #sendToGms(packet: Packet): void {
    if (this.#channel.isPrivate) this.#channel.send(packet, gms());
  }

  #setHolder(holder: Relay["holder"]): void {
    this.holder = holder;
    this.lastHolder = holder?.user ?? this.lastHolder;
    this.holderChanged.emit(holder);
  }
}

function gms(): string[] {
  return game.users.filter((user) => user.isGM && user.active).map((user) => user.id);
}

const SOCKET_NAME = "module.suture";

type Probe = { kind: "probing"; done: boolean } | { kind: "probe"; to: string };

/** Foundry's own socket, and whether it keeps a packet to its recipients. */
class Channel<Packet extends { kind: string }> {
  /** The GMs whose probing this tab has heard from its start. */
  readonly #probers = new Set<User>();
  #probed = false;
  #leaks = false;

  /** Whether a GM's tab has probed it, and nothing meant for someone else has arrived here. */
  get isPrivate(): boolean {
    return this.#probed && !this.#leaks;
  }

  listen(receive: (packet: Packet, sender: User) => void): void {
    // The second argument comes from Foundry's server. Nothing inside a packet says who sent it.
    game.socket.on(SOCKET_NAME, (packet: Packet | Probe, senderId: string) => {
      const sender = game.users.get(senderId);
      if (sender?.isGM) this.#noteProbe(packet as Probe, sender);
      if (sender) receive(packet as Packet, sender);
    });
  }

  send(packet: Packet | Probe, recipients?: string[]): void {
    if (recipients) game.socket.emit(SOCKET_NAME, packet, { recipients });
    else game.socket.emit(SOCKET_NAME, packet);
  }

  /** Packets keep their order, so whoever hears both ends of this has had any probe that went astray. */
  probe(): void {
    this.send({ kind: "probing", done: false });
    // There are two, since a tab learns nothing from the one addressed to its own user.
    const other = game.users.find((user) => user.id !== game.user.id);
    for (const to of [game.user.id, other?.id]) if (to) this.send({ kind: "probe", to }, [to]);
    this.send({ kind: "probing", done: true });
  }

  #noteProbe(packet: Probe, sender: User): void {
    if (packet.kind === "probe") this.#leaks ||= packet.to !== game.user.id;
    if (packet.kind !== "probing") return;
    if (packet.done) this.#probed ||= this.#probers.has(sender);
    else this.#probers.add(sender);
  }
}
