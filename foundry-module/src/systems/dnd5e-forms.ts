// Wild shape and polymorph in dnd5e.
//
// A linked creature's new form is a new actor, and the original waits in the sidebar. An unlinked token is
// rewritten where it stands, and is replaced by a new token when it turns back.

import { ownTokens } from "../foundry/hp";
import { isPatient, knownPatients } from "../foundry/patients";
import { handOver, mayHandOver, noteHandover } from "../foundry/succession";
import { expectWrite } from "../foundry/write-causes";
import { link } from "../link/link";

interface FormFlags {
  isPolymorphed?: boolean;
  originalActor?: string;
  previousActorIds?: string[];
  transformOptions?: { keep?: Iterable<string> };
}

function flagsOf(actor: object): FormFlags {
  return (foundry.utils.getProperty(actor, "flags.dnd5e") as FormFlags | undefined) ?? {};
}

function sharesHp(form: Actor): boolean {
  return [...(flagsOf(form).transformOptions?.keep ?? [])].includes("hp");
}

export function isChangeOfForm(changed: object): boolean {
  return flagsOf(changed).isPolymorphed === true;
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
    if (!handOver(form, { patient, how: "became", shares_hp: sharesHp(form) })) return;
    knownPatients.delete(patient);
    link.forward("report", { gone: [patient] });
  };
  Hooks.on("createActor", (form, options, userId) => {
    const { sutureFormOf: patient } = options as { sutureFormOf?: string };
    if (patient && mayHandOver(userId, patient)) origins.set(form, patient);
    carryOn(form);
  });
  Hooks.on("updateToken", ({ actor }) => carryOn(actor));

  const reverting = new WeakSet<Actor>();
  Hooks.on("dnd5e.revertOriginalForm", (form) => void (form.isToken || reverting.add(form)));
  const noteReturn = (form: Actor, options: object) => {
    if (!reverting.delete(form)) return;
    const [original, shares_hp] = [`Actor.${flagsOf(form).originalActor}`, sharesHp(form)];
    noteHandover(options, form.uuid, { patient: form.uuid, how: "became", shares_hp }, original);
    // dnd5e is about to copy the form's HP back, which the daemon will have done already.
    const hasHp = (changed: object) => foundry.utils.hasProperty(changed, "system.attributes.hp.value");
    if (shares_hp) expectWrite(original, (changed) => (hasHp(changed) ? { stale: true } : null));
  };
  Hooks.on("preDeleteActor", noteReturn);
  Hooks.on("preUpdateActor", (form, changed, options) => {
    if (foundry.utils.hasProperty(changed, "flags.dnd5e")) noteReturn(form, options);
  });
}
