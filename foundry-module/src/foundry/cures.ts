// Restoring spells and antidotes. An adapter knows which items cure, and the rules say what a cure does.
//
// The browser that uses one marks the game system's own chat message with what it cures, and whom. The lease holder
// forwards that like any other event, so it outlasts an outage. The mark is the same whether or not anyone is sick.

import { link } from "../link/link";
import { findActor } from "./hp";
import { isHidden, isPatient, owns } from "./patients";
import { snapshotsOf } from "./snapshots";

/** Kinds of sickness, and the remedies that a GM's house rules may name. */
export type Cures = ("poison" | "disease" | "regenerate" | "lesser-restoration" | "greater-restoration")[];

interface CureMark {
  user: string;
  patients: string[];
  cures: Cures;
}

const MARK = "flags.suture.cure";

/** Changes for the message of an item that has just been used. */
export function cureMark(user: Actor, cures: Cures, isPotion: boolean): Record<string, CureMark> {
  const isHostile = ({ disposition }: Pick<TokenDocument, "disposition">) =>
    disposition === CONST.TOKEN_DISPOSITIONS.HOSTILE;
  const isEnemy = (token: TokenDocument) =>
    user.hasPlayerOwner ? isHostile(token) && !token.actor?.hasPlayerOwner : !!token.actor?.hasPlayerOwner;
  // Whoever drinks a potion in a fight still has their opponent targeted.
  const targets = [...game.user.targets].filter(({ document }) => !(isPotion && isEnemy(document)));
  const patients = targets.flatMap(({ actor }) => actor?.uuid ?? []);
  return { [MARK]: { user: user.uuid, patients: patients.length ? patients : [user.uuid], cures } };
}

export function forwardCures(): void {
  Hooks.on("createChatMessage", (message) => {
    // Its author can put anything there.
    const mark = foundry.utils.getProperty(message, MARK) as Partial<CureMark> | undefined;
    const { user, patients, cures } = mark ?? {};
    if (!link.isWatching || !Array.isArray(patients) || !Array.isArray(cures)) return;
    const { author } = message;
    if (!author || !owns(author, user)) return;
    const actors = patients.map((uuid) => findActor(String(uuid))).filter(isPatient);
    const readings = snapshotsOf(actors.filter((actor) => owns(author, actor.uuid) || !isHidden(actor)));
    const content = { patients: readings.map(({ patient }) => patient), cures: cures.map(String), readings };
    if (readings.length) link.forward("cure", content);
  });
}
