// Wild shape and polymorph in dnd5e.
//
// A linked creature's new form is a new actor, and the original waits in the sidebar. An unlinked token is
// rewritten where it stands, and is replaced by a new token when it turns back. Each of these adds to the
// creature's trail (trails.ts).

import type { Origin } from "../base/protocol";
import type { Cause } from "../base/protocol-parts";
import { everyToken, findActor, ownTokens, toNumber } from "../foundry/hp";
import { keepsTrails, leavePassage, partingOf, TRAIL, trailFrom, trailOf } from "../foundry/trails";
import { expectWrite } from "../foundry/write-causes";
import { readTag } from "../foundry/write-tags";
import { awaitWrite } from "./dnd5e-bloodied";

const { getProperty, setProperty } = foundry.utils;

/** On a token that has turned back, the UUID of its first actor. */
const CREATURE = "flags.suture.creature";

interface FormFlags {
  isPolymorphed?: boolean;
  originalActor?: string;
  previousActorIds?: string[];
  transformOptions?: { keep?: Iterable<string> };
}

function flagsOf(actor: object): FormFlags {
  return (getProperty(actor, "flags.dnd5e") as FormFlags | undefined) ?? {};
}

function keeps(form: object, what: "hp" | "tempHP" | "self"): boolean {
  return [...(flagsOf(form).transformOptions?.keep ?? [])].includes(what);
}

function originFor(form: object, { uuid }: Actor): Origin {
  return { patient: uuid, how: "became", shares_hp: keeps(form, "hp"), own_temp: !keeps(form, "tempHP") };
}

function wayBack(form: Actor): Origin {
  return { ...originFor(form, form), turns_back: true };
}

function hpIn(data: object): number | null {
  return toNumber(getProperty(data, "system.attributes.hp.value"));
}

/** The cause of the write that turns an unlinked token into something else. */
export function changeOfForm(changed: object): Cause | null {
  if (flagsOf(changed).isPolymorphed !== true) return null;
  // With `self`, only its looks change.
  return { bookkeeping: true, new_form: !keeps(changed, "hp") && !keeps(changed, "self") };
}

/** A token of the original in view shows that any form of theirs has only been left lying about. */
export function presentForm(actor: Actor): Actor {
  if (actor.isToken || ownTokens(actor).some(({ parent }) => parent?.isView)) return actor;
  const isLater = (other: Actor) =>
    flagsOf(other).isPolymorphed && flagsOf(other).previousActorIds?.includes(actor.id ?? "");
  const depth = (form: Actor) => flagsOf(form).previousActorIds?.length ?? 0;
  return game.actors.filter((other) => !!isLater(other)).toSorted((a, b) => depth(b) - depth(a))[0] ?? actor;
}

/**
 * A form starts with a copy of the flags of the shape before it. While the two still bear the same write, nothing
 * has happened to that shape since, so the form is no leftover of an older evening.
 */
export function formedFrom(form: Actor): Origin | null {
  const { isPolymorphed, previousActorIds = [] } = flagsOf(form);
  const write = isPolymorphed && !form.isToken && form.getFlag("suture", "write")?.id;
  if (!write || presentForm(form) !== form || !ownTokens(form).length) return null;
  const left = previousActorIds
    .map((id) => game.actors.get(id))
    .find((actor) => actor && readTag(actor, "write")?.write.id === write);
  if (!left || presentForm(left) !== form) return null;
  // Through a form between, its HP may have come from anywhere.
  const isDirect = left.id === previousActorIds.at(-1);
  return { ...originFor(form, left), ...(!isDirect && { shares_hp: false }) };
}

/** A player may not delete actors, so dnd5e only unmarks their form. */
export function isCastOff(actor: Actor): boolean {
  const { originalActor, isPolymorphed } = flagsOf(actor);
  return !!originalActor && !isPolymorphed && !actor.isToken && !ownTokens(actor).length;
}

/** A UUID that stays the creature's through every change of form. */
export function creatureOf(actor: Actor): string {
  if (actor.token) return (getProperty(actor.token, CREATURE) as string | null) ?? actor.uuid;
  const { originalActor } = flagsOf(actor);
  return originalActor ? `Actor.${originalActor}` : actor.uuid;
}

