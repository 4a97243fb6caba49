// Statuses and penalties on a pf2e sheet. It refuses Foundry's effects, except for death, so they are items: its
// own conditions, an effect for each other status, and one whose rule elements carry the penalties.

import type { TextKey } from "../base/platform";
import type { Condition, Impairment, RollEffect, RollKind } from "../base/protocol";
import { iconPath, t } from "../base/text";
import { DEAD, type GameSystem, type IconStatus, statusFlagOf } from "../foundry/game-system";
import { FEET_IN_SQUARE, numberAt } from "./common";
import {
  asEffect,
  everyRollEffect,
  flagFor,
  impairmentFlag,
  keepOnly,
  paragraph,
  type Wanted,
} from "./effects";
import type { Pf2eActor } from "./pf2e-damage";
import { skullsMoved } from "./pf2e-defeat";

interface Pf2eGame {
  pf2e: { ConditionManager: { getCondition(slug: string): Item } };
}

/** Bleeding is missing because pf2e's would deal damage of its own. */
const CONDITIONS: Partial<Record<Condition, string>> = {
  blinded: "blinded",
  deafened: "deafened",
  frightened: "frightened",
  immobilised: "immobilized",
  incapacitated: "stunned",
  paralysed: "paralyzed",
  petrified: "petrified",
  poisoned: "sickened",
  prone: "prone",
  restrained: "restrained",
  slowed: "slowed",
  stunned: "stunned",
  unconscious: "unconscious",
  weakened: "enfeebled",
};
/** Labels of ours that are the names of pf2e's conditions, which have rules of their own. */
const OTHER_NAMES = new Map<string, TextKey>([
  ["Dying", "Pf2eName.Dying"],
  ["Stunned", "Pf2eName.Stunned"],
  ["Wounded", "Pf2eName.Wounded"],
]);
const VALUED = ["enfeebled", "frightened", "sickened", "slowed", "stunned"];
const VALUE = "system.value.value";
/** The value of Stunned is the actions that it takes. */
const ACTIONS_IN_TURN = 3;
const SPEEDS = ["land", "burrow", "climb", "fly", "swim"];

/** A selector such as `dex-based` would reach Armor Class and damage too. */
const SELECTORS: Record<RollKind, string[]> = {
  attacks: ["attack-roll"],
  "two-handed-attacks": ["strike-attack-roll"],
  checks: ["skill-check", "perception"],
  "strength-checks": ["str-skill-check"],
  "dexterity-checks": ["dex-skill-check"],
  "constitution-checks": ["con-skill-check"],
  "mental-checks": ["int-skill-check", "wis-skill-check", "perception"],
  "social-checks": ["cha-skill-check"],
  initiative: ["initiative"],
  perception: ["perception"],
  // Searching is Perception here, and whatever hinders it names that too.
  investigation: [],
  stealth: ["stealth"],
  athletics: ["athletics"],
  acrobatics: ["acrobatics"],
  saves: ["saving-throw"],
  "mental-saves": ["will"],
};

export async function show(actor: Actor, statuses: IconStatus[], impairment: Impairment): Promise<void> {
  const [death, others] = [
    statuses.filter(({ id }) => id === DEAD),
    statuses.filter(({ id }) => id !== DEAD),
  ];
  await skullsMoved();
  await handOverRaised(actor);
  await keepOnly(actor, "Item", () => [
    ...others.map((status) => asItem(actor, status)),
    ...impairingItem(actor, impairment),
  ]);
  await keepOnly(actor, "ActiveEffect", () => death.map((status) => asEffect(actor, status)));
}

export const conditionNote: GameSystem["conditionNote"] = (actor, condition) => {
  if (ownCondition(actor, condition)) return "PenaltyApplied";
  return condition in CONDITIONS ? "PenaltyImmune" : "PenaltyDisplayed";
};

export function statusName(label: string): string | undefined {
  const key = OTHER_NAMES.get(label);
  return key && t(key);
}

/** What our own penalties add to a statistic that has those selectors. */
export function ourBonus(actor: Actor, ...selectors: string[]): number {
  const ours = actor.items.map((item) => statusFlagOf(item)?.impairment).find(Boolean);
  return (ours ? everyRollEffect(ours) : [])
    .filter(({ on }) => SELECTORS[on].some((selector) => selectors.includes(selector)))
    .reduce((sum, { bonus }) => sum + bonus, 0);
}

