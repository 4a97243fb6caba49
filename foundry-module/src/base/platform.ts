// What shared code asks of the program that it runs in: Foundry (ui/platform.ts), or the GM screen
// (screen/platform.ts). Each program's main.ts installs its own before anything is drawn.
//
// tsconfig.screen.json checks everything that the screen imports without Foundry's types, so shared code
// that reaches for `game` or `Hooks` fails the type check.

import type english from "../../lang/en.json";
import type {
  ActorSnapshot,
  Changed,
  Condition,
  Content,
  PatientChart,
  Reply,
  RequestName,
} from "./protocol";

export type TextKey = keyof typeof english.SUTURE;
export type TextValues = Record<string, string | number>;

/** The way to the open campaign. */
export interface CampaignLink {
  readonly isUp: boolean;
  /** Something in the campaign has changed. */
  readonly changed: { listen(listener: (change: Pick<Changed, "rules">) => void): () => void };
  /** The link has come up or gone down. */
  readonly stateChanged: { listen(listener: () => void): () => void };
  ask<N extends RequestName>(name: N, content: Content<N>): Promise<Reply<N>>;
}

/** An answer of the daemon's, and when it came, in milliseconds since 1970. */
export interface Kept<T> {
  value: T;
  at: number;
}

export interface Platform {
  readonly link: CampaignLink;
  translate(key: TextKey, values: TextValues): string;
  notify(level: "info" | "warn", text: string): void;
  /** Where the page finds icons/. */
  readonly iconFolder: string;
  /** The address of their token's art, if there is any. */
  portrait(patient: string): string | null;
  /** A player's own chart as this browser last got it. */
  keptChart?(patient: string): Kept<PatientChart> | undefined;
  isGm(): boolean;
  /** Whether Suture writes to a world. If not, a change of rules that loses nothing needs no confirming. */
  isRunning(): boolean;
  /** Whether penalties reach the sheets' rolls. If not, they are only shown. */
  appliesImpairments(): boolean;
  /** What the chart says of whether that condition takes effect on their sheet. */
  conditionNote(patient: string, condition: Condition): TextKey;
  /** The game system's own words for types of damage that rule sets call something else. */
  damageWords?(): string[] | undefined;
  /** What to call a status, where its label means something else in the game system. */
  statusName?(label: string): string | undefined;
  snapshots(patients: (string | null)[]): ActorSnapshot[];
  partySnapshots(): ActorSnapshot[];
  partySnapshotsWithSurroundings(): ActorSnapshot[];
  /** Those whose tokens are selected: names, by patient. */
  selected(): Map<string, string>;
  /** Everyone to whom a hit could be moved: names, by patient. */
  targets(): Promise<Map<string, string>>;
  /** With no total and no faces, the daemon rolls. `about` are the patients whom the roll concerns. */
  roll(formula: string, about: (string | null)[]): Promise<{ total: number | null; faces: number[] }>;
}

/** The patient whom a view is about, as the platform knows them. */
export interface Subject {
  patient: string;
  name: string;
  kindName: string;
  /** Everyone else who could treat them. */
  healers: [patient: string, name: string][];
  /** Whoever's turn it is, if they are on the patient's side. */
  actingAlly: string | undefined;
  /** Those of `healers` who are close enough to treat them now, nearest first. With no map, all are. */
  nearby?(): string[];
}

export let platform: Platform;

export function installPlatform(chosen: Platform): void {
  platform = chosen;
}
