// Damage and healing in dnd5e, from a card's tray or menu, from the token's bar, or from a macro.

import type { Cause } from "../base/protocol-parts";
import { noteCause } from "../foundry/write-causes";
import { useBehind, withUse } from "./dnd5e-items";

export interface Damage5e {
  type?: string;
  value: number;
}

export interface DamageOptions5e {
  /** The damage tray names the message one way, and the context menu the other. */
  origin?: unknown;
  originatingMessage?: unknown;
  isDelta?: boolean;
  multiplier?: number;
  midi?: { isCritical?: boolean; sourceActorUuid?: string };
}

/** These parts move temporary HP or the maximum, or are Midi-QOL's own. */
const NOT_HP = ["temphp", "maximum", "vitality", "midi-none"];

/** dnd5e 5.0 to 5.2 do not say which card was applied, so it is the one last pressed. */
let pressed: ChatMessage | null = null;

export function watchDamage(): void {
  // A card's preview is calculated too, but only a real hit goes on to be applied, with the same options.
  const calculated = new WeakMap<object, Damage5e[]>();
  Hooks.on("dnd5e.calculateDamage", (_, damages, options) => void calculated.set(options, damages));
  Hooks.on("dnd5e.preApplyDamage", (_, amount, updates, options) => {
    const damages = calculated.get(options);
    if (!damages) return;
    const isBare = damages.every(({ type }) => !type);
    // What is typed into the token's bar comes this way too, and a rise there is a correction.
    if (isBare && amount < 0 && isFromBar(options)) return;
    const cause = causeOf(damages, !isBare && isCritical(options));
    const card = cardOf(options);
    if (cause) noteCause(updates, card ? withUse(cause, useBehind(card)) : cause);
  });

  if (!isOlderThan("5.3")) return;
  Hooks.on("renderChatMessageHTML", (message, element) => {
    for (const type of ["click", "contextmenu"])
      element.addEventListener(type, () => (pressed = message), true);
  });
}

/** `damages` are after resistance, and healing among them is negative. */
export function causeOf(damages: Damage5e[], critical: boolean): Cause | null {
  const ofHp = damages.filter(({ type }) => !NOT_HP.includes(type ?? ""));
  const amount = Math.trunc(ofHp.reduce((sum, { value }) => sum + value, 0));
  if (amount < 0) return { healing: -amount };
  if (amount === 0) return grantOf(damages) ? { temp_only: true } : null;
  const parts = ofHp.flatMap(({ type, value }) =>
    type && type !== "healing" && value >= 1 ? { damage_type: type, amount: Math.trunc(value) } : [],
  );
  return { damage: amount, parts, critical };
}

/** The lot of temporary HP among them. */
export function grantOf(damages: Damage5e[]): number {
  return Math.trunc(damages.reduce((sum, { type, value }) => sum + (type === "temphp" ? value : 0), 0));
}

/** A plain roll applied from chat has no type either, but it has a multiplier. A macro's number has neither option. */
function isFromBar(options: DamageOptions5e): boolean {
  return !("multiplier" in options) && ("isDelta" in options || isOlderThan("5.1"));
}

/** The card that is being applied. The token's bar and a macro have none, whichever was last pressed. */
function cardOf(options: DamageOptions5e): ChatMessage | null {
  const message = options.origin ?? options.originatingMessage ?? ("multiplier" in options && pressed);
  return message instanceof ChatMessage ? message : null;
}

function isCritical(options: DamageOptions5e): boolean {
  if (options.midi?.isCritical !== undefined) return options.midi.isCritical;
  const rolls = cardOf(options)?.rolls ?? [];
  return rolls.some((roll) => "isCritical" in roll && roll.isCritical === true);
}

function isOlderThan(version: string): boolean {
  return foundry.utils.isNewerVersion(version, game.system.version);
}
