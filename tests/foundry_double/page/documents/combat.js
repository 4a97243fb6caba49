import { setup } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { objectsEqual } from "../core/utils.js";
import { Collection } from "./collection.js";
import { Document } from "./document.js";

const initiativeOf = ({ initiative }) => initiative ?? Number.NEGATIVE_INFINITY;
const byInitiative = (a, b) => initiativeOf(b) - initiativeOf(a) || (a.id < b.id ? -1 : 1);

export class Combat extends Document {
  static documentName = "Combat";
  static embedded = { Combatant: "combatants" };
  static defaults = () => ({ scene: null, active: false, round: 0, turn: null, combatants: [] });

  constructor(data, context) {
    super(data, context);
    this.current = this.#position();
    this.previous = { round: null, turn: null, combatantId: null, tokenId: null };
  }

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }

  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get started() {
    return this.round > 0;
  }

  get isActive() {
    return this.active && (this.scene?.isView ?? true);
  }

  get settings() {
    return game.settings.get("core", "combatTrackerConfig");
  }

  prepareData() {
    this.turns = this.combatants.contents.sort(byInitiative);
  }

  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (token.id ?? token));
  }

  getCombatantsByActor(actor) {
    if (typeof actor !== "string" && actor.isToken) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(({ actorId }) => actorId === (actor.id ?? actor));
  }

  async setInitiative(id, initiative) {
    await this.combatants.get(id, { strict: true }).update({ initiative });
  }

  activate() {
    const others = game.combats.filter((each) => each.active && each !== this);
    const updates = [...others.map(({ id }) => ({ _id: id, active: false })), { _id: this.id, active: true }];
    return Combat.updateDocuments(updates);
  }

  async startCombat() {
    const position = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, position);
    await this.update(position);
    return this;
  }

  async nextTurn() {
    if (!this.started) return this.nextRound();
    const turn = this.#firstTurnFrom((this.turn ?? -1) + 1);
    if (turn >= 0) return this.#move(["combatTurn"], this.round, turn, 1);
    return this.#startNextRound(setup.quirks.round_wrap_fires_combat_turn ? ["combatTurn"] : []);
  }

  async nextRound() {
    return this.#startNextRound([]);
  }

  async previousTurn() {
    if (!this.started) return this;
    if (this.turn === 0 || !this.turns.length) return this.previousRound();
    return this.#move(["combatTurn"], this.round, (this.turn ?? this.turns.length) - 1, -1);
  }

  /** Lands on the last turn of the round before. */
  async previousRound() {
    if (!this.started) return this;
    const nobody = this.round === 1 || this.turn === null || !this.turns.length;
    return this.#move(["combatRound"], this.round - 1, nobody ? null : this.turns.length - 1, -1);
  }

  async endCombat() {
    await this.delete();
    return this;
  }

  _onUpdate(changed, options) {
    if (changed.active) game.combats.viewedId = this.id;
    if (!this.#notePosition() || options.turnEvents === false) return;
    const { previous, current } = this;
    const rewound = (current.round - previous.round || current.turn - previous.turn) < 0;
    // The late correction of a turn index has no direction, and is no rewind.
    const correction = setup.quirks.turn_index_lags && !options.direction;
    if (!rewound || correction || setup.quirks.rewind_fires_turn_change) this.#announceTurn();
  }

  _onCreate() {
    if (this.active) game.combats.viewedId = this.id;
  }

  _onCombatantsChanged({ action, data }) {
    const actingLeft = action === "delete" && data.includes(this.current.combatantId);
    const resorted = action !== "update" || data.some((change) => "initiative" in change);
    if (!resorted) return;
    this.previous = this.current;
    this.current = this.#position();
    if (this.started && (actingLeft || setup.quirks.resort_fires_turn_change)) this.#announceTurn();
  }

  #position() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  #notePosition() {
    const position = this.#position();
    if (objectsEqual(position, this.current)) return false;
    this.previous = this.current;
    this.current = position;
    return true;
  }

  #announceTurn() {
    Hooks.callAll("combatTurnChange", this, { ...this.previous }, { ...this.current });
  }

  #firstTurnFrom(start) {
    const { skipDefeated } = this.settings;
    return this.turns.findIndex((each, turn) => turn >= start && !(skipDefeated && each.isDefeated));
  }

  #startNextRound(hooks) {
    const turn = this.turn === null || !this.turns.length ? null : Math.max(this.#firstTurnFrom(0), 0);
    return this.#move([...hooks, "combatRound"], this.round + 1, turn, 1);
  }

  /** Seconds from the start of round 1, before which no time passes. */
  #elapsed(round, turn) {
    if (round < 1) return 0;
    const { roundTime, turnTime } = CONFIG.time;
    return (round - 1) * (roundTime + this.turns.length * turnTime) + (turn ?? 0) * turnTime;
  }

  async #move(hooks, round, turn, direction) {
    const position = { round, turn };
    const delta = this.#elapsed(round, turn) - this.#elapsed(this.round, this.turn);
    const options = { direction, worldTime: { delta } };
    for (const hook of hooks) Hooks.callAll(hook, this, position, options);
    await this.update(position, options);
    return this;
  }
}

export class Combats extends Collection {
  viewedId = null;

  get active() {
    return this.find((combat) => combat.isActive);
  }

  /** The encounter that this page's tracker shows. */
  get viewed() {
    return this.get(this.viewedId) ?? this.active ?? this.contents[0] ?? null;
  }
}
