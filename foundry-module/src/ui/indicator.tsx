// A dot under the list of players, which shows a GM the link's state and opens set-up.

import { render } from "preact";
import { isRunning } from "../base/settings";
import { type TextKey, t } from "../base/text";
import { link } from "../link/link";
import { Button } from "../views/controls";
import { useSignals } from "./following";
import { openSetup } from "./setup-window";

export function addIndicator(): void {
  const holder = document.createElement("div");
  Hooks.on("renderPlayers", (_, element) => {
    if (!game.user.isGM) return;
    element.append(holder);
    render(<Indicator />, holder);
  });
}

function Indicator() {
  useSignals(link.stateChanged);
  return (
    <Button
      id="suture-indicator"
      class="suture-link-state"
      data-state={link.state}
      data-wanting={!link.isUp || !isRunning() || undefined}
      title={link.explanation}
      onPress={openSetup}
    >
      {t(label())}
    </Button>
  );
}

function label(): TextKey {
  if (!isRunning()) return "Indicator.stopped";
  return link.isUp ? "Indicator.up" : link.decide ? "Indicator.deciding" : "Indicator.down";
}
