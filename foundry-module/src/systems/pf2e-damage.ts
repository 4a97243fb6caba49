// Damage, healing and their undo in pf2e.
//
// It calls no hook for them, and its write says only how much. So `applyDamage` and `undoDamage` are wrapped.
// Each application gets an id, as one of its roll options, which pf2e keeps on the message with the Undo.

import type { Cause } from "../base/protocol-parts";
import { isRunning } from "../base/settings";
import { expectWrite, noteCause } from "../foundry/write-causes";
import { newId } from "../link/socket";
import { type Parts, scaledTo, wrapActorMethod } from "./common";
import { attackWith } from "./pf2e-items";

interface Instance {
  type: string;
  total: number;
  persistent: boolean;
  formalDescription: Set<string>;
}

interface Application2e {
  damage: number | { instances?: Instance[] };
  token?: unknown;
  item?: unknown;
  rollOptions?: Set<string>;
  outcome?: string | null;
  skipIWR?: boolean;
  final?: boolean;
}

/** An immunity, a weakness or a resistance. */
interface Defence {
  type: string;
  value?: number;
  test(statements: Set<string>): boolean;
}

export interface Pf2eActor {
  isImmuneTo(condition: string): boolean;
  isAffectedBy(damageType: string): boolean;
}

interface WriteOptions {
  damageTaken?: number;
  damageUndo?: boolean;
}

const ID_OPTION = "suture:application:";
const { getProperty } = foundry.utils;

export function watchDamage(): void {
  wrapActorMethod<[Application2e]>("applyDamage", (actor, [given], proceed) => {
    if (!isRunning()) return proceed(given);
    const application = newId();
    const cancel = expectWrite(actor.uuid, (_, { damageTaken, damageUndo }: WriteOptions) =>
      damageTaken && !damageUndo ? { application, ...causeOf(actor, given, Math.trunc(damageTaken)) } : null,
    );
    const rollOptions = new Set([...(given.rollOptions ?? []), ID_OPTION + application]);
    return proceed({ ...given, rollOptions }).finally(cancel);
  });

  wrapActorMethod<[{ updates: unknown[] }]>("undoDamage", async (actor, [applied], proceed) => {
    const cause = { undoes_damage: true, application: idOf(applied) };
    // Its write may come after it has returned.
    if (applied.updates.length)
      expectWrite(actor.uuid, (_, { damageUndo }: WriteOptions) => (damageUndo ? cause : null));
    const result = await proceed(applied);
    if (!applied.updates.length && isRunning()) {
      // The sheet stood at 0 or at its maximum, so pf2e has nothing to write.
      const changes = {};
      noteCause(changes, cause);
      await actor.update(changes);
    }
    return result;
  });
}

function idOf(applied: object): string {
  const message = game.messages.find((each) => getProperty(each, "flags.pf2e.appliedDamage") === applied);
  const options =
    (message && (getProperty(message, "flags.pf2e.context.options") as string[] | undefined)) ?? [];
  return options.findLast((option) => option.startsWith(ID_OPTION))?.slice(ID_OPTION.length) ?? "";
}

function causeOf(actor: Actor, given: Application2e, taken: number): Cause {
  const options = given.rollOptions ?? new Set();
  // "+7" in the token's bar comes this way too, and is a correction.
  if (taken < 0) return given.final && !given.item && !options.size ? {} : { healing: -taken };
  if (options.has("item:slug:persistent-damage")) return { damage: taken, periodic: true };
  const isCritical = given.outcome === "criticalSuccess" && options.has("check:outcome:critical-success");
  return {
    damage: taken,
    ...attackWith(given.item, options),
    parts: partsOf(actor, given, taken),
    critical: isCritical && !defences(actor, "immunities").some(({ type }) => type === "critical-hits"),
  };
}

/** pf2e says only what the whole came to. It is shared among the types by what each got past the defences. */
function partsOf(actor: Actor, given: Application2e, taken: number): Parts {
  const instances = typeof given.damage === "number" ? [] : (given.damage.instances ?? []);
  const dealt = instances
    .filter(({ persistent }) => !persistent)
    .map((instance) => ({ damage_type: instance.type, amount: afterDefences(actor, given, instance) }));
  return scaledTo(taken, dealt).filter(({ damage_type }) => damage_type !== "untyped");
}

function afterDefences(actor: Actor, given: Application2e, instance: Instance): number {
  if (given.skipIWR || given.final) return instance.total;
  const statements = new Set([...instance.formalDescription, ...(given.rollOptions ?? [])]);
  const against = (kind: string) =>
    defences(actor, kind).filter((each) => each.type !== "critical-hits" && each.test(statements));
  const highest = (kind: string) => Math.max(0, ...against(kind).map(({ value = 0 }) => value));
  const isSpared =
    !(actor as unknown as Pf2eActor).isAffectedBy(instance.type) || against("immunities").length;
  return isSpared ? 0 : instance.total + highest("weaknesses") - highest("resistances");
}

function defences(actor: Actor, kind: string): Defence[] {
  return (getProperty(actor.system, `attributes.${kind}`) as Defence[] | undefined) ?? [];
}
