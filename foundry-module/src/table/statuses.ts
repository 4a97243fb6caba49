// Token icons. We only ever remove effects that carry our flag.

import type { Status } from "../protocol";
import { iconPath } from "../text";
import { combatantsOf } from "./readings";
import { OUR_OWN } from "./writes";

const DEAD = "dead";
/** These mean the same in every game system that has them. `stunned` does not: in dnd5e it incapacitates. */
const SHARED_WITH_HOST = new Set(["bleeding", "prone", "unconscious"]);
/** Foundry 14 hides an untimed effect's icon unless told to show it always. */
const SHOW_ICON_ALWAYS = 2;

export function ourStatus(effect: ActiveEffect): string | undefined {
  return effect.getFlag("suture", "status");
}

export function isDeadByOurRules(actor: Actor | null): boolean {
  return actor?.effects.some((effect) => ourStatus(effect) === DEAD) ?? false;
}

export async function showStatuses(actor: Actor, statuses: Status[]): Promise<void> {
  const wanted = new Set(statuses.map(({ id }) => id));
  const stale = actor.effects.filter((effect) => {
    const id = ourStatus(effect);
    return id !== undefined && !wanted.has(id);
  });
  if (stale.length) {
    const ids = stale.flatMap((effect) => effect.id ?? []);
    await actor.deleteEmbeddedDocuments("ActiveEffect", ids, { ...OUR_OWN });
  }
  const missing = statuses.filter((status) => !isShown(actor, status));
  if (missing.length) {
    const effects = await Promise.all(missing.map(effectFor));
    await actor.createEmbeddedDocuments("ActiveEffect", effects, { ...OUR_OWN, keepId: true });
  }
  await markDefeated(actor, wanted.has(DEAD));
}

function hostStatus({ id }: Status): string | null {
  const candidate = id === DEAD ? CONFIG.specialStatusEffects.DEFEATED : SHARED_WITH_HOST.has(id) ? id : null;
  // An array in some systems, a plain object in others.
  return Object.values(CONFIG.statusEffects).some((status) => status.id === candidate) ? candidate : null;
}

function isShown(actor: Actor, status: Status): boolean {
  const host = hostStatus(status);
  return actor.effects.some(
    (effect) => ourStatus(effect) === status.id || (!!host && effect.statuses.has(host)),
  );
}

async function effectFor(status: Status): Promise<ActiveEffect.CreateData> {
  const host = hostStatus(status);
  const data = host
    ? (await ActiveEffect.implementation.fromStatusEffect(host)).toObject()
    : { name: status.label, img: iconPath(status.icon ?? "suture"), statuses: [`suture-${status.id}`] };
  return foundry.utils.mergeObject(data as ActiveEffect.CreateData, {
    flags: { suture: { status: status.id, endedBy: status.ended_by }, core: { overlay: status.id === DEAD } },
    ...((game.release.generation ?? 0) >= 14 && { showIcon: SHOW_ICON_ALWAYS }),
  }) as ActiveEffect.CreateData;
}

async function markDefeated(actor: Actor, dead: boolean): Promise<void> {
  for (const combatant of combatantsOf(actor)) {
    const change = dead ? !combatant.defeated : combatant.getFlag("suture", "defeated");
    if (change) await combatant.update({ defeated: dead, flags: { suture: { defeated: dead } } });
  }
}
