// The Carries control in the header of a monster's, weapon's or spell's sheet, and the window that it opens.

import { isRunning } from "../base/settings";
import { t } from "../base/text";
import { sourceOf } from "../foundry/sources";
import { attackView } from "../views/riders";
import { SutureWindow } from "./windows";

const ACTION = "suture-carries";
const ICON = "fa-solid fa-skull-crossbones";
/** The types of item that can hit, as game systems call them. `melee` is any strike of a pf2e NPC. */
const CAN_HIT = /weapon|spell$|melee|attack|feat|action|consumable|ammo|equipment/;

/** As the daemon keeps it. What is not in play is only ever copied into it, and so goes by its name. */
export function attackOf(document: Actor | Item): { name: string; attack: string | null } {
  const actor = document instanceof Actor ? document : document.actor;
  if (!actor || actor.pack) return { name: document.name, attack: null };
  const { name } = actor.token?.baseActor ?? actor;
  if (document instanceof Actor) return { name, attack: sourceOf(actor) };
  return { name: t("ItemOf", { item: document.name, name }), attack: sourceOf(actor, document.id) };
}

/** By name, the Bite of one monster in a compendium would be every Bite. */
function canCarry(document: unknown): document is Actor | Item {
  if (!game.user.isGM || !isRunning()) return false;
  const isWeapon = document instanceof Item && CAN_HIT.test(document.type) && !document.actor?.pack;
  return isWeapon || document instanceof Actor;
}

export function addCarriesControl(): void {
  const opener = (document: Actor | Item) => () => void new AttackWindow(document).open();
  // dnd5e's item sheet is no ItemSheetV2.
  Hooks.on("getHeaderControlsDocumentSheetV2", ({ document }, given) => {
    // Foundry's types take the list for one of its entries.
    const controls = given as unknown as (typeof given)[];
    if (!canCarry(document) || controls.some(({ action }) => action === ACTION)) return;
    const control = { icon: ICON, label: "SUTURE.Carries", action: ACTION, onClick: opener(document) };
    controls.push(control);
  });
  for (const hook of ["getActorSheetHeaderButtons", "getItemSheetHeaderButtons"] as const) {
    Hooks.on(hook, ({ document }: { document: unknown }, buttons: object[]) => {
      if (!canCarry(document)) return;
      buttons.unshift({ icon: ICON, label: "SUTURE.Carries", class: ACTION, onclick: opener(document) });
    });
  }
}

class AttackWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = { classes: ["suture-attack-window"], position: { width: 440, top: 100 } };

  readonly #of: ReturnType<typeof attackOf>;

  constructor(document: Actor | Item) {
    super();
    this.#of = attackOf(document);
  }

  override get title(): string {
    return t("CarriesTitle", { name: this.#of.name });
  }

  protected build() {
    return attackView(this.#of.name, this.#of.attack, () => void this.close());
  }
}
