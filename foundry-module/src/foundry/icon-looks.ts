// What our icons show and say: how much of a status there is, and what it means.
//
// An icon is an effect or an item, and every browser receives those. So only an amount that is public goes into
// one, as its name and picture. The others are kept in the tab that delivers them, for its GM to read on hover.

import type { Delivery } from "../base/protocol";
import { iconPath } from "../base/text";
import { gameSystem, type IconLook, type IconStatus, statusFlagOf } from "./game-system";

/** build.mjs draws each icon with each number up to this, and with "9+". */
const HIGHEST_DRAWN = 9;

/** By patient and status, as the GM may see them. */
const gmLooks = new Map<string, Map<string, IconLook>>();

/** A delivery's statuses as anyone may see them. It remembers the GM's version. */
export function takeLooks({ patient, statuses, hints, amounts, are_amounts_public }: Delivery): IconStatus[] {
  const looking = (known: Delivery["amounts"]) =>
    statuses.map((status): IconStatus => {
      const [amount, icon] = [known[status.id], status.icon ?? "suture"];
      const label = gameSystem().statusName?.(status.label) ?? status.label;
      const look = {
        name: amount ? `${label} ${amount}` : label,
        img: iconPath(amount ? `counted/${icon}-${amount > HIGHEST_DRAWN ? "more" : amount}` : icon),
        hint: hints[status.id] ?? "",
        isCounted: !!amount,
      };
      return { ...status, look };
    });
  if (statuses.length) gmLooks.set(patient, new Map(looking(amounts).map(({ id, look }) => [id, look])));
  else gmLooks.delete(patient);
  return looking(are_amounts_public ? amounts : {});
}

/** Another tab is delivering now, so what is kept here would go stale. */
export function forgetLooks(): void {
  gmLooks.clear();
}

export interface ExplainedIcon extends IconLook {
  /** The picture that Foundry draws for it, which may be the game system's. */
  drawnAs: string | null;
  /** The game system's own status that it is. */
  as?: string;
}

/** Our icons on that actor, with all that this user may know of them. */
export function iconsOn(actor: Actor): ExplainedIcon[] {
  return [...actor.effects, ...actor.items].flatMap((document) => {
    const flag = statusFlagOf(document);
    if (!flag?.look) return [];
    const look = gmLooks.get(actor.uuid)?.get(flag.status) ?? flag.look;
    const as = document instanceof ActiveEffect ? [...document.statuses][0] : flag.as;
    return [{ ...look, drawnAs: document.img ?? null, as }];
  });
}
