// What several adapters need: reading numbers, sharing damage among its types, and wrapping a system's methods.

import type { Cause } from "../base/protocol-parts";

export type Parts = NonNullable<Cause["parts"]>;

/** The same types in the same proportions, adding up to `total`. */
export function scaledTo(total: number, parts: Parts): Parts {
  const dealt = parts.filter(({ amount }) => amount > 0);
  let [left, weightLeft] = [total, dealt.reduce((sum, { amount }) => sum + amount, 0)];
  return dealt.map(({ damage_type, amount: weight }) => {
    const amount = Math.round((left * weight) / weightLeft);
    [left, weightLeft] = [left - amount, weightLeft - weight];
    return { damage_type, amount };
  });
}

/** Whatever is not a number is left out, to take the rule set's default. */
export function wholeNumbers(values: Record<string, unknown>): Record<string, number> {
  const found = Object.entries(values).filter((entry): entry is [string, number] =>
    Number.isFinite(entry[1]),
  );
  return Object.fromEntries(found.map(([name, value]) => [name, Math.round(value)]));
}

/** NaN where there is no number, so that any sum with it is left out too. */
export function numberAt(root: object, path: string): number {
  const value = foundry.utils.getProperty(root, path);
  return typeof value === "number" ? value : Number.NaN;
}

export const FEET_IN_SQUARE = 5;
export const METRES_IN_FOOT = 0.3;
export const METRES_IN_SQUARE = 1.5;

type Around<Self, Given extends unknown[]> = (
  self: Self,
  given: Given,
  proceed: (...given: Given) => Promise<unknown>,
) => Promise<unknown>;

/** For a game system that has no hook at the point where the facts are known. */
export function wrapMethod<Self, Given extends unknown[]>(
  prototype: Self,
  name: string,
  around: Around<Self, Given>,
): void {
  const methods = prototype as Record<
    string,
    ((this: Self, ...given: Given) => Promise<unknown>) | undefined
  >;
  const original = methods[name];
  if (!original) return;
  methods[name] = function (...given) {
    return around(this, given, (...changed) => original.apply(this, changed));
  };
}

export function wrapActorMethod<Given extends unknown[]>(name: string, around: Around<Actor, Given>): void {
  wrapMethod(CONFIG.Actor.documentClass.prototype as Actor, name, around);
}
