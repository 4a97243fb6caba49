// A player's Injuries window: their own character, and the triage list of their allies.

import { gameSystem } from "../foundry/game-system";
import { isAlly, isPatient, ownCharacters, partyActors } from "../foundry/patients";
import { Allies } from "../views/allies";
import { openChart } from "./chart-window";
import { subjectOf } from "./platform";
import { SutureWindow } from "./window";

let instance: AlliesWindow | undefined;

export function alliesWindow(): AlliesWindow {
  instance ??= new AlliesWindow();
  return instance;
}

class AlliesWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    id: "suture-allies",
    window: { title: "SUTURE.InjuriesControl", resizable: true },
    position: { width: 400, height: 680, left: 110, top: 50 },
  };

  #treating: string | null = null;
  /** Each showing starts afresh, with whichever character is then selected. */
  #showings = 0;

  /** With that patient's treatments unfolded. */
  async show(treating: string | null = null): Promise<void> {
    this.#treating = treating;
    this.#showings += 1;
    await this.open();
    // Opened by a key, it has to be usable by the keyboard.
    this.element.querySelector<HTMLElement>(".suture-allies button")?.focus();
  }

  protected view() {
    const treating = this.#treating;
    return (
      <Allies
        key={this.#showings}
        own={healersFirstToLast().map(subjectOf)}
        inView={() => [...new Set([...alliesInView(), ...(treating ? [treating] : [])])]}
        treating={treating}
        openChart={openChart}
      />
    );
  }
}

/** In a fight, a player with several characters means the one whose turn it is. */
function healersFirstToLast(): Actor[] {
  const acting = game.combat?.started ? game.combat.combatant?.actor : undefined;
  return ownCharacters().toSorted((a, b) => Number(b === acting) - Number(a === acting));
}

/**
 * The players' characters, whoever of the party is on this scene, and the friendly tokens that this player can
 * see. The rest of the world's actors may be secrets, and so may a friendly prisoner behind a door.
 */
function alliesInView(): string[] {
  const tokens = canvas.tokens?.placeables ?? [];
  const onScene = tokens.filter(({ actor, visible }) => visible || actor?.hasPlayerOwner);
  const assigned = game.users.map(({ character }) => character && gameSystem().presentForm(character));
  const own = partyActors().filter((actor) => actor.isOwner);
  return [...assigned, ...own, ...onScene.map(({ actor }) => actor)]
    .filter(isPatient)
    .filter((actor) => isAlly(actor))
    .map(({ uuid }) => uuid);
}
