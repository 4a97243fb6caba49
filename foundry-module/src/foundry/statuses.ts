// Showing the rules' statuses on actors, and keeping them there when other modules place and remove the same ones.
// How a status is stored is up to the game system's adapter.

import type { Impairment } from "../base/protocol";
import { isRunning } from "../base/settings";
import { notify, t } from "../base/text";
import { isFollowUpTo } from "./follow-ups";
import { DEAD, gameSystem, type IconStatus, statusFlagOf, UNIMPAIRED } from "./game-system";
import { writeGauges } from "./gauges";
import { everyToken } from "./hp";
import { combatantsOf } from "./patients";
import { isOurOwn, LONGEST_WAIT_MS } from "./write-causes";
import { carriesTag } from "./write-tags";

export function isDeadByOurRules(actor: Actor | null): boolean {
  return !!actor && gameSystem().ourStatuses(actor).includes(DEAD);
}

export async function showStatuses(
  actor: Actor,
  statuses: IconStatus[],
  impairment: Impairment,
): Promise<void> {
  await gameSystem().show(actor, statuses, impairment);
  const dead = statuses.some(({ id }) => id === DEAD);
  for (const combatant of combatantsOf(actor)) {
    // A skull that the GM set in the tracker is theirs to take off.
    const change = dead ? !combatant.defeated : combatant.getFlag("suture", "defeated");
    if (change) await combatant.update({ defeated: dead, flags: { suture: { defeated: dead } } });
  }
}

/** Take our icons and penalties off every actor, and stop. HP stay as they are, and the daemon keeps the charts. */
export async function withdrawFromWorld(): Promise<void> {
  await game.settings.set("suture", "running", false);
  const unlinked = everyToken().filter((token) => !token.actorLink);
  for (const actor of [...game.actors, ...unlinked.flatMap((token) => token.actor ?? [])]) {
    if (gameSystem().ourStatuses(actor).length) await showStatuses(actor, [], UNIMPAIRED);
    if (foundry.utils.hasProperty(actor, "flags.suture.gauges")) await writeGauges(actor, {}, UNIMPAIRED);
  }
  notify("info", t("Withdrawn"));
}

/**
 * Runs on every client. Midi-QOL and its like answer a change of HP by taking off prone, unconscious and dead,
 * whoever placed them. That is not a person standing up, so ours stay.
 */
export function guardIcons(): void {
  const hpChanged = new WeakMap<Actor, number>();
  Hooks.on("updateActor", (actor, changed) => {
    if (carriesTag(changed)) hpChanged.set(actor, performance.now());
  });
  Hooks.on("preDeleteActiveEffect", (icon, options) => {
    const { parent } = icon;
    const isAutomatic = parent instanceof Actor && isFollowUpTo(hpChanged.get(parent));
    return !(isAutomatic && isRunning() && statusFlagOf(icon) && !isOurOwn(options));
  });
  placeOnce();
}

/**
 * Those modules also place statuses, just when we do, and again in answer to our write. A game system's status
 * has a fixed id, and Foundry answers a second of the same with an error. So only the first is sent.
 * It is under way until the server answers, whatever the user presses meanwhile.
 */
function placeOnce(): void {
  const underWay = new Map<string, number>();
  const keyOf = ({ parent, id }: ActiveEffect) => `${parent?.uuid} ${id}`;
  Hooks.on("preCreateActiveEffect", (icon, _, options) => {
    if (!icon.id || !options.keepId || !(icon.parent instanceof Actor) || !isRunning()) return true;
    const sent = underWay.get(keyOf(icon));
    if (sent !== undefined && performance.now() - sent < LONGEST_WAIT_MS) return false;
    if (isOurOwn(options) && icon.parent.effects.has(icon.id)) return false;
    underWay.set(keyOf(icon), performance.now());
    return true;
  });
  Hooks.on("createActiveEffect", (icon) => void underWay.delete(keyOf(icon)));
}

/** Foundry's defeated status, placed by someone else. The daemon knows of a death by its own rules already. */
export function isDefeatStatus(effect: ActiveEffect): boolean {
  return effect.statuses.has(CONFIG.specialStatusEffects.DEFEATED) && !statusFlagOf(effect);
}

export function isMarkedDefeated(actor: Actor): boolean {
  return actor.statuses.has(CONFIG.specialStatusEffects.DEFEATED) && !isDeadByOurRules(actor);
}
