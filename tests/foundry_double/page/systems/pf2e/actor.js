// pf2e 7: actor/base.ts, with actor/creature/document.ts and actor/character/document.ts folded in.
import { mergeObject } from "../../core/utils.js";
import { Actor } from "../../documents/actor.js";
import { applyDamage, setDefeated, undoDamage } from "./damage.js";
import { ConditionManager } from "./items.js";
import { keepsOff } from "./iwr.js";
import { prepareDerived } from "./sheet.js";

/** Some of CONFIG.PF2E.creatureTypes. */
const CREATURE_TYPES = [
  "animal",
  "construct",
  "dragon",
  "elemental",
  "giant",
  "humanoid",
  "ooze",
  "plant",
  "undead",
];

export class ActorPF2e extends Actor {
  get level() {
    return this.system.details.level.value;
  }

  get attributes() {
    return this.system.attributes;
  }

  get hitPoints() {
    return { ...this.attributes.hp };
  }

  get traits() {
    return new Set(this.system.traits.value);
  }

  get size() {
    return this.system.traits.size.value;
  }

  /** Only a creature's class has this. */
  get creatureTypes() {
    if (!this.isOfType("creature")) return undefined;
    return this.system.traits.value.filter((trait) => CREATURE_TYPES.includes(trait)).sort();
  }

  /** An eidolon is alive whatever its traits, and so is a player's construct. */
  get modeOfBeing() {
    if (this.traits.has("eidolon")) return "living";
    if (this.traits.has("undead")) return "undead";
    return this.traits.has("construct") && this.type !== "character" ? "construct" : "living";
  }

  get combatant() {
    return game.combat?.combatants.find(({ actor }) => actor?.uuid === this.uuid) ?? null;
  }

  /** A creature on 0 HP is dead unless it is dying or unconscious, a character too. */
  get isDead() {
    const { value, max } = this.hitPoints;
    return (
      (max > 0 && value === 0 && !this.hasCondition("dying", "unconscious")) || this.statuses.has("dead")
    );
  }

  get _drawnEffects() {
    return [...super._drawnEffects, ...this.items.filter((item) => item._isDrawn)];
  }

  isOfType(...types) {
    return (
      types.includes(this.type) || (types.includes("creature") && ["character", "npc"].includes(this.type))
    );
  }

  /** Takes a condition's slug, or a condition or effect or its source. */
  isImmuneTo(effect) {
    const item = typeof effect === "string" ? { type: "condition", system: { slug: effect } } : effect;
    return this.attributes.immunities.some((immunity) => keepsOff(immunity, item));
  }

  /** Takes a damage type or a condition. */
  isAffectedBy(damage) {
    const type = typeof damage === "string" ? damage : damage.system.persistent?.damageType;
    const mode = this.modeOfBeing;
    return { bleed: mode === "living", vitality: mode === "undead", void: mode === "living" }[type] ?? true;
  }

  getSelfRollOptions(prefix = "self") {
    const conditions = this.itemTypes.condition.map(({ slug }) => `condition:${slug}`);
    return [`type:${this.type}`, `level:${this.level}`, ...conditions].map((each) => `${prefix}:${each}`);
  }

  /** Another object with the same UUID. Its updates reach the real actor, and never itself. */
  getContextualClone() {
    return this._copy({});
  }

  getStatistic(slug) {
    return this.saves[slug] ?? this.skills[slug] ?? null;
  }

  getCondition(slug, { all = false } = {}) {
    const held = this.itemTypes.condition
      .filter((each) => each.slug === slug)
      .sort((a, b) => b.value - a.value);
    return all ? held : (held[0] ?? null);
  }

  hasCondition(...slugs) {
    return slugs.some((slug) => this.getCondition(slug));
  }

  async increaseCondition(which, { max = Number.POSITIVE_INFINITY, value } = {}) {
    const held = typeof which === "string" ? this.getCondition(which) : which;
    if (held) {
      if (held.value === null) return null;
      await ConditionManager.updateConditionValue(held.id, this, Math.min(held.value + (value ?? 1), max));
      return held;
    }
    const source = ConditionManager.getCondition(which).toObject();
    if (source.system.value.isValued) source.system.value.value = Math.min(value ?? 1, max);
    return (await this.createEmbeddedDocuments("Item", [source]))[0];
  }

