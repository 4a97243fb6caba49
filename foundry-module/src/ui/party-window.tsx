// The party's window, and its button among the token tools.

import { t } from "../base/text";
import { Button } from "../views/controls";
import { Party } from "../views/party";
import { openChart } from "./chart-window";
import { openSetup } from "./setup-window";
import { SutureWindow } from "./window";

let instance: PartyWindow | undefined;

export function openPartyWindow(): void {
  instance ??= new PartyWindow();
  void instance.open();
}

export function addPartyTool(): void {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    tokens.tools.suture = {
      name: "suture",
      title: "SUTURE.PartyTitle",
      icon: "fa-solid fa-bed-pulse",
      order: Object.keys(tokens.tools).length + 1,
      button: true,
      visible: game.user.isGM,
      onChange: openPartyWindow,
    };
  });
}

class PartyWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    id: "suture-party",
    window: { title: "SUTURE.PartyTitle", resizable: true },
    position: { width: 640, height: 720 },
  };

  protected view() {
    return <Party openChart={openChart} rules={<Button onPress={openSetup}>{t("Setup")}</Button>} />;
  }
}
