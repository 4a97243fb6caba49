// dnd5e 5 and 6.

import type { Impairment } from "../base/protocol";
import { iconPath, t } from "../base/text";
import { type GameSystem, statusFlagOf } from "../foundry/game-system";
import { noteCause } from "../foundry/write-causes";
import { METRES_IN_FOOT, METRES_IN_SQUARE, numberAt, wholeNumbers } from "./common";
import { watchDamage } from "./dnd5e-damage";
import { isCastOff, isChangeOfForm, presentForm, watchForms } from "./dnd5e-forms";
import { watchCures } from "./dnd5e-items";
import { kits, traits } from "./dnd5e-sheet";
import { asEffect, impairmentFlag, isFoundry14, keepOnly, type Wanted } from "./effects";
import { generic } from "./generic";
import { watchMidiQol } from "./midi-qol";

const ATTACKS = ["mwak", "rwak", "msak", "rsak"];
const SPEEDS = ["walk", "burrow", "climb", "fly", "swim"];
/** More than any maximum, so that a new maximum does not change it. */
const ALL_HP = 1_000_000;
const MODES = { multiply: 1, add: 2 };

const isSix = () => Number.parseInt(game.system.version, 10) >= 6;
const speedPath = (type: string) => `system.attributes.movement.${isSix() ? "speeds." : ""}${type}`;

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
      ...nightFacts(actor),
    });
  },

  watch() {
    watchDamage();
    watchCures();
    watchForms();
    if (game.modules.get("midi-qol")?.active) watchMidiQol();
    Hooks.on("dnd5e.preRestCompleted", (_, { updateData }, { duration }) => {
      if (duration > 0) noteCause(updateData, { rest: Math.round(duration * 60) });
    });
  },

  /** A change of level writes HP apart from the class that moves their maximum. */
  causeOf: (_, changed, { isAdvancement }: { isAdvancement?: boolean }) =>
    isAdvancement || isChangeOfForm(changed) ? { bookkeeping: true } : null,
  presentForm,
  isCastOff,

  writeOptions: (struck) => ({
    dnd5e: { concentrationCheck: struck || game.settings.get("suture", "concentration") },
  }),

  show: (actor, statuses, impairment) =>
    keepOnly(actor, "ActiveEffect", () => [
      ...statuses.map((status) => asEffect(actor, status)),
      ...impairingEffect(actor, impairment),
    ]),
};

/** What a night on a journey heals. Under Gritty Realism a Long Rest takes a week, so a night is not one. */
function nightFacts(actor: Actor) {
  return {
    "night-hp": game.settings.get("dnd5e", "restVariant") === "gritty" ? null : ALL_HP,
    stable: actor.statuses.has("stable") ? 1 : null,
  };
}

function unimpairedSpeed(actor: Actor): number {
  const remembered = actor.effects
    .map((effect) => statusFlagOf(effect)?.speed)
    .find((speed) => speed !== undefined);
  return remembered ?? numberAt(actor, speedPath("walk"));
}

function impairingEffect(actor: Actor, impairment: Impairment): Wanted[] {
  const flag = impairmentFlag(impairment);
  if (!flag) return [];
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
  return [{ flag: { ...flag, speed: unimpairedSpeed(actor) || 0 }, source: () => source }];
}
