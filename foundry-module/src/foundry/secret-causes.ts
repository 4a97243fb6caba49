// The cause of a write that players may not know, such as what hit a monster.
//
// It goes to the GMs who are online, through Foundry's socket. While no tab is reporting, the write's tag also
// holds it under a seal (seals.ts), for the GM who returns.

import type { Sighting, Write } from "../base/protocol";
import type { Cause } from "../base/protocol-parts";
import { link } from "../link/link";
import { isUnheard } from "./occasions";
import { owns } from "./patients";
import { seal, unseal } from "./seals";
import { namesOfSources } from "./sources";

export type Sealed = { sealed?: string | null };

/** By actor and write. */
const secretCauses = new Map<string, Cause>();

/** Call just before that write, so that this arrives first. Returns what to add to its tag. */
export function tellGms(patient: string, write: string, cause: Cause): Sealed {
  const key = `${patient} ${write}`;
  secretCauses.set(key, cause);
  link.relay.sendSecretCause({ patient, write, cause });
  return link.isReported ? {} : { sealed: seal({ [key]: cause }) };
}

export function hearSecretCauses(): void {
  link.relay.secretCauseArrived.listen(({ sender, patient, write, cause }) => {
    if (owns(sender, patient)) secretCauses.set(`${patient} ${write}`, cause);
  });
}

/** With what players may not read: a cause that is for GMs alone, and what its sources are called. */
export function inFull(patient: string, { sealed, ...open }: Write & Sealed): Write {
  const key = `${patient} ${open.id}`;
  if (sealed && !secretCauses.has(key) && isUnheard(open.when)) {
    // A seal names its write, so that no player can have it opened on a card of their own.
    const cause = (unseal(sealed) as Record<string, Cause> | null)?.[key];
    if (cause) secretCauses.set(key, cause);
  }
  const write: Write = { ...open, ...secretCauses.get(key) };
  return Array.isArray(write.sources) ? { ...write, source_names: namesOfSources(write.sources) } : write;
}

export function sightingsInFull(patient: string, earlier: unknown): Sighting[] {
  const sound = Array.isArray(earlier) ? (earlier as Sighting[]).filter((each) => each?.write) : [];
  return sound.map((each) => ({ ...each, write: inFull(patient, each.write) }));
}
