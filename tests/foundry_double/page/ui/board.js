import { Hooks } from "../core/hooks.js";
import { Strict } from "../core/strict.js";
import { changes } from "../documents/registry.js";
import { openSheet } from "./actor-sheet.js";
import { copyTokens, pasteTokens } from "./clipboard.js";
import { classes, element, redraw } from "./dom.js";
import { TokenHUD } from "./token-hud.js";

export const GRID = 80;
const DISPOSITIONS = { "-2": "secret", "-1": "hostile", 0: "neutral", 1: "friendly" };

export const drawnEffects = (actor) => actor?._drawnEffects ?? [];

/** A token's placeable object. */
class Token extends Strict {
  controlled = false;

  constructor(tokenDocument) {
    super();
    this.document = tokenDocument;
    this._node = element("div.token", { "data-token-id": this.id });
    this._node.addEventListener("click", ({ shiftKey }) =>
      shiftKey && this.controlled ? this.release() : this.control({ releaseOthers: !shiftKey }),
    );
    this._node.addEventListener("pointerenter", () => Hooks.callAll("hoverToken", this, true));
    this._node.addEventListener("pointerleave", () => Hooks.callAll("hoverToken", this, false));
    this._node.addEventListener("dblclick", () => this.isOwner && this.actor && openSheet(this.actor));
    this._node.addEventListener(
      "contextmenu",
      () => this.control({ releaseOthers: !this.controlled }) && canvas.tokens.hud.bind(this),
    );
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get w() {
    return GRID;
  }

  get center() {
    return { x: this.document.x + GRID / 2, y: this.document.y + GRID / 2 };
  }

  get scene() {
    return this.document.parent;
  }

  get combatant() {
    return this.document.combatant;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get isTargeted() {
    return game.user.targets.has(this);
  }

  get visible() {
    return !this.document.hidden || game.user.isGM;
  }

  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    this.#setControlled(true);
    return true;
  }

  release() {
    if (canvas.tokens.hud.object === this) canvas.tokens.hud.close();
    this.#setControlled(false);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const { targets } = game.user;
    if (releaseOthers)
      for (const other of targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    targets[targeted ? "add" : "delete"](this);
    this._draw();
    Hooks.callAll("targetToken", game.user, this, targeted);
  }

  _draw() {
    const { x, y, hidden, disposition, displayName, texture } = this.document;
    const effects = drawnEffects(this.actor);
    const overlay = effects.findLast((effect) => effect.getFlag("core", "overlay"));
    const image = (selector, { img, name }) => element(selector, { src: img, alt: name });
    const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
    const named = [HOVER, ALWAYS].includes(displayName) || (this.isOwner && displayName > 0);
    const acting = Boolean(game.combat?.started) && game.combat.combatant?.tokenId === this.id;
    const states = { concealed: hidden, controlled: this.controlled, targeted: this.isTargeted, acting };
    this._node.className = `token ${DISPOSITIONS[disposition]} ${classes(states)}`;
    Object.assign(this._node.style, { left: `${x}px`, top: `${y}px` });
    if (!this.visible) this._node.remove();
    else if (!this._node.isConnected) document.querySelector("#tokens").append(this._node);
    const icons = effects
      .filter((effect) => effect !== overlay)
      .map((each) => image("img.effect-icon", each));
    redraw(
      this._node,
      element("img.portrait", { src: texture.src, alt: "" }),
      element("div.effects", {}, icons),
      overlay && image("img.overlay", overlay),
      this.#bar(),
      named && element("span.nameplate", {}, this.name),
    );
  }

  #bar() {
    const bar = this.isOwner && this.document.getBarAttribute("bar1");
    if (!bar?.max) return null;
    const share = Math.min(Math.max(bar.value / bar.max, 0), 1);
    return element("div.bar", { style: `--share: ${share}` }, `${bar.value} / ${bar.max}`);
  }

  #setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    this._draw();
    Hooks.callAll("controlToken", this, controlled);
  }
}

/** The token layer, published as canvas.tokens. */
export class Board extends Strict {
  hud = new TokenHUD();
  #tokens = new Map();

  constructor() {
    super();
    const board = document.querySelector("#board");
    board.addEventListener("contextmenu", (event) => event.preventDefault());
    board.addEventListener("pointerdown", ({ target }) => {
      if (!target.closest(".token, #hud")) this.releaseAll();
    });
    document.addEventListener("keydown", (event) => this.#onKey(event));
    changes.addEventListener("change", () => this.draw());
  }

  get placeables() {
    return canvas.scene.tokens.map(({ id }) => this.get(id));
  }

  get controlled() {
    return [...this.#tokens.values()].filter((token) => token.controlled);
  }

  get(id) {
    const tokenDocument = canvas.scene.tokens.get(id);
    if (tokenDocument && !this.#tokens.has(id)) this.#tokens.set(id, new Token(tokenDocument));
    return this.#tokens.get(id);
  }

  releaseAll() {
    for (const token of this.controlled) token.release();
  }

  draw() {
    for (const token of this.#tokens.values()) if (!canvas.scene.tokens.has(token.id)) this.#remove(token);
    for (const token of this.placeables) token._draw();
  }

  clear() {
    for (const token of this.#tokens.values()) this.#remove(token);
  }

  /** Pan, if need be, so that nothing covers the token or the room that its HUD takes. */
  reveal(id) {
    const { x, y } = canvas.scene.tokens.get(id, { strict: true });
    const covers = [...document.querySelectorAll(".application, #sidebar, #players")].map((each) =>
      each.getBoundingClientRect(),
    );
    const isClear = ([left, top]) =>
      top + 200 < innerHeight &&
      left < innerWidth &&
      covers.every(
        (box) =>
          box.left > left + 280 || box.right < left - 50 || box.top > top + 200 || box.bottom < top - 40,
      );
    const spots = [
      [x, y],
      [110, 400],
      [110, 130],
      [110, 660],
      [800, 130],
      [800, 660],
    ];
    const [left, top] = spots.find(isClear) ?? spots[1];
    document.querySelector("#stage").style.translate = `${left - x}px ${top - y}px`;
  }

  #remove(token) {
    token.release();
    token._node.remove();
    game.user.targets.delete(token);
    this.#tokens.delete(token.id);
  }

  #onKey({ key, ctrlKey, shiftKey, target }) {
    if (key === "Escape") this.hud.close();
    if (target.matches("input, textarea, select")) return;
    if (key === "Delete") for (const token of this.controlled) token.document.delete();
    if (ctrlKey && ["c", "x"].includes(key)) copyTokens(this.controlled, { cut: key === "x" });
    if (ctrlKey && key === "v") pasteTokens();
    if (key.toLowerCase() !== "t") return;
    const hovered = this.placeables.find((token) => token._node.matches(":hover"));
    hovered?.setTarget(!hovered.isTargeted, { releaseOthers: !shiftKey });
  }
}
