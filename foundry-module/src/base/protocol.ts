// Generated from bridge/suture_kernel/protocol by scripts/generate_protocol.py. Do not edit.

/** An actor as the browser sees it at one moment. */
export interface ActorSnapshot {
  patient: string;
  name: string;
  party: boolean;
  hidden: boolean;
  /** Null for an actor with no bar, who is a patient only under rules without HP. */
  hp: number | null;
  max_hp?: number | null;
  /** The latest write by anyone. */
  write?: Write | null;
  /** Suture's own latest write. */
  stamp?: Write | null;
  /** The snapshot was taken as `write` arrived, so nothing else lies between the two. */
  fresh?: boolean;
  kind?: string | null;
  /** Who is within the reach that the rules asked about. Null where the browser did not look. */
  near?: string[] | null;
  temp?: number;
  /** Friendly, and known to the players by name. */
  ally?: boolean;
  /** Stats and traits that were read from it. */
  sheet?: Record<string, number>;
  /** Whom it carries on from. Only in the snapshot that was taken as it took over. */
  origin?: Origin | null;
  /** It has Foundry's defeated status, and not from us. */
  defeated?: boolean;
  /** An unlinked token that has no HP of its own yet, and shows its base actor's. */
  inherited?: boolean;
  kit?: KitSnapshot | null;
  /** The latest passages that have led to it, oldest first. Left out once the daemon has had them. */
  trail?: Passage[];
  /** What came before `write` while no tab was reporting, oldest first. Only in a `catch_up_request`. */
  earlier?: Sighting[];
  /** Oldest first. Also only there. */
  marks?: OwnMark[];
}

export interface Added {
  patient: string;
}

export interface Advice {
  stage: Stage;
  /** How things stand. */
  headline: string;
  /** What to try, and where its own control is. */
  text: string;
  button: string;
  /** Whose chart shows what comes of it. */
  patient: string | null;
}

export interface AdviceReply {
  advice: Advice;
}

export interface Affliction {
  id: string;
  label: string;
  /** Such as Disease, Poison or Hazard. */
  group: string;
}

export interface Ally {
  patient: string;
  name: string;
  /** Such as "Badly hurt". */
  look: string;
  icon: string;
  signs: Sign[];
  may_need_care: boolean;
  is_urgent: boolean;
}

export interface AllyList {
  /** The worst off first. */
  allies: Ally[];
}

/** One entry of the manual. */
export interface Article {
  title: string;
  text: string;
  /** Each a name and its value. */
  facts: string[][];
  house_rules: string[];
}

export interface Articles {
  articles: Article[];
}

/** A weapon, spell or monster whose every hit has those riders. */
export interface Attack {
  id: string;
  name: string;
  riders: Riders;
}

export interface AttackList {
  /** By name. */
  attacks: Attack[];
  /** The one that was asked about, if it carries anything. */
  chosen: Attack | null;
  vocabulary: Vocabulary;
}

export interface Backup {
  file: string;
  /** Null if the file cannot be read. */
  campaign: string | null;
  /** When, in seconds since 1970. */
  made: number;
  size: number;
  /** Null for one that the GM asked for. */
  occasion: "before-restore" | "before-clearing" | "before-rules" | "before-upgrade" | "added" | "automatic" | "rescued" | "found" | null;
  /** Its campaign's, as in `CampaignStatus`. */
  title: string | null;
}

export interface BackupBytes {
  data: Uint8Array<ArrayBuffer>;
}

export interface BackupMade {
  file: string;
}

/** One stretch of a row's bar. */
export interface Band {
  phase: Phase;
  /** Of the bar's width. */
  share: number;
  label: string;
}

/** One way to use an action now, as the chart draws it. Made by `Action.button`. */
export interface Button {
  id: string;
  label: string;
  wound: number | null;
  /** What the action's fields hold at first, as when editing. */
  values: Record<string, string>;
}

export interface CampaignList {
  campaigns: string[];
}

/** What any request to a campaign may carry. */
export interface CampaignRequest {
  /** Snapshots of the actors concerned, in the order taken. They are taken in before the request itself. */
  readings?: ActorSnapshot[];
  /** For a missed event that the GM chose not to apply: sheets and trackers stand, and no rule runs. */
  skip?: boolean;
}

export interface CampaignRules {
  /** Of its rule set. */
  title: string;
  /** How its copy of the file differs from Suture's own rules, in every rule set. */
  changes: string[];
  /** The text of its copy of the file, if a backup brought one that differs from the file. */
  restored: string | null;
  /** Whether it has rules of its own on top of those. `own_rules_request` reads them. */
  has_own: boolean;
  ruleset: string;
  preset: string;
}

export interface CampaignStatus {
  name: string;
  in_foundry: boolean;
  /** Null if the campaign cannot be read. */
  rules: CampaignRules | null;
  /** What the GM knows it by: its world's title, if it has one. No two are alike. */
  title: string;
}

export interface CardUpdate {
  steps: GmStepView[];
  /** If not, each takes the place of the card's step with its root, or goes after them all. */
  is_whole: boolean;
}

export interface CardsReply {
  /** By card. */
  reports: Record<string, GmStepView[]>;
  vocabulary: Vocabulary;
}

export type CareOffer = "open" | "closed";

export interface Cell {
  /** Whether the flag would hold without `ruled`. */
  given: boolean;
  /** The traits that give it, or the creature type for which the GM has set it. Empty for a default. */
  why: string;
  /** What the GM has set for this row. */
  ruled: boolean | null;
}

/** On `iopub`, after the reply to the request that caused it: the campaign has changed. */
export interface Changed {
  patients: string[];
  /** The steps that are new or have changed. */
  steps: ChangedStep[];
  clock: boolean;
  rules: boolean;
  /** What a new turn has done, to float over the tokens. */
  ticks: Tick[];
}

/** A step that a request has made or changed, as the GM may read it. Also a card of falls. */
export interface ChangedStep {
  story: StepSummary;
  card: string | null;
  /** It is news that may not have a card, so the GM has to be shown it in another way. */
  secret: boolean;
}

export interface ChartReply {
  chart: PatientChart;
}

/** A move of the host's clock that the outbox asks for, if that still stands at `start`. */
export interface ClockMove {
  start: number;
  seconds: number;
}

export interface CombatTurn {
  round: number;
  current: string | null;
}

export interface Combatant {
  id: string;
  patient: string | null;
  defeated?: boolean;
}

export type Condition = "bleeding" | "blinded" | "deafened" | "frightened" | "immobilised" | "incapacitated" | "paralysed" | "petrified" | "poisoned" | "prone" | "restrained" | "silenced" | "slowed" | "stunned" | "unconscious" | "weakened";

export interface Connected {
  campaign: string;
  /** Given in return for a pairing code. Only that Origin can use it. */
  token?: string;
}

export type Control = "text" | "number" | "prose" | "tick" | "choice" | "list" | "group" | "link";

/** An actor of the world, or a creature type. */
export interface Creature {
  /** A patient's, or a kind's. A creature type's is its trait, such as `type:undead`. */
  id: string;
  is_kind: boolean;
  /** As a snapshot's `sheet` names them. */
  traits: string[];
}

export interface DaemonStatus {
  /** Where Foundry finds this daemon. */
  url: string;
  /** The pairing code. */
  code: string | null;
  browsers: PairedBrowser[];
  campaigns: CampaignStatus[];
  file_problems: string[];
  rulesets: RuleSetTitle[];
  rules_file: string;
  rules_version: string;
  rules_notice: string | null;
  backups_folder: string;
  backups: Backup[];
}

