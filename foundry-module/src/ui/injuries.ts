// The ways in to someone's injuries, besides the token HUD: a control on their sheet, a token tool and a key.

import { isRunning } from "../base/settings";
import { notify, t } from "../base/text";
import { isPatient } from "../foundry/patients";
import { alliesWindow } from "./allies-window";
import { openChart } from "./chart-window";
import { openPartyWindow } from "./party-window";
import { addHeaderControl } from "./sheet-header";

const ICON = "fa-solid fa-user-injured";

export function addWaysToInjuries(): void {
  addHeaderControl({
    action: "suture-injuries",
    icon: ICON,
    label: "InjuriesControl",
    belongsOn: (document): document is Actor =>
      isRunning() && document instanceof Actor && !document.pack && document.isOwner && isPatient(document),
    onPress: ({ uuid }) => openChart(uuid),
  });
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    tokens.tools["suture-injuries"] = {
      name: "suture-injuries",
      title: "SUTURE.InjuriesControl",
      icon: ICON,
      order: Object.keys(tokens.tools).length + 1,
      button: true,
      onChange: openInjuries,
    };
  });
  game.keybindings.register("suture", "injuries", {
    name: "SUTURE.InjuriesControl",
    hint: "SUTURE.InjuriesKeyHint",
    editable: [{ key: "KeyI" }],
    onDown() {
      if (alliesWindow().rendered) void alliesWindow().close();
      else openInjuries();
      return true;
    },
  });
}

/** A player gets themselves and their allies. A GM gets the selected token's chart, or else the party. */
function openInjuries(): void {
  const selected = canvas.tokens?.controlled.map(({ actor }) => actor).find(isPatient);
  if (game.user.isGM) {
    if (selected) openChart(selected.uuid);
    else openPartyWindow();
  } else if (isRunning()) {
    void alliesWindow().show();
  } else {
    notify("info", t("AskToStart"));
  }
}
