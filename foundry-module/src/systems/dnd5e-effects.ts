// Statuses and penalties on a dnd5e sheet: its own conditions, and one effect that carries the penalties.
//
// dnd5e 5 has no key for advantage on attacks, and no release has one for two-handed attacks. Those are read off
// the effect's flag as each attack is rolled, in the browser of whoever rolls it.

import type { Condition, Impairment, RollEffect, RollKind } from "../base/protocol";
import { iconPath, t } from "../base/text";
import { type GameSystem, type IconStatus, statusFlagOf } from "../foundry/game-system";
import { FEET_IN_SQUARE, METRES_IN_SQUARE, numberAt } from "./common";
import { asEffect, everyRollEffect, impairmentFlag, isFoundry14, keepOnly, type Wanted } from "./effects";

/** dnd5e has nothing for a slowed or weakened creature. One that is immobilised gets a speed of 0. */
const CONDITIONS: Partial<Record<Condition, string>> = {
  bleeding: "bleeding",
  blinded: "blinded",
  deafened: "deafened",
  frightened: "frightened",
  incapacitated: "incapacitated",
  paralysed: "paralyzed",
  petrified: "petrified",
  poisoned: "poisoned",
  prone: "prone",
  restrained: "restrained",
  silenced: "silenced",
  stunned: "stunned",
  unconscious: "unconscious",
};
const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const ATTACKS = ["mwak", "rwak", "msak", "rsak"];
const SPEEDS = ["walk", "burrow", "climb", "fly", "swim"];
const MODES = { multiply: 1, add: 2 };

const isSix = () => Number.parseInt(game.system.version, 10) >= 6;
const speedPath = (type: string) => `system.attributes.movement.${isSix() ? "speeds." : ""}${type}`;

export const isInMetres = (actor: Actor) =>
  foundry.utils.getProperty(actor.system, "attributes.movement.units") === "m";

export function show(actor: Actor, statuses: IconStatus[], impairment: Impairment): Promise<void> {
  const isHeld = statuses.some(({ condition }) => condition === "immobilised");
  return keepOnly(actor, "ActiveEffect", () => [
    ...statuses.map((status) => asEffect(actor, status, ownCondition(actor, status.condition))),
    ...impairingEffect(actor, isHeld ? { ...impairment, speed_percent: 0 } : impairment),
  ]);
}

export const conditionNote: GameSystem["conditionNote"] = (actor, condition) => {
  if (condition === "slowed") return "PenaltySlowedDnd5e";
  if (ownCondition(actor, condition) || condition === "immobilised") return "PenaltyApplied";
  return condition in CONDITIONS ? "PenaltyImmune" : "PenaltyDisplayed";
};

/** None if they are immune. dnd5e would ignore the condition itself, but not those that come with it. */
function ownCondition(actor: Actor, condition: Condition | null): string | undefined {
  const id = condition ? CONDITIONS[condition] : undefined;
  const immunities = foundry.utils.getProperty(actor.system, "traits.ci.value") as Set<string> | undefined;
  return id && !immunities?.has(id) ? id : undefined;
}

/** A speed of 0 is a grapple or the like, so then what is stored counts. One who never walks has their best. */
export function unimpairedSpeed(actor: Actor): number {
  const stored = (path: string) => Number(foundry.utils.getProperty(actor, path));
  return (
    actor.effects.map((effect) => statusFlagOf(effect)?.speed).find(Boolean) ||
    numberAt(actor, speedPath("walk")) ||
    stored(`_source.${speedPath("walk")}`) ||
    stored("system.attributes.movement.fromSpecies.walk") ||
    Math.max(...SPEEDS.map((type) => numberAt(actor, speedPath(type)) || 0))
  );
}

/** Under `system`: the keys that take a number for some rolls, and those that take advantage. */
type Keys = [bonus: string[], mode: string[]];