export interface DamageType {
  id: string;
  label: string;
  aliases: string[];
  /** False for types that are understood but not worth a button. */
  offered: boolean;
  takes_hp: boolean;
}

export type Deed = "set" | "put-back" | "add" | "move";

/** Foundry's defeated status has been put on an actor, or taken off. */
export interface DefeatMark {
  patient: string;
  defeated: boolean;
}

/** What the lease holder should bring one actor to. */
export interface Delivery {
  patient: string;
  delta: number;
  temp_delta: number;
  /** Whether the delta is a hit's, which a game system may want to treat as one. */
  struck: boolean;
  /** The entry of a hit from their sheet: the last, if the delta raises them from 0, or the one that it fells them with again. Otherwise 0. */
  blow: number;
  revision: number;
  impairment: Impairment;
  statuses: Status[];
  /** By status, what its icon means. */
  hints: Record<string, string>;
  /** By status, how much of it they have. */
  amounts: Record<string, number>;
  /** If not, they are for the GM, and go into no document: every browser receives those. */
  are_amounts_public: boolean;
  /** Within how many metres their snapshots should say who is near; 0 for not at all. */
  reach: number;
  /** The latest write that the delta allows for. */
  after: string;
  kit: KitDelivery | null;
  /** By id, for a sheet that wants them. */
  gauges: Record<string, number>;
  /** Those whose tokens' moves matter to this patient, and should be sent as `token_moved_request`. */
  keep_still: string[];
}

/** The roll on which a step turned. */
export interface Die {
  sides: number;
  faces: number[];
  working: string;
}

/** A hit as it stands, for the form by which the GM changes it. */
export interface EditableHit {
  /** The id that the victim has now. */
  patient: string;
  name: string;
  amount: number;
  types: string[];
  options: Record<string, string>;
  periodic: boolean;
  riders: Riders | null;
}

/** The house-rule file, or a campaign's own rules, at one moment. */
export interface Edition {
  text: string;
  /** Of its bytes, and empty while there are no such rules. */
  version: string;
  problem: string | null;
}

export interface ExceptionsGrid {
  grid: Grid;
}

/** One meaning of a word, as `help` gives it. `facts` are the values of its row in the tables. */
export interface Explanation {
  topic: string;
  kind: string;
  text: string;
  facts: [string, string][];
  /** How the values that it rests on differ from the shipped ones, or from the preset's. */
  house_rules: string[];
}

export interface Explanations {
  explanations: Explanation[];
}

/** The reply to any request that was not carried out. */
export interface Failure {
  status: "error";
  ename: string;
  /** The cause, in words for the GM. */
  evalue: string;
  /** Of the command language: the one that failed. */
  line?: number;
  campaign?: string;
  /** With `campaign`, where a pairing code was good and connecting then failed, since the code is spent. */
  token?: string;
}

/** An option of a command. Its value travels as text; a flag that is set reads `yes`. */
export interface Field {
  id: string;
  label: string;
  kind: FieldKind;
  choices: string[];
  required: boolean;
  least: number;
  most: number;
  /** False for an option that is understood but changes nothing, and so is not drawn. */
  offered: boolean;
}

export type FieldKind = "flag" | "choice" | "number";

export interface FilledForm {
  form: RulesForm;
}

/** One line of a chart, such as a bleed or a penalty. */
export interface Finding {
  text: string;
  detail: string;
  /** Its buttons, which only the GM sees. */
  actions: Button[];
  reader: Reader;
  penalty: Penalty | null;
  /** Where on the body, for the diagram. */
  part: string | null;
  /** Other patients whom the detail names. */
  others: string[];
  /** In place of `penalty`: the common condition that it amounts to, which a game system may have. */
  condition: Condition | null;
  /** One of `ICONS`. A finding with one is an injury, and comes before those that only inform. */
  icon: string | null;
  /** The number by which offers and `wound=N` name it. */
  wound: number | null;
  /** The ids of treatments. Their offers for this `wound` are shown on its line. */
  treated_by: string[];
  tracks: Track[];
  /** Whether it says what they cannot do, and so is shown with their next turn. */
  is_limit: boolean;
}

/** All that the lease holder would ask for on hearing of a change, so that it need not ask. */
export interface FollowUp {
  /** In place of the broadcast, which only the other clients get. */
  changed: Changed;
  /** For the patients that changed. */
  outbox: OutboxReply;
  cards: Record<string, CardUpdate>;
}

/** In a frame's `metadata`, as `follow_up`: the lease holder wants a `FollowUp` in the reply. */
export interface FollowUpWanted {
  /** Cards to be drawn again if the journal changes, since their buttons may then expire. */
  cards?: string[];
  /** The same for single steps on a round's card, by their roots. */
  lines?: number[];
}

/** A write to make as a tracker moves on to this place, if nothing else has happened first. */
export interface Forecast {
  combat: string;
  round: number;
  current: string;
  patient: string;
  delta: number;
  revision: number;
  /** The latest write that the delta allows for. */
  after: string;
}

export interface ForeignRow {
  first: number;
  last: number;
  /** If it has none, the description's first words are taken. */
  name: string;
  /** Plain text. */
  description: string;
  permanent: boolean;
  cured_by: string[];
}

export interface ForeignTable {
  name: string;
  /** One die, such as `1d20`. Left empty, it has as many faces as the rows cover. */
  formula: string;
  rows: ForeignRow[];
  on?: Trigger[];
  party_only?: boolean;
  in_place_of?: string[];
}

/** House rules that are being edited, and the page of them that is wanted. */
export interface FormDraft {
  text: string;
  /** The saved text from which the editing began. */
  begun?: string;
  /** To be made to `text`, in order. */
  edits?: RuleEdit[];
  /** True if `text` is what someone else has saved since `begun`. */
  overtaken?: boolean;
  /** The key of a page, or of a field on it. */
  at?: string[];
  search?: string;
  only_changes?: boolean;
}

/** A step as the GM gets it, with what can be done about it. */
export interface GmStepView {
  root: number;
  story: StepSummary;
  can_undo: boolean;
  can_redo: boolean;
  wants_type: boolean;
  /** Time still owed, on the step that left it owing. */
  owed: string | null;
  /** The step's hits, which can be changed. */
  hits: EditableHit[];
  /** The step that changed them last, by which that is taken back. */
  amendment: number | null;
  /** How far there is to go, on a journey that was cut short. */
  way_left: string | null;
  /** Whether it offers to patch everyone up. */
  care: CareOffer | null;
  /** While a fight's end offers that: by patient, how long they have, such as "Down in 42 seconds". */
  outlooks: Record<string, string>;
}

export interface Grid {
  flags: Stat[];
  /** By id, and then by flag. A flag that is at its default has no cell. */
  rows: Record<string, Record<string, Cell>>;
}

/** Whoever would give the treatments on a chart. */
export interface Healer {
  patient: string;
  name: string;
  /** Such as "kit 7". */
  supplies: string;
}

export interface Health {
  hp: number;
  max_hp: number;
}

