// Sending what someone has pressed to the daemon, with snapshots of the patients concerned.

import { platform } from "../base/platform";
import type { ActorSnapshot, Content, RequestName } from "../base/protocol";
import { notify } from "../base/text";

/** A player sends none: the lease holder reads for them. */
export function snapshotsFor(...patients: (string | null)[]): ActorSnapshot[] {
  return platform.isGm() ? platform.snapshots(patients) : [];
}

/** Carry out what someone pressed. A refusal is shown to them, and resolves to false. */
export function command<N extends RequestName>(name: N, content: Content<N>, ...patients: (string | null)[]) {
  return send(name, { ...content, readings: snapshotsFor(...patients) });
}

/** The same, for a command that moves time for everyone. */
export function timeCommand<N extends "wait" | "travel" | "patch_up" | "owed">(name: N, content: Content<N>) {
  return send(name, { ...content, readings: platform.partySnapshotsWithSurroundings() });
}

async function send<N extends RequestName>(name: N, content: Content<N>): Promise<boolean> {
  try {
    await platform.link.ask(name, content);
    return true;
  } catch (error) {
    notify("warn", (error as Error).message);
    return false;
  }
}
