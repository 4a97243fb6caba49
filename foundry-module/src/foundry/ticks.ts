// Floating what a turn has done over the token, such as "Bleeds 2".
//
// The daemon words each tick, and says whether players may read it. The tab with the lease waits until it has
// written the new HP, and then passes the ticks on. Each browser floats them over the tokens that it can see.

import type { Tick } from "../base/protocol";
import { link } from "../link/link";
import { gameSystem } from "./game-system";
import { findActor } from "./hp";
import { currentDelivery } from "./outbox";
import { carriesTag } from "./write-tags";

const FILLS = { loss: "#ff6b6b", gain: "#6fdc9c", other: "#ffd75e" };

/** Actors whose latest change of HP the game system has floated by itself. */
const floatedBySystem = new WeakSet<Actor>();

/** Runs on every client. Call it after `deliverChanges`, so that a change's delivery has begun when we hear of it. */
export function floatTicks(): void {
  Hooks.on("updateActor", (actor, changed, options) => {
    if (!carriesTag(changed)) return;
    if (gameSystem().floatsHp(options)) floatedBySystem.add(actor);
    else floatedBySystem.delete(actor);
  });
  link.relay.ticksArrived.listen(float);

  // Of turns that are played in a rush, as after an outage, only each patient's last floats.
  const waiting = new Map<string, Tick[]>();
  link.changed.listen(async ({ ticks }) => {
    if (!ticks.length || !link.holdsLease) return;
    for (const [patient, theirs] of byPatient(ticks)) waiting.set(patient, theirs);
    await currentDelivery();
    const due = [...waiting.values()].flat();
    waiting.clear();
    float(due);
    link.relay.shareTicks(due);
  });
}

function byPatient(ticks: Tick[]): Map<string, Tick[]> {
  return Map.groupBy(ticks, ({ patient }) => patient);
}

function float(ticks: Tick[]): void {
  for (const [patient, theirs] of byPatient(ticks)) {
    const actor = findActor(patient);
    if (!actor || !canvas.ready) continue;
    const shown = theirs.filter(({ hp_change }) => !(hp_change && floatedBySystem.has(actor)));
    if (!shown.length) continue;
    const change = shown.reduce((sum, { hp_change }) => sum + hp_change, 0);
    const fill = change < 0 ? FILLS.loss : change > 0 ? FILLS.gain : FILLS.other;
    for (const { object, isSecret } of actor.token ? [actor.token] : actor.getActiveTokens(true, true)) {
      if (!object?.visible || isSecret) continue;
      void canvas.interface?.createScrollingText(object.center, shown.map(({ text }) => text).join("\n"), {
        // Game systems anchor their numbers at the top, so this keeps clear of them.
        anchor: CONST.TEXT_ANCHOR_POINTS.BOTTOM,
        fontSize: 24,
        fill,
        stroke: 0x000000,
        strokeThickness: 4,
      });
    }
  }
}
