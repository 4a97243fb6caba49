// The two ways to apply a roll from chat: the GM's tray and everyone's context menu.
import { Hooks } from "../../core/hooks.js";
import { button, element } from "../../ui/dom.js";
import { DamageRoll, HEALING_TYPES, rollTypeOf } from "./damage.js";
import { RELEASE } from "./release.js";

const MULTIPLIERS = [-1, 0, 0.25, 0.5, 1, 2];

const selectedActors = () => canvas.tokens.controlled.map(({ actor }) => actor).filter(Boolean);
const isDelta = RELEASE.isDelta && { isDelta: true };

/** One part for each type (dice/aggregate-damage-rolls.mjs). A plain roll's has none. */
function damagesOf(rolls) {
  return [...Map.groupBy(rolls, (roll) => roll.options.type)].map(([type, alike]) => ({
    value: Math.max(
      0,
      alike.reduce((sum, { total }) => sum + total, 0),
    ),
    type,
    properties: new Set(),
  }));
}

/** documents/chat-message.mjs: only a GM gets a tray, and it is open on the newest card alone. */
export function enrichDamageCard(message, node) {
  if (!message.isContentVisible) return;
  const rolls = message.rolls.filter((roll) => roll instanceof DamageRoll);
  if (!rolls.length || !game.user.isGM) return;
  node.querySelector(".message-content").append(damageTray(message, damagesOf(rolls)));
}

/**
 * `addChatMessageContextOptions` and `applyChatCardDamage`, in the same file. A healing card has no menu. Apply
 * Healing only negates the roll, whose parts keep their damage types, or have none.
 */
export function addMenuEntries(_log, entries) {
  const messageOf = (node) => game.messages.get(node.dataset.messageId);
  const condition = (node) => {
    const message = messageOf(node);
    const isDamage = message.isRoll && (rollTypeOf(message) ?? "damage") === "damage";
    return isDamage && message.isContentVisible && selectedActors().length > 0;
  };
  const apply = (multiplier) => (node) => {
    const damages = damagesOf(messageOf(node).rolls);
    for (const damage of damages) if (damage.type in HEALING_TYPES) damage.value *= -1;
    const named = RELEASE.message && { originatingMessage: messageOf(node) };
    for (const actor of selectedActors()) actor.applyDamage(damages, { multiplier, ...isDelta, ...named });
  };
  const applyTemp = (node) => {
    const total = messageOf(node).rolls.reduce((sum, roll) => sum + roll.total, 0);
    for (const actor of selectedActors()) actor.applyTempHP(total);
  };
  const callbacks = {
    "Apply Damage": apply(1),
    "Apply Healing": apply(-1),
    "Apply Temporary HP": applyTemp,
    "Apply Double Damage": apply(2),
    "Apply Half Damage": apply(0.5),
  };
  entries.push(...Object.entries(callbacks).map(([name, callback]) => ({ name, condition, callback })));
}

Hooks.on("controlToken", () => {
  for (const tray of document.querySelectorAll(".damage-tray[open]")) tray.dispatchEvent(new Event("list"));
});

/** applications/components/damage-application.mjs. Each listing and each multiplier calculates a preview. */
function damageTray(message, damages) {
  const chosen = new Map();
  const optionsOf = (actor) => {
    const fresh = { multiplier: 1, ...(RELEASE.message && { originatingMessage: message }) };
    if (!chosen.has(actor.uuid)) chosen.set(actor.uuid, fresh);
    return chosen.get(actor.uuid);
  };

  function row(actor) {
    const preview = element("output");
    const refresh = (multiplier) => {
      const parts = actor.calculateDamage(damages, Object.assign(optionsOf(actor), { multiplier }));
      preview.textContent = parts.map(({ value }) => value).join(" + ");
    };
    const buttons = MULTIPLIERS.map((value) => button("multiply", String(value), { value }));
    for (const each of buttons) each.addEventListener("click", () => refresh(Number(each.value)));
    refresh(optionsOf(actor).multiplier);
    return element("li", { "data-target-uuid": actor.uuid }, actor.name, preview, buttons);
  }

  const list = element("ul.system-controls");
  const apply = button("applyDamage", "Apply");
  const tray = element("details.damage-tray", {}, element("summary", {}, "Apply"), list, apply);
  tray.open = message === game.messages.contents.at(-1);
  tray.addEventListener("list", () => list.replaceChildren(...[...new Set(selectedActors())].map(row)));
  tray.addEventListener("toggle", () => tray.open && tray.dispatchEvent(new Event("list")));
  apply.addEventListener("click", async () => {
    for (const actor of [...list.children].map(({ dataset }) => fromUuidSync(dataset.targetUuid))) {
      // 5.0 passes the very object that its previews used.
      const copy = { ...optionsOf(actor), ...isDelta, ...(RELEASE.message && { origin: message }) };
      await actor.applyDamage(damages, RELEASE.isDelta ? copy : optionsOf(actor));
    }
    tray.open = false;
  });
  return tray;
}
