// The item behind damage in pf2e, and the items that cure.

import type { Cause } from "../base/protocol-parts";
import { isRunning } from "../base/settings";
import { type Cures, cureMark } from "../foundry/cures";
import { sourcesOf } from "../foundry/sources";
import { wrapMethod } from "./common";
import { asSlug, BOTH, DISEASE, missileOf, POISON } from "./item-words";

/** By slug, without a grade such as `-lesser`. */
const CURES = new Map<string, Cures>([
  ["antidote", POISON],
  ["antivenom-potion", POISON],
  ["neutralize-poison", POISON],
  ["antiplague", DISEASE],
  ["remove-disease", DISEASE],
  ["cleanse-affliction", BOTH],
  ["panacea", BOTH],
  ["regenerate", ["regenerate"]],
]);

const { getProperty } = foundry.utils;

/** `options` are the damage's roll options. */
export function attackWith(item: unknown, options: Set<string>): Cause {
  if (!(item instanceof Item) || !item.actor) return {};
  const after = (prefix: string) =>
    [...options].find((option) => option.startsWith(prefix))?.slice(prefix.length) ?? "";
  // An NPC's strike is an item apart from the weapon that it was made from.
  const weapon = getProperty(item, "flags.pf2e.linkedWeapon") as string | undefined;
  const isShot = options.has("item:ranged") && !options.has("item:thrown") && !options.has("item:type:spell");
  return {
    sources: sourcesOf(item.actor, after("item:ammo:id:"), item.id, weapon),
    missile: isShot ? missileOf(after("item:group:"), after("item:base:"), item.name) : "",
  };
}

/** pf2e has no hook for using an item, and posts the same message for a spell that is cast as for one that is shown. */
export function watchCures(): void {
  let casting = 0;
  const entry = getProperty(CONFIG, "PF2E.Item.documentClasses.spellcastingEntry") as typeof Item | undefined;
  wrapMethod(entry?.prototype ?? {}, "cast", (_, given, proceed) => {
    casting += 1;
    return proceed(...given).finally(() => (casting -= 1));
  });

  Hooks.on("preCreateChatMessage", (message) => {
    const at = (path: string) => getProperty(message, `flags.pf2e.${path}`);
    const isConsumable = at("origin.type") === "consumable";
    // A consumable that is only shown has roll options. A spell from a scroll or wand is embedded.
    const isPotion = isConsumable && !at("origin.rollOptions");
    const isCast = !isConsumable && !message.isRoll && (casting > 0 || at("casting.embeddedSpell"));
    const item = isRunning() && (isPotion || isCast) && (message as unknown as { item: unknown }).item;
    if (!(item instanceof Item) || !item.actor) return;
    const slug = (getProperty(item, "system.slug") as string | null) ?? asSlug(item.name);
    const cures = CURES.get(slug.replace(/-(minor|lesser|moderate|greater|major|true)$/, ""));
    if (cures) message.updateSource(cureMark(item.actor, cures, isPotion));
  });
}
