import { setup } from "./connection.js";
import { strict, unmodelled } from "./strict.js";

const CORE_STATUSES = [
  ["dead", "Dead", "skull"],
  ["unconscious", "Unconscious", "unconscious"],
  ["sleep", "Asleep", "sleep"],
  ["stun", "Stunned", "daze"],
  ["prone", "Prone", "falling"],
  ["restrain", "Restrained", "net"],
  ["paralysis", "Paralyzed", "paralysis"],
  ["blind", "Blind", "blind"],
  ["deaf", "Deaf", "deaf"],
  ["silence", "Silenced", "silenced"],
  ["fear", "Frightened", "terror"],
  ["burning", "Burning", "fire"],
  ["frozen", "Frozen", "frozen"],
  ["shock", "Shocked", "lightning"],
  ["corrode", "Corroding", "acid"],
  ["bleeding", "Bleeding", "blood"],
  ["disease", "Diseased", "biohazard"],
  ["poison", "Poisoned", "poison"],
  ["curse", "Cursed", "sun"],
  ["regen", "Regenerating", "regen"],
  ["degen", "Degenerating", "degen"],
  ["upgrade", "Empowered", "upgrade"],
  ["downgrade", "Weakened", "downgrade"],
  ["invisible", "Invisible", "invisible"],
  ["eye", "Marked", "eye"],
];

/** Core's status names are localisation keys, not text. */
export const CORE_STRINGS = Object.fromEntries(
  CORE_STATUSES.map(([, name]) => [`EFFECT.Status${name}`, name]),
);

/** v14's list: an array that can also be read and written by status id. */
function keyedById(statuses) {
  const isId = (key) => typeof key === "string" && !(key in statuses) && Number.isNaN(Number(key));
  return new Proxy(statuses, {
    get(array, key) {
      if (key === "splice") throw unmodelled("splice on CONFIG.statusEffects, which corrupts it in v14");
      return isId(key) ? array.find(({ id }) => id === key) : array[key];
    },
    set(array, key, value) {
      if (!isId(key)) return Reflect.set(array, key, value);
      const index = array.findIndex(({ id }) => id === key);
      return Reflect.set(array, index < 0 ? array.length : index, value);
    },
  });
}

export function createConfig(documentClasses) {
  const statuses = CORE_STATUSES.map(([id, name, icon]) => ({
    id,
    name: `EFFECT.Status${name}`,
    img: `icons/svg/${icon}.svg`,
  }));
  const documents = documentClasses.map((documentClass) => [
    documentClass.documentName,
    strict(`CONFIG.${documentClass.documentName}`, { documentClass }),
  ]);
  return strict("CONFIG", {
    ...Object.fromEntries(documents),
    queries: {},
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
    statusEffects: setup.generation >= 14 ? keyedById(statuses) : statuses,
    time: { roundTime: 0, turnTime: 0 },
  });
}

export function createConstants() {
  return strict("CONST", {
    ACTIVE_EFFECT_MODES: { CUSTOM: 0, MULTIPLY: 1, ADD: 2, DOWNGRADE: 3, UPGRADE: 4, OVERRIDE: 5 },
    ACTIVE_EFFECT_SHOW_ICON: setup.generation >= 14 ? { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 } : undefined,
    DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
    CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
    DOCUMENT_OWNERSHIP_LEVELS: { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
    TEXT_ANCHOR_POINTS: { CENTER: 0, BOTTOM: 1, TOP: 2, LEFT: 3, RIGHT: 4 },
    TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
    TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    USER_ROLES: { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 },
  });
}