function keysOf(kind: RollKind): Keys {
  const six = isSix();
  const abilities = (roll: string, ...ids: string[]): Keys => [
    ids.map((id) => `abilities.${id}.${six ? `${roll}.roll.bonus` : `bonuses.${roll}`}`),
    ids.map((id) => `abilities.${id}.${roll}.roll.mode`),
  ];
  const all = (roll: string): Keys => [
    [six ? `rolls.ability.${roll}.bonus` : `bonuses.abilities.${roll}`],
    abilities(roll, ...ABILITIES)[1],
  ];
  const one = (path: string, bonusInFive: string): Keys => [
    [`${path}.${six ? "roll.bonus" : bonusInFive}`],
    [`${path}.roll.mode`],
  ];
  const skill = (id: string) => one(`skills.${id}`, "bonuses.check");
  const keys: Record<RollKind, Keys> = {
    attacks: six
      ? [["rolls.attack.bonus"], ["rolls.attack.mode"]]
      : [ATTACKS.map((type) => `bonuses.${type}.attack`), []],
    "two-handed-attacks": [[], []],
    checks: all("check"),
    "strength-checks": abilities("check", "str"),
    "dexterity-checks": abilities("check", "dex"),
    "constitution-checks": abilities("check", "con"),
    "mental-checks": abilities("check", "int", "wis"),
    "social-checks": abilities("check", "cha"),
    initiative: one("attributes.init", "bonus"),
    perception: skill("prc"),
    investigation: skill("inv"),
    stealth: skill("ste"),
    athletics: skill("ath"),
    acrobatics: skill("acr"),
    saves: all("save"),
    "mental-saves": abilities("save", "int", "wis", "cha"),
  };
  return keys[kind];
}

function impairingEffect(actor: Actor, impairment: Impairment): Wanted[] {
  const flag = impairmentFlag(impairment);
  if (!flag) return [];
  const change = (key: string, type: keyof typeof MODES, value: number) =>
    isFoundry14() ? { key, type, value: String(value) } : { key, mode: MODES[type], value: String(value) };
  const add = (keys: string[], value: number) => (value ? keys.map((key) => change(key, "add", value)) : []);
  const onRolls = ({ on, bonus, advantage }: RollEffect) => {
    const [bonuses = [], modes = []] = keysOf(on).map((keys) => keys.map((key) => `system.${key}`));
    return [...add(bonuses, bonus), ...add(modes, advantage)];
  };
  const source = () => {
    const speeds = SPEEDS.map(speedPath);
    const lost = impairment.squares_lost * (isInMetres(actor) ? METRES_IN_SQUARE : FEET_IN_SQUARE);
    const changes = [
      ...everyRollEffect(impairment).flatMap(onRolls),
      ...(impairment.speed_percent ? add(speeds, -lost) : speeds.map((key) => change(key, "multiply", 0))),
    ];
    const held = isFoundry14() ? { system: { changes } } : { changes };
    return { name: t("Injuries"), img: iconPath("wounded"), ...held };
  };
  return [{ flag: { ...flag, speed: unimpairedSpeed(actor) }, source }];
}

/** What `dnd5e.preRollAttack` is given. */
export interface AttackConfig {
  subject?: { actor?: Actor | null };
  attackMode?: string;
  advantage?: boolean;
  disadvantage?: boolean;
  rolls: { parts?: string[] }[];
}

export function impairAttack(config: AttackConfig): void {
  const carriers = config.subject?.actor?.effects.filter((effect) => effect.active) ?? [];
  const effects = carriers.flatMap((effect) => statusFlagOf(effect)?.impairment?.rolls ?? []);
  for (const { on, bonus, advantage } of effects) {
    if (on !== "attacks" && !(on === "two-handed-attacks" && config.attackMode === "twoHanded")) continue;
    if (advantage) config[advantage > 0 ? "advantage" : "disadvantage"] = true;
    if (bonus) for (const roll of config.rolls) roll.parts = [...(roll.parts ?? []), String(bonus)];
  }
}
