// Wild shape and polymorph in dnd5e.
//
// A linked creature's new form is a new actor, and the original waits in the sidebar. An unlinked token is
// rewritten where it stands, and is replaced by a new token when it turns back.

import type { Origin } from "../base/protocol";
import type { Cause } from "../base/protocol-parts";
import { isRunning } from "../base/settings";
import { findActor, ownTokens } from "../foundry/hp";
import { isPatient, knownPatients } from "../foundry/patients";
import { handOver, handoverOf, mayHandOver, noteHandover, replacementOf } from "../foundry/succession";
import { expectWrite } from "../foundry/write-causes";
import { link } from "../link/link";
import { awaitWrite } from "./dnd5e-bloodied";

/** On a token that has turned back, the UUID of its first actor. */
const CREATURE = "flags.suture.creature";

interface FormFlags {
  isPolymorphed?: boolean;
  originalActor?: string;
  previousActorIds?: string[];
  transformOptions?: { keep?: Iterable<string> };
}

function flagsOf(actor: object): FormFlags {
  return (foundry.utils.getProperty(actor, "flags.dnd5e") as FormFlags | undefined) ?? {};
}

function keeps(form: object, what: "hp" | "tempHP" | "self"): boolean {
  return [...(flagsOf(form).transformOptions?.keep ?? [])].includes(what);
}

/** For the way into that form, or out of it. */
function originFor(form: Actor, patient: string): Origin {
  return { patient, how: "became", shares_hp: keeps(form, "hp"), own_temp: !keeps(form, "tempHP") };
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

/** A player may not delete actors, so dnd5e only unmarks their form. */
export function isCastOff(actor: Actor): boolean {
  const { originalActor, isPolymorphed } = flagsOf(actor);
  return !!originalActor && !isPolymorphed && !actor.isToken && !ownTokens(actor).length;
}

/** A UUID that stays the creature's through every change of form. */
export function creatureOf(actor: Actor): string {
  if (actor.token) return (foundry.utils.getProperty(actor.token, CREATURE) as string | null) ?? actor.uuid;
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
  const tokens = game.scenes.contents.flatMap(({ tokens }) => tokens.contents);
  return tokens.find((token) => foundry.utils.getProperty(token, CREATURE) === creature)?.actor ?? null;
}

export function watchForms(): void {
  Hooks.on("dnd5e.transformActorV2", (actor, _source, _data, _settings, options) => {
    Object.assign(options, { sutureFormOf: actor.uuid });
  });
  // By the new form, whom it carries on from. Some forms are no patient until a token is pointed at them.
  const origins = new WeakMap<Actor, string>();
  const carryOn = (form: Actor | null) => {
    const patient = form && origins.get(form);
    if (!patient || !isPatient(form)) return;
    origins.delete(form);
    if (!handOver(form, originFor(form, patient))) return;
    knownPatients.delete(patient);
    link.forward("report", { gone: [patient] });
  };
  Hooks.on("createActor", (form, options, userId) => {
    const { sutureFormOf: patient } = options as { sutureFormOf?: string };
    if (patient && mayHandOver(userId, patient)) origins.set(form, patient);
    carryOn(form);
  });
  Hooks.on("updateToken", ({ actor }) => carryOn(actor));

  const reverting = new WeakSet<Actor | TokenDocument>();
  Hooks.on("dnd5e.revertOriginalForm", (form) => void reverting.add(form.token ?? form));
  Hooks.on("preCreateToken", (token) => {
    const form = token.parent?.tokens.find(
      (other) => reverting.has(other) && other.actorId === token.actorId,
    );
    const creature = form?.actor && isRunning() ? creatureOf(form.actor) : null;
    // A copy inherits the flag, and is another creature.
    if (creature || foundry.utils.getProperty(token, CREATURE))
      token.updateSource({ [CREATURE]: creature } as object);
  });
  const wayBack = (form: Actor) => ({ ...originFor(form, form.uuid), turns_back: true });
  Hooks.on("preDeleteToken", (token, options) => {
    const heir = replacementOf(token, options);
    if (reverting.delete(token) && token.actor && heir)
      noteHandover(options, token.uuid, wayBack(token.actor), heir);
  });
  const noteReturn = (form: Actor, options: object) => {
    if (!reverting.delete(form)) return;
    const original = `Actor.${flagsOf(form).originalActor}`;
    noteHandover(options, form.uuid, wayBack(form), original);
    // dnd5e is about to copy the form's HP back, which the daemon will have done already.
    const hasHp = (changed: object) => foundry.utils.hasProperty(changed, "system.attributes.hp.value");
    if (keeps(form, "hp")) expectWrite(original, (changed) => (hasHp(changed) ? { stale: true } : null));
  };
  Hooks.on("preDeleteActor", noteReturn);
  Hooks.on("preUpdateActor", (form, changed, options) => {
    if (foundry.utils.hasProperty(changed, "flags.dnd5e")) noteReturn(form, options);
  });

  const awaitCopy = (form: Actor, options: object, userId: string) => {
    const { origin, to } = handoverOf(form, options) ?? {};
    const original = origin?.turns_back && origin.shares_hp && to ? findActor(to) : null;
    if (original && userId !== game.user.id) awaitWrite(original, userId);
  };
  Hooks.on("deleteActor", awaitCopy);
  Hooks.on("updateActor", (form, _, options, userId) => awaitCopy(form, options, userId));
}
