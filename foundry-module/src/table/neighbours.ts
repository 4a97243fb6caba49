// Who stands near whom, for rules that reach from one creature to another.

import { ownTokens } from "./bars";
import { isPatient } from "./patients";

/** For each patient whose rules have asked, within how many metres. */
export const reaches = new Map<string, number>();

const METRES_IN: [RegExp, number][] = [
  [/^(ft|f(oo|ee)t|')/i, 0.3048],
  [/^(yd|yard)/i, 0.9144],
  [/^(km|kilom)/i, 1000],
  [/^mi/i, 1609.344],
];

/** Null where nobody has asked. */
export function neighbours(actor: Actor): Actor[] | null {
  const reach = reaches.get(actor.uuid);
  if (!reach) return null;
  const tokens = ownTokens(actor);
  const token = tokens.find(({ parent }) => parent?.isView) ?? tokens.find(({ parent }) => parent?.active);
  const scene = token?.parent;
  if (!token || !scene) return [];
  const { size, distance, units } = scene.grid;
  const metresInSquare = distance * (METRES_IN.find(([unit]) => unit.test(units.trim()))?.[1] ?? 1);
  const near = scene.tokens.filter((other) => squaresApart(token, other, size) * metresInSquare <= reach);
  return [...new Set(near.map((other) => other.actor))].filter(isPatient).filter((other) => other !== actor);
}

/** Between the nearest squares that each one fills, so that side by side is 1 whatever their size. */
function squaresApart(a: TokenDocument, b: TokenDocument, size: number): number {
  const apart = (from: number, length: number, otherFrom: number, otherLength: number) =>
    Math.max(0, (otherFrom - from) / size - length + 1, (from - otherFrom) / size - otherLength + 1);
  return Math.hypot(apart(a.x, a.width, b.x, b.width), apart(a.y, a.height, b.y, b.height));
}
