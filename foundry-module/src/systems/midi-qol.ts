// Midi-QOL, on top of dnd5e.
//
// It calculates damage in the attacker's browser and applies it in a GM's, from a copy of its options. So the
// cause is worked out where the types are known, and is put into those options with an id. Midi then keeps
// the options on its damage card, in a row for each target.
//
// What that card's buttons do is in midi-qol-card.ts.

import type { Cause } from "../base/protocol-parts";
import { isRunning } from "../base/settings";
import { findActor } from "../foundry/hp";
import { NOTE, noteCause } from "../foundry/write-causes";
import { newId } from "../link/socket";
import { causeOf, type Damage5e, grantOf } from "./dnd5e-damage";
import { creatureOf } from "./dnd5e-forms";
import { type Use5e, withUse } from "./dnd5e-items";
import { type MidiOptions as Options, watchCards, withAmount } from "./midi-qol-card";

/** One use of an item. Older lines of Midi say `ammo`. */
export interface MidiWorkflow extends Omit<Use5e, "ammunition"> {
  ammo?: Item | null;
  ammunition?: Item | null;
}

export function watchMidiQol(): void {
  const calculatedHere = new WeakSet<object>();
  Hooks.on("dnd5e.calculateDamage", (actor, damages, options: Options) => {
    calculatedHere.add(options);
    // Damage that a macro deals through Midi may never reach the next hook.
    if (!options.midi?.sourceActorUuid || !isRunning()) return;
    Object.assign(options, { [NOTE]: applicationOf(damages, options), sutureCreature: creatureOf(actor) });
  });

  // Other damage can be a second application of the same hit, which must not deliver twice.
  const struck = new WeakMap<MidiWorkflow, Set<string>>();
  Hooks.on("midi-qol.DamageRollComplete", (workflow) => void struck.delete(workflow));
  const withItem = (cause: Cause, workflow: MidiWorkflow, target: string) => {
    const earlier = struck.get(workflow) ?? new Set();
    if (earlier.has(target)) return cause;
    if (cause.damage) struck.set(workflow, earlier.add(target));
    const { actor, item, activity, ammo, ammunition } = workflow;
    return withUse(cause, { actor, item, activity, ammunition: (ammunition ?? ammo)?.id ?? "" });
  };

  // A target's base, bonus and other damage are calculated apart, and come together here.
  Hooks.on("midi-qol.preTargetDamageApplication", (_, { damageItem: entry, workflow }) => {
    const key = entry.calcDamageOptions ? "calcDamageOptions" : "options";
    const [options, damages] = [entry[key], entry.calculatedDamages ?? entry.damageDetail];
    if (!options || !damages || !isRunning()) return;
    const cause = withItem(applicationOf(damages, options), workflow, entry.actorUuid);
    const target = findActor(entry.actorUuid);
    entry[key] = { ...options, [NOTE]: cause, sutureCreature: target ? creatureOf(target) : entry.actorUuid };
  });

  Hooks.on("dnd5e.preApplyDamage", (_, amount, updates, options: Options) => {
    const cause = options[NOTE];
    if (!cause || calculatedHere.has(options)) return;
    if (cause.temp_only) noteCause(updates, cause);
    else if (amount > 0 ? cause.damage : amount < 0 && cause.healing)
      noteCause(updates, withAmount(cause, amount));
  });

  watchCards();
}

function applicationOf(damages: Damage5e[], options: Options): Cause {
  const cause = causeOf(damages, options.midi?.isCritical === true);
  // A row's temporary HP are the whole of what there was to be, so they cannot say what the card gives.
  return { ...(cause ?? { temp_only: true }), grants: grantOf(damages), application: newId() };
}
