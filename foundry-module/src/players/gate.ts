// Requests from other browsers, checked in the lease holder's. Nothing that a player sends is taken on trust.

import { link } from "../link/link";
import type { Content, Reading, RequestName } from "../protocol";
import { findActor } from "../table/bars";
import { isPatient } from "../table/patients";
import { isAlly, read, readWithSurroundings } from "../table/readings";
import { t } from "../text";

export async function answerRelayed(
  sender: User,
  id: string,
  name: RequestName,
  content: object,
): Promise<unknown> {
  if (sender.isGM) {
    // Read here, so that they are in order with everything else that this tab has reported.
    const { readings = [] } = content as { readings?: Reading[] };
    const actors = readings.map(({ patient }) => findActor(patient));
    return link.ask(name, { ...content, readings: readWithSurroundings(actors) } as never, id);
  }
  if (name === "player_chart") {
    const { patient, healer, readings } = checkCare(sender, content as Content<"player_chart">);
    const owner = owns(sender, patient);
    return { chart: (await link.ask(name, { patient, healer, owner, readings })).chart };
  }
  // The daemon's replies to these are a GM's, and go no further.
  if (name === "treat") {
    const { treatment, wound, total, faces, options } = content as Content<"treat">;
    const care = checkCare(sender, content as Content<"treat">);
    await link.ask(name, { ...care, assistant: null, treatment, wound, total, faces, options }, id);
  } else if (name === "answer_save") {
    const { patient, key, total } = content as Content<"answer_save">;
    if (!owns(sender, patient)) throw new Error(t("NotYours"));
    await link.ask(name, { patient, key, total }, id);
  } else {
    throw new Error(t("GmOnly"));
  }
  return {};
}

function owns(user: User, uuid: unknown): boolean {
  return typeof uuid === "string" && !!findActor(uuid)?.testUserPermission(user, "OWNER");
}

function checkCare(sender: User, { patient, healer }: { patient: string; healer: string | null }) {
  if (!healer || !owns(sender, healer)) throw new Error(t("NotYours"));
  const actor = typeof patient === "string" ? findActor(patient) : null;
  // One answer for the absent, the hidden and the hostile, so that asking tells a player nothing.
  if (!isPatient(actor) || !(owns(sender, patient) || isAlly(actor))) throw new Error(t("NotAnAlly"));
  return { patient, healer, readings: read([actor, findActor(healer)]) };
}
