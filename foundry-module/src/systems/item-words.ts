// What both adapters can tell of an item from its identifier or its name.

import type { Cures } from "../foundry/cures";

export const POISON: Cures = ["poison"];
export const DISEASE: Cures = ["disease"];
export const BOTH: Cures = ["poison", "disease"];

/** `Heroes' Feast` is `heroes-feast`. */
export function asSlug(name: string): string {
  const words = name
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-") ?? "";
}

/** What a weapon shoots, from any words for it. A monster's bow often has no ammunition, and only a name. */
export function missileOf(...words: string[]): string {
  const text = asSlug(words.join(" "));
  if (/crossbow|arbalest/.test(text)) return "bolt";
  return /\b(long|short|great|oath)?bow\b/.test(text) ? "arrow" : "";
}
