// Patching everyone up, from a card or the party window.

import { t } from "../base/text";
import { timeCommand } from "./commands";
import { Button } from "./controls";

export function PatchUpControls() {
  return (
    <div class="suture-buttons suture-patch-up">
      <Button
        class="suture-go"
        title={t("PatchUpHint")}
        onPress={() => timeCommand("patch_up", { patients: [] })}
      >
        {t("PatchUp")}
      </Button>
    </div>
  );
}
