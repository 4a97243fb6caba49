// pf2e. It refuses Foundry's effects, except for death, so statuses and penalties are items.

import type { Impairment, Status } from "../base/protocol";
import { isRunning } from "../base/settings";
import { iconPath, t } from "../base/text";
import { DEAD, type GameSystem, statusFlagOf, UNIMPAIRED } from "../foundry/game-system";
import { noteCause } from "../foundry/write-causes";
import { METRES_IN_FOOT, numberAt, wholeNumbers } from "./common";
import { asEffect, flagFor, flaggedIds, impairmentFlag, keepOnly, type Wanted } from "./effects";
import { generic } from "./generic";
import { type Pf2eActor, watchDamage } from "./pf2e-damage";
import { watchCures } from "./pf2e-items";
import { kits, traits } from "./pf2e-sheet";

interface Pf2eGame {
  pf2e: { ConditionManager: { getCondition(slug: string): Item } };
}

const HP = "system.attributes.hp.value";
const LAND_SPEED = "system.movement.speeds.land.base";
const SHARED_CONDITIONS = ["prone", "unconscious"];
const NIGHT_SECONDS = 8 * 60 * 60;
const FEET_IN_SQUARE = 5;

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
    const ours = actor.items.map((item) => statusFlagOf(item)?.impairment).find(Boolean) ?? UNIMPAIRED;
    const at = (path: string) => numberAt(actor, path);
    const save = (slug: string) => at(`system.saves.${slug}.value`) - ours.saves;
    const skill = (slug: string) => at(`system.skills.${slug}.value`) - ours.checks;
    return wholeNumbers({
      constitution: 10 + 2 * at("system.abilities.con.mod"),
      fortitude: save("fortitude"),
      reflex: save("reflex"),
      will: save("will"),
      medicine: skill("medicine"),
      athletics: skill("athletics"),
      "speed-metres": at(LAND_SPEED) * METRES_IN_FOOT,
      "speed-squares": at(LAND_SPEED) / FEET_IN_SQUARE,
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
    watchCures();
    Hooks.on("pf2e.restForTheNight", (actor) => {
      if (rested.delete(actor.uuid) || !isRunning()) return;
      const changes = {};
      noteCause(changes, { rest: NIGHT_SECONDS });
      void actor.update(changes);
    });
  },

  /** pf2e writes without rendering only on its own account: for a rest, or just before the maximum moves. */
  causeOf(actor, changed, { render }: { render?: boolean }) {
    if (render !== false || Number.isNaN(numberAt(changed, HP))) return null;
    const wasRaised = numberAt(actor, HP) > numberAt(actor, `_source.${HP}`);
    if (!wasRaised && !foundry.utils.hasProperty(changed, "system.resources")) return { bookkeeping: true };
    rested.add(actor.uuid);
    return { rest: NIGHT_SECONDS };
  },

  announcesAmounts: true,

  ourStatuses: (actor) => flaggedIds([...actor.effects, ...actor.items]),

  async show(actor, statuses, impairment) {
    const [death, others] = [
      statuses.filter(({ id }) => id === DEAD),
      statuses.filter(({ id }) => id !== DEAD),
    ];
    await keepOnly(actor, "Item", () => [
      ...others.map((status) => asItem(actor, status)),
      ...impairingItem(actor, impairment),
    ]);
    await keepOnly(actor, "ActiveEffect", () => death.map((status) => asEffect(actor, status)));
  },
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

function effectItem(name: string, icon: string, rules: object[] = []): object {
  const duration = { value: -1, unit: "unlimited", expiry: null, sustained: false };
  return {
    type: "effect",
    name,
    img: iconPath(icon),
    system: { duration, tokenIcon: { show: !rules.length }, rules },
  };
}

function asItem(actor: Actor, status: Status): Wanted {
  const flag = flagFor(status);
  // pf2e would drop a condition that they are immune to, with a notice each time.
  if (!SHARED_CONDITIONS.includes(status.id) || (actor as unknown as Pf2eActor).isImmuneTo(status.id)) {
    return { flag, source: () => effectItem(status.label, status.icon ?? "suture") };
  }
  const isSame = (item: Item) =>
    (item.type as string) === "condition" && foundry.utils.getProperty(item, "system.slug") === status.id;
  return {
    flag,
    placedByOthers: actor.items.some(isSame),
    // Under an id of its own, not the compendium's.
    source: () => ({
      ...(game as unknown as Pf2eGame).pf2e.ConditionManager.getCondition(status.id).toObject(),
      _id: null,
    }),
  };
}

function impairingItem(actor: Actor, impairment: Impairment): Wanted[] {
  const flag = impairmentFlag(impairment);
  if (!flag) return [];
  const squaresLost =
    ((numberAt(actor, LAND_SPEED) || 0) / FEET_IN_SQUARE) * (1 - impairment.speed_percent / 100);
  const penalties = {
    "attack-roll": impairment.attacks,
    "skill-check": impairment.checks,
    perception: impairment.checks,
    "saving-throw": impairment.saves,
    "all-speeds": -FEET_IN_SQUARE * Math.round(squaresLost),
  };
  const rules = Object.entries(penalties)
    .filter(([, value]) => value)
    .map(([selector, value]) => ({ key: "FlatModifier", selector, value, type: "untyped" }));
  return rules.length ? [{ flag, source: () => effectItem(t("Injuries"), "wounded", rules) }] : [];
}
