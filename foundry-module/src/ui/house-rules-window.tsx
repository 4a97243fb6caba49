// The window in which a GM edits this campaign's own house rules.

import { t } from "../base/text";
import { HouseRules } from "../views/house-rules";
import { SutureWindow } from "./window";

const ID = "suture-house-rules";

export class HouseRulesWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    id: ID,
    classes: ["suture-rules-window"],
    window: { icon: "fa-solid fa-sliders", resizable: true },
    position: { width: 900, height: 700 },
  };

  override get title(): string {
    return t("House.WindowTitle");
  }

  protected view() {
    // The lease holder would refuse a player in any case.
    if (!game.user.isGM) return <p class="suture">{t("GmOnly")}</p>;
    return <HouseRules campaign={game.settings.get("suture", "campaign")} />;
  }
}

export function openHouseRules(): Promise<void> {
  const open = foundry.applications.instances.get(ID);
  return (open instanceof HouseRulesWindow ? open : new HouseRulesWindow()).open();
}