/** The actor that has taken over from the one with that UUID. Null while the creature is still that one. */
export function successorOf(uuid: string, creature: string): Actor | null {
  const actor = findActor(uuid);
  if (actor && !isCastOff(actor)) {
    const form = presentForm(actor);
    return form === actor ? null : form;
  }
  const original = findActor(creature);
  if (original) return presentForm(original);
  return everyToken().find((token) => getProperty(token, CREATURE) === creature)?.actor ?? null;
}

/** Runs on every client, since only the one that changes a form knows what it was before. */
export function watchForms(): void {
  Hooks.on("dnd5e.transformActorV2", (actor, _source, form, _settings, options) => {
    if (!keepsTrails()) return;
    setProperty(form, TRAIL, trailFrom(partingOf(actor), originFor(form, actor), hpIn(form)));
    Object.assign(options, { sutureIsForm: true });
  });
  // A copy inherits the flag, and is another creature.
  Hooks.on("preCreateActor", (actor, _, options) => {
    if (getProperty(actor, TRAIL) && !("sutureIsForm" in options))
      actor.updateSource({ [TRAIL]: null } as object);
  });
  Hooks.on("preUpdateActor", (actor, changed) => {
    const change = actor.isToken && keepsTrails() && changeOfForm(changed);
    if (!change) return;
    const origin = { ...originFor(changed, actor), shares_hp: !change.new_form };
    setProperty(changed, TRAIL, trailFrom(partingOf(actor), origin, hpIn(changed), actor));
  });

  const reverting = new WeakSet<TokenDocument | Actor>();
  Hooks.on("dnd5e.revertOriginalForm", (form) => {
    reverting.add(form.token ?? form);
    if (!form.token && keepsTrails()) returnToOriginal(form);
  });
  Hooks.on("preDeleteActor", (form) => {
    if (flagsOf(form).isPolymorphed && keepsTrails() && !reverting.has(form)) abandon(form);
  });
  Hooks.on("preCreateToken", (token) => {
    const old = token.parent?.tokens.find((other) => reverting.has(other) && other.actorId === token.actorId);
    if (old) reverting.delete(old);
    const form = keepsTrails() ? old?.actor : null;
    if (form) {
      const hp = hpIn(token._source.delta ?? {}) ?? hpIn(old?.baseActor ?? {});
      token.updateSource({
        [CREATURE]: creatureOf(form),
        [TRAIL]: trailFrom(partingOf(form), wayBack(form), hp),
      } as object);
    } else if (getProperty(token, CREATURE)) {
      token.updateSource({ [CREATURE]: null, [TRAIL]: null } as object);
    }
  });

  Hooks.on("updateActor", (actor, changed, _, userId) => {
    const origin =
      userId !== game.user.id && getProperty(changed, TRAIL) ? trailOf(actor).at(-1)?.origin : null;
    if (origin?.turns_back && origin.shares_hp) awaitWrite(actor, userId);
  });
}

/** dnd5e may have nothing to write to the original, so its trail takes a write of its own. */
function returnToOriginal(form: Actor): void {
  const original = findActor(creatureOf(form));
  if (!original?.isOwner || original === form) return;
  const origin = wayBack(form);
  const trail = trailFrom(partingOf(form), origin, hpIn(origin.shares_hp ? form : original), original);
  void original.update({ [TRAIL]: trail } as Actor.UpdateData);
  // dnd5e is about to copy the form's HP back, which the daemon will have done already.
  if (origin.shares_hp)
    expectWrite(original.uuid, (changed) => (hpIn(changed) === null ? null : { stale: true }));
}

/** Deleting a form turns its creature back too. An original whose own HP have been used since keeps those. */
function abandon(form: Actor): void {
  const original = findActor(creatureOf(form));
  const left = trailOf(form).findLast(({ origin }) => origin.patient === original?.uuid);
  if (!original?.isOwner || !left || presentForm(form) !== form) return;
  const isUntouched = left.write?.id === readTag(original, "write")?.write.id;
  leavePassage(partingOf(form), { ...wayBack(form), ...(!isUntouched && { shares_hp: false }) }, original);
}
