// Stored and prepared data, under the 2024 rules.
import { setup } from "../../core/connection.js";
import { constantOf } from "../../core/formula.js";
import { getProperty, setProperty } from "../../core/utils.js";
import { applyChange } from "../../documents/effect-changes.js";

const SIX = setup.systemVersion === 6;
const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const SKILLS = {
  acr: "dex",
  ath: "str",
  inv: "int",
  med: "wis",
  nat: "int",
  per: "cha",
  prc: "wis",
  slt: "dex",
  ste: "dex",
  sur: "wis",
};
const ATTACKS = ["mwak", "rwak", "msak", "rsak"];
const SPEEDS = ["walk", "burrow", "climb", "fly", "swim"];
const IMMOBILE = ["grappled", "paralyzed", "petrified", "restrained", "unconscious"];

/** dnd5e 5's formula fields, and where dnd5e 6 keeps them. */
const MOVED = Object.fromEntries([
  ...ATTACKS.flatMap((type) =>
    ["attack", "damage"].map((roll) => [`bonuses.${type}.${roll}`, `rolls.${roll}.${type}.bonus`]),
  ),
  ...["check", "save", "skill"].map((roll) => [`bonuses.abilities.${roll}`, `rolls.ability.${roll}.bonus`]),
  ...ABILITIES.flatMap((id) =>
    ["check", "save"].map((roll) => [
      `abilities.${id}.bonuses.${roll}`,
      `abilities.${id}.${roll}.roll.bonus`,
    ]),
  ),
  ...Object.keys(SKILLS).map((id) => [`skills.${id}.bonuses.check`, `skills.${id}.roll.bonus`]),
  ["attributes.init.bonus", "attributes.init.roll.bonus"],
  ...SPEEDS.map((type) => [`attributes.movement.${type}`, `attributes.movement.speeds.${type}`]),
]);
const FORMULAS = [
  "attributes.movement.bonus",
  ...(SIX ? [...Object.values(MOVED), "rolls.attack.bonus"] : Object.keys(MOVED)),
];
const ON_FORMULAS = {
  add: (held, value) => (held ? `${held} + (${value})` : value),
  subtract: (held, value) => `${held} - (${value})`,
  multiply: (held, value) => held && `(${held}) * (${value})`,
  downgrade: (held, value) => (held ? `min(${held}, ${value})` : value),
  upgrade: (held, value) => (held ? `max(${held}, ${value})` : value),
  override: (_held, value) => value,
};

const pathOf = (old) => (SIX ? MOVED[old] : old);
const read = (system, old) => constantOf(getProperty(system, pathOf(old)));
const each = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));

export function template(type) {
  if (type === "group") return { attributes: {}, members: [] };
  // data/actor/{character,npc,vehicle}.mjs. A character's type is stored here, and in dnd5e on their species.
  const details = {
    character: { level: 1, type: { value: "humanoid", subtype: "", custom: "" } },
    vehicle: { type: "water" },
  }[type] ?? { cr: 1, type: { value: "", subtype: "", swarm: "", custom: "" } };
  const mode = () => ({ roll: { mode: 0 } });
  const system = {
    abilities: each(ABILITIES, () => ({ value: 10, proficient: 0, check: mode(), save: mode() })),
    attributes: {
      death: { success: 0, failure: 0 },
      exhaustion: 0,
      hp: { value: 10, max: 10, temp: null, tempmax: 0 },
      init: mode(),
      movement: { units: null, ...(SIX && { multiplier: 1 }) },
    },
    details,
    skills: each(Object.keys(SKILLS), (id) => ({ value: 0, ability: SKILLS[id], ...mode() })),
    traits: {
      size: type === "vehicle" ? "lg" : "med",
      ...each(["ci", "di", "dr", "dv"], () => ({ value: [] })),
    },
  };
  if (SIX) setProperty(system, "rolls.attack.mode", 0);
  for (const path of FORMULAS) setProperty(system, path, "");
  setProperty(system, pathOf("attributes.movement.walk"), "30");
  if (type === "vehicle") system.skills = {};
  return system;
}

/** data/fields/advantage-mode-field.mjs: sources are counted, and one of each sort cancels all of the other. */
function countMode(system, path, value) {
  const roll = getProperty(system, path.replace(/\.mode$/, ""));
  if (typeof roll?.mode !== "number" || Math.abs(value) !== 1) return;
  roll.modeSources = [...(roll.modeSources ?? []), value];
  roll.mode = [...new Set(roll.modeSources)].reduce((a, b) => a + b);
}

