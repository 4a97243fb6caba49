import { setup } from "../core/connection.js";
import { Roll, rollClasses } from "../core/roll.js";
import { strict } from "../core/strict.js";
import { ActiveEffect } from "../documents/active-effect.js";
import { TokenDocument } from "../documents/scene.js";
import { ActorPF2e } from "./pf2e/actor.js";
import { ChatMessagePF2e, listenToCards } from "./pf2e/cards.js";
import { addSheetControls } from "./pf2e/controls.js";
import { SpellcastingEntryPF2e } from "./pf2e/item-use.js";
import { CONDITIONS, ConditionManager, ItemPF2e } from "./pf2e/items.js";
import { play } from "./pf2e/play.js";
import { restForTheNight } from "./pf2e/rest.js";
import { DamageRoll } from "./pf2e/roll.js";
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
  actorTypes: ["character", "npc", "hazard", "vehicle"],
  itemTypes: ["class", "condition", "consumable", "effect", "equipment", "melee", "spell", "weapon"],
  template,
  play,
  init() {
    CONFIG.ActiveEffect.documentClass = ActiveEffectPF2e;
    CONFIG.Actor.documentClass = ActorPF2e;
    CONFIG.ChatMessage.documentClass = ChatMessagePF2e;
    CONFIG.Dice = strict("CONFIG.Dice", { rolls: [Roll, DamageRoll] });
    CONFIG.Item.documentClass = ItemPF2e;
    CONFIG.PF2E = strict("CONFIG.PF2E", {
      Item: { documentClasses: { spellcastingEntry: SpellcastingEntryPF2e } },
    });
    CONFIG.Token.documentClass = TokenDocumentPF2e;
    CONFIG.time.roundTime = 6;
    const status = ([id, icon]) => [id, { id, name: id, img: `icons/svg/${icon}.svg` }];
    CONFIG.statusEffects = Object.fromEntries(Object.entries({ ...CONDITIONS, dead: "skull" }).map(status));
    game.pf2e = strict("game.pf2e", { actions: { restForTheNight }, ConditionManager });
    rollClasses.DamageRoll = DamageRoll;
    listenToCards();
    addSheetControls();
  },
};
