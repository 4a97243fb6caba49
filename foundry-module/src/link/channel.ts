// Foundry's own socket. It should pass a message to its recipients alone, but nothing official says so.

const NAME = "module.suture";

type Probe = { kind: "probing"; done: boolean } | { kind: "probe"; to: string };

export class Channel<Packet extends { kind: string }> {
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
    game.socket.on(NAME, (packet: Packet | Probe, senderId: string) => {
      const sender = game.users.get(senderId);
      if (sender?.isGM) this.#noteProbe(packet as Probe, sender);
      if (sender) receive(packet as Packet, sender);
    });
  }

  send(packet: Packet | Probe, recipients?: string[]): void {
    if (recipients) game.socket.emit(NAME, packet, { recipients });
    else game.socket.emit(NAME, packet);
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
