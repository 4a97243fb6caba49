// The healer's kit, as items on a sheet: reading their uses, and taking off them what the rules have spent.
//
// Each of our writes stamps the item with the daemon's revision, in the same update. So a delivery that comes
// twice is applied once, and the next snapshot tells the daemon that it has landed.
//
// A stack counts whole: 3 kits of 10 uses, with 4 gone from the open one, are 26. The last kit of a stack stays on
// the sheet when it is empty, so that Undo has something to refill.

import type { KitDelivery, KitSnapshot } from "../base/protocol";
import { gameSystem, type Kit } from "./game-system";
import { OUR_OWN } from "./write-causes";

interface Stamp {
  /** Items are copied and handed over with their flags, so a stamp names its actor. */
  actor: string;
  revision: number;
  taken: number;
  /** How many kits of the stack we have used up. A refund brings back no more than those. */
  emptied: number;
}

const UNSTAMPED = { revision: 0, taken: 0, emptied: 0 };

/** Null if they have no kit. */
export function kitOf(actor: Actor): KitSnapshot | null {
  const kits = gameSystem().kits(actor);
  const [latest] = latestFirst(kits);
  if (!latest) return null;
  const { revision, taken } = stampOn(latest);
  const isEndless = kits.some(({ each, quantity }) => !each && quantity > 0);
  return { uses: isEndless ? null : kits.reduce((sum, kit) => sum + usesIn(kit), 0), revision, taken };
}

/** Take uses off their kits, the emptiest first, or give them back to those that were last written to. */
export async function applyToKit(actor: Actor, { delta, revision, taken }: KitDelivery): Promise<void> {
  const kits = latestFirst(gameSystem().kits(actor)).filter(({ each }) => each);
  if (kits.some((kit) => stampOn(kit).revision >= revision)) return;
  if (delta < 0) kits.sort((a, b) => a.open - b.open);
  let owed = delta;
  const updates = kits.flatMap((kit, index) => {
    const [had, most] = [usesIn(kit), kit.quantity + stampOn(kit).emptied];
    const uses = Math.min(Math.max(0, had + owed), most * kit.each);
    owed -= uses - had;
    // The first is stamped even if it has nothing to give, or no room, so that the gap closes.
    if (uses === had && index) return [];
    const quantity = Math.max(Math.ceil(uses / kit.each), Math.min(1, kit.quantity));
    const changes = uses === had ? {} : kit.changes(quantity, uses - (quantity - 1) * kit.each);
    const emptied = most - (uses === had ? kit.quantity : quantity);
    const stamp: Stamp = { actor: actor.uuid, revision, taken, emptied };
    return { _id: kit.item.id, ...changes, "flags.suture.kit": stamp };
  });
  if (updates.length) await actor.updateEmbeddedDocuments("Item", updates, { ...OUR_OWN });
}

function usesIn({ quantity, each, open }: Kit): number {
  return quantity > 0 ? (quantity - 1) * each + open : 0;
}

function latestFirst(kits: Kit[]): Kit[] {
  return kits.toSorted((a, b) => stampOn(b).revision - stampOn(a).revision);
}

function stampOn({ item }: Kit): Omit<Stamp, "actor"> {
  const stamp = foundry.utils.getProperty(item, "flags.suture.kit") as Stamp | undefined;
  // Its owner can put anything in an item's flags.
  const isSound = stamp && [stamp.revision, stamp.taken, stamp.emptied].every(Number.isSafeInteger);
  return isSound && stamp.actor === item.actor?.uuid ? stamp : UNSTAMPED;
}
