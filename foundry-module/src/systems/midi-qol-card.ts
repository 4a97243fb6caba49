// The buttons of Midi-QOL's damage card.
//
// Its Undo and Apply write the HP stored in the row. They tell dnd5e's hooks nothing, or the same for both, so a
// write is known for theirs by following a click on the card and holding the row's numbers.
//
// A row names an actor, which the creature may since have left by a change of form, or by a move to another scene.
// Midi then never hears of the press, and we carry it out on the actor that the creature is now.

import type { Cause } from "../base/protocol-parts";
import { isRunning } from "../base/settings";
import { notify, t } from "../base/text";
import { isFollowUpTo } from "../foundry/follow-ups";
import { findActor } from "../foundry/hp";
import { expectWrite, NOTE, type Noted, noteCause } from "../foundry/write-causes";
import { link } from "../link/link";
import { numberAt, scaledTo } from "./common";
import type { Damage5e, DamageOptions5e } from "./dnd5e-damage";
import { successorOf } from "./dnd5e-forms";

export type MidiOptions = DamageOptions5e & Noted & { sutureCreature?: string };

/** One target's share of a use. The line of Midi for dnd5e 6 has the second name of each pair. */
export interface MidiEntry {
  actorUuid: string;
  oldHP: number;
  newHP: number;
  oldTempHP?: number | null;
  newTempHP?: number | null;
  damageDetail?: Damage5e[];
  calculatedDamages?: Damage5e[];
  calcDamageOptions?: MidiOptions;
  options?: MidiOptions;
  updateOptions?: object;
  /** In the line for dnd5e 6, which of the card's `rawDamage` was rolled for it. */
  rawIndex?: number;
}

type Action = "apply" | "reverse";

const MULTIPLIERS: Record<string, number> = { "-1": -1, "x0.25": 0.25, "x0.5": 0.5, x1: 1, x2: 2 };
const AS_CALCULATED = "calc";
/** From this release a multiplier ignores the row's `calcDamageOptions`. The line for dnd5e 6 uses its `options`. */
const DROPS_OPTIONS_SINCE = "13.0.35";

export function watchCards(): void {
  Hooks.on("renderChatMessageHTML", (message, card) => {
    if (rowsOf(message).length)
      card.addEventListener("click", (click) => onClick(message, card, click), true);
  });
}

/** Reactions and macros can still change how much there is, after the types have been noted. */
export function withAmount(cause: Cause, amount: number): Cause {
  if (amount < 0) return { ...cause, healing: -amount };
  return { ...cause, damage: amount, parts: scaledTo(amount, cause.parts ?? []) };
}

function rowsOf(message: ChatMessage): MidiEntry[] {
  return (foundry.utils.getProperty(message, "flags.midi-qol.undoDamage") as MidiEntry[] | undefined) ?? [];
}

function optionsOf(row: MidiEntry): MidiOptions | undefined {
  return row.calcDamageOptions ?? row.options;
}

/** The id that Midi gives one of a row's controls. */
function idOf(control: Action | "dmg-multiplier", row: MidiEntry): string {
  return `${control}-${row.actorUuid.replaceAll(".", "")}`;
}

function choiceOf(card: HTMLElement, row: MidiEntry): HTMLSelectElement | null {
  return card.querySelector(`#${idOf("dmg-multiplier", row)}`);
}

function onClick(message: ChatMessage, card: HTMLElement, click: Event): void {
  const id = (click.target as Element).closest("button")?.id;
  if (!id || !isRunning()) return;
  const action = /^(all-)?reverse/.test(id) ? "reverse" : "apply";
  const isForAll = id === `all-${action}`;
  const rows = rowsOf(message).filter((row) => isForAll || id === idOf(action, row));
  const [[row], hasAnyMoved] = [rows, rows.some((each) => !findActor(each.actorUuid) || successorFor(each))];
  if (hasAnyMoved) click.stopPropagation();
  if (!hasAnyMoved) expectWrites(rows, action);
  else if (isForAll) for (const each of rows) pressAsCalculated(card, each, action);
  else if (row) void followCreature(message, row, action, choiceOf(card, row));
}

async function followCreature(
  message: ChatMessage,
  row: MidiEntry,
  action: Action,
  choice: HTMLSelectElement | null,
): Promise<void> {
  try {
    // A token that has moved keeps no mark of where it was, so only the daemon knows.
    const actor =
      successorFor(row) ?? findActor((await link.ask("whereabouts", { patient: row.actorUuid })).patient);
    if (actor?.isOwner) carryOut(message, row, action, choice, actor);
    else notify("info", t("MidiTargetGone"));
  } catch (error) {
    notify("warn", (error as Error).message);
  }
}

function successorFor(row: MidiEntry): Actor | null {
  const successor = successorOf(row.actorUuid, optionsOf(row)?.sutureCreature ?? row.actorUuid);
  return successor?.isOwner ? successor : null;
}

