// dnd5e. Each behaviour names its source: a file under `module/` in release 5.3.3, unless another is given.
import { setup } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { Roll, rollClasses } from "../core/roll.js";
import { strict } from "../core/strict.js";
import { ActiveEffect } from "../documents/active-effect.js";
import { TokenDocument } from "../documents/scene.js";
import { ChatMessage5e } from "./dnd5e/activities.js";
import { Actor5e, staticId } from "./dnd5e/actor.js";
import { addSheetControls } from "./dnd5e/controls.js";
import { DAMAGE_TYPES, DamageRoll, HEALING_TYPES } from "./dnd5e/damage.js";
import { addMenuEntries, enrichDamageCard } from "./dnd5e/damage-card.js";
import { Item5e } from "./dnd5e/item.js";
import { play } from "./dnd5e/play.js";
import { RELEASE } from "./dnd5e/release.js";
import { enrichRestRequest } from "./dnd5e/rests.js";
import { template } from "./dnd5e/sheet.js";

const CONDITIONS = [
  ["dead", "skull"],
  ["bleeding", "blood"],
  ["blinded", "blind"],
  ["burning", "fire"],
  ["concentrating", "aura"],
  ["cursed", "sun"],
  ["deafened", "deaf"],
  ["diseased", "biohazard"],
  ["exhaustion", "downgrade"],
  ["frightened", "terror"],
  ["grappled", "net"],
  ["incapacitated", "silenced"],
  ["paralyzed", "paralysis", "incapacitated"],
  ["petrified", "paralysis", "incapacitated"],
  ["poisoned", "poison"],
  ["prone", "falling"],
  ["restrained", "net"],
  ["silenced", "silenced"],
  ["sleeping", "sleep", "incapacitated", "unconscious"],
  ["stable", "regen"],
  ["stunned", "daze", "incapacitated"],
  ["unconscious", "unconscious", "incapacitated"],
];

class ActiveEffect5e extends ActiveEffect {
  /** The prone effect is a separate one, which outlives the unconsciousness. */
  _onCreate(_options, userId) {
    if (userId !== game.userId || !this.active || !this.statuses.has("unconscious")) return;
    this.parent.toggleStatusEffect("prone", { active: true });
  }
}

class TokenDocument5e extends TokenDocument {
  getBarAttribute(barName, options) {
    const bar = super.getBarAttribute(barName, options);
    if (bar?.attribute !== "attributes.hp") return bar;
    const { temp, effectiveMax } = this.actor.system.attributes.hp;
    return { ...bar, value: bar.value + (temp ?? 0), max: effectiveMax };
  }
}

export const system = {
  title: "Dungeons & Dragons Fifth Edition",
  version: RELEASE.version,
  bar: "attributes.hp",
  actorTypes: ["character", "npc", "group", "vehicle"],
  itemTypes: ["class", "consumable", "feat", "spell", "weapon"],
  template,
  play,
  init() {
    CONFIG.ActiveEffect.documentClass = ActiveEffect5e;
    CONFIG.Actor.documentClass = Actor5e;
    CONFIG.ChatMessage.documentClass = ChatMessage5e;
    CONFIG.Item.documentClass = Item5e;
    CONFIG.Token.documentClass = TokenDocument5e;
    CONFIG.specialStatusEffects.CONCENTRATING = "concentrating";
    CONFIG.time.roundTime = 6;
    CONFIG.Dice = strict("CONFIG.Dice", { DamageRoll, rolls: [Roll, DamageRoll] });
    // config.mjs
    CONFIG.DND5E = strict("CONFIG.DND5E", {
      bloodied: { threshold: 0.5 },
      damageTypes: DAMAGE_TYPES,
      healingTypes: HEALING_TYPES,
    });
    rollClasses.DamageRoll = DamageRoll;
    // settings.mjs
    game.settings.register("dnd5e", "restVariant", { scope: "world", type: String, default: "normal" });
    const bloodied = setup.quirks.dnd5e_marks_bloodied ? "player" : "none";
    game.settings.register("dnd5e", "bloodied", { scope: "world", type: String, default: bloodied });
    Hooks.on("renderChatMessageHTML", enrichDamageCard);
    Hooks.on("getChatMessageContextOptions", addMenuEntries);
    Hooks.on("renderChatMessageHTML", enrichRestRequest);
    Hooks.on("renderActorSheet", addSheetControls);
    // Late, so that a status registered in a module's init hook is lost.
    Hooks.once("i18nInit", () => {
      CONFIG.statusEffects = CONDITIONS.map(([id, icon, ...statuses]) => ({
        id,
        _id: staticId(id),
        name: id[0].toUpperCase() + id.slice(1),
        img: `icons/svg/${icon}.svg`,
        statuses,
      }));
    });
  },
};
