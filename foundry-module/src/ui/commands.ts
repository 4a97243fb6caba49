import { link } from "../link/link";
import type { Content, RequestName } from "../protocol";
import { findActor } from "../table/bars";
import { read } from "../table/readings";
import { notify } from "../text";

export function readingsOf(...patients: (string | null)[]) {
  return read(patients.map((patient) => (patient ? findActor(patient) : null)));
}

/** Carry out what a GM pressed. A refusal is shown to them, and resolves to false. */
export async function command<N extends RequestName>(
  name: N,
  content: Content<N>,
  ...patients: (string | null)[]
): Promise<boolean> {
  try {
    await link.ask(name, { ...content, readings: readingsOf(...patients) });
    return true;
  } catch (error) {
    notify("warn", (error as Error).message);
    return false;
  }
}
