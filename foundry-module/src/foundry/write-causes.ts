// The cause of a write to HP: what its author knew and the numbers do not show, such as the type of the damage.
//
// An adapter learns a cause before the write is made, and write-tags.ts puts it in the write's tag. It gets from one
// to the other in the update's changes, where the adapter can reach them (`noteCause`), or else as a test that the
// coming write will pass (`expectWrite`).

import type { Cause } from "../base/protocol-parts";
import { isRunning } from "../base/settings";
import { newId } from "../link/socket";

/** `attribute` names the bar that it is about, where that may not be the one with HP. */
export type NotedCause = Cause & { attribute?: string };

/** The key of a cause in another module's options, where it has to travel with them. */
export const NOTE = "sutureCause";
export type Noted = { [NOTE]?: Cause };

/** Update options that tell our own hooks to stand aside. */
export const OUR_OWN = { suture: true } as object;

export function isOurOwn(options: object): boolean {
  return "suture" in options;
}

const notedCauses = new Map<string, NotedCause>();

/**
 * In the changes rather than the options, which dnd5e does not pass on. It never reaches the actor. Only an id
 * goes there, since Midi-QOL sends every browser a copy of the changes.
 */
export function noteCause(changes: object, cause: NotedCause): void {
  if (!isRunning()) return;
  const id = newId();
  notedCauses.set(id, cause);
  Object.assign(changes, { "flags.suture.cause": id });
}

export function takeCause(changes: object): NotedCause | undefined {
  const flags = foundry.utils.getProperty(changes, "flags.suture") as { cause?: string } | undefined;
  const id = flags?.cause ?? "";
  const cause = notedCauses.get(id);
  notedCauses.delete(id);
  if (flags) delete flags.cause;
  return cause;
}

type CauseIfItFits = (changed: object, options: object, noted?: NotedCause) => NotedCause | null;

/** A write that has not come by then was cancelled or refused, for which Foundry has no hook. */
export const LONGEST_WAIT_MS = 10_000;
const expected = new Set<{ actor: string; cause: CauseIfItFits }>();

/** Give a cause to a write that this browser is about to make, and that we cannot reach. Returns its cancel. */
export function expectWrite(actor: string, cause: CauseIfItFits): () => void {
  const expectation = { actor, cause };
  const cancel = () => void expected.delete(expectation);
  expected.add(expectation);
  setTimeout(cancel, LONGEST_WAIT_MS);
  return cancel;
}

export function takeExpected(actor: Actor, ...write: Parameters<CauseIfItFits>): NotedCause | null {
  for (const expectation of expected) {
    const cause = expectation.actor === actor.uuid && expectation.cause(...write);
    if (cause && expected.delete(expectation)) return cause;
  }
  return null;
}