export interface HitPreview {
  /** Why Enter would record nothing. */
  problem: string | null;
  /** The hit in full: "10 slash, critical, to the left leg". */
  said: string;
  hp: [number, number] | null;
  /** These and `hp` are for the first patient, and are left out if dice would decide them. */
  effects: string[];
  /** Why this roll may have been applied already. It then takes `again`. */
  repeat: string | null;
  suggestions: Suggestion[];
}

export interface HitPreviewed {
  preview: HitPreview;
}

/** Which of the game system's own rules apply in place of the rule set's. */
export interface HostRules {
  /** HP stops at 0, periodic loss with it, and what 0 HP means is not ours to say. */
  dying: boolean;
  /** Days and nights neither restore nor cost HP. Everything else that they do goes on. */
  rest: boolean;
}

export interface HpChange {
  /** Before and after. */
  hp: [number, number];
  text: string;
}

export interface HpChanges {
  /** Oldest first. */
  changes: HpChange[];
}

/** What a game system can apply to its own d20 rolls and to movement. */
export interface Impairment {
  attacks: number;
  checks: number;
  saves: number;
  speed_percent: number;
  /** Advantage and disadvantage, and numbers that are for only some attacks, checks or saves. */
  rolls: RollEffect[];
  /** What `speed_percent` comes to on their sheet. The core works it out. */
  squares_lost: number;
}

export interface Installed {
  folder: string;
}

export interface JournalPage {
  /** Newest first. */
  reports: GmStepView[];
  more: boolean;
  vocabulary: Vocabulary;
}

export interface KernelInfoReply {
  protocol_version: string;
  implementation: string;
  implementation_version: string;
  ruleset: string;
  /** The campaign's time, in seconds. */
  clock: number;
}

export interface KitDelivery {
  /** Uses to give back, or below 0, to take. */
  delta: number;
  revision: number;
  /** This and `revision` are for the stamp. */
  taken: number;
}

/** All the healer's kits on a sheet. See `kits.py`. */
export interface KitSnapshot {
  /** Null if one of them never runs out. */
  uses: number | null;
  revision?: number;
  /** This and `revision` are from the stamp of our latest write. */
  taken?: number;
}

/** Where a value comes from. */
export type Layer = "printed" | "preset" | "file" | "campaign";

/** On `iopub`, to each tab that has asked for the lease: ask again. */
export type LeasePrompt = object;

export interface LeaseReply {
  /** To be sent in each frame's `metadata`. Null if another tab holds the lease. */
  epoch: number | null;
}

export interface Line {
  line: string;
}

export interface ListedPatient {
  patient: string;
  name: string;
  kind_name: string;
  health: Health | null;
  statuses: Status[];
}

export interface Loss {
  name: string;
  what: string[];
}

export interface LossList {
  losses: Loss[];
}

/** A day on the scale over the bars. */
export interface Mark {
  label: string;
  /** Its middle, as a share of the width. */
  at: number;
}

export interface Member {
  patient: string;
  name: string;
  health: Health | null;
  statuses: Status[];
  drain: string | null;
  /** When they would drop or die: "Down in 4 rounds", or where time has stopped, "Is about to drop". */
  fall: string | null;
  hindrance: string | null;
  supplies: Record<string, number>;
  /** Who would nurse them now. */
  nurse: string | null;
  /** Whether the GM has made a choice, even of nobody. */
  is_nurse_chosen: boolean;
  /** The supply `kit` is an item on their sheet, and is changed there. */
  kit_is_item: boolean;
}

/** A wound, a fall, a death, a rescue, or a fight that ends with someone in need. */
export interface Moment {
  headline: string;
  icon: string;
  /** Whose it is. Null if it is that of everyone in the step. */
  patient: string | null;
  /** What happened to them, less the headline and the marks. */
  text: string;
  marks: Onset[];
}

export interface NextSerial {
  serial: string;
}

/** Something that was done to a tracker, other than going on to a later turn. Or else a `mark`. */
export interface Note {
  id: string;
  combat: string;
  /** Just before it. */
  when: Occasion;
  /** Null if the combat was deleted. */
  after: Tracker | null;
  /** Where a turn was taken back, the world's time afterwards. */
  went_back_to?: number | null;
  mark?: DefeatMark | null;
}

/** When something happened that no tab was there to report. See `catching_up.py`. */
export interface Occasion {
  world_time: number;
  /** Of every combat that had begun. */
  places: Place[];
  /** Milliseconds, by the clock of the browser that did it. */
  real_time: number;
  /** How many notes of trackers had been made. */
  notes?: number;
  /** The world's, which changes once a tab has caught up. */
  serial?: string;
}

export interface OddsReply {
  odds: OddsResult;
}

export interface OddsResult {
  id: string;
  name: string;
  unit: Unit;
  steps: number;
  /** The exact chance, as `p/q`. Null where that is too large to work out. */
  dead: string | null;
  /** Given, with its `error`, where `dead` is null. */
  estimate: number | null;
  error: number | null;
  assumptions: string[];
  /** The untreated one first. */
  series: OddsSeries[];
}

/** The odds under one course of treatment, at the end of each round, minute, hour or day. */
export interface OddsSeries {
  label: string;
  treatment: string | null;
  dead: number[];
  down: number[];
  exact: boolean;
  error: number;
  /** Their name. */
  healer: string | null;
}

/** One way to treat a patient now, or the reason why it cannot be done. */
export interface Offer {
  label: string;
  difficulty: string;
  wound: number | null;
  unavailable: string | null;
  /** The healer's roll in dice notation, such as `1d20+4`, whose result is the treatment's `total`. */
  formula: string | null;
  /** The GM's button for `force`, where only the healer's or assistant's state makes it unavailable. */
  overrule: string | null;
  /** What tells it from others of its label: where the wound is, and how bad. */
  detail: string;
  /** A word or two for a button that stands beside its injury, such as "Stop it". Left out, the label. */
  verb: string;
  /** One of `ICONS`. */
  icon: string;
}

export interface OfferedTreatment {
  id: string;
  offer: Offer;
  /** Its chance of success. Only the impossible is 0, and only the certain 100. */
  percent: number | null;
  /** Whether it is what this healer would do next when patching up. */
  is_best: boolean;
  /** The grave harm that it could do. */
  risk: string | null;
}

/** A state that has begun, for a chip. */
export interface Onset {
  icon: string;
  text: string;
}

/** The actor that this one was made from, or has taken over from. */
export interface Origin {
  patient: string;
  how?: Succession;
  /** True where the game system hands HP on from one form to the other. */
  shares_hp?: boolean;
  /** The form's temporary HP end with it. */
  own_temp?: boolean;
  /** That one was a form, and this is the creature's own shape again. */
  turns_back?: boolean;
}

export interface OutboxReply {
  deliveries: Delivery[];
  cards: Posting[];
  clock: ClockMove | null;
}

export interface Overview {
  ruleset: string;
  preset: string;
  rulesets: RulesChoice[];
  has_house_rules: boolean;
  has_hp: boolean;
  host: HostRules;
  preferences: Preferences;
  vocabulary: Vocabulary;
  /** Most urgent first. */
  party: Member[];
  owed: string | null;
  /** The same, rounded for a person to read. */
  owed_as_said: string | null;
  latest_skip: GmStepView | null;
  /** Those that carry something. */
  attacks: Attack[];
  /** Whether anyone in the party is in danger, or would be helped by patching up. */
  needs_care: boolean;
  /** The labels of what can be written to sheets, by id. */
  gauges: Record<string, string>;
}

export interface OverviewReply {
  overview: Overview;
}

