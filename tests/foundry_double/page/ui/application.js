import { Hooks } from "../core/hooks.js";
import { Strict } from "../core/strict.js";
import { button, element, icon } from "./dom.js";

/** The open applications, by id. */
export const instances = new Map();

const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
let lastId = 0;
let topLayer = 100;

/** Objects merge and arrays concatenate. */
function mergeOptions(base, added) {
  const merged = { ...base };
  for (const [key, value] of Object.entries(added)) {
    if (Array.isArray(value)) merged[key] = [...new Set([...(base[key] ?? []), ...value])];
    else merged[key] = value?.constructor === Object ? mergeOptions(base[key] ?? {}, value) : value;
  }
  return merged;
}

export class ApplicationV2 extends Strict {
  static RENDER_STATES = STATES;
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: { frame: true, positioned: true, title: "", icon: "", resizable: false, contentClasses: [] },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  #element = null;
  #content = null;
  #state = STATES.NONE;
  #queue = Promise.resolve();

  constructor(options = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get form() {
    return this.options.tag === "form" ? this.#element : null;
  }

  get window() {
    const part = (selector) => this.#element?.querySelector(selector);
    return { header: part(".window-header"), title: part(".window-title"), content: this.#content };
  }

  get state() {
    return this.#state;
  }

  /** False while a render is under way. */
  get rendered() {
    return this.#state === STATES.RENDERED;
  }

  get minimized() {
    return false;
  }

  render(options = {}, legacyOptions = {}) {
    const given = typeof options === "boolean" ? { ...legacyOptions, force: options } : { ...options };
    return this.#inTurn(() => this.#render(given));
  }

  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.#element) return;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      this.#state = STATES.CLOSED;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
    });
  }

  bringToFront() {
    topLayer += 1;
    this.#element.style.zIndex = topLayer;
  }

  /** A window is centred at first, and always kept on the screen. */
  setPosition(position = {}) {
    const at = Object.assign(this.position, position);
    const { style } = this.#element;
    for (const side of ["width", "height"]) style[side] = at[side] === "auto" ? "" : `${at[side]}px`;
    const spareWidth = innerWidth - this.#element.offsetWidth;
    const spareHeight = innerHeight - this.#element.offsetHeight;
    at.left = Math.max(0, Math.min(at.left ?? spareWidth / 2, spareWidth));
    at.top = Math.max(0, Math.min(at.top ?? spareHeight / 2, spareHeight));
    Object.assign(style, { left: `${at.left}px`, top: `${at.top}px` });
    return at;
  }

  _initializeApplicationOptions(options) {
    const declared = this.#lineage().filter((each) => Object.hasOwn(each, "DEFAULT_OPTIONS"));
    const layers = [...declared.reverse().map((each) => each.DEFAULT_OPTIONS), options];
    lastId += 1;
    return layers.reduce(mergeOptions, { uniqueId: String(lastId) });
  }

  _canRender() {}

  _configureRenderOptions() {}

  async _prepareContext() {
    return {};
  }

  async _preRender() {}

  async _renderHTML() {
    throw new Error(`${this.constructor.name} must implement _renderHTML`);
  }

  _replaceHTML() {
    throw new Error(`${this.constructor.name} must implement _replaceHTML`);
  }

  _insertElement(node) {
    const namesake = document.getElementById(node.id);
    if (namesake) namesake.replaceWith(node);
    else document.body.append(node);
  }

  async _onFirstRender() {}

  async _onRender() {}

  async _preClose() {}

  _onClose() {}

  _onClickAction() {}

  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }

  async _onSubmitForm(config, event) {
    event.preventDefault();
    const form = event.currentTarget;
    const data = Object.assign(new FormData(form), { object: Object.fromEntries(new FormData(form)) });
    await config.handler?.call(this, event, form, data);
    if (config.closeOnSubmit) await this.close();
  }

  /** Renders and closes run one at a time. */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done.then(() => this);
  }

  async #render(options) {
    options.isFirstRender = !this.#element;
    if (this._canRender(options) === false || (options.isFirstRender && !options.force)) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    await this._preRender(context, options);
    this.#state = STATES.RENDERING;
    const result = await this._renderHTML(context, options);
    if (options.isFirstRender) this.#buildFrame();
    // The title is read once; later renders change it only when asked to.
    if (options.window?.title) this.window.title.textContent = options.window.title;
    this._replaceHTML(result, this.#content, options);
    if (options.isFirstRender) this._insertElement(this.#element);
    instances.set(this.id, this);
    this.#state = STATES.RENDERED;
    if (this.options.window.positioned) this.setPosition(options.position);
    if (this.options.window.frame && options.force) this.bringToFront();
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", this.#element, context, options);
  }

  #buildFrame() {
    const { tag, classes, window: frame, form } = this.options;
    const root = element(tag, { id: this.id, class: classes.join(" ") });
    this.#element = root;
    this.#content = root;
    if (frame.frame) {
      root.classList.add("application");
      root.classList.toggle("resizable", frame.resizable);
      this.#content = element("section.window-content", { class: frame.contentClasses.join(" ") });
      const title = element("h1.window-title", {}, this.title);
      const close = button("close", "×", { class: "header-control", "aria-label": "Close Window" });
      root.append(
        element("header.window-header", { role: "none" }, frame.icon ? icon(frame.icon) : null, title, close),
        this.#content,
      );
      root.addEventListener("pointerdown", () => this.bringToFront());
    }
    root.addEventListener("click", (event) => this.#onClick(event));
    root.addEventListener("contextmenu", (event) => this.#onClick(event));
    if (tag !== "form") return;
    root.addEventListener("submit", (event) => this._onSubmitForm(form, event));
    root.addEventListener("change", (event) => this._onChangeForm(form, event));
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    if (target.dataset.action === "close") {
      this.close();
      return;
    }
    const action = this.options.actions[target.dataset.action];
    const { handler, buttons = [0] } = typeof action === "function" ? { handler: action } : (action ?? {});
    if (!handler) this._onClickAction(event, target);
    else if (buttons.includes(event.button)) handler.call(this, event, target);
  }

  #lineage() {
    const lineage = [];
    for (let each = this.constructor; each !== Strict; each = Object.getPrototypeOf(each)) lineage.push(each);
    return lineage;
  }

  #callHooks(prefix, ...args) {
    for (const { name } of this.#lineage()) Hooks.callAll(`${prefix}${name}`, this, ...args);
  }
}
