// What the adapters take for granted about the installed game system. Each probe has the system do what its
// own buttons do, and then looks at what the daemon would have been told.

import type { Write } from "../base/protocol";
import { DEAD } from "../foundry/game-system";
import { asOnSheet, type Bar, hpOf } from "../foundry/hp";
import { applyDelta, tagOf } from "../foundry/write-tags";
import { letOthersAnswer, type Probe, type Stage } from "./stage";

/** A roll on a card. Its type is `healing`, or a type of damage. */
interface Card {
  amount: number;
  type: string;
  critical: boolean;
}

type RollClass = new (formula: string, data: object, options: object) => Roll;

const { getProperty } = foundry.utils;
const TYPE = "piercing";

const call = (actor: Actor, method: string, ...given: unknown[]) =>
  (actor as unknown as Record<string, (...given: unknown[]) => Promise<unknown>>)[method]?.(...given);

/** Defences are passed by, since the creature is a copy of whichever the world had. */
const APPLY_CARD: Record<string, ((stage: Stage, card: Card) => Promise<unknown>) | undefined> = {
  async dnd5e({ copy }, { amount, type, critical }) {
    const DamageRoll = getProperty(CONFIG.Dice, "DamageRoll") as RollClass;
    const roll = await new DamageRoll(String(amount), {}, { type, isCritical: critical }).evaluate();
    const origin = new ChatMessage.implementation({ rolls: [roll] });
    const damages = [{ value: amount, type, properties: new Set() }];
    return call(copy, "applyDamage", damages, { ignore: true, isDelta: true, origin });
  },

  async pf2e({ copy, token }, { amount, type, critical }) {
    const DamageRoll = CONFIG.Dice.rolls.find(({ name }) => name === "DamageRoll") as unknown as RollClass;
    const damage =
      type === "healing" ? -amount : await new DamageRoll(`${amount}[${type}]`, {}, {}).evaluate();
    const rollOptions = new Set(critical ? ["check:outcome:critical-success"] : []);
    const outcome = critical ? "criticalSuccess" : null;
    return call(copy, "applyDamage", { damage, token, rollOptions, outcome, skipIWR: true });
  },
};

/** Resolves to whether the write that `act` makes passes the test. */
async function watching(
  actor: Actor,
  act: (bar: Bar) => Promise<unknown>,
  test: (write: Write, bar: Bar) => boolean,
) {
  const [bar, before] = [hpOf(actor), tagOf(actor, "write")];
  if (!bar) return null;
  await act(bar);
  const write = tagOf(actor, "write");
  return !!write && write.id !== before?.id && test(write, bar);
}

function fromCard(card: (bar: Bar) => Card, test: (write: Write, bar: Bar) => boolean): Probe {
  return async (stage) => {
    const apply = APPLY_CARD[game.system.id];
    return apply ? watching(stage.copy, (bar) => apply(stage, card(bar)), test) : null;
  };
}

/** A write of ours, as for bleeding. */
function moveHp(actor: Actor, delta: number): Promise<unknown> {
  const revision = (tagOf(actor, "stamp")?.revision ?? 0) + 1;
  return applyDelta(actor, { delta, temp_delta: 0, revision, struck: false, after: "" });
}

/** Hardness and the like can take some off, so only its passing 0 is asked for. */
const overkill = (bar: Bar) => 2 * (bar.value + bar.temp) + 100;

/** Gentlest first, since the creature may not have the HP for more, and is never revived. */
export const SYSTEM_PROBES = {
  "Check.write": (async ({ copy }) => {
    const tick = () => moveHp(copy, -1);
    return watching(copy, tick, (_, bar) => hpOf(copy)?.value === bar.value - 1);
  }) as Probe,

  // pf2e takes it off in answer to a plain write above 0 HP, unless systems/pf2e-defeat.ts keeps it from that.
  "Check.skull": (async ({ combat, token }) => {
    // The other token's, which still has all its HP.
    const combatant = combat.combatants.find(({ tokenId }) => tokenId !== token.id);
    const actor = combatant?.actor;
    if (game.system.id !== "pf2e" || !actor || (hpOf(actor)?.value ?? 0) < 2) return null;
    await combatant.update({ defeated: true });
    await actor.toggleStatusEffect(DEAD, { active: true, overlay: true });
    await moveHp(actor, -1);
    await letOthersAnswer();
    return combatant.defeated && actor.statuses.has(DEAD);
  }) as Probe,

  "Check.barEntry": (async ({ copy, token }) => {
    const shown = token.getBarAttribute("bar1");
    const bar = hpOf(copy);
    if (!shown?.editable || !bar?.writable) return null;
    // The bar may show something else. dnd5e's adds in temporary HP.
    if (![asOnSheet(bar, bar.value), bar.value + bar.temp].includes(shown.value)) return null;
    const change = bar.countsUp ? 1 : -1;
    const type = () => copy.modifyTokenAttribute(shown.attribute, change, true, shown.type === "bar");
    return watching(copy, type, ({ damage }) => damage === 1);
  }) as Probe,

  "Check.healing": fromCard(
    () => ({ amount: 1, type: "healing", critical: false }),
    ({ healing = 0, damage }) => healing > 0 && !damage,
  ),

  "Check.typedHit": fromCard(
    () => ({ amount: 50, type: TYPE, critical: false }),
    ({ parts, damage, critical }) =>
      parts?.[0]?.damage_type === TYPE && parts[0].amount === damage && !critical,
  ),

  "Check.critical": (async (stage) => {
    const immunities = getProperty(stage.copy.system, "attributes.immunities") as
      | { type: string }[]
      | undefined;
    if (immunities?.some(({ type }) => type === "critical-hits")) return null;
    const card = { amount: 50, type: TYPE, critical: true };
    return fromCard(
      () => card,
      ({ critical }) => critical === true,
    )(stage);
  }) as Probe,

  "Check.damage": fromCard(
    (bar) => ({ amount: overkill(bar), type: TYPE, critical: false }),
    ({ damage = 0 }, bar) => damage > bar.value + bar.temp,
  ),
};
