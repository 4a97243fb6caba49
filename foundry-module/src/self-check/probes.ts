// What the module takes for granted about Foundry and could not confirm from its documentation.

import type { TextKey } from "../base/text";
import { iconPath } from "../base/text";
import { gameSystem, UNIMPAIRED } from "../foundry/game-system";
import { asOnSheet, findActor, hpOf } from "../foundry/hp";
import { tagOf } from "../foundry/write-tags";
import { letOthersAnswer, type Probe, whileHooked } from "./stage";
import { SYSTEM_PROBES } from "./system-probes";

/** The types for Foundry 13 leave this method out, and those for 14 have it. */
interface Bindable {
  bind(token: Token): Promise<void>;
}

const { getProperty } = foundry.utils;
const SLOWED = { ...UNIMPAIRED, attacks: -2, checks: -2, saves: -2, speed_percent: 50 };

async function lowerHp(actor: Actor): Promise<number | null> {
  const bar = hpOf(actor);
  if (!bar?.writable) return null;
  await actor.update({ [bar.path]: asOnSheet(bar, bar.value - 1) } as Actor.UpdateData);
  return bar.value;
}

export const PROBES: Record<Extract<TextKey, `Check.${string}`>, Probe> = {
  async "Check.tokenActor"({ token, copy, base }) {
    return copy.uuid !== base.uuid && copy.uuid.startsWith(token.uuid) && findActor(copy.uuid) === copy;
  },

  async "Check.options"({ copy }) {
    const [, , options] = await whileHooked("updateActor", () =>
      copy.update({ "flags.suture.probe.a": 1 } as Actor.UpdateData, { probe: 1 } as object),
    );
    return getProperty(options ?? {}, "probe") === 1;
  },

  async "Check.flagsMerge"({ copy }) {
    await copy.update({ "flags.suture.probe": { a: 2, list: [1, 2] } } as Actor.UpdateData);
    await copy.update({ "flags.suture.probe": { list: [3] } } as Actor.UpdateData);
    return (
      getProperty(copy, "flags.suture.probe.a") === 2 &&
      String(getProperty(copy, "flags.suture.probe.list")) === "3"
    );
  },

  async "Check.marks"({ copy }) {
    let old: number | null = null;
    const [, changed] = await whileHooked("updateActor", async () => {
      old = await lowerHp(copy);
    });
    if (old === null) return null;
    return (
      tagOf(copy, "write")?.old === old && getProperty(changed ?? {}, "flags.suture.write.id") !== undefined
    );
  },

  async "Check.tokensApart"({ base, copy }) {
    const before = hpOf(base)?.value;
    return (await lowerHp(copy)) === null
      ? null
      : hpOf(base)?.value === before && tagOf(base, "write") === null;
  },

  async "Check.statuses"({ copy }) {
    const statuses = (["bleeding", "prone", "stunned"] as const).map((id) => ({
      id,
      label: id,
      icon: id,
      ended_by: null,
      condition: id === "stunned" ? null : id,
      value: 1,
      look: { name: id, img: iconPath(id), hint: "", isCounted: false },
    }));
    await gameSystem().show(copy, statuses, UNIMPAIRED);
    const placed = gameSystem().ourStatuses(copy).length;
    await gameSystem().show(copy, [], UNIMPAIRED);
    return placed === statuses.length && gameSystem().ourStatuses(copy).length === 0;
  },

  async "Check.penalties"({ copy }) {
    if (!gameSystem().appliesImpairments) return null;
    const path =
      game.system.id === "pf2e" ? "system.saves.fortitude.value" : "system.abilities.con.save.value";
    const [before, stats] = [Number(getProperty(copy, path)), JSON.stringify(gameSystem().readStats(copy))];
    await gameSystem().show(copy, [], SLOWED);
    const applied = getProperty(copy, path) === before + SLOWED.saves;
    const readTheSame = JSON.stringify(gameSystem().readStats(copy)) === stats;
    await gameSystem().show(copy, [], UNIMPAIRED);
    return applied && readTheSame;
  },

  async "Check.direction"({ combat }) {
    const direction = async (move: () => Promise<unknown>) =>
      getProperty((await whileHooked("updateCombat", move))[2] ?? {}, "direction");
    return (
      (await direction(() => combat.nextTurn())) === 1 &&
      (await direction(() => combat.previousTurn())) === -1
    );
  },

  async "Check.resort"({ combat }) {
    await combat.update({ turn: 0 });
    const [acting, other] = combat.turns;
    await other?.update({ initiative: 100 });
    // Foundry may put the index right in a second update.
    await letOthersAnswer();
    return combat.combatant?.id === acting?.id;
  },

  async "Check.time"() {
    const before = game.time.worldTime;
    const [time] = await whileHooked("updateWorldTime", () => game.time.advance(-1));
    await game.time.advance(1);
    return Number(time) === before - 1 && game.time.worldTime === before;
  },

  async "Check.cards"() {
    const id = foundry.utils.randomID(16);
    const data = { _id: id, content: "<details><summary>?</summary>!</details>", whisper: [game.user.id] };
    let created: ChatMessage | undefined;
    const [message, element] = await whileHooked("renderChatMessageHTML", async () => {
      created = await ChatMessage.implementation.create(data, { keepId: true });
    });
    const drawn =
      element instanceof HTMLElement && element.querySelector(".message-content details") !== null;
    await created?.delete();
    return message instanceof ChatMessage && message.id === id && drawn;
  },

  async "Check.hud"({ token }) {
    const [hud, placed] = [canvas.tokens?.hud, token.object];
    if (!hud || !placed) return null;
    const [, element] = await whileHooked("renderTokenHUD", () => (hud as unknown as Bindable).bind(placed));
    const hasColumn = element instanceof HTMLElement && element.querySelector(".col.right") !== null;
    return (await whileHooked("closeTokenHUD", () => hud.close())).length > 0 && hasColumn;
  },

  async "Check.indicator"() {
    return document.querySelector("#suture-indicator") !== null;
  },

  // Last, since they take the creature to 0 HP, where a game system or a module may leave it prone or defeated.
  ...SYSTEM_PROBES,
};
