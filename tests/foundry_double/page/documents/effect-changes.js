// An effect's changes, in v13's shape and in v14's.
import { setup } from "../core/connection.js";
import { getProperty, setProperty } from "../core/utils.js";

const TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const ON_NUMBERS = {
  add: (held, value) => held + value,
  subtract: (held, value) => held - value,
  multiply: (held, value) => held * value,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_held, value) => value,
};

/** v14 migrates v13's changes. v13 knows nothing of v14's: a `type` is dropped, and the mode is then ADD. */
export function inThisGeneration({ changes, ...data }) {
  if (!changes) return data;
  if (setup.generation < 14) {
    const clean = ({ key, mode = 2, value, priority = null }) => ({
      key,
      mode,
      value: String(value),
      priority,
    });
    return { ...data, changes: changes.map(clean) };
  }
  const migrate = ({ mode = 2, ...change }) => ({ type: TYPES[mode], phase: "initial", ...change });
  return { ...data, system: { changes: changes.map(migrate), ...data.system } };
}

/** In the order in which they apply. */
export function changesOf(effects) {
  const changes = effects.flatMap((effect) =>
    setup.generation < 14
      ? effect.changes.map((change) => ({ ...change, type: TYPES[change.mode] }))
      : effect.system.changes.map((change) => ({ type: "add", ...change })),
  );
  const priority = (change) => change.priority ?? 10 * TYPES.indexOf(change.type.replace("subtract", "add"));
  return changes.sort((a, b) => priority(a) - priority(b));
}

export function applyChange(actor, { key, type, value }) {
  if (!(type in ON_NUMBERS)) return;
  const held = getProperty(actor, key);
  if (typeof held === "number") setProperty(actor, key, ON_NUMBERS[type](held, Number(value)));
  else if (held instanceof Set) held[type === "subtract" ? "delete" : "add"](value);
  else if (type === "override") setProperty(actor, key, value);
  // Text is joined, even if it looks like a number.
  else if (type === "add") setProperty(actor, key, typeof held === "string" ? held + value : value);
}
