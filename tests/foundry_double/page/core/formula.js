/** Faces that the next dice on this page will show. */
export const fixedFaces = [];

const FUNCTIONS = { abs: Math.abs, ceil: Math.ceil, floor: Math.floor, max: Math.max, min: Math.min };
const DICE = /^(\d*)d(\d+)((?:x|k[hl]?\d*)*)$/;

export function nextFace(faces) {
  const face = fixedFaces.shift() ?? 1 + Math.floor(Math.random() * faces);
  if (face < 1 || face > faces) throw new Error(`A d${faces} cannot show the fixed face ${face}`);
  return face;
}

function rollDice([, count, sides, suffix], draw) {
  const [number, faces] = [Number(count || 1), Number(sides)];
  const roll = () => ({ result: draw(faces), active: true });
  const results = Array.from({ length: number }, roll);
  const modifiers = suffix.match(/x|k[hl]?\d*/g) ?? [];
  for (const modifier of modifiers) {
    if (modifier === "x") {
      // The loop reaches the dice that it adds.
      for (const each of results) {
        if (results.length > 1000) throw new Error("Too many exploding dice");
        if (each.result !== faces) continue;
        each.exploded = true;
        results.push(roll());
      }
    } else {
      const order = modifier.startsWith("kl") ? 1 : -1;
      const ranked = results.filter(({ active }) => active).sort((a, b) => order * (a.result - b.result));
      const kept = Number(modifier.replace(/\D/g, "") || 1);
      for (const each of ranked.slice(kept)) Object.assign(each, { active: false, discarded: true });
    }
  }
  const values = results.filter(({ active }) => active).map(({ result }) => result);
  return { number, faces, modifiers, results, values, total: values.reduce((a, b) => a + b, 0) };
}

/** Arithmetic over numbers and dice. `draw` gives a die's face. */
export function evaluateFormula(formula, draw) {
  const tokens =
    formula
      .toLowerCase()
      .replace(/\[[^\]]*]/g, "")
      .match(/[\w.]+|\S/g) ?? [];
  const dice = [];
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  const fail = () => {
    throw new Error(`"${formula}" is not a valid formula`);
  };

  function bracketed() {
    if (!take("(")) fail();
    const values = [sum()];
    while (take(",")) values.push(sum());
    return take(")") ? values : fail();
  }

  function factor() {
    const sign = take("+", "-");
    if (sign) return sign === "-" ? 0 - factor() : factor();
    if (tokens[0] === "(") return bracketed()[0];
    const token = tokens.shift() ?? fail();
    if (Object.hasOwn(FUNCTIONS, token)) return FUNCTIONS[token](...bracketed());
    if (/^\d*\.?\d+$/.test(token)) return Number(token);
    dice.push(rollDice(token.match(DICE) ?? fail(), draw));
    return dice.at(-1).total;
  }

  function product() {
    let value = factor();
    while (["*", "/"].includes(tokens[0]))
      value = tokens.shift() === "*" ? value * factor() : value / factor();
    return value;
  }

  function sum() {
    let value = product();
    while (["+", "-"].includes(tokens[0])) value += product();
    return value;
  }

  const total = sum();
  return tokens.length ? fail() : { total, dice };
}

/** A formula's value, or 0 if it is blank or has dice. */
export function constantOf(formula) {
  const { total, dice } = evaluateFormula(String(formula || 0), () => 0);
  return dice.length ? 0 : total;
}
