// pf2e. It refuses Foundry's effects, except for death, so statuses and penalties are items.

import { link } from "../link/link";
import type { Impairment, Status } from "../protocol";
import { isRunning } from "../settings";
import { findActor } from "../table/bars";
import { isOurOwn, noteCause } from "../table/options";
import { markOf } from "../table/writes";
import { iconPath, t } from "../text";
import {
  DEAD,
  type GameSystem,
  impairmentMark,
  METRES_IN_FOOT,
  numberAt,
  statusMarkOf,
  UNIMPAIRED,
  wholeNumbers,
} from "./game-system";
import { generic } from "./generic";
import { asEffect, keepOnly, markedIds, markFor, type Wanted } from "./marked";

interface Pf2eGame {
  pf2e: { ConditionManager: { getCondition(slug: string): Item } };
}

interface DamageTakenFlags {
  context?: { type?: string; options?: string[] };
  appliedDamage?: { uuid: string; isHealing: boolean } | null;
}

const HP = "system.attributes.hp.value";
const LAND_SPEED = "system.movement.speeds.land.base";
const SHARED_CONDITIONS = ["prone", "unconscious"];
const NIGHT_SECONDS = 8 * 60 * 60;
const FEET_IN_SQUARE = 5;
/** How long before a rest is announced its healing can have been written. */
const REST_WRITES_MS = 10_000;

export const pf2e: GameSystem = {
  ...generic,
  hp: { attribute: "attributes.hp", max: "max" },
  hasDyingAndRest: true,
  appliesImpairments: true,

  readStats(actor) {
    const ours = actor.items.map((item) => statusMarkOf(item)?.impairment).find(Boolean) ?? UNIMPAIRED;
    const at = (path: string) => numberAt(actor, path);
    const save = (slug: string) => at(`system.saves.${slug}.value`) - ours.saves;
    const skill = (slug: string) => at(`system.skills.${slug}.value`) - ours.checks;
    return wholeNumbers({
      constitution: 10 + 2 * at("system.abilities.con.mod"),
      fortitude: save("fortitude"),
      reflex: save("reflex"),
      will: save("will"),
      medicine: skill("medicine"),
      athletics: skill("athletics"),
      "speed-metres": at(LAND_SPEED) * METRES_IN_FOOT,
      "speed-squares": at(LAND_SPEED) / FEET_IN_SQUARE,
    });
  },

  watch() {
    watchRests();
    watchDamageTypes();
  },

  causeInOptions({ damageTaken = 0, damageUndo = false }: { damageTaken?: number; damageUndo?: boolean }) {
    if (damageUndo) return { undoes_damage: true };
    if (!damageTaken) return null;
    return damageTaken > 0 ? { damage: Math.trunc(damageTaken) } : { healing: Math.trunc(-damageTaken) };
  },

  ourStatuses: (actor) => markedIds([...actor.effects, ...actor.items]),

  async show(actor, statuses, impairment) {
    const [death, others] = [
      statuses.filter(({ id }) => id === DEAD),
      statuses.filter(({ id }) => id !== DEAD),
    ];
    await keepOnly(actor, "Item", () => [
      ...others.map((status) => asItem(actor, status)),
      ...impairingItem(actor, impairment),
    ]);
    await keepOnly(actor, "ActiveEffect", () => death.map((status) => asEffect(actor, status)));
  },
};

/** The rest is announced only after its healing, in a write that does not say what it is for. */
function watchRests(): void {
  const lastGain = new WeakMap<Actor, { hp: number; at: number }>();
  Hooks.on("preUpdateActor", (actor, changed, options) => {
    const gain = numberAt(changed, HP) - numberAt(actor, HP);
    const plain = !("damageTaken" in options || isOurOwn(options));
    if (!Number.isNaN(gain)) lastGain.set(actor, { hp: plain ? Math.max(0, gain) : 0, at: Date.now() });
  });
  Hooks.on("pf2e.restForTheNight", (actor) => {
    const { hp = 0, at = 0 } = lastGain.get(actor) ?? {};
    lastGain.delete(actor);
    const changes = {};
    noteCause(changes, { rest: NIGHT_SECONDS, regained: Date.now() - at < REST_WRITES_MS ? hp : 0 });
    if (isRunning()) void actor.update(changes);
  });
}

/** The message that follows a hit names at most its weapon's own type. Without one, the card offers chips. */
function watchDamageTypes(): void {
  Hooks.on("createChatMessage", (message) => {
    const { context, appliedDamage } = (foundry.utils.getProperty(message, "flags.pf2e") ??
      {}) as DamageTakenFlags;
    if (context?.type !== "damage-taken" || !appliedDamage || appliedDamage.isHealing) return;
    const options = context.options ?? [];
    const types = new Set(options.flatMap((option) => /^item:damage:type:(.+)$/.exec(option)?.[1] ?? []));
    const [damage_type] = types;
    const actor = findActor(appliedDamage.uuid);
    if (!damage_type || types.size > 1 || !actor) return;
    if (!message.author || !actor.testUserPermission(message.author, "OWNER")) return;
    const amount = markOf(actor, "write")?.damage ?? 0;
    const critical = options.includes("check:outcome:critical-success");
    link.forward("damage_type", { patient: actor.uuid, amount, damage_type, critical });
  });
}

function effectItem(name: string, icon: string, rules: object[] = []): object {
  const duration = { value: -1, unit: "unlimited", expiry: null, sustained: false };
  return {
    type: "effect",
    name,
    img: iconPath(icon),
    system: { duration, tokenIcon: { show: !rules.length }, rules },
  };
}

function asItem(actor: Actor, status: Status): Wanted {
  const mark = markFor(status);
  if (!SHARED_CONDITIONS.includes(status.id)) {
    return { mark, source: () => effectItem(status.label, status.icon ?? "suture") };
  }
  const isSame = (item: Item) =>
    (item.type as string) === "condition" && foundry.utils.getProperty(item, "system.slug") === status.id;
  return {
    mark,
    placedByOthers: actor.items.some(isSame),
    // Under an id of its own, not the compendium's.
    source: () => ({
      ...(game as unknown as Pf2eGame).pf2e.ConditionManager.getCondition(status.id).toObject(),
      _id: null,
    }),
  };
}

function impairingItem(actor: Actor, impairment: Impairment): Wanted[] {
  const mark = impairmentMark(impairment);
  if (!mark) return [];
  const squaresLost =
    ((numberAt(actor, LAND_SPEED) || 0) / FEET_IN_SQUARE) * (1 - impairment.speed_percent / 100);
  const penalties = {
    "attack-roll": impairment.attacks,
    "skill-check": impairment.checks,
    perception: impairment.checks,
    "saving-throw": impairment.saves,
    "all-speeds": -FEET_IN_SQUARE * Math.round(squaresLost),
  };
  const rules = Object.entries(penalties)
    .filter(([, value]) => value)
    .map(([selector, value]) => ({ key: "FlatModifier", selector, value, type: "untyped" }));
  return rules.length ? [{ mark, source: () => effectItem(t("Injuries"), "wounded", rules) }] : [];
}
