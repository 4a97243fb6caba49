// Finding each stat among the attributes of a game system that Suture does not know, by its name.
//
// The stat `con`, labelled Constitution, matches an attribute with either name, in any letter case: `props.CON`
// or `abilities.constitution.value`. If the world's sheets have two such attributes, neither is taken.

import type { Stat } from "../base/protocol";
import { attributes, attributesChanged } from "../base/settings";
import { gameSystem } from "./game-system";
import { toNumber } from "./hp";

const DEEPEST = 5;
/** Where an attribute that has several parts keeps its number. A pool's stat is its maximum. */
const NUMBER_PARTS = ["value", "total", "mod"];

/** What the daemon last said of the rules in force. */
let named: { stats: Stat[]; pools: string[] } = { stats: [], pools: [] };
/** The path of every number on the world's sheets. Null until it is first needed. */
let paths: Set<string> | null = null;
let matches: Map<string, string[]> | null = null;

export function useStatNames(stats: Stat[], gauges: string[]): void {
  named = { stats, pools: gauges.filter((id) => gauges.includes(`max-${id}`)) };
  matches = null;
}

/** A sheet is often made, or gains a field, after Suture has been set up. */
export function watchAttributeNames(): void {
  const note = (actor: Actor) => {
    const known = paths?.size;
    if (paths) for (const path of pathsOn(actor)) paths.add(path);
    if (paths?.size !== known) matches = null;
  };
  Hooks.on("createActor", note);
  Hooks.on("updateActor", (actor, { system }) => {
    if (system && [...numbersIn(system)].some(([path]) => !paths?.has(path))) note(actor);
  });
  Hooks.on("deleteActor", () => {
    [paths, matches] = [null, null];
  });
  attributesChanged.listen(() => {
    matches = null;
  });
}

/** The attributes that have the stat's name. It is read by itself only if there is just one. */
export function namesakesOf(stat: string): string[] {
  paths ??= new Set(game.actors.contents.flatMap(pathsOn));
  matches ??= matchAll([...paths]);
  return matches.get(stat) ?? [];
}

/** By stat, the numbers on a sheet: from the attribute that the GM picked, or else from its namesake. */
export function statsOn(actor: Actor): [string, number][] {
  const picked = attributes().stats;
  const at = (path: string | undefined) =>
    path ? toNumber(foundry.utils.getProperty(actor.system, path)) : null;
  const chosen = Object.entries(picked).map(([id, path]) => [id, at(path)]);
  const matched = named.stats
    .filter(({ id }) => !(id in picked) && namesakesOf(id).length === 1)
    .map(({ id, least, most }) => {
      const value = at(namesakesOf(id)[0]);
      // A Constitution of 0 is a field that nobody has filled in.
      return [id, value !== null && value >= least && value <= most ? value : null];
    });
  return [...chosen, ...matched].filter((entry): entry is [string, number] => entry[1] !== null);
}

/** Each number in a sheet's data, with its path. */
export function* numbersIn(data: object, prefix = ""): Generator<[string, number]> {
  for (const [key, value] of Object.entries(data)) {
    const number = toNumber(value);
    if (number !== null) yield [prefix + key, number];
    else if (value?.constructor === Object && prefix.split(".").length < DEEPEST)
      yield* numbersIn(value, `${prefix}${key}.`);
  }
}

/** A bar that only shows a field is left out, since it would be a second namesake. */
function pathsOn(actor: Actor): string[] {
  const isShownAgain = (path: string) =>
    path.endsWith(".value") && ![path, null].includes(gameSystem().storedAt(actor, path));
  return [...numbersIn(actor.system)].map(([path]) => path).filter((path) => !isShownAgain(`system.${path}`));
}

function matchAll(all: string[]): Map<string, string[]> {
  const plain = (name = "") => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  // Reading back what we write would lower a stat again with each wound.
  const { hp, gauges } = attributes();
  const candidates = all.filter((path) => path !== hp && !Object.values(gauges).includes(path));
  return new Map(
    named.stats.map(({ id, label }) => {
      const isPool = named.pools.includes(id);
      const names = [id, label, ...(isPool ? [`max ${id}`, `${id} max`] : [])].map(plain);
      const isNamesake = (path: string) => {
        const [last, parent] = path.split(".").reverse().map(plain);
        if (names.includes(last ?? "")) return true;
        const parts = isPool && all.includes(path.replace(/[^.]+$/, "max")) ? ["max"] : NUMBER_PARTS;
        return names.includes(parent ?? "") && parts.includes(last ?? "");
      };
      return [id, candidates.filter(isNamesake)];
    }),
  );
}
