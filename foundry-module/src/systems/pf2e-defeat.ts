// The skull on the defeated in pf2e, while we move their HP.
//
// pf2e places it only when its own damage leaves someone at 0 HP, and takes it off as a plain write of HP above 0
// lands, whoever placed it. Ours are plain writes, so pf2e is kept from answering them, and the skull moves here:
//
// - pf2e's own stands for a blow that killed. It goes when our Undo, pf2e's or Previous Turn raises them
//   from 0, and comes back when the daemon says that the same blow fells them again, as by Redo or Next Turn.
// - Any other is left alone.

import { isRunning } from "../base/settings";
import { DEAD, type GameSystem, statusFlagOf } from "../foundry/game-system";
import { hpOf } from "../foundry/hp";
import { combatantsOf } from "../foundry/patients";
import { isOurOwn, OUR_OWN } from "../foundry/write-causes";
import { carriesTag, tagOf } from "../foundry/write-tags";
import { numberAt, wrapActorMethod } from "./common";

/** On the skull's effect, so that one which the GM takes off and places anew is theirs. */
const FOR_BLOW = "flags.suture.forBlow";
/** On a combatant whose skull we have taken off: the blow that it stood for, as the daemon numbers it. */
const SPARED = "flags.suture.spared";
/** In its place, where someone else's write raised them, and the daemon has not named the blow. */
const ANY_BLOW = -1;

/** Actors on whom a skull that this browser now places is for a blow. */
const falling = new Set<{ uuid: string }>();
let moving: Promise<unknown> = Promise.resolve();

export const writeOptions: GameSystem["writeOptions"] = (_, { blow }) => (blow ? { sutureBlow: blow } : {});

/** Ends once skulls are as our writes so far leave them. */
export function skullsMoved(): Promise<unknown> {
  return moving;
}

export function watchDefeat(): void {
  wrapActorMethod("applyDamage", (actor, given, proceed) => asBlow(actor, () => proceed(...given)));
  Hooks.on("preCreateActiveEffect", (effect) => {
    const isForBlow = [...falling].some(({ uuid }) => uuid === effect.parent?.uuid);
    if (isForBlow && effect.statuses.has(DEAD) && !statusFlagOf(effect) && isRunning()) {
      effect.updateSource({ [FOR_BLOW]: true } as object);
    }
  });

  // pf2e asks `isDead` there (actor/base.ts). No option of the write would do: `damageTaken` floats a number for
  // everyone, and a skull may be placed while the write is on its way.
  wrapActorMethod<[object, object, string]>("_onUpdate", (actor, given, proceed) => {
    if (!isOurOwn(given[1]) || !actor.statuses.has(DEAD)) return proceed(...given);
    Object.defineProperty(actor, "isDead", { value: false, configurable: true });
    try {
      return proceed(...given);
    } finally {
      Reflect.deleteProperty(actor, "isDead");
    }
  });

  Hooks.on("updateActor", (actor, changed, options, userId) => {
    const write = userId === game.userId && carriesTag(changed) && tagOf(actor, "write");
    if (!write) return;
    const [from, to, isOurs] = [write.old, hpOf(actor)?.value, isOurOwn(options)];
    const blow = isOurs ? numberAt(options, "sutureBlow") || null : ANY_BLOW;
    const skull =
      !from && to && actor.effects.find((effect) => !!foundry.utils.getProperty(effect, FOR_BLOW));
    if (skull) inTurn(() => raise(actor, blow, isOurs || write.undoes_damage ? skull : null));
    if (isOurs && from && !to && blow) inTurn(() => fell(actor, blow));
  });
}

function inTurn(move: () => Promise<void>): void {
  moving = moving.then(move).catch((error) => console.error("Suture |", error));
}

async function asBlow(actor: Actor, work: () => Promise<unknown>): Promise<unknown> {
  const fall = { uuid: actor.uuid };
  falling.add(fall);
  try {
    return await work();
  } finally {
    falling.delete(fall);
  }
}

/** Without a `skull` to take off, that is left to pf2e. */
async function raise(actor: Actor, blow: number | null, skull: ActiveEffect | null): Promise<void> {
  for (const combatant of combatantsOf(actor)) {
    await combatant.update({ ...(skull && { defeated: false }), [SPARED]: blow } as object);
  }
  if (skull && actor.effects.has(skull.id ?? "")) await skull.delete({ ...OUR_OWN });
}

async function fell(actor: Actor, blow: number): Promise<void> {
  const raised = combatantsOf(actor).filter((combatant) =>
    [blow, ANY_BLOW].includes(numberAt(combatant, SPARED)),
  );
  for (const combatant of raised) await combatant.update({ defeated: true, [SPARED]: null } as object);
  if (raised.length)
    await asBlow(actor, () => actor.toggleStatusEffect(DEAD, { active: true, overlay: true }));
}
