// dnd5e 5 and 6.

import type { Cause, Impairment } from "../protocol";
import { noteCause } from "../table/options";
import { iconPath, t } from "../text";
import {
  type GameSystem,
  impairmentMark,
  METRES_IN_FOOT,
  METRES_IN_SQUARE,
  numberAt,
  statusMarkOf,
  wholeNumbers,
} from "./game-system";
import { generic } from "./generic";
import { asEffect, isFoundry14, keepOnly, type Wanted } from "./marked";

export interface Damage5e {
  type?: string;
  value: number;
}

export interface DamageOptions5e {
  /** The damage tray names the message one way, and the context menu the other. */
  origin?: unknown;
  originatingMessage?: unknown;
  isDelta?: boolean;
}

const NOT_DAMAGE = ["healing", "temphp", "maximum"];
const ATTACKS = ["mwak", "rwak", "msak", "rsak"];
const SPEEDS = ["walk", "burrow", "climb", "fly", "swim"];
const MODES = { multiply: 1, add: 2 };

const isSix = () => Number.parseInt(game.system.version, 10) >= 6;
const speedPath = (type: string) => `system.attributes.movement.${isSix() ? "speeds." : ""}${type}`;

export const dnd5e: GameSystem = {
  ...generic,
  hp: { attribute: "attributes.hp", max: "effectiveMax" },
  hasDyingAndRest: true,
  hasConcentration: true,
  appliesImpairments: true,

  readStats(actor) {
    const at = (path: string) => numberAt(actor.system, path);
    const save = (ability: string) =>
      at(`abilities.${ability}.mod`) + at(`abilities.${ability}.saveProf.flat`);
    const skill = (id: string) => at(`skills.${id}.mod`) + at(`skills.${id}.prof.flat`);
    const inMetres = foundry.utils.getProperty(actor.system, "attributes.movement.units") === "m";
    // A speed of 0 is a grapple or the like, and says nothing about the creature.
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
    });
  },

  watch() {
    // A card's preview is calculated too, but only a real hit goes on to be applied, with the same options.
    const calculated = new WeakMap<object, Damage5e[]>();
    Hooks.on("dnd5e.calculateDamage", (_, damages, options) => void calculated.set(options, damages));
    Hooks.on("dnd5e.preApplyDamage", (_, amount, updates, options) => {
      const cause = causeOf(amount, calculated.get(options) ?? [], options);
      if (cause) noteCause(updates, cause);
    });
    Hooks.on("dnd5e.preRestCompleted", (_, { updateData }, { duration }) => {
      if (duration > 0) noteCause(updateData, { rest: Math.round(duration * 60) });
    });
  },

  writeOptions: (struck) => ({
    dnd5e: { concentrationCheck: struck || game.settings.get("suture", "concentration") },
  }),

  show: (actor, statuses, impairment) =>
    keepOnly(actor, "ActiveEffect", () => [
      ...statuses.map((status) => asEffect(actor, status)),
      ...impairingEffect(actor, impairment),
    ]),
};

function causeOf(amount: number, damages: Damage5e[], options: DamageOptions5e): Cause | null {
  // What is typed into the token's bar comes this way too, and a rise there is a correction.
  if (amount <= 0) return amount < 0 && !("isDelta" in options) ? { healing: -amount } : null;
  const message = options.origin ?? options.originatingMessage;
  const rolls = message instanceof ChatMessage ? message.rolls : [];
  return {
    damage: amount,
    parts: damages.flatMap(({ type, value }) =>
      type && !NOT_DAMAGE.includes(type) && value >= 1
        ? { damage_type: type, amount: Math.trunc(value) }
        : [],
    ),
    critical: rolls.some((roll) => "isCritical" in roll && roll.isCritical === true),
  };
}

function unimpairedSpeed(actor: Actor): number {
  const remembered = actor.effects
    .map((effect) => statusMarkOf(effect)?.speed)
    .find((speed) => speed !== undefined);
  return remembered ?? numberAt(actor, speedPath("walk"));
}

function impairingEffect(actor: Actor, impairment: Impairment): Wanted[] {
  const mark = impairmentMark(impairment);
  if (!mark) return [];
  const { attacks, checks, saves, speed_percent } = impairment;
  const attack = isSix() ? ["rolls.attack.bonus"] : ATTACKS.map((type) => `bonuses.${type}.attack`);
  const ability = (roll: string) => (isSix() ? `rolls.ability.${roll}.bonus` : `bonuses.abilities.${roll}`);
  const change = (key: string, type: keyof typeof MODES, value: number) =>
    isFoundry14() ? { key, type, value: String(value) } : { key, mode: MODES[type], value: String(value) };
  const add = (keys: string[], value: number) =>
    value ? keys.map((key) => change(`system.${key}`, "add", value)) : [];
  const changes = [
    ...add(attack, attacks),
    ...add([ability("check")], checks),
    ...add([ability("save")], saves),
    ...(speed_percent === 100
      ? []
      : SPEEDS.map((type) => change(speedPath(type), "multiply", speed_percent / 100))),
  ];
  const source = {
    name: t("Injuries"),
    img: iconPath("wounded"),
    ...(isFoundry14() ? { system: { changes } } : { changes }),
  };
  return [{ mark: { ...mark, speed: unimpairedSpeed(actor) || 0 }, source: () => source }];
}