/** A player has put Foundry's defeated status on, or taken it off, with no GM online to note that. */
export interface OwnMark {
  when: Occasion;
  defeated: boolean;
}

export interface PairedBrowser {
  id: string;
  origin: string;
  /** When, in seconds since 1970. */
  paired: number;
  campaigns: string[];
  connected: boolean;
}

export interface Part {
  damage_type: string;
  amount: number;
}

/** A change of form or of actor, as the browser that made it noted it. See `passages.py`. */
export interface Passage {
  /** For one that is only inferred, the new actor's UUID. It comes too late once that is a patient. */
  id: string;
  /** The actor that was left or copied, or that changed in place. */
  origin: Origin;
  /** This and the next five are that actor's, just before. */
  hp: number | null;
  max_hp?: number | null;
  temp?: number;
  write?: Write | null;
  stamp?: Write | null;
  earlier?: Sighting[];
  /** The id of the latest write that the next actor had had by then. */
  after?: string;
  /** What that one was to show, once the change was complete. */
  new_hp?: number | null;
  when?: Occasion | null;
  /** Suture was not running, so the writes that followed may bear no tag. */
  untagged?: boolean;
  /** For a copy that was pasted after its original had been deleted. */
  deleted?: Occasion | null;
}

export interface PatientChart {
  patient: string;
  name: string;
  ruleset: string;
  vocabulary: Vocabulary;
  health: Health | null;
  statuses: Status[];
  sections: Section[];
  reports: Button[];
  edits: Button[];
  /** The best first. */
  treatments: OfferedTreatment[];
  healer: Healer;
  kind: string | null;
  stats: StatValue[];
  history: GmStepView[];
  /** Those that carry something, for the GM to name in a hit. */
  attacks: Attack[];
  /** What follows from their sheet, such as "Cannot bleed: construct". */
  nature: Finding[];
  prognosis: Prognosis;
  shortfalls: Shortfall[];
  tracks: Track[];
  coming_rolls: string[];
  parts: string[];
  /** How much of each status, by its id, for those that are counted. */
  amounts: Record<string, number>;
}

export interface PatientList {
  patients: ListedPatient[];
  /** The combat that was begun by a typed command, if there is one. */
  combat: CombatTurn | null;
  has_hp: boolean;
}

/** What happened to one patient, or with no patient, to everyone. */
export interface PatientSummary {
  patient: string | null;
  name: string;
  hp: [number, number] | null;
  /** The lines in a few sentences, however long the time that they cover. */
  text: string;
  lines: SummaryLine[];
  icon: string;
}

/** How a finding reaches the game system's own rolls. The front end says which applies. */
export type Penalty = "displayed" | "effect";

/** A save that has been handed to a player, and counts as passed until it is answered. */
export interface PendingSave {
  key: string;
  patient: string;
  rule: string;
  difficulty: string;
  formula: string;
}

export type Phase = "danger" | "hurt" | "mending" | "fit" | "dead";

/** Where a combat's tracker stood. */
export interface Place {
  combat: string;
  round: number;
  current: string | null;
  /** The combatants' ids. Players can change it, by rolling initiative. */
  order?: string[];
}

/** A card whose chat message has to be made, changed or removed. */
export interface Posting {
  id: string;
  version: number;
  /** False once posted, so that a card which the GM deleted stays deleted. */
  new: boolean;
  withdrawn: boolean;
  /** Null for a card that is whispered to the GMs. For the table's digest, only its heading. */
  public: StepSummary | null;
  /** How many of that digest's lines stay as they were last posted. */
  kept: number;
  /** Those that follow them. */
  lines: StepSummary[];
  is_digest: boolean;
  /** A digest has a new line, which nobody will see if its message is far up the log. */
  has_gained: boolean;
}

export interface Preferences {
  players_roll_saves: boolean;
}

/** The world as it now stands. */
export interface Present {
  /** Of the combatants, and of anyone else who may have a past to tell. */
  sheets: ActorSnapshot[];
  trackers: Tracker[];
  world_time: number;
  /** How far a round moves the world's clock, besides `turn_seconds` for each of its turns. */
  round_seconds: number;
  turn_seconds?: number;
  /** All since a tab last caught up, oldest first. */
  notes?: Note[];
}

export interface PresentId {
  patient: string;
}

/** House rules that ship with a rule set. Their values are in its folder, in presets/ID.toml. */
export interface Preset {
  id: string;
  title: string;
  /** One line, for a GM who is choosing. */
  summary: string;
  /** Foundry's ids of the game systems in which a new campaign starts on it. */
  default_in: string[];
}

export interface PreviewList {
  /** By blow. Empty if the rule set has no presets to compare. */
  previews: Record<string, PreviewRow[]>;
}

export interface PreviewRow {
  name: string;
  max_hp: number;
  /** By preset. Empty where the blow only takes HP. */
  outcomes: Record<string, string>;
}

/** A party member, who need not be a patient yet. */
export interface Previewed {
  patient: string;
  name: string;
  max_hp: number;
}

/** One round of combat from now, and the fall that lies ahead. */
export interface Prognosis {
  /** The HP that the round takes however the dice fall. */
  loss: number;
  may_lose_more: boolean;
  /** What is sure to happen in it, such as "Bleeds 2", and last, any loss that the dice decide. */
  brings: string[];
  /** Such as "Down in 4 rounds unless treated". */
  warning: string | null;
  /** Until the fall of which it warns. */
  seconds_left: number | null;
}

/** Who may read a finding. */
export type Reader = "everyone" | "gm" | "player";

/** Why an event happened. */
export interface Reason {
  rule: string;
  /** The arithmetic, a sentence a step. */
  steps: string[];
  /** Set where the result rests on something that the rulebook lacks and we supply. */
  assumption: string | null;
}

export interface RestOrder {
  patient: string;
  nurse?: string | null;
}

export interface RestReport {
  heading: string;
  marks: Mark[];
  rows: RestRow[];
  /** What concerns everyone, or someone who has no row. */
  notes: string[];
}

export interface RestRow {
  patient: string;
  name: string;
  hp: [number, number] | null;
  /** Such as "Fit on day 6" or "13 days to go". */
  outcome: string;
  /** At the end. */
  phase: Phase;
  /** Empty where the time was too short for a bar to say anything. */
  bands: Band[];
  news: string[];
}

export interface Restored {
  campaign: string;
  /** The backup of what was replaced. */
  kept: string | null;
}

export interface Results {
  /** One for each `show` and `odds`. */
  results: (Shown | OddsResult)[];
  /** Beside each result, a `show` in the rule set's own words. Null for odds. */
  charts: (WordedChart | null)[];
}

/** What a hit brings besides its damage. See `play/riders.py`. */
export interface Riders {
  afflictions: string[];
  /** The object that stays in the wound, if any. */
  lodges: string;
}

/** What is done to every roll of one kind. */
export interface RollEffect {
  on: RollKind;
  bonus: number;
  /** 1 to roll twice and keep the higher, -1 to keep the lower. */
  advantage: number;
}

/** A roll can be of several kinds, as Stealth is also a Dexterity check and a check. All of them count. */
export type RollKind = "attacks" | "two-handed-attacks" | "checks" | "strength-checks" | "dexterity-checks" | "constitution-checks" | "mental-checks" | "social-checks" | "initiative" | "perception" | "investigation" | "stealth" | "athletics" | "acrobatics" | "saves" | "mental-saves";

