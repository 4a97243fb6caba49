// Four states of Midi-QOL's source, in tposney/midi-qol. Only the last was read at a known commit, 924f4d8f40;
// the others are told apart by their code, and their version numbers are estimates.
import { setup } from "../../core/connection.js";

const LINES = {
  "early-13": { version: "13.0.10", keepsLastOptions: true, silentButtons: true, scalesRow: true },
  13: { version: "13.0.50" },
  14: { version: "14.0.10", namesItemCard: true },
  "dnd5e-6": { version: "14.7.0", namesItemCard: true, throughSystem: true },
};

/**
 * - `keepsLastOptions`: only rolls that were made are calculated, and the last one's options are kept. Later lines
 *   always calculate three times, and keep the first one's.
 * - `silentButtons`: the card's buttons make a plain update, with no hook and no options.
 * - `scalesRow`: a row is stored without `updateOptions`, and a multiplier chosen on it scales the one in its options.
 *   Midi's own notes have a multiplier ignore saves from 13.0.35.
 * - `namesItemCard`: the options hold `midi.itemCardUuid`.
 * - `throughSystem`: damage goes through `actor.applyDamage`, with the calculation skipped.
 */
export const LINE = LINES[setup.moduleLines["midi-qol"] ?? (setup.systemVersion === 6 ? "dnd5e-6" : 13)];

/** What a target's entry in a damage list calls its parts, after and before calculation, and its options. */
export const FIELDS = LINE.throughSystem
  ? { calculated: "calculatedDamages", raw: "damages", options: "options" }
  : { calculated: "damageDetail", raw: "rawDamageDetail", options: "calcDamageOptions" };

export const settings = () => game.settings.get("midi-qol", "ConfigSettings");

/** `prepareDamageListToJSON` in GMAction.ts. Other members of the options travel as they are. */
export const serialise = (value) =>
  JSON.parse(JSON.stringify(value, (_key, each) => (each instanceof Set ? [...each] : each)));
