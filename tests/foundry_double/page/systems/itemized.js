import { ActiveEffect } from "../documents/active-effect.js";
import { Actor } from "../documents/actor.js";

const CONDITIONS = {
  blinded: "blind",
  clumsy: "downgrade",
  dead: "skull",
  dying: "degen",
  enfeebled: "downgrade",
  prone: "falling",
  sickened: "poison",
  slowed: "frozen",
  stunned: "daze",
  unconscious: "unconscious",
  wounded: "bones",
};

class RefusedEffect extends ActiveEffect {
  async _preCreate() {
    return this.statuses.has("dead");
  }
}

class ItemizedActor extends Actor {
  _cleanChanges(changes) {
    const hp = changes.system?.attributes?.hp;
    if (hp && "value" in hp)
      hp.value = Math.min(Math.max(hp.value, 0), hp.max ?? this.system.attributes.hp.max);
    return super._cleanChanges(changes);
  }
}

/** Like pf2e: the statuses are a plain object, and effects are refused in silence unless they mean death. */
export const system = {
  title: "Itemized",
  bar: "attributes.hp",
  template: () => ({ attributes: { hp: { value: 10, max: 10, temp: 0 } }, abilities: { con: { mod: 0 } } }),
  init() {
    CONFIG.ActiveEffect.documentClass = RefusedEffect;
    CONFIG.Actor.documentClass = ItemizedActor;
    CONFIG.time.roundTime = 6;
    CONFIG.statusEffects = Object.fromEntries(
      Object.entries(CONDITIONS).map(([id, icon]) => [id, { id, name: id, img: `icons/svg/${icon}.svg` }]),
    );
  },
};
