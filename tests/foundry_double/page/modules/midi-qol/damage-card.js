// `processUndoDamageCard` in GMAction.ts. Undo and Apply write the HP stored on the card, whatever has happened
// since. The card records neither, and either can be pressed twice.
import { deepClone } from "../../core/utils.js";
import { element } from "../../ui/dom.js";
import { applyByHand, applyThroughSystem, hpUpdates, merged, withOrigin } from "./application.js";
import { FIELDS, LINE } from "./line.js";

const MULTIPLIERS = { calc: null, "-1": -1, "x0.25": 0.25, "x0.5": 0.5, x1: 1, x2: 2 };

/** In the ids of templates/damage-results.html. Nothing else on a row names its actor in every version. */
const displayUuid = (entry) => entry.actorUuid.replaceAll(".", "");

/** Later lines pass over a row whose actor has gone. The earliest throws, which ends a press for all there. */
const isPassedOver = (entry) => !LINE.silentButtons && !fromUuidSync(entry.actorUuid)?.isOwner;

/** The amount leaves out temporary HP and overkill. */
function writeStored(entry, amount, updates, options, updateOptions) {
  if (isPassedOver(entry)) return undefined;
  const actor = fromUuidSync(entry.actorUuid);
  if (LINE.silentButtons) return actor.update(updates);
  if (!LINE.throughSystem) return applyByHand(actor, amount, updates, options, updateOptions);
  const summary = { amount, temp: 0, tempMax: 0 };
  return applyThroughSystem(actor, [], options, { summary, updates, updateOptions: updateOptions() });
}

function undo(entry) {
  const options = entry[FIELDS.options];
  const updates = hpUpdates(entry.oldHP, entry.oldTempHP);
  const forUpdate = () => merged(options, entry.updateOptions);
  return writeStored(entry, entry.newHP - entry.oldHP, updates, withOrigin(options, true), forUpdate);
}

/** Before the line for dnd5e 6, the amount has the same sign as Undo's. */
function apply(entry, forAll) {
  const forUpdate = merged(entry[FIELDS.options], entry.updateOptions);
  const options = forAll || LINE.throughSystem ? forUpdate : entry[FIELDS.options];
  const amount = LINE.throughSystem ? entry.oldHP - entry.newHP : entry.newHP - entry.oldHP;
  return writeStored(
    entry,
    amount,
    hpUpdates(entry.newHP, entry.newTempHP),
    withOrigin(options),
    () => forUpdate,
  );
}

/** A fresh application of the rolled damage to the present HP. Two lines drop Midi's options, critical and all. */
function applyMultiplied(entry, rawDamage, chosen) {
  if (isPassedOver(entry)) return undefined;
  const kept = (LINE.scalesRow || LINE.throughSystem) && deepClone(entry[FIELDS.options]);
  const multiplier = LINE.scalesRow ? kept.multiplier * chosen : chosen;
  const damages = rawDamage?.[entry.rawIndex] ?? entry.damageDetail;
  return fromUuidSync(entry.actorUuid).applyDamage(damages, { ...kept, ...entry.updateOptions, multiplier });
}

function control(id, label, onClick) {
  const node = element("button", { id }, label);
  node.addEventListener("click", onClick);
  return node;
}

export function enrichDamageCard(message, node) {
  const { undoDamage, rawDamage } = message.flags["midi-qol"] ?? {};
  if (!undoDamage) return;
  // A row keeps one copy of its entry until it is drawn again. The buttons for all take a new one each time.
  const rows = deepClone(undoDamage).map((entry) => {
    const choice = element(
      "select",
      { id: `dmg-multiplier-${displayUuid(entry)}`, "aria-label": "Multiplier" },
      Object.keys(MULTIPLIERS).map((name) => element("option", {}, name)),
    );
    return element(
      "li",
      {},
      `${fromUuidSync(entry.actorUuid)?.name}: ${entry.oldHP} to ${entry.newHP}`,
      choice,
      control(`apply-${displayUuid(entry)}`, "Apply", () =>
        MULTIPLIERS[choice.value]
          ? applyMultiplied(entry, rawDamage, MULTIPLIERS[choice.value])
          : apply(entry, false),
      ),
      control(`reverse-${displayUuid(entry)}`, "Undo", () => {
        choice.value = "calc";
        undo(entry);
      }),
    );
  });
  const forAll = (work) => async () => {
    for (const entry of deepClone(undoDamage)) await work(entry, true);
  };
  const all = [
    control("all-apply", "Apply all", forAll(apply)),
    control("all-reverse", "Undo all", forAll(undo)),
  ];
  const card = element(
    "div.midi-damage-card",
    {},
    element("ul.system-controls", {}, rows),
    rows.length > 1 ? all : [],
  );
  node.querySelector(".message-content").append(card);
}
