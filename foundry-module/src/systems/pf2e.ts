// pf2e.

import { isRunning } from "../base/settings";
import type { GameSystem } from "../foundry/game-system";
import { noteCause } from "../foundry/write-causes";
import { FEET_IN_SQUARE, METRES_IN_FOOT, numberAt, wholeNumbers } from "./common";
import { flaggedIds } from "./effects";
import { generic } from "./generic";
import { watchDamage } from "./pf2e-damage";
import { watchDefeat, writeOptions } from "./pf2e-defeat";
import { baseSpeed, conditionNote, ourBonus, show, statusName } from "./pf2e-effects";
import { watchCures } from "./pf2e-items";
import { kits, traits } from "./pf2e-sheet";

const HP = "system.attributes.hp.value";
const ADJUSTMENT = "system.attributes.adjustment";
const NIGHT_SECONDS = 8 * 60 * 60;

/** Those whose night's rest has been reported with its healing, and is about to be announced. */
const rested = new Set<string>();

export const pf2e: GameSystem = {
  ...generic,
  hp: { attribute: "attributes.hp", max: "max" },
  hasDyingAndRest: true,
  appliesImpairments: true,
  traits,
  kits,

  readStats(actor) {
    const at = (path: string) => numberAt(actor, path);
    const save = (slug: string) => at(`system.saves.${slug}.value`) - ourBonus(actor, slug, "saving-throw");
    const skill = (slug: string, attribute: string) =>
      at(`system.skills.${slug}.value`) - ourBonus(actor, slug, "skill-check", `${attribute}-skill-check`);
    const feet = baseSpeed(actor) || Number.NaN;
    return wholeNumbers({
      constitution: 10 + 2 * at("system.abilities.con.mod"),
      fortitude: save("fortitude"),
      reflex: save("reflex"),
      will: save("will"),
      medicine: skill("medicine", "wis"),
      athletics: skill("athletics", "str"),
      "speed-metres": feet * METRES_IN_FOOT,
      "speed-squares": feet / FEET_IN_SQUARE,
      ...nightFacts(actor),
    });
  },

  /** Rest for the Night raises the prepared value before it writes, so that one is not to be believed. */
  numberOnSheet(actor, path, max) {
    const stored = numberAt(actor, `_source.${path}`);
    return Number.isNaN(stored) ? null : Math.min(stored, max ?? stored);
  },

  watch() {
    watchDamage();
    watchDefeat();
    watchCures();
    Hooks.on("pf2e.restForTheNight", (actor) => {
      if (rested.delete(actor.uuid) || !isRunning()) return;
      const changes = {};
      noteCause(changes, { rest: NIGHT_SECONDS });
      void actor.update(changes);
    });
  },

  causeOf(actor, changed, { render }: { render?: boolean }) {
    if (Number.isNaN(numberAt(changed, HP))) return null;
    // Elite raises the prepared maximum before it writes, so the write alone looks like a typed rise.
    const adjustment = foundry.utils.getProperty(changed, ADJUSTMENT);
    const adjusts =
      adjustment !== undefined && adjustment !== foundry.utils.getProperty(actor._source, ADJUSTMENT);
    if (adjusts) return { bookkeeping: true };
    // pf2e writes without rendering only on its own account: for a rest, or just before the maximum moves.
    if (render !== false) return null;
    const wasRaised = numberAt(actor, HP) > numberAt(actor, `_source.${HP}`);
    if (!wasRaised && !foundry.utils.hasProperty(changed, "system.resources")) return { bookkeeping: true };
    rested.add(actor.uuid);
    return { rest: NIGHT_SECONDS };
  },
  /** Only a `DamageRoll` has instances (system/damage/roll.ts). */
  appliesRoll: (roll) => "instances" in roll,

  writeOptions,

  announcesAmounts: true,
  /** Some releases add `damageTaken` to our write, and then float it. */
  floatsHp: ({ damageTaken }: { damageTaken?: number }) => !!damageTaken,

  ourStatuses: (actor) => flaggedIds([...actor.effects, ...actor.items]),

  show,
  conditionNote,
  statusName,
  damageWords: ["bludgeoning"],
};

/** What a night on a journey heals: as much as Rest for the Night, with feats such as Fast Recovery. */
function nightFacts(actor: Actor) {
  const at = (path: string) => numberAt(actor.system, path);
  const usual = Math.max(at("abilities.con.mod"), 1) * Math.max(at("details.level.value"), 1);
  const has = (slug: string) =>
    (actor as unknown as { hasCondition(slug: string): boolean }).hasCondition(slug);
  return {
    "night-hp":
      usual * (at("attributes.hp.recoveryMultiplier") || 1) + (at("attributes.hp.recoveryAddend") || 0),
    stable: at("attributes.hp.value") === 0 && has("unconscious") && !has("dying") ? 1 : null,
  };
}
