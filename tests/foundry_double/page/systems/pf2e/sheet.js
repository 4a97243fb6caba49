// Stored and prepared data. Characters are stored as NPCs are, with ready-made modifiers.
import { unmodelled } from "../../core/strict.js";
import { prepareIwr } from "./iwr.js";

const SAVES = { fortitude: "con", reflex: "dex", will: "wis" };
const SKILLS = { acrobatics: "dex", athletics: "str", medicine: "wis", nature: "wis", survival: "wis" };

const each = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));

export const template = () => ({
  abilities: each(["str", "dex", "con", "int", "wis", "cha"], () => ({ mod: 0 })),
  attributes: {
    adjustment: null,
    hp: { value: 10, max: 10, temp: 0 },
    immunities: [],
    resistances: [],
    speed: { value: 25 },
    weaknesses: [],
  },
  details: { level: { value: 1 } },
  resources: {},
  saves: each(Object.keys(SAVES), () => ({ value: 0 })),
  skills: each(Object.keys(SKILLS), () => ({ base: 0 })),
  traits: { value: [], size: { value: "med" } },
});

/** A predicate is a list of roll options, all of which the roll must have. */
const appliesTo =
  (selectors, options) =>
  ({ selector, predicate = [] }) =>
    [selector].flat().some((name) => selectors.includes(name)) &&
    predicate.every((each) => options.includes(each));

/** Untyped modifiers add up. Of any other type, only the best bonus and the worst penalty count. */
function stacked(actor, selectors, options = []) {
  const modifiers = actor.items.contents
    .flatMap((item) => item._modifiers)
    .filter(appliesTo(selectors, options));
  let total = 0;
  for (const [type, group] of Map.groupBy(modifiers, (modifier) => modifier.type ?? "untyped")) {
    const values = group.map(({ value }) => Number(value));
    total +=
      type === "untyped" ? values.reduce((a, b) => a + b) : Math.max(0, ...values) + Math.min(0, ...values);
  }
  return total;
}

function selectorsOf(roll, which) {
  const slug = which ?? { attack: "melee", check: "athletics", save: "fortitude" }[roll];
  const selectors = {
    attack: [
      "attack",
      "attack-roll",
      "strike-attack-roll",
      `${slug}-attack-roll`,
      slug === "melee" ? "str-based" : "dex-based",
    ],
    check: ["skill-check", slug, `${SKILLS[slug]}-based`, `${SKILLS[slug]}-skill-check`],
    initiative: ["initiative", "perception", "wis-based"],
    perception: ["perception", "wis-based"],
    save: ["saving-throw", slug, `${SAVES[slug]}-based`],
  };
  return ["all", ...selectors[roll]];
}

export const rollBonus = (actor, roll, which) => stacked(actor, selectorsOf(roll, which));

/**
 * rules/rule-element/roll-twice.ts, and `extractRollTwice` in rules/helpers.ts: higher and lower cancel. On an
 * effect the rule lasts one roll unless it says otherwise. A weapon's hands are in item/physical/document.ts.
 */
export function d20(actor, roll, which) {
  const inTwoHands = which === "two-handed";
  const [selectors, options] = [
    selectorsOf(roll, inTwoHands ? "melee" : which),
    [`item:hands-held:${inTwoHands ? 2 : 1}`],
  ];
  const rules = actor.items.contents
    .flatMap(({ system }) => system.rules)
    .filter(({ key }) => key === "RollTwice");
  if (rules.some(({ removeAfterRoll }) => removeAfterRoll !== false))
    throw unmodelled("removal after a roll");
  const kept = new Set(rules.filter(appliesTo(selectors, options)).map(({ keep }) => keep));
  return { bonus: stacked(actor, selectors, options), mode: kept.has("higher") - kept.has("lower") };
}

/**
 * pf2e 7, actor/character/document.ts: the maximum is derived, and HP are held to it without being stored.
 * The stored maximum stands for an ancestry's HP, and an adjustment is that of a first-level NPC.
 */
function prepareHitPoints(actor) {
  const { hp, adjustment } = actor.attributes;
  const [ownClass] = actor.itemTypes.class;
  if (ownClass) hp.max += (ownClass.system.hp + actor.system.abilities.con.mod) * actor.level;
  hp.max += stacked(actor, ["hp"]) + ({ elite: 10, weak: -10 }[adjustment] ?? 0);
  hp.value = Math.min(hp.value, hp.max);
}

export function prepareDerived(actor) {
  const { system } = actor;
  prepareHitPoints(actor);
  prepareIwr(system.attributes);
  const statistics = (roll, stored, attributes) =>
    each(Object.keys(attributes), (slug) => {
      const value = (stored[slug].base ?? stored[slug].value) + rollBonus(actor, roll, slug);
      Object.assign(stored[slug], {
        slug,
        value,
        totalModifier: value,
        dc: 10 + value,
        attribute: attributes[slug],
      });
      return { slug, mod: value, dc: { value: 10 + value } };
    });
  actor.saves = statistics("save", system.saves, SAVES);
  actor.skills = statistics("check", system.skills, SKILLS);
  const base = system.attributes.speed.value;
  const value = Math.max(base + stacked(actor, ["all-speeds", "land-speed"]), 0);
  system.movement = {
    speeds: { land: { type: "land", base, value }, burrow: null, climb: null, fly: null, swim: null },
  };
  Reflect.deleteProperty(system.attributes, "speed");
}
