// An item's limited uses.
import { constantOf } from "../../core/formula.js";
import { Item } from "../../documents/item.js";

export class Item5e extends Item {
  /** data/shared/uses-field.mjs: the maximum is a formula, and what is left is never stored. */
  prepareData() {
    const { uses } = this.system;
    if (!uses) return;
    uses.max = uses.max && constantOf(uses.max);
    uses.value = uses.max ? Math.min(Math.max(uses.max - uses.spent, 0), uses.max) : 0;
  }
}

/** `consumeItemUses` in data/activity/fields/consumption-targets-field.mjs: the last use can destroy it. */
export async function consumeUse(item) {
  const { uses, quantity } = item.system;
  if (!uses.value) throw new Error(`${item.name} has no uses left`);
  if (!uses.autoDestroy || uses.spent + 1 < uses.max)
    await item.update({ "system.uses.spent": uses.spent + 1 });
  else if (quantity === 1) await item.delete();
  else await item.update({ "system.uses.spent": 0, "system.quantity": quantity - 1 });
}
