// Writing the rules' numbers to the attributes that the GM has picked, for a sheet's formulas to use.
//
// A gauge is written only when it has moved, and `flags.suture.gauges` holds what each last was. Players also
// spend and regain a pool on the sheet, so a pool is moved by the difference: Ann has spent 2 of her 5 Might, a
// wound takes 2 more, and her sheet shows 1.

import type { Impairment } from "../base/protocol";
import { attributes } from "../base/settings";
import { gameSystem } from "./game-system";
import { barOf, toNumber } from "./hp";
import { rules } from "./patients";
import { OUR_OWN } from "./write-causes";

const { getProperty } = foundry.utils;

/** The gauges that every rule set has. */
export const PENALTIES = ["attacks", "checks", "saves", "speed_percent"] as const;

export async function writeGauges(
  actor: Actor,
  own: Record<string, number>,
  impairment: Impairment,
): Promise<void> {
  const gauges: Record<string, number> = {
    ...Object.fromEntries(PENALTIES.map((id) => [id, impairment[id]])),
    ...own,
  };
  const changes: Record<string, unknown> = {};
  for (const [id, picked] of Object.entries(attributes().gauges)) {
    const path = picked && gameSystem().storedAt(actor, `system.${picked}`);
    const stored = path && getProperty(actor, path);
    const [value, most, shown] = [gauges[id], gauges[`max-${id}`], toNumber(stored)];
    // A sheet of another design may lack the field, and HP have a way of their own.
    if (!path || shown === null || value === undefined || (rules.countHp && path === barOf(actor)?.path))
      continue;
    const flag = `flags.suture.gauges.${id}`;
    const last = getProperty(actor, flag) as { path?: string; value?: unknown } | undefined;
    const was = last?.path === path ? toNumber(last.value) : null;
    if (value === was) continue;
    const moved = (top: number) => Math.min(Math.max(0, shown + value - (was ?? top)), Math.max(top, shown));
    const number = most === undefined ? value : moved(most);
    changes[path] = typeof stored === "string" ? String(number) : number;
    changes[flag] = { path, value };
  }
  if (Object.keys(changes).length) await actor.update(changes, { ...OUR_OWN });
}
