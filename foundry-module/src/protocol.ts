// The daemon's messages, as docs/protocol.md describes them.

export interface Write {
  id: string;
  after: string;
  old: number;
  new: number;
  revision: number;
  damage: number;
}

export interface Reading {
  patient: string;
  name: string;
  party: boolean;
  hidden: boolean;
  hp: number;
  max_hp: number | null;
  write: Write | null;
  stamp: Write | null;
  fresh: boolean;
}

export interface Status {
  id: string;
  label: string;
  icon: string | null;
  ended_by: string | null;
}

export interface Delivery {
  patient: string;
  delta: number;
  revision: number;
  statuses: Status[];
}

export interface Reason {
  rule: string;
  steps: string[];
  assumption: string | null;
}

export interface Passage {
  patient: string | null;
  name: string;
  hp: [number, number] | null;
  lines: { kind: string; text: string; reason: Reason }[];
}

export interface Story {
  title: string;
  undone: boolean;
  passages: Passage[];
}

export interface Report {
  root: number;
  story: Story;
  can_undo: boolean;
  can_redo: boolean;
  wants_type: boolean;
}

export interface Posting {
  id: string;
  version: number;
  new: boolean;
  withdrawn: boolean;
  public: Story | null;
}

export interface Field {
  id: string;
  label: string;
  kind: "flag" | "choice" | "number";
  choices: string[];
}

export interface Vocabulary {
  round_seconds: number;
  damage_types: { id: string; label: string; offered: boolean }[];
  hit_fields: Field[];
  heal_fields: Field[];
}

export interface Finding {
  text: string;
  detail: string;
  actions: { id: string; label: string; wound: number | null }[];
}

export interface Offer {
  label: string;
  difficulty: string;
  wound: number | null;
  unavailable: string | null;
}

export interface Chart {
  patient: string;
  name: string;
  ruleset: string;
  vocabulary: Vocabulary;
  health: { hp: number; max_hp: number } | null;
  statuses: Status[];
  sections: { title: string; findings: Finding[] }[];
  treatments: { id: string; offer: Offer }[];
  stats: { id: string; label: string; value: number; is_default: boolean }[];
  history: Report[];
}

export interface Change {
  patients: string[];
  steps: { story: Story; card: string | null; secret: boolean }[];
}

export type Options = Record<string, string>;

export interface Carers {
  healer: string | null;
  assistant: string | null;
}

/** Each request's content and its reply's. */
export interface Exchanges {
  connect: [{ campaign: string; create: boolean; token?: string; pairing_code?: string }, { token?: string }];
  lease: [{ tab: string }, { epoch: number | null }];
  report: [{ gone?: string[]; posted?: Record<string, number> }, unknown];
  turn: [
    {
      combat: string;
      round: number;
      current: string | null;
      order: { id: string; patient: string | null; defeated: boolean }[];
      direction: number;
      moved: boolean;
    },
    unknown,
  ];
  end_combat: [{ combat: string }, unknown];
  roster: [object, { patients: string[]; combats: string[] }];
  outbox: [{ patients: string[] }, { deliveries: Delivery[]; cards: Posting[] }];
  hit: [{ patient: string; amount: number; damage_type: string | null; options: Options }, unknown];
  complete_hit: [{ root: number; damage_type: string | null; options: Options }, unknown];
  heal: [{ patient: string; amount: number; options: Options }, unknown];
  treat: [
    Carers & { patient: string; treatment: string; wound: number | null; total: number | null },
    unknown,
  ];
  act: [{ patient: string; action: string; wound: number | null }, unknown];
  set_stats: [{ patient: string; stats: Record<string, number> }, unknown];
  set_hp: [{ patient: string; hp: number }, unknown];
  wait: [{ seconds: number; force: boolean }, unknown];
  undo: [{ root: number }, unknown];
  redo: [{ root: number }, unknown];
  chart: [Carers & { patient: string }, { chart: Chart }];
  cards: [{ ids: string[] }, { reports: Record<string, Report>; vocabulary: Vocabulary }];
}

export type RequestName = keyof Exchanges;
export type Content<N extends RequestName> = Exchanges[N][0] & { readings?: Reading[] };
export type Reply<N extends RequestName> = Exchanges[N][1];
