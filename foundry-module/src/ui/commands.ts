import { link } from "../link/link";
import type { Content, Reading, RequestName } from "../protocol";
import { notify } from "../text";
import { host } from "./host";

/** A player sends none: the lease holder reads for them. */
export function readingsOf(...patients: (string | null)[]): Reading[] {
  return host.isGm() ? host.read(patients) : [];
}

/** Carry out what someone pressed. A refusal is shown to them, and resolves to false. */
export function command<N extends RequestName>(name: N, content: Content<N>, ...patients: (string | null)[]) {
  return send(name, { ...content, readings: readingsOf(...patients) });
}

/** The same, for a command that moves time for everyone. */
export function timeCommand<N extends "wait" | "owed">(name: N, content: Content<N>) {
  return send(name, { ...content, readings: host.readPartyWithSurroundings() });
}

async function send<N extends RequestName>(name: N, content: Content<N>): Promise<boolean> {
  try {
    await link.ask(name, content);
    return true;
  } catch (error) {
    notify("warn", (error as Error).message);
    return false;
  }
}
