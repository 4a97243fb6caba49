import { setup } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { deepClone, getProperty, mergeObject } from "../core/utils.js";
import { Collection } from "./collection.js";
import { Document } from "./document.js";
import { changes } from "./registry.js";

export const prototypeTokenDefaults = () => ({
  name: "",
  actorLink: false,
  bar1: { attribute: setup.rules.bar },
  bar2: { attribute: null },
  displayBars: 0,
  displayName: 0,
  disposition: -1,
  texture: { src: "icons/svg/mystery-man.svg" },
  flags: {},
});

export class Scene extends Document {
  static documentName = "Scene";
  static embedded = { Token: "tokens" };
  static defaults = () => ({
    name: "",
    active: false,
    grid: { size: 80, distance: 5, units: "ft" },
    tokens: [],
    _stats: { duplicateSource: null },
  });

  /** The sidebar's Duplicate, as for an actor. Its tokens keep their ids. */
  _duplicate() {
    const copy = { ...this.toObject(), active: false, _stats: { duplicateSource: this.uuid } };
    return Scene.create({ ...copy, name: `${this.name} (Copy)` });
  }

  get isView() {
    return this === canvas.scene;
  }

  async view() {
    if (this.isView) return this;
    canvas.tokens.clear();
    canvas.scene = this;
    changes.dispatchEvent(
      new CustomEvent("change", { detail: { type: "Scene", action: "view", documents: [] } }),
    );
    Hooks.callAll("canvasReady", canvas);
    return this;
  }
}

export class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }

  get current() {
    return canvas.scene ?? this.active;
  }

  get viewed() {
    return canvas.scene ?? undefined;
  }
}

/** An unlinked token's actor: the base actor, overlaid with the token's delta. */
function syntheticSource(base, { _id, effects = [], items = [], ...overrides }) {
  const source = mergeObject(base.toObject(), overrides);
  for (const [field, owned] of Object.entries({ effects, items })) {
    const inherited = source[field].filter((each) => !owned.some((own) => own._id === each._id));
    source[field] = [...inherited, ...deepClone(owned).filter((own) => !own._tombstone)];
  }
  return source;
}

export class TokenDocument extends Document {
  static documentName = "Token";
  static defaults = () => ({
    ...prototypeTokenDefaults(),
    name: "Token",
    actorId: null,
    delta: { system: {}, flags: {}, effects: [], items: [] },
    elevation: 0,
    height: 1,
    hidden: false,
    width: 1,
    x: 0,
    y: 0,
  });

  /**
   * A deleted token's combatant goes too, unless the option `replacements` maps the token's id to another's
   * UUID. A combat that then spans scenes belongs to none (foundryvtt/foundryvtt issue 10829).
   */
  static async _afterOperation(tokens, { action, options }, scene) {
    if (action !== "delete") return;
    for (const combat of game.combats) {
      const orphans = combat.combatants.filter(
        ({ sceneId, tokenId }) => sceneId === scene.id && tokens.some(({ id }) => id === tokenId),
      );
      const leaving = [];
      for (const orphan of orphans) {
        const heir = fromUuidSync(options.replacements?.[orphan.tokenId]);
        if (!heir) leaving.push(orphan.id);
        else await orphan.update({ sceneId: heir.parent.id, tokenId: heir.id });
        if (heir && heir.parent !== scene) await combat.update({ scene: null });
      }
      await combat.deleteEmbeddedDocuments("Combatant", leaving);
    }
  }

  /**
   * A change of place is a movement, of which every client hears. Its fields are `TokenDocument.MovementData`
   * in Foundry's published types.
   */
  async _preUpdate(changed, options, user) {
    if ("x" in changed || "y" in changed) {
      const { x, y, elevation, width, height } = this._source;
      const origin = { x, y, elevation, width, height };
      const destination = { ...origin, x: changed.x ?? x, y: changed.y ?? y };
      const movement = { origin, destination, method: options.method ?? "api" };
      options._movement = { ...options._movement, [this.id]: movement };
    }
    return super._preUpdate(changed, options, user);
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    const movement = options._movement?.[this.id];
    if (movement) Hooks.callAll("moveToken", this, movement, options, game.users.get(userId));
  }

  /** What a region's teleport does across scenes: create, then delete (foundryvtt/foundryvtt issue 10828). */
  async _teleport(scene) {
    const keepId = !scene.tokens.has(this.id);
    const [arrived] = await scene.createEmbeddedDocuments("Token", [this.toObject()], { keepId });
    await this.delete({ replacements: { [this.id]: arrived.uuid } });
    return arrived;
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get actor() {
    return this.actorLink ? this.baseActor : this._synthetic;
  }

  get isLinked() {
    return this.actorLink;
  }

  /** "Has the SECRET disposition, and the user lacks the permissions that would reveal it." Which is inferred. */
  get isSecret() {
    return this.disposition === CONST.TOKEN_DISPOSITIONS.SECRET && !this.isOwner;
  }

  get object() {
    return this.parent?.isView ? (canvas.tokens.get(this.id) ?? null) : null;
  }

  get combatant() {
    return game.combat?.combatants.find(({ tokenId }) => tokenId === this.id) ?? null;
  }

  get inCombat() {
    return this.combatant !== null;
  }

  prepareData() {
    if (this.actorLink || !this.baseActor) {
      this._synthetic = null;
      return;
    }
    const source = syntheticSource(this.baseActor, this._source.delta);
    if ("_synthetic" in this && this._synthetic) this._synthetic._adopt(source);
    else this._synthetic = new CONFIG.Actor.documentClass(source, { parent: this });
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  hasStatusEffect(statusId) {
    return this.actor?.statuses.has(statusId) ?? false;
  }

  getBarAttribute(barName, { alternative } = {}) {
    const attribute = alternative || getProperty(this, barName)?.attribute;
    const held = this.actor && getProperty(this.actor.system, attribute);
    if (held === null || held === undefined) return null;
    if (typeof held !== "object") {
      return Number.isFinite(Number(held))
        ? { type: "value", attribute, value: Number(held), editable: true }
        : null;
    }
    if (!("value" in held && "max" in held)) return null;
    return { type: "bar", attribute, value: Number(held.value), max: Number(held.max), editable: true };
  }

  _child(type, id) {
    return type === "Actor" && this._synthetic?.id === id ? this._synthetic : undefined;
  }
}
