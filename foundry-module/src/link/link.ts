// How this tab reaches the daemon. The rest of the module uses the one `link` object:
//
//   link.forward(name, content)  an event. Nobody waits for it, and it is kept until the daemon has it.
//   link.ask(name, content)      a question or a command. It fails at once if the link is down.
//
// Of all the tabs in a world, one GM's holds the lease, which is the right to forward events and to write the
// results back (daemon.ts). A tab is in one of three positions:
//
//   holder       It is connected and has the lease. Its requests go through its queue (queue.ts).
//   standing by  A GM's tab that is connected while another has the lease. It asks, but forwards nothing.
//   relayed      A player's tab, or a GM's that is not paired. It asks through the holder (relay.ts).
//
// A new connection carries nothing until foundry/take-over.ts has made up for what was missed and calls `open`.

import type { Content, Reply, RequestName } from "../base/protocol";
import { isRunning } from "../base/settings";
import { Signal } from "../base/signal";
import { notify, t } from "../base/text";
import { DaemonConnection, type DaemonState } from "./daemon";
import { type News, RequestQueue } from "./queue";
import { Relay } from "./relay";
import { whyDownForGm, whyDownForPlayer } from "./why-down";

/**
 * Besides the connection's own states: missed events await this GM's word (`deciding`) or another's (`waiting`),
 * requests go through the holder (`relayed`), or a player has no holder to go through (`noGm`).
 */
type LinkState = DaemonState | "deciding" | "waiting" | "relayed" | "noGm";

/** The states that only the set-up window can end. */
const NEEDS_SET_UP: LinkState[] = ["unpaired", "rejected", "missing", "mismatch", "failed"];

class Link {
  readonly daemon = new DaemonConnection();
  readonly relay = new Relay();
  readonly queue = new RequestQueue();
  readonly stateChanged = new Signal();
  readonly changed = new Signal<News>();
  /** Set while missed events wait for the GM's word. */
  decide: ((apply: boolean) => void) | null = null;
  #open = false;
  #standingBy = false;

  constructor() {
    const hear = (news: News) => {
      const { patients, steps, clock, rules } = news;
      this.changed.emit(news);
      this.relay.shareChange({ patients, steps, clock, rules, ticks: [] });
    };
    this.daemon.changed.listen((change) => {
      // Someone else's change has put it out of date.
      this.queue.takeForecast();
      hear(change);
    });
    this.queue.followedUp.listen(hear);
    this.relay.changed.listen((change) => !this.daemon.session && this.changed.emit(change));
    this.relay.holderChanged.listen((present) => {
      if (present && !this.daemon.session) this.queue.dropEvents();
      this.stateChanged.emit();
    });
    this.relay.gmsChanged.listen(() => this.isUp || this.stateChanged.emit());
    this.daemon.stateChanged.listen(() => {
      const { session } = this.daemon;
      this.#open = false;
      this.decide = null;
      this.queue.close();
      this.relay.shareState(this.daemon.state);
      this.relay.stopServing();
      if (session) this.#standingBy = session.epoch === null;
      if (this.#standingBy) this.queue.dropEvents();
      this.stateChanged.emit();
    });
  }

  get state(): LinkState {
    const { daemon, relay } = this;
    const throughAnother = daemon.session ? this.#standingBy : relay.isUsable;
    if (throughAnother && relay.holder?.deciding) return "waiting";
    if (daemon.session) return this.decide ? "deciding" : this.#open ? "connected" : "connecting";
    return throughAnother ? "relayed" : game.user.isGM ? daemon.state : "noGm";
  }

  /** The state in words, with its true cause and what to do about it. */
  get explanation(): string {
    const { state, relay } = this;
    if (state === "noGm") return whyDownForPlayer(relay);
    return state === this.daemon.state ? whyDownForGm(state, relay) : t(`Link.${state}`);
  }

  get isUp(): boolean {
    return this.state === "connected" || this.state === "relayed";
  }

  get holdsLease(): boolean {
    return this.#open && !this.#standingBy && isRunning();
  }

  /** Whether some tab has caught up with the world, and reports what happens in it as it happens. */
  get isReported(): boolean {
    const { holder } = this.relay;
    return this.holdsLease || (!!holder && !holder.deciding);
  }

  /** Whether this tab should note what happens in the world, for now or for when the daemon is back. */
  get isWatching(): boolean {
    const anotherHolds = this.#standingBy || (!this.daemon.session && !!this.relay.holder);
    return (
      isRunning() && !anotherHolds && ["connected", "connecting", "deciding", "away"].includes(this.state)
    );
  }

  start(): void {
    this.#standingBy = false;
    this.queue.restore();
    this.daemon.start();
    // Shared even if it has not changed, or nobody would ever hear from a browser that was never paired.
    this.relay.shareState(this.daemon.state);
    this.stateChanged.emit();
  }

  /** Let requests flow through the connection that has just been made. */
  open(): void {
    const { session } = this.daemon;
    if (!session) return;
    this.#open = true;
    this.decide = null;
    this.queue.open(session.socket, session.epoch);
    this.stateChanged.emit();
  }

  ask<N extends RequestName>(name: N, content: Content<N>, id?: string): Promise<Reply<N>> {
    if (!this.isUp) {
      const way = NEEDS_SET_UP.includes(this.state) ? ` ${t("Link.dot")}` : "";
      return Promise.reject(new Error(this.explanation + way));
    }
    return this.#open ? this.queue.ask(name, content, id) : this.relay.ask(name, content);
  }

  forward<N extends RequestName>(name: N, content: Content<N>): void {
    if (this.isWatching) this.queue.note(name, content);
  }
}

export const link = new Link();

/** An outage shorter than this is not mentioned: a restore, a hand-over, a hiccup of the network. */
const BLINK_MS = 5000;
/** As a world loads, the browser is busy and the other tabs have yet to answer. */
const LOADING_MS = 15_000;
/** In the tab's session storage, so that reloading during an outage does not tell it again. */
const TOLD = "suture.outageTold";

/** Notify a GM once each time that Suture stops running, however long that lasts. */
export function warnOfOutages(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let patience = LOADING_MS;
  const warn = () => {
    if (sessionStorage.getItem(TOLD)) return;
    sessionStorage.setItem(TOLD, "yes");
    notify("warn", `${link.explanation} ${t("Link.dot")}`);
  };
  const look = () => {
    // Missed events that wait for a GM's word have a notification of their own.
    const isBack = link.isUp || !!link.decide || !!link.relay.holder;
    if (isBack) {
      patience = BLINK_MS;
      sessionStorage.removeItem(TOLD);
    }
    if (isBack || !isRunning()) {
      clearTimeout(timer);
      timer = undefined;
    } else {
      timer ??= setTimeout(warn, patience);
    }
  };
  link.stateChanged.listen(look);
  look();
}
