// The GM screen as the platform of the shared views: see base/platform.ts.

import english from "../../lang/en.json";
import type { CampaignLink, Platform, Subject } from "../base/platform";
import type { Changed, Content, PatientList, Reply, RequestName } from "../base/protocol";
import { Signal } from "../base/signal";
import type { Connection } from "../link/connection";
import { askThrough, connectTo, daemon } from "./daemon";
import { toast } from "./toasts";
import { format } from "./words";

export const PRACTICE = "practice";

/** The connection to whichever campaign is on the screen. */
class ScreenLink implements CampaignLink {
  readonly changed = new Signal<Changed>();
  readonly stateChanged = new Signal();
  #connection: Connection | null = null;

  get isUp(): boolean {
    return this.#connection?.isUp ?? false;
  }

  /** Why the daemon will not open the campaign, if it will not. */
  get refusal(): string | undefined {
    return this.#connection?.refusal?.message;
  }

  /** Leaves any other campaign. Returns the function that leaves this one. */
  enter(campaign: string): () => void {
    this.#connection?.close();
    const connection = connectTo("/", {
      greet: (socket) =>
        socket.request("connect", {
          campaign,
          token: daemon.token,
          create: campaign === PRACTICE,
        }),
      stateChanged: () => this.stateChanged.emit(),
      hear: (type, content) => {
        if (type === "changed") this.changed.emit(content as Changed);
        if (type === "notice") toast("warn", (content as { text: string }).text);
      },
    });
    this.#connection = connection;
    return () => connection.close();
  }

  async ask<N extends RequestName>(name: N, content: Content<N>): Promise<Reply<N>> {
    if (!this.#connection) throw new Error("No campaign is open.");
    return askThrough(this.#connection, name, content);
  }
}

export const link = new ScreenLink();

/** Undefined if they are not in the list. */
export function subjectIn({ patients, combat }: PatientList, patient: string | null): Subject | undefined {
  const found = patients.find((each) => each.patient === patient);
  return (
    found && {
      patient: found.patient,
      name: found.name,
      kindName: found.kind_name,
      healers: patients.filter((each) => each !== found).map((each) => [each.patient, each.name]),
      actingAlly: combat?.current ?? undefined,
    }
  );
}

/** The screen has no sheets, tokens or dice. Foundry's own tab reports the first, and the daemon rolls. */
export const screenPlatform: Platform = {
  link,
  translate: (key, values) => format(english.SUTURE[key], values),
  notify: toast,
  iconFolder: "icons",
  portrait: () => null,
  isGm: () => true,
  isRunning: () => false,
  appliesImpairments: () => false,
  conditionNote: () => "PenaltyDisplayed",
  snapshots: () => [],
  partySnapshots: () => [],
  partySnapshotsWithSurroundings: () => [],
  selected: () => new Map(),
  targets: async () =>
    new Map((await link.ask("patients", {})).patients.map((each) => [each.patient, each.name])),
  roll: async () => ({ total: null, faces: [] }),
};
