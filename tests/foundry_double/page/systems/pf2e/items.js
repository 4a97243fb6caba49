// pf2e 7: item/base/document.ts and item/condition/document.ts.
import { strict, unmodelled } from "../../core/strict.js";
import { escapeHTML, expandObject, mergeObject } from "../../core/utils.js";
import { Item } from "../../documents/item.js";

/** Each slug, with the icon that stands in for pf2e's own. */
export const CONDITIONS = {
  blinded: "blind",
  clumsy: "downgrade",
  deafened: "deaf",
  doomed: "skull",
  drained: "degen",
  dying: "degen",
  enfeebled: "downgrade",
  fatigued: "sleep",
  frightened: "terror",
  immobilized: "net",
  "off-guard": "eye",
  paralyzed: "paralysis",
  "persistent-damage": "fire",
  petrified: "paralysis",
  prone: "falling",
  restrained: "net",
  sickened: "poison",
  slowed: "frozen",
  stunned: "daze",
  unconscious: "unconscious",
  wounded: "bones",
};
const VALUED = [
  "clumsy",
  "doomed",
  "drained",
  "dying",
  "enfeebled",
  "frightened",
  "sickened",
  "slowed",
  "stunned",
  "wounded",
];
const PENALISES = {
  clumsy: "dex-based",
  drained: "con-based",
  enfeebled: "str-based",
  frightened: "all",
  sickened: "all",
};
const DEFAULTS = {
  class: { hp: 8 },
  condition: { value: { isValued: false, value: null } },
  effect: {
    duration: { value: -1, unit: "unlimited", expiry: null, sustained: false },
    level: { value: 1 },
    tokenIcon: { show: true },
    unidentified: false,
  },
};

export class ItemPF2e extends Item {
  static _clean(given) {
    const data = expandObject(given);
    if (!game.documentTypes.Item.includes(data.type)) throw new Error(`"${data.type}" is not a type of Item`);
    const system = mergeObject(
      { slug: null, rules: [], description: { value: "" }, traits: { value: [] } },
      DEFAULTS[data.type],
    );
    // biome-ignore lint/complexity/noThisInStatic: the base method needs this class's defaults.
    return super._clean({ ...data, system: mergeObject(system, data.system) });
  }

  /** What the actor is immune to is left out, with a notice each time. */
  static async createDocuments(data, options = {}) {
    const actor = options.parent;
    const taken = data.filter((source) => {
      const item = source instanceof ItemPF2e ? source : new ItemPF2e(source);
      if (!item.isOfType("condition", "effect")) return true;
      if (actor.isAffectedBy(item) && !actor.isImmuneTo(item)) return true;
      ui.notifications.info(escapeHTML(`${actor.name} is immune to ${item.name}.`));
      return false;
    });
    // biome-ignore lint/complexity/noThisInStatic: the base method needs this class.
    return super.createDocuments(taken, options);
  }

  get slug() {
    return this.system.slug;
  }

  get value() {
    return this.system.value?.value ?? null;
  }

  get active() {
    return true;
  }

  get _isDrawn() {
    if (this.type !== "effect") return this.type === "condition";
    return this.system.tokenIcon.show && (!this.system.unidentified || game.user.isGM);
  }

  get _modifiers() {
    if (this.type === "condition" && this.slug in PENALISES) {
      const penalty = { selector: PENALISES[this.slug], type: "status", value: -this.value };
      return [penalty, { selector: "hp", type: "status", value: -this._drain(this.value) }];
    }
    const flat = this.system.rules.filter(({ key }) => key === "FlatModifier");
    if (flat.some(({ predicate }) => predicate?.some((each) => typeof each !== "string")))
      throw unmodelled("a compound predicate");
    return flat;
  }

  isOfType(...types) {
    return types.includes(this.type);
  }

  getRollOptions(prefix) {
    const type = this.system.persistent?.damageType;
    const own = [`${prefix}:type:${this.type}`, `${prefix}:slug:${this.slug}`];
    return type ? [...own, `damage:type:${type}`, `${prefix}:damage:type:${type}`] : own;
  }

  getOriginData() {
    const rollOptions = this.getRollOptions("origin:item");
    return { actor: this.actor.uuid, uuid: this.uuid, type: this.type, rollOptions };
  }

  /** A class's HP are given before the item that raises the maximum exists. */
  async _preCreate() {
    if (this.type !== "class") return;
    const { actor } = this;
    const value = actor.hitPoints.value + actor._gainInMax({ items: [...actor._source.items, this._source] });
    await actor.update({ "system.attributes.hp.value": value }, { render: false, allowHPOverage: true });
  }

  // Drained takes HP by pf2e 5's rules/rule-element/lose-hit-points.ts, in an update of its own:
  // after the maximum falls when it is gained, and before when it is raised.
  _onCreate(_options, userId) {
    if (userId === game.userId) this._loseHp(this._drain(this.value), {});
  }

  async _preUpdate(changed) {
    const rise = (changed.system?.value?.value ?? this.value) - this.value;
    await this._loseHp(this._drain(rise), { render: false });
  }

  _drain(points) {
    return this.slug === "drained" ? Math.max(this.actor.level, 1) * points : 0;
  }

  async _loseHp(amount, options) {
    if (amount <= 0) return;
    const value = Math.max(this.actor._source.system.attributes.hp.value - amount, 0);
    await this.actor.update({ "system.attributes.hp.value": value }, options);
  }
}

export const ConditionManager = strict("game.pf2e.ConditionManager", {
  conditionsSlugs: Object.keys(CONDITIONS),

  getCondition(slug, modifications = {}) {
    if (!Object.hasOwn(CONDITIONS, slug)) return null;
    const isValued = VALUED.includes(slug);
    const source = {
      name: slug[0].toUpperCase() + slug.slice(1),
      type: "condition",
      img: `icons/svg/${CONDITIONS[slug]}.svg`,
      system: { slug, value: { isValued, value: isValued ? 1 : null } },
    };
    return new ItemPF2e(mergeObject(source, modifications));
  },

  async updateConditionValue(id, holder, value) {
    const condition = ("items" in holder ? holder : holder.actor).items.get(id);
    await (value ? condition?.update({ "system.value.value": value }) : condition?.delete());
  },
});
