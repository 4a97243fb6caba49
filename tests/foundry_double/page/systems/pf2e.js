import { setup } from "../core/connection.js";
import { rollClasses } from "../core/roll.js";
import { strict } from "../core/strict.js";
import { ActiveEffect } from "../documents/active-effect.js";
import { TokenDocument } from "../documents/scene.js";
import { ActorPF2e } from "./pf2e/actor.js";
import { DamageRoll } from "./pf2e/damage.js";
import { CONDITIONS, ConditionManager, ItemPF2e } from "./pf2e/items.js";
import { play } from "./pf2e/play.js";
import { template } from "./pf2e/sheet.js";

/** Effects are refused in silence unless they mean death. */
class ActiveEffectPF2e extends ActiveEffect {
  async _preCreate() {
    return this.statuses.has("dead");
  }
}

class TokenDocumentPF2e extends TokenDocument {
  hasStatusEffect(id) {
    return super.hasStatusEffect(id) || Boolean(this.actor?.hasCondition(id));
  }
}

export const system = {
  title: "Pathfinder Second Edition",
  version: setup.generation >= 14 ? "8.0.0" : "7.10.4",
  bar: "attributes.hp",
  itemTypes: ["condition", "effect", "weapon"],
  template,
  play,
  init() {
    CONFIG.ActiveEffect.documentClass = ActiveEffectPF2e;
    CONFIG.Actor.documentClass = ActorPF2e;
    CONFIG.Item.documentClass = ItemPF2e;
    CONFIG.Token.documentClass = TokenDocumentPF2e;
    CONFIG.time.roundTime = 6;
    const status = ([id, icon]) => [id, { id, name: id, img: `icons/svg/${icon}.svg` }];
    CONFIG.statusEffects = Object.fromEntries(Object.entries({ ...CONDITIONS, dead: "skull" }).map(status));
    game.pf2e = strict("game.pf2e", { ConditionManager });
    rollClasses.DamageRoll = DamageRoll;
  },
};
