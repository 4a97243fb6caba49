// The daemon's messages, as docs/protocol.md describes them.

/** What the author of a write knew, and the numbers alone do not show. */
export interface Cause {
  damage?: number;
  parts?: { damage_type: string; amount: number }[];
  critical?: boolean;
  periodic?: boolean;
  healing?: number;
  grants?: number;
  temp_only?: boolean;
  application?: string;
  undoes_damage?: boolean;
  stale?: boolean;
  bookkeeping?: boolean;
  rest?: number;
}

export interface Origin {
  patient: string;
  how: "copied" | "became" | "linked";
  shares_hp?: boolean;
}

export interface Write extends Cause {
  id: string;
  after: string;
  old: number;
  old_max?: number | null;
  inherited_hp?: number;
  new?: number;
  temp?: number;
  revision?: number;
  keeps_hp?: boolean;
}

export interface Impairment {
  attacks: number;
  checks: number;
  saves: number;
  speed_percent: number;
}

export interface Save {
  key: string;
  patient: string;
  rule: string;
  formula: string;
}

export interface World {
  id: string;
  serial: string;
  detour: string;
}

export interface Configuration {
  host: { dying: boolean; rest: boolean };
  preferences: { players_roll_saves: boolean };
}

export type Shown = { id: string } & Record<string, unknown>;

export type OddsUnit = "round" | "minute" | "hour" | "day";

export interface OddsSeries {
  label: string;
  dead: number[];
  down: number[];
  exact: boolean;
  error: number;
}

export interface OddsResult {
  id: string;
  name: string;
  unit: OddsUnit;
  steps: number;
  series: OddsSeries[];
  assumptions: string[];
}

export interface ActorSnapshot {
  patient: string;
  name: string;
  party: boolean;
  hidden: boolean;
  kind: string | null;
  hp: number | null;
  max_hp: number | null;
  write: Write | null;
  stamp: Write | null;
  fresh: boolean;
  inherited: boolean;
  near: string[] | null;
  temp: number;
  defeated: boolean;
  ally: boolean;
  sheet: Record<string, number>;
  origin?: Origin;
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
  temp_delta: number;
  struck: boolean;
  impairment: Impairment;
  reach: number;
  after: string;
}

export interface Reason {
  rule: string;
  steps: string[];
  assumption: string | null;
}

export interface PatientSummary {
  patient: string | null;
  name: string;
  hp: [number, number] | null;
  text: string;
  lines: { kind: string; text: string; reason: Reason }[];
}

export interface StepSummary {
  title: string;
  undone: boolean;
  passages: PatientSummary[];
  saves: Save[];
  house_rules: boolean;
  changed: boolean;
}

export interface StandingHit {
  patient: string;
  name: string;
  amount: number;
  types: string[];
  options: Options;
  periodic: boolean;
}

export interface GmStepView {
  root: number;
  story: StepSummary;
  can_undo: boolean;
  can_redo: boolean;
  wants_type: boolean;
  owed: string | null;
  hits: StandingHit[];
  amendment: number | null;
}

export interface Posting {
  id: string;
  version: number;
  new: boolean;
  withdrawn: boolean;
  public: StepSummary | null;
}

export interface Field {
  id: string;
  label: string;
  kind: "flag" | "choice" | "number";
  choices: string[];
  required: boolean;
  offered: boolean;
  least: number;
  most: number;
}

export interface Stat {
  id: string;
  label: string;
  default: number;
  least: number;
  most: number;
  is_flag: boolean;
}

export interface StatValue {
  stat: Stat;
  own: number | null;
  of_kind: number | null;
  of_sheet: number | null;
}

export interface Health {
  hp: number;
  max_hp: number;
}

export interface Action {
  id: string;
  label: string;
  wound: number | null;
  values: Options;
}

export interface Vocabulary {
  round_seconds: number;
  damage_types: { id: string; label: string; aliases: string[]; offered: boolean }[];
  hit_fields: Field[];
  heal_fields: Field[];
  heal_label: string;
  total_label: string;
  has_assistants: boolean;
  treatment_fields: Record<string, Field[]>;
  action_fields: Record<string, Field[]>;
  afflictions: { id: string; label: string; group: string }[];
  expose_fields: Field[];
  rest_fields: Field[];
  nursing: string | null;
  stats: Stat[];
  supplies: string[];
}

export interface Finding {
  text: string;
  detail: string;
  actions: Action[];
  penalty: "displayed" | "effect" | null;
  part: string | null;
}

export interface Offer {
  label: string;
  difficulty: string;
  wound: number | null;
  unavailable: string | null;
  formula: string | null;
  /** Labels the GM's button, where only the healer's state stands in the way. A player gets none. */
  overrule: string | null;
}

export interface Chart {
  patient: string;
  name: string;
  ruleset: string;
  vocabulary: Vocabulary;
  health: Health | null;
  statuses: Status[];
  sections: { title: string; findings: Finding[] }[];
  treatments: { id: string; offer: Offer }[];
  reports: Action[];
  edits: Action[];
  kind: string | null;
  stats: StatValue[];
  history: GmStepView[];
}

