// What we add to other people's updates, and to our own.

import type { Cause } from "../protocol";
import { isRunning } from "../settings";

/** `attribute` names the bar that it is about, where that may not be the one with HP. */
export type NotedCause = Cause & { attribute?: string };

/** Update options that tell our own hooks to stand aside. */
export const OUR_OWN = { suture: true } as object;

export function isOurOwn(options: object): boolean {
  return "suture" in options;
}

/** In the changes rather than the options, which dnd5e does not pass on. It never reaches the actor. */
export function noteCause(changes: object, cause: NotedCause): void {
  if (isRunning()) Object.assign(changes, { "flags.suture.cause": cause });
}

export function takeCause(changes: object): NotedCause | undefined {
  const flags = foundry.utils.getProperty(changes, "flags.suture") as { cause?: NotedCause } | undefined;
  const cause = flags?.cause;
  if (flags) delete flags.cause;
  return cause;
}