/** On `stdin`: a roll is wanted from the person whose request is waiting. */
export interface RollPrompt {
  prompt: string;
  count: number;
  sides: number;
}

/** The client's answer to an `input_request`, with one number for each die. */
export interface RolledFaces {
  faces: number[];
}

export interface RosterReply {
  patients: string[];
  /** By patient, the stamp that its actor must at least have. */
  revisions: Record<string, number>;
  /** By patient, the id of the last write that the campaign knows of. */
  writes: Record<string, string>;
  combats: Record<string, CombatTurn>;
  has_hp: boolean;
  /** True until a tab has reported the trackers, after a restore or a change of world. */
  adrift: boolean;
  /** Those that may be matched to a sheet's attributes by name. */
  stats: Stat[];
  gauges: string[];
  /** It opens the causes of hits that were sealed while no tab was reporting. For GMs alone. */
  seal_key: string;
}

export interface RuleAdder {
  button: string;
  /** What to type first. Empty if nothing is needed. */
  ask: string;
}

/** One thing done in the form of house rules. */
export interface RuleEdit {
  /** Of a `RuleField`. */
  key: string[];
  deed?: Deed;
  /** The value, or a list's items. To add an entry, its name. To move a row, its new rolls. */
  typed?: string[];
}

/** One value of a rule set, a group of them, or a link to a page of them. */
export interface RuleField {
  key: string[];
  control: Control;
  label: string;
  help: string;
  /** Where it belongs, if it is shown away from there. */
  trail: string;
  /** One text, or a list's items. A tick, or a group that can be switched off, has `yes` or nothing. */
  value: string[];
  /** That value in words. */
  said: string;
  limits: string;
  /** Values with their labels. For a group, the names that can be added. */
  choices: [string, string][];
  only_choices: boolean;
  /** Null inside something that the text adds. */
  source: Layer | null;
  /** Whether what lies under all the layers is Suture's own value, and not the rulebook's. */
  assumed: boolean;
  /** If the text changes it: what Put back would give, or for a group, nothing. */
  back: string | null;
  removable: boolean;
  /** Whether it is unused, and can be folded away. */
  spare: boolean;
  /** How many the text makes in it. */
  changes: number;
  /** A link has all those of its page. */
  mistakes: string[];
  fields: RuleField[];
  add: RuleAdder | null;
  /** Of a row that can be moved. */
  rolls: string | null;
}

export interface RuleProblem {
  /** As the form says it. */
  text: string;
  /** With its line and its key. */
  in_text: string;
  line: number | null;
  /** Null if it has no field. */
  key: string[] | null;
  /** The labels that lead to its field. */
  where: string;
}

export interface RuleSetTitle {
  id: string;
  title: string;
  /** Their titles, by id. */
  presets: Record<string, string>;
}

export interface RulesApplied {
  verdict: Verdict;
  /** Null if there were mistakes, and so nothing was saved. */
  edition: Edition | null;
}

export interface RulesChecked {
  verdict: Verdict;
}

export interface RulesChoice {
  id: string;
  title: string;
  summary: string;
  /** Foundry's ids of the game systems for which it is recommended. */
  suits: string[];
  /** The first is the rules as printed, and the others are Suture's own. */
  presets: Preset[];
}

export interface RulesFile {
  edition: Edition;
}

export interface RulesForm {
  /** With the edits made. */
  text: string;
  title: string;
  /** Its title, if one lies beneath. */
  preset: string;
  problems: RuleProblem[];
  /** Why an edit was not made. */
  refusal: string | null;
  /** If it was overtaken: what both editors changed, as the other left it. */
  clashes: RuleField[];
  /** Empty while the text does not parse. */
  sections: RuleField[];
  /** The pages above this one. */
  way: RuleField[];
  page: RuleField | null;
  last_edited: string[];
  /** Whether the page leaves out some of what was found. */
  more: boolean;
}

export interface RulesText {
  text: string;
}

export interface ScreenKey {
  /** Good until the daemon stops, whereas a ticket opens the screen only once. */
  token: string;
}

export interface Seconds {
  seconds: number;
}

export interface Section {
  title: string;
  findings: Finding[];
}

/** What the adapters for d20 game systems read from a sheet. */
export type SheetFact = "constitution" | "fortitude" | "reflex" | "will" | "medicine" | "athletics" | "speed-squares" | "speed-metres";

/** How a stat is read from a sheet: a fact, plus a constant. */
export interface SheetSource {
  fact: SheetFact;
  plus: number;
}

/** Missing HP of a kind that ordinary healing does not reach. The bar shows them at its far end. */
export interface Shortfall {
  label: string;
  points: number;
  icon: string;
}

/** What `show` gives. Each rule set adds values of its own, such as `bleeding` and `wounds`. */
export interface Shown {
  id: string;
  name: string;
  hp?: number;
  max_hp?: number;
  statuses: string[];
  stats: Record<string, number>;
  /** The stats that nobody has set. */
  default_stats: string[];
  [name: string]: unknown;
}

/** A write that a later one has replaced, and the sheet as that one's author found it. */
export interface Sighting {
  write: Write;
  hp: number;
  max_hp?: number | null;
  temp?: number;
}

/** An icon on their token, by its name alone. */
export interface Sign {
  icon: string;
  label: string;
}

export type Stage = "people" | "hit" | "fight" | "treat" | "rest" | "recovered";

/** A number that each creature has, such as Constitution. The GM or a sheet may set it. */
export interface Stat {
  id: string;
  label: string;
  default: number;
  least: number;
  most: number;
  is_flag: boolean;
  /** False if a sheet's attribute of the same name would be in other units, or mean something else. */
  by_name: boolean;
}

/** A stat, with what is set for the patient, for their kind, and on their sheet. */
export interface StatValue {
  stat: Stat;
  own: number | null;
  of_kind: number | null;
  of_sheet: number | null;
}

/** A named state, such as bleeding or prone, which may show as an icon on the token. */
export interface Status {
  id: string;
  label: string;
  /** One of `ICONS`. Without one the status stays off the token. */
  icon: string | null;
  /** The action that taking the icon off the token stands for. */
  ended_by: string | null;
  /** The common condition that it amounts to. Left out, only bleeding, prone and unconscious are one. */
  condition: Condition | null;
  /** How much of that condition, for a game system that counts, as in "slowed 2". */
  value: number;
}

/** On `iopub`: ask for the status again. */
export type StatusChanged = object;

/** What happened in one step, as far as its reader may know. */
export interface StepSummary {
  title: string;
  undone: boolean;
  passages: PatientSummary[];
  saves: PendingSave[];
  house_rules: boolean;
  /** Whether it is a hit that the GM has changed. A late type does not count. */
  changed: boolean;
  /** The title of Suture's own preset, if it was played under one. */
  preset: string;
  /** Of a rest or a journey. It is shown in place of the passages. */
  rest: RestReport | null;
  moment: Moment | null;
  /** Of a moment or a treatment. */
  die: Die | null;
  /** The patient whom its card offers to treat. */
  needs_care: string | null;
  /** If it is a line on a round's card, that round. */
  round: number;
}

/** What the reply to a request that was carried out has, besides its own fields. */
export interface Success {
  status: "ok";
  /** If the request changed the campaign: the steps that are new or have changed. */
  steps?: ChangedStep[];
  /** If one was wanted, and there is a change to tell of. A command that is sent again gets none. */
  follow_up?: FollowUp;
  /** If a follow-up was wanted, and the next turn is a routine loss of HP. Any change outdates it. */
  forecast?: Forecast;
}

