// Midi-QOL, on top of dnd5e.
//
// It calculates damage in the attacker's browser and applies it in a GM's, from a copy of its options. So the
// cause is worked out where the types are known, and is put into those options with an id. Midi then keeps
// the options on its damage card, in a row for each target.
//
// That card's Undo and Apply write the HP stored in the row. They tell dnd5e's hooks nothing, or the same for
// both, so a write is known for theirs by following a click on the card and holding the row's numbers.
//
// A row names an actor, which the creature may since have left by a change of form. The press is then passed on
// to the actor that it is now, in a write that holds the cause and no HP.

import type { Cause } from "../base/protocol-parts";
import { isRunning } from "../base/settings";
import { isFollowUpTo } from "../foundry/follow-ups";
import { findActor } from "../foundry/hp";
import { expectWrite, NOTE, type Noted, noteCause } from "../foundry/write-causes";
import { newId } from "../link/socket";
import { numberAt, scaledTo } from "./common";
import { causeOf, type Damage5e, type DamageOptions5e, grantOf } from "./dnd5e-damage";
import { creatureOf, successorOf } from "./dnd5e-forms";
import { type Use5e, withUse } from "./dnd5e-items";

type Options = DamageOptions5e & Noted & { sutureCreature?: string };

/** One target's share of a use. The line of Midi for dnd5e 6 has the second name of each pair. */
export interface MidiEntry {
  actorUuid: string;
  oldHP: number;
  newHP: number;
  oldTempHP?: number | null;
  newTempHP?: number | null;
  damageDetail?: Damage5e[];
  calculatedDamages?: Damage5e[];
  calcDamageOptions?: Options;
  options?: Options;
}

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

  Hooks.on("renderChatMessageHTML", (message, element) => {
    if (rowsOf(message).length)
      element.addEventListener("click", (click) => expectButton(message, click), true);
  });
}

function applicationOf(damages: Damage5e[], options: Options): Cause {
  const cause = causeOf(damages, options.midi?.isCritical === true);
  // A row's temporary HP are the whole of what there was to be, so they cannot say what the card gives.
  return { ...(cause ?? { temp_only: true }), grants: grantOf(damages), application: newId() };
}

/** Reactions and macros can still change how much there is, after the types have been noted. */
function withAmount(cause: Cause, amount: number): Cause {
  if (amount < 0) return { ...cause, healing: -amount };
  return { ...cause, damage: amount, parts: scaledTo(amount, cause.parts ?? []) };
}

function rowsOf(message: ChatMessage): MidiEntry[] {
  return (foundry.utils.getProperty(message, "flags.midi-qol.undoDamage") as MidiEntry[] | undefined) ?? [];
}

function optionsOf(row: MidiEntry): Options | undefined {
  return row.calcDamageOptions ?? row.options;
}

function expectButton(message: ChatMessage, click: Event): void {
  const button = (click.target as Element).closest("button");
  if (!button) return;
  let time = performance.now();
  // Which was pressed matters only where Undo and Apply would write the same numbers, or nothing.
  const name = `${button.id} ${button.dataset.action}`;
  const [saysUndo, rows] = [/reverse/.test(name), rowsOf(message)];
  const meant = button.closest<HTMLElement>("[data-actor-uuid]")?.dataset.actorUuid;
  for (const row of rows) {
    if (!findActor(row.actorUuid)) {
      const isItsOwn = rows.length === 1 || meant === row.actorUuid;
      const cause = saysUndo && (isItsOwn || /\ball-/.test(name)) && optionsOf(row)?.[NOTE];
      // Midi has nobody to write to.
      if (cause && passOn(row, { ...cause, stale: true, undoes_damage: true }) && isItsOwn)
        click.stopPropagation();
      continue;
    }
    expectWrite(row.actorUuid, (changed, _, noted) => {
      const cause = isFollowUpTo(time) ? causeOfButton(row, changed, noted, saysUndo) : null;
      // The buttons for all targets write to one after another.
      if (cause) time = performance.now();
      if (cause?.stale) passOn(row, cause);
      return cause;
    });
  }
}

/** Returns whether the row's creature has gone on to another actor. */
function passOn(row: MidiEntry, cause: Cause): boolean {
  const successor = successorOf(row.actorUuid, optionsOf(row)?.sutureCreature ?? row.actorUuid);
  if (!successor?.isOwner || !isRunning()) return false;
  const changes = {};
  noteCause(changes, cause);
  void successor.update(changes);
  return true;
}

function causeOfButton(
  row: MidiEntry,
  changed: object,
  noted: Cause | undefined,
  saysUndo: boolean,
): Cause | null {
  const cause = optionsOf(row)?.[NOTE];
  if (!cause || (noted?.application && noted.application !== cause.application)) return null;
  // With a multiplier, Apply has dnd5e work it out afresh. The row's Undo takes that back as well.
  if (noted && !noted.application) {
    const { critical, application, sources, missile, cures } = cause;
    return { ...noted, critical, application, sources, missile, cures };
  }

  const written = (name: string) => numberAt(changed, `system.attributes.hp.${name}`);
  const holds = (hp: number, temp?: number | null) =>
    written("value") === hp && written("temp") === (temp ?? 0);
  const [isOld, isNew] = [holds(row.oldHP, row.oldTempHP), holds(row.newHP, row.newTempHP)];
  if (!isOld && !isNew) return null;
  const lost = row.oldHP - row.newHP + (row.oldTempHP ?? 0) - (row.newTempHP ?? 0);
  // Above 0 the row shows all the damage that there was.
  const dealt = cause.damage && row.newHP > 0 && lost > 0 ? withAmount(cause, lost) : cause;
  return { ...dealt, stale: true, undoes_damage: isOld && (!isNew || saysUndo) };
}
