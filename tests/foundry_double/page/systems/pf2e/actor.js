import { Actor } from "../../documents/actor.js";
import { applyDamage, undoDamage } from "./damage.js";
import { ConditionManager } from "./items.js";
import { prepareDerived } from "./sheet.js";

export class ActorPF2e extends Actor {
  get level() {
    return this.system.details.level.value;
  }

  get hitPoints() {
    return this.system.attributes.hp;
  }

  get _drawnEffects() {
    return [...super._drawnEffects, ...this.items.filter((item) => item._isDrawn)];
  }

  isOfType(...types) {
    return types.includes(this.type) || types.includes("creature");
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

  async modifyTokenAttribute(attribute, value, isDelta, isBar) {
    const [token] = this.getActiveTokens(false, true);
    const isDamage = attribute === "attributes.hp" && token && (isDelta || (value === 0 && token.combatant));
    if (!isDamage) return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    return this.applyDamage({ damage: isDelta ? -value : this.hitPoints.value - value, token, final: true });
  }

  prepareData() {
    super.prepareData();
    prepareDerived(this);
  }

  _cleanChanges(changes) {
    const hp = changes.system?.attributes?.hp;
    if (hp && "value" in hp) hp.value = Math.min(Math.max(hp.value, 0), hp.max ?? this.hitPoints.max);
    return super._cleanChanges(changes);
  }
}
