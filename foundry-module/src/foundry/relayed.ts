// Requests from other browsers, checked in the lease holder's. Nothing that a player sends is taken on trust.

import type { Content, Finding, PatientChart, Reply } from "../base/protocol";
import { t } from "../base/text";
import { link } from "../link/link";
import type { RelayedRequest } from "../link/relay";
import { Refusal } from "../link/socket";
import { findActor } from "./hp";
import { currentDelivery } from "./outbox";
import { isAlly, isHidden, isPatient, owns } from "./patients";
import { snapshotsOf, snapshotsWithSurroundings } from "./snapshots";

const MOST_ALLIES = 50;

export async function answerRelayed(sender: User, request: RelayedRequest): Promise<unknown> {
  const { id, name, content } = request;
  if (sender.isGM) {
    // The snapshots are taken again here, to keep their order with everything else that this tab has reported.
    const { readings = [] } = content as Content<typeof name>;
    const actors = readings.map(({ patient }) => findActor(patient));
    return link.ask(name, { ...content, readings: snapshotsWithSurroundings(actors) } as never, id);
  }
  if (name === "player_chart") return inALull(async () => ({ chart: await drawChart(sender, request) }));
  if (name === "allies") return inALull(() => listAllies(request));
  if (name === "turn_notice") return inALull(() => drawTurnNotice(sender, request));
  // The daemon's replies to these are a GM's, and go no further.
  if (name === "treat") {
    await treat(sender, request);
  } else if (name === "answer_save") {
    const { patient, key, total } = content as Content<"answer_save">;
    if (!owns(sender, patient)) throw new Error(t("NotYours"));
    await link.ask(name, { patient, key, total }, id);
  } else {
    throw new Error(t("GmOnly"));
  }
  return {};
}

/**
 * What players only read goes one request at a time, when nothing else is being asked or written. So it never
 * comes between Next Turn and the new HP, and it tells of the turn that made them ask.
 */
async function inALull<T>(ask: () => Promise<T>): Promise<T> {
  const work = () => currentDelivery() ?? link.queue.currentSending();
  for (let busy = work(); busy; busy = work()) await busy;
  return ask();
}

/** The player names those whom they can see. The absent, the hidden and the hostile are all just left out. */
async function listAllies({ content }: RelayedRequest): Promise<Reply<"allies">> {
  const named: unknown[] = [(content as Content<"allies">).patients].flat().slice(0, MOST_ALLIES);
  const actors = named
    .map((patient) => (typeof patient === "string" ? findActor(patient) : null))
    .filter(isPatient)
    .filter((actor) => isAlly(actor));
  const patients = actors.map(({ uuid }) => uuid);
  return { allies: (await link.ask("allies", { patients, readings: snapshotsOf(actors) })).allies };
}

/** The turn has just brought the daemon its snapshots. */
async function drawTurnNotice(sender: User, request: RelayedRequest): Promise<Reply<"turn_notice">> {
  const { patient } = request.content as Content<"turn_notice">;
  if (!owns(sender, patient)) throw new Error(t("NotYours"));
  return { notice: request.inPrivate ? (await link.ask("turn_notice", { patient })).notice : null };
}

/** A chart for a player. If the reply could reach others, even its owner gets only what any healer could see. */
async function drawChart(sender: User, request: RelayedRequest): Promise<PatientChart> {
  const care = checkCare(sender, request);
  const owner = owns(sender, care.patient);
  const { chart } = await link.ask("player_chart", { ...care, owner: owner && request.inPrivate });
  if (!owner || request.inPrivate) return chart;
  const why: Finding = {
    text: t("Overheard"),
    detail: "",
    actions: [],
    penalty: null,
    part: null,
    reader: "player",
    others: [],
    condition: null,
    icon: null,
    wound: null,
    treated_by: [],
    tracks: [],
    is_limit: false,
  };
  return { ...chart, sections: [{ title: t("OverheardTitle"), findings: [why] }] };
}

async function treat(sender: User, request: RelayedRequest): Promise<void> {
  const { treatment, wound, total, faces, options } = request.content as Content<"treat">;
  const care = checkCare(sender, request);
  // The daemon takes an overruling under this exact name alone.
  const { force, ...allowed } = options ?? {};
  if (force !== undefined) throw new Error(t("GmOnly"));
  const content = { ...care, assistant: null, treatment, wound, total, faces, options: allowed };
  await link.ask("treat", content, request.id).catch((error) => {
    // A refusal describes the injury, and an NPC's are not public.
    throw error instanceof Refusal && !findActor(care.patient)?.hasPlayerOwner
      ? new Error(t("CannotTreat"))
      : error;
  });
}

/** Throws unless the sender owns the healer, and may treat the patient. */
function checkCare(sender: User, { content, inPrivate }: RelayedRequest) {
  const { patient, healer } = content as Content<"player_chart">;
  if (!owns(sender, healer)) throw new Error(t("NotYours"));
  const actor = typeof patient === "string" ? findActor(patient) : null;
  // One answer for the absent, the hidden and the hostile, so that asking tells a player nothing.
  if (!isPatient(actor) || !(owns(sender, patient) || isAlly(actor))) throw new Error(t("NotAnAlly"));
  const both = [actor, findActor(healer) ?? actor];
  if (!inPrivate && both.some((each) => isHidden(each))) throw new Error(t("OverheardHidden"));
  return { patient, healer, readings: snapshotsOf(both) };
}