  async decreaseCondition(which, { forceRemove = false } = {}) {
    const held = typeof which === "string" ? this.getCondition(which) : which;
    if (!held) return;
    await ConditionManager.updateConditionValue(held.id, this, forceRemove ? 0 : (held.value ?? 1) - 1);
  }

  async toggleCondition(slug, { active = !this.hasCondition(slug) } = {}) {
    if (!ConditionManager.conditionsSlugs.includes(slug)) throw new Error(`Unrecognized condition: ${slug}`);
    if (active === this.hasCondition(slug)) return active || undefined;
    await (active ? this.increaseCondition(slug) : this.decreaseCondition(slug, { forceRemove: true }));
    return active;
  }

  toggleStatusEffect(id, options) {
    const isCondition = ConditionManager.conditionsSlugs.includes(id);
    return isCondition ? this.toggleCondition(id, options) : super.toggleStatusEffect(id, options);
  }

  async applyDamage(parameters) {
    await applyDamage(this, parameters);
    return this;
  }

  undoDamage(appliedDamage) {
    return undoDamage(this, appliedDamage);
  }

  /** A change typed in the bar, or a 0 in combat, is damage or healing, with its message. */
  async modifyTokenAttribute(attribute, value, isDelta, isBar) {
    const [token] = this.getActiveTokens(true, true);
    const isDamage = attribute === "attributes.hp" && token && (isDelta || (value === 0 && token.combatant));
    if (!isDamage) return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    return this.applyDamage({ damage: isDelta ? -value : this.hitPoints.value - value, token, final: true });
  }

  /** pf2e 4, actor/npc/document.ts: HP move with the maximum, which is raised in place to let them. */
  async applyAdjustment(adjustment) {
    const { hp } = this.attributes;
    const gain = this._gainInMax({ "system.attributes.adjustment": adjustment });
    hp.max += Math.max(gain, 0);
    await this.update({ "system.attributes": { adjustment, hp: { value: Math.max(hp.value + gain, 0) } } });
  }

  prepareData() {
    super.prepareData();
    prepareDerived(this);
  }

  _copy(changes) {
    return new ActorPF2e(mergeObject(this.toObject(), changes), { parent: this.parent });
  }

  _gainInMax(changes) {
    return this._copy(changes).hitPoints.max - this.hitPoints.max;
  }

  async _preUpdate(changed, options) {
    if (!changed.system || !options.diff || !options.recursive) return;
    const { value, max } = this.hitPoints;
    const keepsLevel = (changed.system.details?.level?.value ?? this.level) === this.level;
    const gain = keepsLevel || this.type !== "character" ? 0 : this._gainInMax(changed);
    if (gain) {
      options.allowHPOverage = true;
      mergeObject(changed, { "system.attributes.hp.value": Math.max(value + gain, Math.min(value, 1)) });
    }

    const hp = changed.system.attributes?.hp;
    if (typeof hp?.value !== "number") return;
    hp.value = Math.max(options.allowHPOverage ? hp.value : Math.min(hp.value, max), 0);

    // #prepareDamageBroadcast: any change to the HP of a player's actor is announced, whatever its cause.
    const stored = this._source.system.attributes.hp.value;
    if (!options.damageTaken && this.hasPlayerOwner && stored && stored !== hp.value && keepsLevel)
      options.damageTaken = stored - hp.value;
  }

  /** `damageTaken` floats over the tokens. HP given to the dead by a plain update revive them. */
  _onUpdate(changed, options, userId) {
    const change = -options.damageTaken;
    for (const token of change ? this.getActiveTokens() : []) {
      if (token.visible)
        canvas.interface.createScrollingText(token.center, change > 0 ? `+${change}` : `${change}`);
    }
    const hasHp = changed.system?.attributes?.hp?.value > 0 && this.hitPoints.value > 0;
    if (options.damageTaken || !hasHp || !this.isDead || userId !== game.userId) return;
    if (this.combatant) setDefeated(this.combatant, false);
    else this.toggleStatusEffect("dead");
  }
}
