// Riders, which are what a hit brings besides its damage: a poison, a disease, or an object that lodges.

import type { Riders, Vocabulary } from "../base/protocol";
import { idInWords, t } from "../base/text";

export const NONE: Riders = { afflictions: [], lodges: "" };

/** One thing that can be carried under the rules in force. */
export interface Rider {
  id: string;
  label: string;
  group: string;
  isObject: boolean;
}

export function ridersIn({ afflictions, hit_fields }: Vocabulary): Rider[] {
  const objects = hit_fields.find(({ id }) => id === "embedded")?.choices ?? [];
  return [
    ...afflictions.map((each) => ({ ...each, isObject: false })),
    ...objects.map((id) => ({ id, label: idInWords(id), group: t("Lodges"), isObject: true })),
  ];
}

export function has({ afflictions, lodges }: Riders, { id, isObject }: Rider): boolean {
  return isObject ? lodges === id : afflictions.includes(id);
}

export function toggled(riders: Riders, rider: Rider): Riders {
  const [was, others] = [has(riders, rider), riders.afflictions.filter((id) => id !== rider.id)];
  if (rider.isObject) return { ...riders, lodges: was ? "" : rider.id };
  return { ...riders, afflictions: was ? others : [...others, rider.id] };
}

export function byGroup(riders: Rider[]): [string, Rider[]][] {
  return [...Map.groupBy(riders, ({ group }) => group)];
}

export function describe({ afflictions, lodges }: Riders, vocabulary: Vocabulary): string {
  const known = ridersIn(vocabulary);
  const word = (id: string, isObject: boolean) => {
    const rider = known.find((each) => each.id === id && each.isObject === isObject);
    const what = isObject ? t("ObjectLodges", { object: idInWords(id) }) : (rider?.label ?? idInWords(id));
    return rider ? what : t("NotInTheseRules", { what });
  };
  const words = [...afflictions.map((id) => word(id, false)), ...(lodges ? [word(lodges, true)] : [])];
  return words.join(", ") || t("CarriesNothing");
}
