// The Treat button on the card of someone who has been hurt. Each browser draws its own: none is stored.

import { t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { findActor } from "../foundry/hp";
import { isAlly, isPatient, nameOf, ownCharacter } from "../foundry/patients";
import { Button } from "../views/controls";
import { alliesWindow } from "./allies-window";
import { openPalette } from "./palette";

/** Nothing, unless they are an ally in sight and this user has someone to treat them with. */
export function TreatOnCard({ patient }: { patient: string }) {
  const found = findActor(patient);
  const actor = found && gameSystem().presentForm(found);
  if (!isPatient(actor) || !isAlly(actor) || !(game.user.isGM || ownCharacter())) return null;
  const treat = () => (game.user.isGM ? openPalette(actor) : alliesWindow().show(actor.uuid));
  return (
    <Button class="suture-treat-on-card" onPress={treat}>
      {t("TreatName", { name: nameOf(actor) })}
    </Button>
  );
}
