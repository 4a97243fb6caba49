// The Carries control in the header of a monster's, weapon's or spell's sheet, and the window that it opens.

import { isRunning } from "../base/settings";
import { t } from "../base/text";
import { sourceOf } from "../foundry/sources";
import { AttackRiders } from "../views/attacks";
import { addHeaderControl } from "./sheet-header";
import { SutureWindow } from "./window";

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
  addHeaderControl({
    action: "suture-carries",
    icon: "fa-solid fa-skull-crossbones",
    label: "Carries",
    belongsOn: canCarry,
    onPress: (document) => void new AttackWindow(document).open(),
  });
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

  protected view() {
    return <AttackRiders {...this.#of} onChosen={() => void this.close()} />;
  }
}