export type Succession = "copied" | "became" | "linked";

/** A button that rewrites the line, for the mouse. */
export interface Suggestion {
  label: string;
  line: string;
  /** Those with one are too many for buttons, and go in a list under it. */
  group: string;
}

/** One event, or a run of the same one. */
export interface SummaryLine {
  kind: string;
  text: string;
  reason: Reason;
}

export interface TablePreview {
  /** In order, each with a name. */
  rows: ForeignRow[];
  /** Whether a table of this name has been imported before. */
  replaces: boolean;
  /** Those whose own tables it could take the place of. */
  damage_types: string[];
}

/** On `iopub`: something that the GM should know, such as a mistake in the house-rule file. */
export interface TextNotice {
  text: string;
}

export interface Tick {
  patient: string;
  text: string;
  hp_change: number;
  /** Whether players may read the text. If not, it is for the GMs. */
  is_public: boolean;
}

/** A count out of a few, which is drawn as boxes. */
export interface Track {
  label: string;
  filled: number;
  boxes: number;
}

/** A combat as it stands. */
export interface Tracker {
  combat: string;
  round: number;
  current: string | null;
  order: Combatant[];
}

export type Trigger = "critical" | "zero";

export interface TurnNotice {
  /** What they have left. */
  health: Health | null;
  /** What took HP as the turn started, such as "Bleeds 2". */
  harm: string[];
  penalties: string[];
}

export interface TurnNoticeReply {
  /** Null if it is not their turn, or they have lost nothing. */
  notice: TurnNotice | null;
}

export type Unit = "round" | "minute" | "hour" | "day";

export interface Uploaded {
  /** Its name among the backups, once the last piece has arrived. */
  file: string | null;
}

export interface Verdict {
  mistakes: string[];
  changes: string[];
}

/** All that commands and forms may name under one rule set. It follows from the tables in force. */
export interface Vocabulary {
  round_seconds: number;
  stats: Stat[];
  /** The stats that can be read from a sheet, and from what. */
  sheet_stats: Record<string, SheetSource>;
  damage_types: DamageType[];
  hit_fields: Field[];
  heal_fields: Field[];
  /** What the number given to a heal is. */
  heal_label: string;
  /** What a person types in place of a treatment's roll. */
  total_label: string;
  has_assistants: boolean;
  treatment_fields: Record<string, Field[]>;
  /** This and `treatment_fields` are filled in by `RuleSet`, from its actions and treatments. */
  action_fields: Record<string, Field[]>;
  afflictions: Affliction[];
  expose_fields: Field[];
  /** The conditions of a rest. Left out, each must mean plain bed rest with no bonus. */
  rest_fields: Field[];
  sleep_seconds: number;
  /** A sentence on what a nurse does during a rest; Null where nursing does nothing. */
  nursing: string | null;
  patients_per_nurse: number | null;
  /** The stats that nursing uses up, to be shown when planning a rest. */
  supplies: string[];
}

export interface Withdrawal {
  applied: boolean;
  applied_steps: ChangedStep[];
}

export interface WordList {
  rulesets: string[];
  /** Names, by id. */
  patients: Record<string, string>;
  kinds: string[];
  has_hp: boolean;
  treatments: string[];
  actions: string[];
  vocabulary: Vocabulary;
  /** Of the rule set in force. */
  title: string;
  /** What `explain_request` knows, by kind. */
  topics: Record<string, string[]>;
}

/** What `show` prints, in the rule set's own words. */
export interface WordedChart {
  statuses: string[];
  findings: WordedFinding[];
}

export interface WordedFinding {
  section: string;
  text: string;
  detail: string;
}

export interface World {
  id: string;
  serial: string;
  /** An id for the last time that it came back from another campaign. */
  detour?: string;
  /** As Foundry shows it. The GM screen lists the campaign by it. */
  title?: string;
}

/** The tag that the module puts on each write to an actor's HP, in the same update. */
export interface Write {
  id: string;
  /** The id of the write that its author last saw. */
  after: string;
  /** The HP that its author started from. */
  old: number;
  /** Above 0 on Suture's own writes. */
  revision?: number;
  /** The HP written. Only on our own, since the game system may still alter what anyone else writes. */
  new?: number;
  /** What it added to temporary HP, or below 0, took from them. */
  temp?: number;
  /** Foundry leaves an unchanged value out of a write, so this one erases nothing that it collides with. */
  keeps_hp?: boolean;
  /** The maximum that its author saw. */
  old_max?: number | null;
  /** For an unlinked token, what its base actor had when the token's own HP were first written. */
  inherited_hp?: number | null;
  when?: Occasion | null;
  /** It is our own, and was made from a forecast. */
  foretold?: boolean;
  /** The whole amount, with what temporary HP absorbed and what went past 0. */
  damage?: number;
  parts?: Part[];
  critical?: boolean;
  /** The damage is no blow, but something like the game system's own poison or bleeding. */
  periodic?: boolean;
  /** The UUIDs of what dealt the damage, as far as they are known: ammunition, weapon or spell, attacker. */
  sources?: string[];
  /** What those are called. The lease holder adds them, and no tag holds them. */
  source_names?: string[];
  /** `arrow` or `bolt`, if that is what struck. */
  missile?: string;
  healing?: number;
  /** `poison` and `disease`, as far as the healing also ends them. */
  cures?: string[];
  /** The lot of temporary HP that comes with it, whether or not they already had more. */
  grants?: number;
  /** Its application is neither damage nor healing, and does no more than it `grants`. */
  temp_only?: boolean;
  /** The id that this damage or healing has on the game system's card, whose buttons can name it again. */
  application?: string;
  /** It takes back that application, whether of damage or of healing. */
  undoes_damage?: boolean;
  /** Its HP were worked out earlier, so how far the sheet moves says nothing. */
  stale?: boolean;
  /** Its HP belong to a change of form, or to a change of maximum that is written apart from them. */
  bookkeeping?: boolean;
  /** It makes this same actor a form with HP of its own. The HP that it had wait until it turns back. */
  new_form?: boolean;
  /** Seconds of a rest that the game system has just given them. */
  rest?: number;
}

/** The messages that are neither requests nor replies. */
export interface Others {
  lease_prompt: LeasePrompt;
  input_request: RollPrompt;
  input_reply: RolledFaces;
  notice: TextNotice;
  changed: Changed;
  status_changed: StatusChanged;
}

