import { gameSystem } from "../systems/current";
import { UNIMPAIRED } from "../systems/game-system";
import { notify, t } from "../text";
import { showStatuses } from "./statuses";

/** Take our icons and penalties off every actor, and stop. HP stay as they are, and the daemon keeps the charts. */
export async function withdrawFromWorld(): Promise<void> {
  await game.settings.set("suture", "running", false);
  const unlinked = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));
  for (const actor of [...game.actors, ...unlinked.flatMap((token) => token.actor ?? [])]) {
    if (gameSystem().ourStatuses(actor).length) await showStatuses(actor, [], UNIMPAIRED);
  }
  notify("info", t("Withdrawn"));
}
