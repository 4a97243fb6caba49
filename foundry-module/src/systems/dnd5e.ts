// dnd5e 5 and 6.

import type { GameSystem } from "../foundry/game-system";
import { noteCause } from "../foundry/write-causes";
import { METRES_IN_FOOT, METRES_IN_SQUARE, numberAt, wholeNumbers } from "./common";
import { othersFollowUp, watchBloodied } from "./dnd5e-bloodied";
import { watchDamage } from "./dnd5e-damage";
import { conditionNote, impairAttack, isInMetres, show, unimpairedSpeed } from "./dnd5e-effects";
import { changeOfForm, formedFrom, isCastOff, presentForm, watchForms } from "./dnd5e-forms";
import { watchCures } from "./dnd5e-items";
import { kits, traits } from "./dnd5e-sheet";
import { generic } from "./generic";
import { watchMidiQol } from "./midi-qol";

/** More than any maximum, so that a new maximum does not change it. */
const ALL_HP = 1_000_000;

export const dnd5e: GameSystem = {
  ...generic,
  hp: { attribute: "attributes.hp", max: "effectiveMax" },
  hasDyingAndRest: true,
  hasConcentration: true,
  appliesImpairments: true,
  traits,
  kits,

  readStats(actor) {
    const at = (path: string) => numberAt(actor.system, path);
    const proficiency = (ability: string) => {
      // dnd5e 6 moves it, and warns of each use of the old name.
      const moved = at(`abilities.${ability}.save.prof.flat`);
      return Number.isNaN(moved) ? at(`abilities.${ability}.saveProf.flat`) : moved;
    };
    const save = (ability: string) => at(`abilities.${ability}.mod`) + proficiency(ability);
    const skill = (id: string) => at(`skills.${id}.mod`) + at(`skills.${id}.prof.flat`);
    const inMetres = isInMetres(actor);
    const metres = (unimpairedSpeed(actor) || Number.NaN) * (inMetres ? 1 : METRES_IN_FOOT);
    return wholeNumbers({
      constitution: at("abilities.con.value"),
      fortitude: save("con"),
      reflex: save("dex"),
      will: save("wis"),
      medicine: skill("med"),
      athletics: skill("ath"),
      "speed-metres": metres,
      "speed-squares": metres / METRES_IN_SQUARE,
      "bonus-action": 1,
      ...(inMetres && { metric: 1 }),
      ...nightFacts(actor),
    });
  },

  watch() {
    watchDamage();
    watchCures();
    watchForms();
    watchBloodied();
    Hooks.on("dnd5e.preRollAttack", impairAttack);
    if (game.modules.get("midi-qol")?.active) watchMidiQol();
    Hooks.on("dnd5e.preRestCompleted", (_, { updateData }, { duration }) => {
      if (duration > 0) noteCause(updateData, { rest: Math.round(duration * 60) });
    });
  },

  /** A change of level writes HP apart from the class that moves their maximum. */
  causeOf: (_, changed, { isAdvancement }: { isAdvancement?: boolean }) =>
    isAdvancement ? { bookkeeping: true } : changeOfForm(changed),
  /** `onUpdateHP` floats every change, whoever made it. */
  floatsHp: () => true,
  presentForm,
  formedFrom,
  isCastOff,

  /** Only a `DamageRoll` gets a tray (documents/chat-message.mjs). */
  appliesRoll: (roll) =>
    roll instanceof (foundry.utils.getProperty(CONFIG.Dice, "DamageRoll") as typeof Roll),
  othersFollowUp,
  writeOptions: (_, { struck }) => ({
    dnd5e: { concentrationCheck: struck || game.settings.get("suture", "concentration") },
  }),

  show,
  conditionNote,
  damageWords: ["bludgeoning", "lightning", "psychic"],
};

/** What a night on a journey heals. Under Gritty Realism a Long Rest takes a week, so a night is not one. */
function nightFacts(actor: Actor) {
  return {
    "night-hp": game.settings.get("dnd5e", "restVariant") === "gritty" ? null : ALL_HP,
    stable: actor.statuses.has("stable") ? 1 : null,
  };
}
