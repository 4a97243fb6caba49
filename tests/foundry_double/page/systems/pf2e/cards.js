// Damage cards and their buttons: pf2e 7, apps/sidebar/chat-log.ts and chat-message/document.ts.
import { Hooks } from "../../core/hooks.js";
import { strict } from "../../core/strict.js";
import { ChatMessage } from "../../documents/chat-message.js";
import { button, element } from "../../ui/dom.js";
import { categoryOf, DamageRoll } from "./roll.js";

const ATTACKER = "Actor.attacker00000001";

export class ChatMessagePF2e extends ChatMessage {
  get token() {
    return game.scenes.get(this.speaker.scene)?.tokens.get(this.speaker.token) ?? null;
  }

  get actor() {
    return this.token?.actor ?? game.actors.get(this.speaker.actor) ?? null;
  }

  /** Where the attacker is not in the world, their weapon or spell is a stand-in. */
  get item() {
    const { origin } = this.flags.pf2e;
    if (!origin) return null;
    if (!origin.uuid.startsWith(ATTACKER)) return fromUuidSync(origin.uuid);
    const { uuid, type } = origin;
    const isOfType = (...types) => types.includes(type);
    return strict("An attacker's item", { uuid, type, isOfType, getOriginData: () => origin });
  }

  get isDamageRoll() {
    return this.rolls[0] instanceof DamageRoll;
  }

  prepareData() {
    super.prepareData();
    this.flags.pf2e ??= {};
  }
}

/** A weapon names its own type alone (item/weapon/document.ts), and a spell all (item/spell/document.ts). */
function itemOptions(source, instances) {
  const named = source === "weapon" ? instances.slice(0, 1) : instances;
  const options = named.flatMap(({ type, persistent }) => [
    `item:damage:type:${type}`,
    ...(categoryOf(type) ? [`item:damage:category:${categoryOf(type)}`] : []),
    ...(source === "spell" ? [`item:damage:${type}`] : []),
    ...(source === "spell" && persistent ? [`item:damage:persistent:${type}`] : []),
  ]);
  return [...new Set([`item:type:${source}`, ...options])];
}

/**
 * Posts a card, from a "weapon" or "spell" (pf2e 7, system/damage/damage.ts) or typed in "chat", which
 * has no flags (processMessage). An attack's outcome joins its options (pf2e 6, roll-context/damage.ts).
 * `own` is an `item` of an actor in the world, with its further roll `options`.
 */
export async function rollDamage(parts, { critical, source, own }) {
  const formula = `{${Object.entries(parts).map(([flavor, amount]) => `(${amount})[${flavor}]`)}}`;
  if (source === "chat") return new DamageRoll(formula).toMessage();
  const isAttack = source === "weapon" || critical;
  const outcome = isAttack ? (critical ? "criticalSuccess" : "success") : null;
  const degreeOfSuccess = isAttack ? (critical ? 3 : 2) : null;
  const roll = await new DamageRoll(formula, {}, { degreeOfSuccess }).evaluate();
  const ofItem = itemOptions(source, roll.instances);
  const options = [...ofItem, ...(own?.options ?? []), "self:type:npc"];
  if (isAttack) options.push(critical ? "check:outcome:critical-success" : "check:outcome:success");
  const context = {
    type: "damage-roll",
    sourceType: isAttack ? "attack" : "save",
    outcome,
    options: options.sort(),
  };
  const origin = own?.item.getOriginData() ?? {
    actor: ATTACKER,
    uuid: `${ATTACKER}.Item.${source.padEnd(16, "0")}`,
    type: source,
    rollOptions: ofItem.map((option) => `origin:${option}`),
  };
  const message = await roll.toMessage({ flags: { pf2e: { context, origin } } });
  Hooks.callAll("pf2e.damageRoll", roll);
  return message;
}

/** pf2e 7, item/condition/document.ts, onEndTurn. */
export function rollPersistentDamage(condition) {
  const { formula, damageType, criticalHit } = condition.system.persistent;
  const options = { evaluatePersistent: true, degreeOfSuccess: criticalHit ? 3 : null };
  const [token] = condition.actor.getActiveTokens(true, true);
  return new DamageRoll(`(${formula})[persistent,${damageType}]`, {}, options).toMessage({
    flags: { pf2e: { origin: { uuid: condition.uuid } } },
    speaker: ChatMessage.getSpeaker({ actor: condition.actor, token }),
  });
}

/** pf2e 6, chat-message/helpers.ts, applyDamageFromMessage. Healing is applied as a bare number. */
async function applyFromCard(message, multiplier, tokens) {
  const { item, flags, rolls } = message;
  const damage = multiplier < 0 ? multiplier * rolls[0].total : rolls[0].alter(multiplier);
  const ofCard = (flags.pf2e.context?.options ?? []).map((option) => option.replace(/^self:/, "origin:"));
  const ofCondition = item?.isOfType("condition") ? item.getRollOptions("item") : [];
  for (const token of tokens.filter(({ actor }) => actor)) {
    const clone = token.actor.getContextualClone();
    await clone.applyDamage({
      damage,
      token,
      item,
      skipIWR: multiplier <= 0,
      rollOptions: new Set([...ofCard, ...ofCondition, ...clone.getSelfRollOptions()]),
      shieldBlockRequest: false,
      outcome: flags.pf2e.context?.outcome,
    });
  }
}

function onApplyDamage(message, control) {
  const chosen = canvas.tokens.controlled.map((token) => token.document);
  const tokens = message.item?.isOfType("condition") ? [message.token] : chosen;
  if (!tokens.length) return ui.notifications.error("Select at least one token.");
  return applyFromCard(message, Number(control.dataset.multiplier), tokens);
}

/** Anyone who owns the actor has the button, but only the message's author or a GM can mark it. */
async function onRevertDamage(message, control) {
  const { appliedDamage } = message.flags.pf2e;
  const actor = fromUuidSync(appliedDamage.uuid);
  if (!actor) return;
  const content = control.closest(".message-content");
  await actor.undoDamage(appliedDamage);
  ui.notifications.info(`${appliedDamage.isHealing ? "Healing" : "Damage"} reverted.`);
  content.querySelector(".statements").classList.add("reverted");
  control.remove();
  await message.update({ "flags.pf2e.appliedDamage.isReverted": true, content: content.innerHTML });
}

function drawButtons(message, html) {
  if (!message.actor?.isOwner) html.querySelector("[data-action=revertDamage]")?.remove();
  if (!message.isDamageRoll || !message.isContentVisible) return;
  const { kinds } = message.rolls[0];
  const multipliers = {
    ...(kinds.has("damage") && { Damage: 1, Half: 0.5, Double: 2 }),
    ...(kinds.has("healing") && { Healing: -1 }),
  };
  const buttons = Object.entries(multipliers).map(([label, multiplier]) =>
    button("applyDamage", label, { "data-multiplier": multiplier }),
  );
  const row = element("section.damage-application.flexrow", { "data-roll-index": 0 }, buttons);
  html.querySelector(".message-content").append(row);
}

export function listenToCards() {
  const actions = { applyDamage: onApplyDamage, revertDamage: onRevertDamage };
  Hooks.on("renderChatMessageHTML", drawButtons);
  document.querySelector("#chat").addEventListener("click", ({ target }) => {
    const control = target.closest("li[data-message-id] button[data-action]");
    const id = control?.closest("li[data-message-id]").dataset.messageId;
    actions[control?.dataset.action]?.(game.messages.get(id), control);
  });
}