/** Their land speed before any modifier. One who never walks has their best. */
export function baseSpeed(actor: Actor): number {
  const speeds = baseSpeeds(actor);
  return speeds[0] || Math.max(...speeds);
}

function baseSpeeds(actor: Actor): number[] {
  return SPEEDS.map((type) => numberAt(actor, `system.movement.speeds.${type}.base`) || 0);
}

/** None if they are immune: pf2e would drop it, with a notice each time. */
function ownCondition(actor: Actor, condition: Condition | null): string | undefined {
  const slug = condition ? CONDITIONS[condition] : undefined;
  return slug && !(actor as unknown as Pf2eActor).isImmuneTo(slug) ? slug : undefined;
}

/** pf2e adds to a condition that is there already. One of ours that someone has raised becomes theirs. */
async function handOverRaised(actor: Actor): Promise<void> {
  for (const item of actor.items.contents) {
    const isRaised = numberAt(item, VALUE) > (statusFlagOf(item)?.value ?? Number.NaN);
    if (isRaised) await item.update({ "flags.suture.status": "" } as object);
  }
}

function effectItem(name: string, img: string, rules: object[] = []): object {
  const duration = { value: -1, unit: "unlimited", expiry: null, sustained: false };
  return {
    type: "effect",
    name,
    img,
    system: { duration, tokenIcon: { show: !rules.length }, rules },
  };
}

function asItem(actor: Actor, status: IconStatus): Wanted {
  const slug = ownCondition(actor, status.condition);
  if (!slug) {
    const { name, img, hint } = status.look;
    const appearance = () => ({ name, img, system: { description: { value: paragraph(hint) } } });
    return { flag: flagFor(status), source: () => effectItem(name, img), appearance };
  }
  const value = slug === "stunned" ? ACTIONS_IN_TURN : VALUED.includes(slug) ? status.value : undefined;
  const isAsBad = (item: Item) =>
    (item.type as string) === "condition" &&
    foundry.utils.getProperty(item, "system.slug") === slug &&
    (!value || numberAt(item, VALUE) >= value);
  return {
    flag: { ...flagFor(status, slug), ...(value && { value }) },
    placedByOthers: actor.items.some(isAsBad),
    // Under an id of its own, not the compendium's.
    source: () =>
      foundry.utils.mergeObject(
        (game as unknown as Pf2eGame).pf2e.ConditionManager.getCondition(slug).toObject(),
        { _id: null, ...(value && { system: { value: { value } } }) },
      ),
  };
}

/** Of modifiers with one slug only one counts, so each has its own. */
function flatModifier(slug: string, selector: string[], value: number): object {
  return { key: "FlatModifier", slug: `suture-${slug}`, selector, value, type: "untyped" };
}

function rulesFor({ on, bonus, advantage }: RollEffect): object[] {
  const selector = SELECTORS[on];
  const twice = {
    key: "RollTwice",
    selector,
    keep: advantage > 0 ? "higher" : "lower",
    removeAfterRoll: false,
  };
  const rules = [...(bonus ? [flatModifier(on, selector, bonus)] : []), ...(advantage ? [twice] : [])];
  const only = on === "two-handed-attacks" && { predicate: ["item:hands-held:2"] };
  return selector.length ? rules.map((rule) => ({ ...rule, ...only })) : [];
}

function impairingItem(actor: Actor, impairment: Impairment): Wanted[] {
  const flag = impairmentFlag(impairment);
  if (!flag) return [];
  const { speed_percent, squares_lost } = impairment;
  const feetLost = speed_percent ? squares_lost * FEET_IN_SQUARE : Math.max(...baseSpeeds(actor));
  const rules = [
    ...everyRollEffect(impairment).flatMap(rulesFor),
    ...(feetLost ? [flatModifier("speed", ["all-speeds"], -feetLost)] : []),
  ];
  return rules.length ? [{ flag, source: () => effectItem(t("Injuries"), iconPath("wounded"), rules) }] : [];
}
