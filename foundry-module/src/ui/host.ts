// All that the chart and the party view need from Foundry. The GM screen's bundle has its own in place of this.

import { isRunning } from "../settings";
import { gameSystem } from "../systems/current";
import { findActor } from "../table/bars";
import { isPatient, nameOf, partyActors } from "../table/patients";
import { read, readWithSurroundings } from "../table/readings";
import type { Host } from "./host-contract";

interface DiceSoNice {
  showForRoll(roll: Roll, user: User, synchronize: boolean): Promise<unknown>;
}

export const host: Host = {
  isGm: () => game.user.isGM,
  isRunning: () => isRunning(),
  appliesImpairments: () => gameSystem().appliesImpairments,
  read: (patients) => read(patients.map((patient) => (patient ? findActor(patient) : null))),
  readParty: () => read(partyActors()),
  readPartyWithSurroundings: () => readWithSurroundings(partyActors()),

  selected() {
    const controlled = (canvas.tokens?.controlled ?? []).map(({ actor }) => actor).filter(isPatient);
    return new Map(controlled.map((actor) => [actor.uuid, nameOf(actor)]));
  },

  /** No message is posted: the result is on Suture's card. */
  async roll(formula) {
    const rolled = await new Roll(formula).evaluate();
    if (game.modules.get("dice-so-nice")?.active) {
      await (game as unknown as { dice3d?: DiceSoNice }).dice3d?.showForRoll(rolled, game.user, true);
    }
    return {
      total: rolled.total,
      faces: rolled.dice.flatMap(({ results }) => results.map(({ result }) => result)),
    };
  },
};
