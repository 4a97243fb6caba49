import { isPatient, nameOf } from "../table/patients";
import type { Subject } from "./host-contract";

export function subjectOf(actor: Actor): Subject {
  return {
    patient: actor.uuid,
    name: nameOf(actor),
    kindName: actor.token?.baseActor?.name ?? "",
    healers: game.user.isGM ? possibleHealers(actor) : [],
    actingAlly: actingAlly(actor),
  };
}

/** Everyone else on the scene, the party first. */
function possibleHealers(patient: Actor): [string, string][] {
  const tokens = (canvas.scene?.tokens.contents ?? []).toSorted(
    (a, b) =>
      Number(!!b.actor?.hasPlayerOwner) - Number(!!a.actor?.hasPlayerOwner) || a.name.localeCompare(b.name),
  );
  const names = new Map<string, string>();
  for (const { actor, name } of tokens)
    if (isPatient(actor) && actor !== patient) names.set(actor.uuid, name);
  return [...names];
}

function actingAlly(patient: Actor): string | undefined {
  const acting = game.combat?.started ? game.combat.combatant?.actor : undefined;
  return acting?.hasPlayerOwner && patient.hasPlayerOwner ? acting.uuid : undefined;
}
