// What this folder asks of the game system. The adapters that answer are in systems/, and main.ts installs one.

import type { TextKey } from "../base/platform";
import type { Condition, Delivery, Impairment, Origin, Status, Write } from "../base/protocol";
import type { Cause } from "../base/protocol-parts";

export const UNIMPAIRED: Impairment = {
  attacks: 0,
  checks: 0,
  saves: 0,
  speed_percent: 100,
  rolls: [],
  squares_lost: 0,
};
export const DEAD = "dead";

/** How one of our icons is drawn, and what it says on hover. */
export interface IconLook {
  /** With the amount, where that may be shown: "Bleeding 2". */
  name: string;
  img: string;
  hint: string;
  isCounted: boolean;
}

/** The part of a delivery that is written to the bar. */
export type HpChange = Pick<Delivery, "delta" | "temp_delta" | "revision" | "struck" | "after"> &
  Partial<Pick<Delivery, "blow">> &
  Pick<Write, "foretold">;

export type IconStatus = Status & { look: IconLook };

/** A healer's kit on a sheet, or a stack of them. */
export interface Kit {
  item: Item;
  quantity: number;
  /** Uses in a full one. 0 for a kit that never runs out. */
  each: number;
  /** Uses left in the one that is open. */
  open: number;
  /** The update that leaves so many kits, with so many uses in the open one. */
  changes(quantity: number, open: number): object;
}

export interface GameSystem {
  /** Where HP are, for a system that need not be asked. `max` is read from prepared data. */
  hp: { attribute: string; max: string } | null;
  hasDyingAndRest: boolean;
  hasConcentration: boolean;
  appliesImpairments: boolean;
  /** Without whatever our own effects take off, which the rules would otherwise count twice. */
  readStats(actor: Actor): Record<string, number>;
  /** What it is, as entries of a snapshot's `sheet`: see systems/traits.ts. */
  traits(actor: Actor): string[];
  kits(actor: Actor): Kit[];
  /** Runs on every client, since damage is applied on whichever pressed the button. */
  watch(): void;
  /** Where the number that shows at `path` is kept. Null if it is worked out, and cannot be written. */
  storedAt(actor: Actor, path: string): string | null;
  numberOnSheet(actor: Actor, path: string, max: number | null): number | null;
  /** What a write is for, where the write itself shows that. */
  causeOf(actor: Actor, changed: object, options: object): Cause | null;
  /** Whether the system puts buttons of its own on that roll in chat, which apply it to HP. */
  appliesRoll?(roll: Roll): boolean;
  /** Whether the system itself tells every browser how much damage or healing there was. */
  announcesAmounts: boolean;
  /** Whether the system itself floats the change of HP over the token, for a write with those options. */
  floatsHp(options: object): boolean;
  /** The actor that a creature is at present, which differs while it has changed form. */
  presentForm(actor: Actor): Actor;
  /** Whom it has taken over from, if it is a form with an actor of its own, and has had no write since. */
  formedFrom?(actor: Actor): Origin | null;
  /** A form that the creature has left, and that the system could not delete. */
  isCastOff(actor: Actor): boolean;
  /** Ends once another user's browser has done what the system has it do after its write to these HP. */
  othersFollowUp?(actor: Actor): Promise<void> | undefined;
  /** Options for our own write. `struck` says that it is for a hit, not for bleeding or the like. */
  writeOptions(actor: Actor, change: HpChange): object;
  /** Its words for the types of damage that rule sets call something else. */
  damageWords?: string[];
  ourStatuses(actor: Actor): string[];
  /** What to call a status on a sheet, where its label means something else in this system. */
  statusName?(label: string): string | undefined;
  show(actor: Actor, statuses: IconStatus[], impairment: Impairment): Promise<void>;
  /** What the chart says of whether that condition takes effect on their sheet. */
  conditionNote(actor: Actor, condition: Condition): TextKey;
}

let installed: GameSystem;

export function installGameSystem(adapter: GameSystem): void {
  installed = adapter;
}

/** The adapter for this world's game system, from Foundry's `init` hook on. */
export function gameSystem(): GameSystem {
  return installed;
}

/** What `flags.suture` holds on an effect or item that we have placed. */
export interface StatusFlag {
  status: string;
  endedBy?: string | null;
  /** The game system's own condition that it is, and the value that we gave that. */
  as?: string;
  value?: number;
  look?: IconLook;
  /** On the carrier of an impairment: what it applies, and the speed that it was applied to. */
  impairment?: Impairment;
  speed?: number;
}

export function statusFlagOf(document: ActiveEffect | Item): StatusFlag | null {
  const flag = foundry.utils.getProperty(document, "flags.suture") as Partial<StatusFlag> | undefined;
  return flag?.status ? (flag as StatusFlag) : null;
}