export function applyChange5e(actor, change) {
  let path = change.key.replace(/^system\./, "");
  if (path === "attributes.movement.speed") path = "attributes.movement.walk";
  if (SIX && setup.quirks.dnd5e_shims_old_keys) path = MOVED[path] ?? path;
  if (path.endsWith(".mode") && change.type === "add") countMode(actor.system, path, Number(change.value));
  else if (!change.key.startsWith("system.") || !FORMULAS.includes(path)) applyChange(actor, change);
  else if (change.type in ON_FORMULAS) {
    const held = getProperty(actor.system, path);
    setProperty(actor.system, path, ON_FORMULAS[change.type](held, String(change.value)));
  }
}

/** What the bonus fields add to one roll. A skill also gets its ability's check bonuses. */
function fieldBonus(system, roll, which) {
  if (roll === "attack") {
    return read(system, `bonuses.${which}.attack`) + (SIX ? constantOf(system.rolls.attack.bonus) : 0);
  }
  const skill = system.skills[which];
  const own = read(system, `abilities.${skill?.ability ?? which}.bonuses.${roll}`);
  const forSkill = skill
    ? read(system, "bonuses.abilities.skill") + read(system, `skills.${which}.bonuses.check`)
    : 0;
  return own + read(system, `bonuses.abilities.${roll}`) + forSkill;
}

export function rollBonus({ system }, roll, which) {
  const usual = { attack: "mwak", check: "str", save: "con" }[roll];
  return fieldBonus(system, roll, which ?? usual) - 2 * system.attributes.exhaustion;
}

export const walkingSpeed = ({ system }) => getProperty(system, pathOf("attributes.movement.walk"));

/** What a class item's HitPoints advancement has granted. The field is the double's own. */
const gainedHp = (items) => items.reduce((sum, { system }) => sum + (system.gainedHp ?? 0), 0);

export function prepareDerived({ items, system, statuses }) {
  const { abilities, attributes, details, skills, traits } = system;
  const { hp } = attributes;
  for (const id of traits.ci.value) statuses.delete(id);
  // `prepareHitPoints` in data/actor/templates/attributes.mjs. What is stored above the maximum stays stored.
  hp.max = Math.floor(hp.max + gainedHp(items));
  hp.effectiveMax = Math.max(hp.max + hp.tempmax, 0);
  hp.value = Math.min(hp.value, hp.effectiveMax);
  hp.damage = hp.effectiveMax - hp.value;
  attributes.prof = Math.floor((Math.max(details.level ?? details.cr ?? 0, 1) + 7) / 4);
  const proficiency = (multiplier) => {
    const flat = Math.floor(multiplier * attributes.prof);
    return { multiplier, flat, term: String(flat), hasProficiency: multiplier > 0 };
  };
  for (const [id, ability] of Object.entries(abilities)) {
    ability.mod = Math.floor((ability.value - 10) / 2);
    const saveProf = proficiency(ability.proficient);
    if (SIX) moveSaveProficiency(ability, saveProf);
    else ability.saveProf = saveProf;
    ability.checkBonus = fieldBonus(system, "check", id);
    ability.saveBonus = fieldBonus(system, "save", id);
    ability.save.value = ability.mod + ability.saveBonus + saveProf.flat;
  }
  for (const [id, skill] of Object.entries(skills)) {
    skill.mod = abilities[skill.ability].mod;
    skill.prof = proficiency(skill.value);
    skill.bonus = fieldBonus(system, "check", id);
    skill.total = skill.mod + skill.bonus + skill.prof.flat;
  }
  prepareMovement(system, statuses);
}

/** dnd5e 6, from a third party's notes. Reading the old name is an error here, so that a test sees it. */
function moveSaveProficiency(ability, prof) {
  ability.save.prof = prof;
  Object.defineProperty(ability, "saveProf", {
    configurable: true,
    get() {
      console.error("dnd5e 6 deprecates saveProf for save.prof");
      return prof;
    },
  });
}

function prepareMovement(system, statuses) {
  const { movement, exhaustion } = system.attributes;
  movement.units ??= "ft";
  for (const type of SPEEDS) {
    const old = `attributes.movement.${type}`;
    const stopped = IMMOBILE.some((id) => statuses.has(id)) || (type !== "walk" && statuses.has("prone"));
    const base = stopped ? 0 : read(system, old) - exhaustion * (movement.units === "m" ? 1.5 : 5);
    const speed = base > 0 ? Math.max(base + constantOf(movement.bonus), 0) : 0;
    setProperty(system, pathOf(old), speed * (SIX ? movement.multiplier : 1));
  }
  movement.speed = walkingSpeed({ system });
}
