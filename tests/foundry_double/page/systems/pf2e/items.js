import { strict, unmodelled } from "../../core/strict.js";
import { expandObject, mergeObject } from "../../core/utils.js";
import { Item } from "../../documents/item.js";

/** Each slug, with the icon that stands in for pf2e's own. */
export const CONDITIONS = {
  blinded: "blind",
  clumsy: "downgrade",
  deafened: "deaf",
  drained: "degen",
  dying: "degen",
  enfeebled: "downgrade",
  fatigued: "sleep",
  frightened: "terror",
  immobilized: "net",
  "off-guard": "eye",
  paralyzed: "paralysis",
  prone: "falling",
  sickened: "poison",
  slowed: "frozen",
  stunned: "daze",
  unconscious: "unconscious",
  wounded: "bones",
};
const VALUED = [
  "clumsy",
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
    const system = mergeObject({ slug: null, rules: [], description: { value: "" } }, DEFAULTS[data.type]);
    // biome-ignore lint/complexity/noThisInStatic: the base method needs this class's defaults.
    return super._clean({ ...data, system: mergeObject(system, data.system) });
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
      return [{ selector: PENALISES[this.slug], type: "status", value: -this.value }];
    }
    const flat = this.system.rules.filter(({ key }) => key === "FlatModifier");
    if (flat.some(({ predicate }) => predicate?.length)) throw unmodelled("a rule's predicate");
    return flat;
  }

  isOfType(...types) {
    return types.includes(this.type);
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
