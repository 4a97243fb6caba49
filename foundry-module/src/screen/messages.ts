// The requests that the screen adds to the module's.

import type { Health, Status } from "../base/protocol";

export interface Backup {
  file: string;
  campaign: string | null;
  made: number;
  size: number;
  occasion:
    | "before-restore"
    | "before-clearing"
    | "before-rules"
    | "before-upgrade"
    | "added"
    | "automatic"
    | "rescued"
    | "found"
    | null;
}

export interface CampaignRules {
  title: string;
  changes: string[];
  /** The text of its house rules, unless they are the same as the file's. */
  own: string | null;
}

export interface DaemonStatus {
  url: string;
  code: string | null;
  browsers: { id: string; origin: string; paired: number; connected: boolean }[];
  campaigns: { name: string; in_foundry: boolean; rules: CampaignRules | null }[];
  file_problems: string[];
  rulesets: { id: string; title: string }[];
  rules_file: string;
  rules_version: string;
  rules_notice: string | null;
  backups_folder: string;
  backups: Backup[];
}

export interface Edition {
  text: string;
  version: string;
  problem: string | null;
}

export interface Verdict {
  mistakes: string[];
  changes: string[];
}

export interface Patients {
  patients: { patient: string; name: string; kind_name: string; health: Health | null; statuses: Status[] }[];
  combat: { round: number; current: string | null } | null;
  has_hp: boolean;
}

declare module "../base/protocol" {
  interface Exchanges {
    journal: [{ before: number | null }, { reports: GmStepView[]; more: boolean; vocabulary: Vocabulary }];
    patients: [object, Patients];
    open: [{ token: string }, { token: string }];
    status: [object, DaemonStatus];
    revoke: [{ browser: string }, unknown];
    read_rules: [object, { edition: Edition }];
    book_rules: [{ ruleset: string }, { text: string }];
    check_rules: [{ text: string }, { verdict: Verdict }];
    apply_rules: [{ text: string; version: string }, { verdict: Verdict; edition: Edition | null }];
    take_file_rules: [{ campaign: string }, unknown];
    back_up: [{ campaign: string }, { file: string }];
    download: [{ file: string }, { data: Uint8Array<ArrayBuffer> }];
    upload: [{ name: string; size: number; offset: number; data: Uint8Array }, { file: string | null }];
    clear_practice: [object, unknown];
    install_module: [{ folder: string }, { folder: string }];
    restore: [{ file: string }, { campaign: string }];
  }
}
