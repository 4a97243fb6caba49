// Telling the daemon what happens at the table. Every hook here only queues a request, and returns.

import { link } from "../link/link";
import { notify, t } from "../text";
import { barOf, findActor } from "./bars";
import { deliver } from "./outbox";
import { knownPatients, read } from "./readings";
import { isDeadByOurRules, ourStatus } from "./statuses";
import { carriesMark, isOurOwn } from "./writes";

export function forwardTableEvents(): void {
  link.leaseGained.listen(() => void catchUp().catch(() => {}));
  link.changed.listen(({ patients }) => deliver(patients));

  Hooks.on("updateActor", (actor, changed) => {
    if (carriesMark(changed)) report([actor], true);
    else reportKnown([actor]);
    // Unlinked tokens show whatever they have not overridden of their base actor.
    if (!actor.isToken)
      reportKnown(actor.getDependentTokens().map((token) => (token.actorLink ? null : token.actor)));
  });
  Hooks.on("updateToken", (token, changed) => {
    if (["hidden", "name", "delta", "bar1", "actorLink"].some((key) => key in changed))
      reportKnown([token.actor]);
  });
  Hooks.on("createToken", ({ actor }) => {
    // It may be a deleted patient coming back, or a pasted copy that wears the original's icons.
    if (actor?.getFlag("suture", "write") || actor?.effects.some((effect) => !!ourStatus(effect)))
      report([actor]);
  });
  for (const hook of ["deleteToken", "deleteActor", "deleteScene"] as const) Hooks.on(hook, reportGone);
  Hooks.on("deleteActiveEffect", iconRemoved);

  // Not combatTurnChange: it is unclear whether a rewind fires it, and re-sorts have.
  Hooks.on("updateCombat", (combat, changed, options) => {
    if (!("round" in changed || "turn" in changed)) return;
    reportTurn(combat, Math.sign(Number((options as { direction?: number }).direction)) || 0, true);
  });
  Hooks.on("deleteCombatant", ({ parent }) => parent && reportTurn(parent, 0, false));
  Hooks.on("updateCombatant", ({ actor }, changed) => "hidden" in changed && reportKnown([actor]));
  Hooks.on("deleteCombat", ({ id }) => link.forward("end_combat", { combat: id ?? "" }));
}

/** Compare everything, for whatever happened while no tab was watching. */
async function catchUp(): Promise<void> {
  const { patients, combats } = await link.ask("roster", {});
  for (const patient of patients) knownPatients.add(patient);
  reportGone();
  for (const patient of knownPatients) report([findActor(patient)]);
  for (const combat of combats) if (!game.combats.has(combat)) link.forward("end_combat", { combat });
  for (const combat of game.combats) reportTurn(combat, 0, true);
  deliver(patients);
}

function report(actors: (Actor | null)[], fresh = false): void {
  if (!link.isWatching) return;
  const readings = read(actors, fresh);
  if (readings.length) link.forward("report", { readings });
}

function reportKnown(actors: (Actor | null)[]): void {
  report(actors.filter((actor) => actor && knownPatients.has(actor.uuid)));
}

function reportGone(): void {
  const gone = [...knownPatients].filter((patient) => {
    const actor = findActor(patient);
    return !actor || !barOf(actor);
  });
  for (const patient of gone) knownPatients.delete(patient);
  if (gone.length) link.forward("report", { gone });
}

function reportTurn(combat: Combat, direction: number, moved: boolean): void {
  if (!link.isWatching) return;
  const readings = combat.round ? read(combat.turns.map(({ actor }) => actor)) : [];
  const patients = new Set(readings.map(({ patient }) => patient));
  const order = combat.turns.map(({ id, actor, isDefeated }) => ({
    id: id ?? "",
    patient: actor && patients.has(actor.uuid) ? actor.uuid : null,
    // Our own dead stay in the order, so that undoing a death can replay their turns.
    defeated: isDefeated && !isDeadByOurRules(actor),
  }));
  const current = combat.round ? (combat.combatant?.id ?? null) : null;
  link.forward("turn", {
    combat: combat.id ?? "",
    round: combat.round,
    current,
    order,
    direction,
    moved,
    readings,
  });
}

function iconRemoved(effect: ActiveEffect, options: object): void {
  const actor = effect.parent;
  if (isOurOwn(options) || !ourStatus(effect) || !(actor instanceof Actor) || !link.isWatching) return;
  const action = effect.getFlag("suture", "endedBy");
  if (action) link.forward("act", { patient: actor.uuid, action, wound: null, readings: read([actor]) });
  else notify("info", t("IconKept", { status: effect.name, name: actor.token?.name ?? actor.name }));
  deliver([actor.uuid]);
}