/** One row's share of a press for all, which takes no notice of multipliers. */
function pressAsCalculated(card: HTMLElement, row: MidiEntry, action: Action): void {
  const choice = choiceOf(card, row);
  if (choice) choice.value = AS_CALCULATED;
  card.querySelector<HTMLElement>(`#${idOf(action, row)}`)?.click();
}

function expectWrites(rows: MidiEntry[], action: Action): void {
  let time = performance.now();
  for (const row of rows) {
    expectWrite(row.actorUuid, (changed, _, noted) => {
      const cause = isFollowUpTo(time) ? causeOfWrite(row, changed, noted, action) : null;
      // The buttons for all targets write to one after another.
      if (cause) time = performance.now();
      return cause;
    });
  }
}

function causeOfWrite(
  row: MidiEntry,
  changed: object,
  noted: Cause | undefined,
  action: Action,
): Cause | null {
  const cause = optionsOf(row)?.[NOTE];
  if (!cause || (noted?.application && noted.application !== cause.application)) return null;
  if (noted && !noted.application) return asMultiplied(cause, noted);

  const written = (name: string) => numberAt(changed, `system.attributes.hp.${name}`);
  const holds = (hp: number, temp?: number | null) =>
    written("value") === hp && written("temp") === (temp ?? 0);
  const isItsOwn = action === "reverse" ? holds(row.oldHP, row.oldTempHP) : holds(row.newHP, row.newTempHP);
  return isItsOwn ? asStored(cause, row, action) : null;
}

/** With a multiplier, Apply has dnd5e work it out afresh. The row's Undo takes that back as well. */
function asMultiplied({ critical, application, sources, missile, cures }: Cause, afresh: Cause): Cause {
  return { ...afresh, critical, application, sources, missile, cures };
}

function asStored(cause: Cause, row: MidiEntry, action: Action): Cause {
  const lost = row.oldHP - row.newHP + (row.oldTempHP ?? 0) - (row.newTempHP ?? 0);
  // Above 0 the row shows all the damage that there was.
  const dealt = cause.damage && row.newHP > 0 && lost > 0 ? withAmount(cause, lost) : cause;
  return { ...dealt, stale: true, undoes_damage: action === "reverse" };
}

/** The row's stored HP are another actor's, so without a multiplier the write holds the cause alone. */
function carryOut(
  message: ChatMessage,
  row: MidiEntry,
  action: Action,
  choice: HTMLSelectElement | null,
  actor: Actor,
): void {
  if (choice && action === "reverse") choice.value = AS_CALCULATED;
  const [cause, multiplier] = [optionsOf(row)?.[NOTE], MULTIPLIERS[choice?.value ?? ""]];
  if (multiplier) {
    void applyMultiplied(message, row, multiplier, actor);
  } else if (cause) {
    const changes = {};
    noteCause(changes, asStored(cause, row, action));
    void actor.update(changes);
  }
}

interface Damageable {
  applyDamage(damages: Damage5e[], options: object): Promise<unknown>;
}

/** The options that this Midi would work a row out with again. With the row's own, a save counts. */
function multipliedOptions(row: MidiEntry, multiplier: number): MidiOptions {
  const version = game.modules.get("midi-qol")?.version;
  const isEarly = !!version && foundry.utils.isNewerVersion(DROPS_OPTIONS_SINCE, version);
  if (!isEarly) return { ...row.options, multiplier };
  // Midi's challenge mode puts a multiplier there.
  return { ...row.calcDamageOptions, multiplier: multiplier * (row.calcDamageOptions?.multiplier ?? 1) };
}

/** The damage as it was rolled. */
async function applyMultiplied(message: ChatMessage, row: MidiEntry, multiplier: number, actor: Actor) {
  const { deepClone, getProperty } = foundry.utils;
  const raw = getProperty(message, `flags.midi-qol.rawDamage.${row.rawIndex}`) ?? row.damageDetail ?? [];
  // A message holds sets as arrays.
  const damages = (raw as (Damage5e & { properties?: string[] })[]).map((damage) => ({
    ...damage,
    properties: new Set(damage.properties),
  }));
  const kept = deepClone(multipliedOptions(row, multiplier)) as Record<string, unknown>;
  for (const holder of [kept, kept.ignore ?? {}] as Record<string, unknown>[]) {
    for (const [key, value] of Object.entries(holder)) if (Array.isArray(value)) holder[key] = new Set(value);
  }
  const cause = optionsOf(row)?.[NOTE];
  const cancel = expectWrite(actor.uuid, (_changed, _options, noted) =>
    cause && noted && !noted.application ? asMultiplied(cause, noted) : null,
  );
  const options = { ...kept, ...row.updateOptions, multiplier: kept.multiplier };
  await (actor as unknown as Damageable).applyDamage(damages, options).finally(cancel);
}
