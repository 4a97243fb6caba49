import { setup } from "../core/connection.js";
import { Roll } from "../core/roll.js";
import { Document } from "./document.js";

const idOf = (user) => user?.id ?? user?._id ?? user;
const asJson = (roll) => (typeof roll === "string" ? roll : JSON.stringify(roll));

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static defaults = () => ({
    author: game.userId,
    blind: false,
    content: "",
    flavor: "",
    rolls: [],
    sound: null,
    speaker: { scene: null, actor: null, token: null, alias: null },
    style: 0,
    system: {},
    timestamp: Date.now(),
    type: "base",
    whisper: [],
  });

  static _clean(data) {
    const author = idOf(data.author) ?? game.userId;
    // biome-ignore lint/complexity/noThisInStatic: the base method needs this class's defaults.
    return super._clean({
      ...data,
      author,
      rolls: (data.rolls ?? []).map(asJson),
      whisper: (data.whisper ?? []).map(idOf),
    });
  }

  static getWhisperRecipients(name) {
    if (["GM", "DM"].includes(name.toUpperCase())) return game.users.filter((user) => user.isGM);
    if (name.toLowerCase() === "players") return game.users.players;
    return game.users.filter((user) => user.name === name);
  }

  static getSpeaker({ actor, token, alias } = {}) {
    const named = token ?? actor?.token ?? (actor ? null : canvas.tokens.controlled[0]);
    const speaking = named && "document" in named ? named.document : named;
    return {
      scene: (speaking?.parent ?? canvas.scene)?.id ?? null,
      token: speaking?.id ?? null,
      actor: (actor ?? speaking?.actor)?.id ?? null,
      alias: alias ?? speaking?.name ?? actor?.name ?? game.user.name,
    };
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get alias() {
    return this.speaker.alias || game.actors.get(this.speaker.actor)?.name || this.author.name;
  }

  get isAuthor() {
    return this._source.author === game.userId;
  }

  /** Every page holds every message; this decides only whether it is drawn. */
  get visible() {
    return this._isAddressed || (this.isRoll && setup.quirks.whispered_rolls_leave_stub);
  }

  get isContentVisible() {
    if (this.blind && this.whisper.length) return this.whisper.includes(game.userId);
    return this._isAddressed;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  get _isAddressed() {
    return !this.whisper.length || this.isAuthor || this.whisper.includes(game.userId);
  }

  prepareData() {
    this.rolls = this._source.rolls.map((json) => Roll.fromData(JSON.parse(json)));
  }

  _cleanChanges(changes) {
    if (changes.whisper) changes.whisper = changes.whisper.map(idOf);
    return super._cleanChanges(changes);
  }

  getUserLevel(user) {
    return user.id === this._source.author ? CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER : 0;
  }
}
