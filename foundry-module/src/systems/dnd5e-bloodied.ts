// dnd5e's Bloodied, which `updateBloodied` in documents/actor/actor.mjs places and removes.
//
// It does so after every write to HP, from the browser that wrote. A player's may be far from the server, and our
// correction of their write could land first. Then our browser would send the same change again, which is an error,
// or theirs would land last and be wrong for the corrected HP. So we wait for theirs.

import { SLOWEST_FOLLOW_UP_MS } from "../foundry/follow-ups";
import { numberAt } from "./common";

const BLOODIED = "dnd5ebloodied000";
const HP = "system.attributes.hp";

const underWay = new WeakMap<Actor, Promise<void>>();

export function watchBloodied(): void {
  Hooks.on("updateActor", (actor, changed, _, userId) => {
    const isOthers = userId !== game.user.id && foundry.utils.hasProperty(changed, HP);
    if (isOthers && isOutOfStep(actor)) underWay.set(actor, nextChange(actor));
  });
}

/** That user's browser is about to write to these HP, as it does for someone who turns back from another form. */
export function awaitWrite(actor: Actor, author: string): void {
  const written = new Promise<void>((resolve) => {
    const timer = setTimeout(end, SLOWEST_FOLLOW_UP_MS);
    const listener = Hooks.on("updateActor", (other, _changed, _options, userId) => {
      if (other === actor && userId === author) end();
    });
    function end(): void {
      clearTimeout(timer);
      Hooks.off("updateActor", listener);
      resolve();
    }
  });
  // By then `watchBloodied` has seen whether that write calls for a change.
  const settled: Promise<void> = written.then(() =>
    underWay.get(actor) === settled ? undefined : underWay.get(actor),
  );
  underWay.set(actor, settled);
}

export function othersFollowUp(actor: Actor): Promise<void> | undefined {
  return underWay.get(actor);
}

function isOutOfStep(actor: Actor): boolean {
  const max = numberAt(actor, `${HP}.effectiveMax`);
  if (!max || game.settings.get("dnd5e", "bloodied") === "none") return false;
  const isLow = numberAt(actor, `${HP}.value`) <= max * numberAt(CONFIG, "DND5E.bloodied.threshold");
  return isLow !== actor.effects.has(BLOODIED);
}

/** It gives up in time, since that browser may have closed. */
function nextChange(actor: Actor): Promise<void> {
  const hook = actor.effects.has(BLOODIED) ? "deleteActiveEffect" : "createActiveEffect";
  return new Promise((resolve) => {
    const timer = setTimeout(end, SLOWEST_FOLLOW_UP_MS);
    const listener = Hooks.on(hook, ({ id, parent }: ActiveEffect) => {
      if (id === BLOODIED && parent === actor) end();
    });
    function end(): void {
      clearTimeout(timer);
      Hooks.off(hook, listener);
      resolve();
    }
  });
}
