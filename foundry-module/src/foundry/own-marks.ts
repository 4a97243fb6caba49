// The defeated status, put on or taken off by a player with no GM online to note it (tracker-notes.ts). Their
// browser keeps each change on the actor, with its occasion, for catching-up.ts to tell.

import type { OwnMark } from "../base/protocol";
import { isRunning } from "../base/settings";
import { isUnheard, thisOccasion } from "./occasions";
import { isDefeatStatus, isMarkedDefeated } from "./statuses";

const MARKS = "flags.suture.marks";
const MOST_MARKS = 100;

export function keepOwnMarks(): void {
  for (const hook of ["createActiveEffect", "deleteActiveEffect"] as const) {
    Hooks.on(hook, (effect: ActiveEffect, _: unknown, userId: string) => {
      const actor = userId === game.user.id && isDefeatStatus(effect) && effect.parent;
      if (!(actor instanceof Actor) || game.users.activeGM || !isRunning()) return;
      const marks = [...ownMarks(actor), { when: thisOccasion(), defeated: isMarkedDefeated(actor) }];
      // Under its UUID, since flags are inherited and copied.
      void actor.update({ [MARKS]: JSON.stringify({ [actor.uuid]: marks }) } as Actor.UpdateData);
    });
  }
}

/** Those since a tab last caught up, oldest first. */
export function ownMarks(actor: Actor): OwnMark[] {
  try {
    const stored = JSON.parse((foundry.utils.getProperty(actor, MARKS) as string | undefined) ?? "{}");
    const marks: OwnMark[] = stored[actor.uuid] ?? [];
    return marks.filter(({ when }) => isUnheard(when)).slice(-MOST_MARKS);
  } catch {
    // Its owner can put anything in an actor's flags.
    return [];
  }
}