/** Each request's content and its reply's. */
export interface Exchanges {
  /** A connection's first message: who it is, and which campaign it wants. */
  connect: [{
    campaign: string;
    token?: string | null;
    pairing_code?: string | null;
    /** Whether to create the campaign if it is new. */
    create?: boolean;
    /** If given, it must be the daemon's. */
    module_version?: string | null;
    /** If given, it must be the campaign's own. */
    world?: World | null;
    /** Makes `world` the campaign's own, and disconnects the other tabs. */
    adopt_world?: boolean;
  }, Connected];
  /** A program may send this in place of `connect_request`. */
  campaigns: [{
    token: string;
  }, CampaignList];
  /** Claims or renews the right to write to Foundry. */
  lease: [{
    tab: string;
  }, LeaseReply];
  /** Runs lines of the command language as one transaction. */
  execute: [{
    code: string;
    /** Each fresh roll is asked for with an `input_request`. */
    ask_for_rolls?: boolean;
  }, Results];
  /** As `execute_request`, for commands typed in Foundry's chat. */
  execute_on_scene: [{
    code: string;
    /** The patients in front of whoever typed, each with their names there, which outrank all others. */
    scene: Record<string, string[]>;
  }, Results];
  /** Says whether a command whose reply was lost was applied. If it was not, it never will be. */
  withdraw: [{
    command_id: string;
  }, Withdrawal];
  /** The versions, the rule set and the time. */
  kernel_info: [object, KernelInfoReply];
  /** Deals damage to `patient`, and the same to any `others`, as one step. */
  hit: [{
    patient: string;
    amount: number;
    damage_type?: string | null;
    options?: Record<string, string>;
    others?: string[];
  }, unknown];
  /** Replaces a past hit whole. */
  amend_hit: [{
    root: number;
    patient: string;
    amount: number;
    damage_type?: string | null;
    options?: Record<string, string>;
    /** Its types stay as they are. Several share a new amount as they did the old. */
    keep_types?: boolean;
    /** In a step that hit several: whose hit goes to `patient`. */
    instead_of?: string | null;
    /** In a step that hit several: each keeps their hit, and all are changed alike. */
    everyone?: boolean;
  }, unknown];
  /** Gives a type to a hit that `wants_type`. */
  complete_hit: [{
    root: number;
    damage_type: string | null;
    options?: Record<string, string>;
  }, unknown];
  /** Heals a patient. */
  heal: [{
    patient: string;
    amount: number;
    options?: Record<string, string>;
  }, unknown];
  /** Tries a treatment. `total` is the check's finished result, where a person has rolled it. */
  treat: [{
    patient: string;
    treatment: string;
    healer?: string | null;
    assistant?: string | null;
    wound?: number | null;
    total?: number | null;
    /** Dice that the healer has rolled for themselves. */
    faces?: number[];
    options?: Record<string, string>;
  }, unknown];
  /** Exposes a patient to a disease, poison or hazard. */
  expose: [{
    patient: string;
    affliction: string;
    options?: Record<string, string>;
  }, unknown];
  /** Carries out one of the actions on a patient's chart. */
  act: [{
    patient: string;
    action: string;
    wound?: number | null;
    options?: Record<string, string>;
  }, unknown];
  /** Sets a patient's own stats. Null clears one. */
  set_stats: [{
    patient: string;
    stats: Record<string, number | null>;
  }, unknown];
  /** Sets the stats that every creature of a kind shares. Null clears one. */
  set_kind: [{
    kind: string;
    name: string;
    stats: Record<string, number | null>;
  }, unknown];
  /** Corrects a patient's HP, which is neither a hit nor healing. */
  set_hp: [{
    patient: string;
    hp: number;
  }, unknown];
  /** Skips time. Without `force`, it stops before a party member would drop. */
  wait: [{
    seconds: number;
    force?: boolean;
    resting?: RestOrder[];
    conditions?: Record<string, string>;
    /** Whether the party's healers first do what is urgent. */
    patch_up?: boolean;
  }, unknown];
  /** The party travels. With no `seconds`, a journey that was cut short goes on for the rest of the way. */
  travel: [{
    seconds: number | null;
    force?: boolean;
    /** Those of each night's rest. */
    conditions?: Record<string, string>;
  }, unknown];
  /** Says who nurses a patient from now on. Empty is nobody, and null leaves it to the suggestion. */
  choose_nurse: [{
    patient: string;
    nurse: string | null;
  }, unknown];
  /** Plays the time that is owed from a jump of the world's clock, or drops it. */
  owed: [{
    play: boolean;
    force?: boolean;
  }, unknown];
  /** The party's ablest healers do all that is urgent, then all that helps. Its time passes. */
  patch_up: [{
    /** With none, the party, and allies who are in danger. */
    patients?: string[];
  }, unknown];
  /** Changes the campaign's rule set, or only its preset. */
  choose_rules: [{
    ruleset: string;
    preset?: string;
  }, unknown];
  /** Answers a save that was handed to a player. With no `total`, Suture rolls it. */
  answer_save: [{
    patient: string;
    key: string;
    total?: number | null;
  }, unknown];
  /** A chart as a player may read it: their own if `owner`, or else only what a healer could see. */
  player_chart: [{
    patient: string;
    healer: string;
    owner: boolean;
  }, ChartReply];
  /** The party, the rules in force, and any time owed. */
  overview: [object, OverviewReply];
  /** Takes a step out, and plays what came after it again with the same dice. */
  undo: [{
    root: number;
  }, unknown];
  /** Puts back a step that was undone. */
  redo: [{
    root: number;
  }, unknown];
  /** A patient's chart, for the GM, with what these healers could do. */
  chart: [{
    patient: string;
    healer?: string | null;
    assistant?: string | null;
    /** With no `healer`, the ablest of these is chosen. Among equals it is the first. */
    nearby?: string[];
  }, ChartReply];
  /** The chance of death over one period, untreated and with each treatment at hand. */
  odds: [{
    patient: string;
    healer?: string | null;
    rounds?: number | null;
    minutes?: number | null;
    hours?: number | null;
    days?: number | null;
    rest?: boolean;
    /** Adds a last series, of a healer doing all they can. */
    best?: boolean;
  }, OddsReply];
  /** The GM's view of the steps on these chat cards. */
  cards: [{
    ids: string[];
  }, CardsReply];
  /** Tells of changes to actors, which are in `readings`, and of what became of cards. */
  report: [{
    /** Patients whose actors have been deleted. */
    gone?: string[];
    /** Cards that are now in the chat, each with the version that was posted. */
    posted?: Record<string, number>;
    /** Cards whose messages were found to be gone. */
    deleted?: string[];
    /** The latest note of a tracker. This tab has reported what it tells, so `catch_up` passes over it. */
    note?: string;
  }, unknown];
  /** A combat's tracker has changed. */
  turn: [{
    combat: string;
    round: number;
    current: string | null;
    order: Combatant[];
    direction?: number;
    /** False where only the roster has changed. */
    moved?: boolean;
    /** Turns went by that nobody reported. */
    missed?: boolean;
    /** How far the same click moved the world's clock. */
    time_delta?: number;
    /** In place of `time_delta`, where no `world_time_request` has told of that move: the time after it. */
    world_time?: number | null;
  }, unknown];
  /** Plays what the actors say has happened to them unreported, with the turns and time between. */
  catch_up: [{
    present: Present;
  }, unknown];
  /** Someone whom a delivery named in `keep_still` has moved a square or more. */
  token_moved: [{
    patient: string;
    /** The patients whose tokens touch theirs, where it stopped. */
    beside?: string[];
  }, unknown];
  /** A combat's tracker has been deleted. */
  end_combat: [{
    combat: string;
  }, unknown];
  /** The world's clock has moved to `time`. */
  world_time: [{
    time: number;
    /** The most that one click in a running combat can move it. */
    longest_combat_step?: number;
    /** How many seconds of the move were made for the outbox. */
    ours?: number;
  }, unknown];
  /** Asks for the world's next serial, or with `written`, confirms that the world now holds it. */
  serial: [{
    world: World;
    written?: boolean;
  }, NextSerial];
  /** What the campaign knows of Foundry, for a tab to compare with what it finds there. */
  roster: [{
    /** Checked again, since a tab may have stood by for hours after connecting. */
    world?: World | null;
  }, RosterReply];
  /** What is waiting to be written to these patients' actors, to the chat and to the world's clock. */
  outbox: [{
    patients: string[];
  }, OutboxReply];
  /** Passes on the module's settings. */
  configure: [{
    host: HostRules;
    preferences: Preferences;
    /** Foundry's id of the game system. A campaign with no history starts on the preset for it. */
    system?: string;
  }, unknown];
  /** Says what every hit by a weapon, spell or monster delivers. With no riders, it is forgotten. */
  set_attack: [{
    name: string;
    riders: Riders;
    /** Its id. With none, it is everything of that name. */
    attack?: string | null;
  }, unknown];
  /** Every attack that carries something. `attack` or `name` asks about one, as in `set_attack_request`. */
  attacks: [{
    name?: string;
    attack?: string | null;
  }, AttackList];
  /** Changes what the hits of a past step delivered. */
  set_riders: [{
    root: number;
    riders: Riders;
  }, unknown];
  /** A restoring spell or an antidote has been used. It does nothing unless the rules in force say so. */
  cure: [{
    patients: string[];
    /** `poison`, `disease`, or a remedy that a wound table may name, such as `regenerate`. */
    cures: string[];
  }, unknown];
  /** Deals the hit that `line` says to `patient`, and the same to any `others`, as one step. */
  said_hit: [{
    patient: string;
    line: string;
    others?: string[];
    /** The part of the body that is hit, unless the line names one. */
    at?: string | null;
    /** The id of the chat message that it comes from. A roll hits each patient once, unless `again`. */
    roll?: string | null;
    again?: boolean;
  }, unknown];
  /** What `said_hit_request` would do. It changes nothing, and rolls no dice. */
  preview_hit: [{
    patient: string;
    line: string;
    others?: string[];
    at?: string | null;
    roll?: string | null;
  }, HitPreviewed];
  /** The line for a roll in chat: its total, and those of the game system's words that the rules know. */
  line_for_roll: [{
    total: number;
    words?: string[];
  }, Line];
  /** A page of the campaign's steps. */
  journal: [{
    /** The root of the oldest step already read. */
    before?: number | null;
    steps?: number;
  }, JournalPage];
  /** Everyone in the campaign. */
  patients: [object, PatientList];
  /** What a change of rule set would take off the charts. It reads every patient. */
  losses: [object, LossList];
  /** What a few blows would do to the first 12 of a party, under each preset. */
  previews: [{
    party?: Previewed[];
  }, PreviewList];
  /** Which flags hold for those actors and creature types, and why. They need not be patients. */
  exceptions: [{
    creatures?: Creature[];
  }, ExceptionsGrid];
  /** The words that can be typed in this campaign, for completion. */
  words: [object, WordList];
  /** What a word of the rule set means, by the rules in force. */
  explain: [{
    topic: string;
  }, Explanations];
  /** The manual's entries for a command or a word of the rule set. */
  help: [{
    topic?: string;
  }, Articles];
  /** Reads a duration as people type it, such as `3 rounds`. */
  duration: [{
    text: string;
  }, Seconds];
  /** The latest changes to a patient's HP. */
  hp_history: [{
    patient: string;
  }, HpChanges];
  /** The id that a creature has now, given one that it had. An unknown id comes back as it is. */
  whereabouts: [{
    patient: string;
  }, PresentId];
  /** How those patients look, in words. Anyone who is hidden, unknown or no ally is left out. */
  allies: [{
    patients: string[];
  }, AllyList];
  /** What a patient has lost as their turn starts, for their own player alone. */
  turn_notice: [{
    patient: string;
  }, TurnNoticeReply];
  /** The text of the campaign's own house rules. */
  own_rules: [object, RulesFile];
  /** Checks a text as the campaign's own house rules, and saves nothing. */
  check_own_rules: [{
    text: string;
  }, RulesChecked];
  /** Replaces the campaign's own house rules, as one step, unless the text has mistakes. */
  set_own_rules: [{
    text: string;
    /** If given, it is refused once the rules no longer have this version. */
    version?: string | null;
  }, RulesApplied];
  /** A text of the campaign's own house rules as a form, over all that lies beneath. It saves nothing. */
  own_rules_form: [{
    draft: FormDraft;
  }, FilledForm];
  /** Reads a table as a wound table, and saves nothing. Refused if it cannot be one. */
  preview_table: [{
    table: ForeignTable;
  }, TablePreview];
  /** Adds a wound table to the campaign's own house rules, as one step. */
  import_table: [{
    table: ForeignTable;
  }, unknown];
  /** Adds someone to the party who has no sheet. */
  add_patient: [{
    name: string;
    max_hp?: number | null;
  }, Added];
  /** Changes the name and HP of someone who has no sheet, as one step. */
  edit_patient: [{
    patient: string;
    name: string;
    hp?: number | null;
    max_hp?: number | null;
  }, unknown];
  /** Removes someone who has no sheet. Undo brings them back as they were. */
  remove_patient: [{
    patient: string;
  }, unknown];
  /** What to try next. */
  advice: [object, AdviceReply];
  /** Does what is advised, unless the advice no longer has that `button`. */
  follow_advice: [{
    button: string;
  }, unknown];
  /** The first message, with the key or ticket from the screen's address. */
  open: [{
    token: string;
  }, ScreenKey];
  /** All that the screen shows of the daemon. */
  status: [object, DaemonStatus];
  /** Unpairs a browser, and ends its connections. */
  revoke: [{
    browser: string;
  }, unknown];
  /** The house-rule file, for editing. */
  read_rules: [object, RulesFile];
  /** A rule set's own tables, as the text of a house-rule file. */
  book_rules: [{
    ruleset: string;
  }, RulesText];
  /** Checks the text of a house-rule file, and saves nothing. */
  check_rules: [{
    text: string;
  }, RulesChecked];
  /** Saves the house-rule file, unless it has changed since `version`. */
  apply_rules: [{
    text: string;
    version: string;
  }, RulesApplied];
  /** A text of the house-rule file as a form, over one rule set and preset. It saves nothing. */
  rules_form: [{
    draft: FormDraft;
    ruleset: string;
    preset?: string;
  }, FilledForm];
  /** Has a restored campaign take the file in place of the copy that came with it. Its own rules stay. */
  take_file_rules: [{
    campaign: string;
  }, unknown];
  /** Makes a backup of a campaign now. */
  back_up: [{
    campaign: string;
  }, BackupMade];
  /** A backup's whole file. */
  download: [{
    file: string;
  }, BackupBytes];
  /** One piece of a backup, which may be larger than a frame. */
  upload: [{
    name: string;
    size: number;
    offset: number;
    data: Uint8Array<ArrayBuffer>;
  }, Uploaded];
  /** Puts a backup in its campaign's place, and closes that campaign's connections. */
  restore: [{
    file: string;
  }, Restored];
  /** Deletes the practice campaign, and keeps a backup of it. */
  clear_practice: [object, unknown];
  /** Copies the module into Foundry. */
  install_module: [{
    /** Foundry's user data folder, or nothing for the usual places. */
    folder?: string;
  }, Installed];
}

export type RequestName = keyof Exchanges;
export type Content<N extends RequestName> = Exchanges[N][0] & CampaignRequest;
export type Reply<N extends RequestName> = Exchanges[N][1];