export interface Member {
  patient: string;
  name: string;
  health: Health | null;
  statuses: Status[];
  drain: string | null;
  hindrance: string | null;
  supplies: Record<string, number>;
}

export interface Loss {
  name: string;
  what: string[];
}

export interface Overview extends Configuration {
  has_hp: boolean;
  ruleset: string;
  rulesets: { id: string; title: string; summary: string }[];
  has_house_rules: boolean;
  vocabulary: Vocabulary;
  party: Member[];
  owed: string | null;
  latest_skip: GmStepView | null;
}

export interface ClockMove {
  start: number;
  seconds: number;
}

export interface Change {
  rules: boolean;
  patients: string[];
  steps: { story: StepSummary; card: string | null; secret: boolean }[];
}

export type Options = Record<string, string>;

export interface Carers {
  healer: string | null;
  assistant: string | null;
}

export interface Article {
  title: string;
  text: string;
  facts: [name: string, value: string][];
  house_rules: string[];
}

/** Each request's content and its reply's. */
export interface Exchanges {
  connect: [
    {
      campaign: string;
      create: boolean;
      token: string;
      pairing_code?: string;
      module_version: string;
      world: World;
      adopt_world?: boolean;
    },
    { token?: string },
  ];
  serial: [{ world: World; written: boolean }, { serial: string }];
  execute: [{ code: string }, { results: (Shown | OddsResult)[] }];
  execute_on_scene: [{ code: string; scene: Record<string, string[]> }, Exchanges["execute"][1]];
  help: [{ topic: string }, { articles: Article[] }];
  duration: [{ text: string }, { seconds: number }];
  odds: [{ patient: string; healer: string | null; rest: boolean }, { odds: OddsResult }];
  configure: [Configuration, unknown];
  answer_save: [{ patient: string; key: string; total: number | null }, unknown];
  player_chart: [{ patient: string; healer: string; owner: boolean }, { chart: Chart }];
  lease: [{ tab: string }, { epoch: number | null }];
  /** `imported` is for the module's own backlog. The daemon sees it by the stamp. */
  report: [
    { gone?: string[]; posted?: Record<string, number>; deleted?: string[]; imported?: string },
    unknown,
  ];
  turn: [
    {
      combat: string;
      round: number;
      current: string | null;
      order: { id: string; patient: string | null; defeated: boolean }[];
      direction: number;
      moved: boolean;
      missed: boolean;
      time_delta: number;
    },
    unknown,
  ];
  end_combat: [{ combat: string }, unknown];
  world_time: [{ time: number; longest_combat_step: number }, unknown];
  roster: [
    { world?: World },
    {
      patients: string[];
      revisions: Record<string, number>;
      writes: Record<string, string>;
      combats: Record<string, { round: number; current: string | null }>;
      has_hp: boolean;
      adrift: boolean;
    },
  ];
  outbox: [{ patients: string[] }, { deliveries: Delivery[]; cards: Posting[]; clock: ClockMove | null }];
  hit: [
    { patient: string; amount: number; damage_type: string | null; options: Options; others: string[] },
    unknown,
  ];
  amend_hit: [
    {
      root: number;
      patient: string;
      amount: number;
      damage_type: string | null;
      options: Options;
      keep_types: boolean;
      instead_of: string;
      everyone: boolean;
    },
    unknown,
  ];
  complete_hit: [{ root: number; damage_type: string | null; options: Options }, unknown];
  heal: [{ patient: string; amount: number; options: Options }, unknown];
  treat: [
    Carers & {
      patient: string;
      treatment: string;
      wound: number | null;
      total: number | null;
      faces: number[];
      options: Options;
    },
    unknown,
  ];
  expose: [{ patient: string; affliction: string; options: Options }, unknown];
  act: [{ patient: string; action: string; wound: number | null; options: Options }, unknown];
  set_stats: [{ patient: string; stats: Record<string, number | null> }, unknown];
  set_kind: [{ kind: string; name: string; stats: Record<string, number | null> }, unknown];
  set_hp: [{ patient: string; hp: number }, unknown];
  wait: [
    {
      seconds: number;
      force: boolean;
      resting: { patient: string; nurse: string | null }[];
      conditions: Options;
    },
    unknown,
  ];
  owed: [{ play: boolean; force: boolean }, unknown];
  choose_rules: [{ ruleset: string }, unknown];
  overview: [object, { overview: Overview }];
  losses: [object, { losses: Loss[] }];
  undo: [{ root: number }, unknown];
  redo: [{ root: number }, unknown];
  chart: [Carers & { patient: string }, { chart: Chart }];
  cards: [{ ids: string[] }, { reports: Record<string, GmStepView[]>; vocabulary: Vocabulary }];
}

export type RequestName = keyof Exchanges;
export type Content<N extends RequestName> = Exchanges[N][0] & { readings?: ActorSnapshot[]; skip?: boolean };
export type Reply<N extends RequestName> = Exchanges[N][1];
