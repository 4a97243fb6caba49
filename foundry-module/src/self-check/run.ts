// The self-check, which a GM runs in their own Foundry. It tests what Suture assumes of Foundry and of the game
// system: stage.ts sets up a temporary creature and combat, each probe tries one assumption on them, and all of
// it is removed again.

import manifest from "../../module.json";
import { t } from "../base/text";
import { link } from "../link/link";
import { PROBES } from "./probes";
import { onStage } from "./stage";

/** Text for a bug report. It names no actor, user or address. */
export async function runSelfCheck(): Promise<string> {
  const others = game.modules.filter(({ active, id }) => active && id !== "suture").map(({ id }) => id);
  const lines = [
    `Suture ${manifest.version}, Foundry ${game.version}, ${game.system.id} ${game.system.version}`,
    navigator.userAgent,
    `${location.protocol} ${link.explanation}`,
    t("CheckModules", { modules: others.join(", ") || "-" }),
    "",
  ];
  await onStage(async (stage) => {
    for (const [name, probe] of Object.entries(PROBES)) {
      const verdict = await probe(stage).then(
        (holds) => t(holds === null ? "CheckSkipped" : holds ? "CheckPassed" : "CheckFailed"),
        (error: unknown) => `${t("CheckFailed")} (${error})`,
      );
      lines.push(`${verdict}: ${t(name as keyof typeof PROBES)}`);
    }
  }).catch((error: unknown) => lines.push(`${t("CheckFailed")}: ${error}`));
  return [...lines, "", t("CheckLimits")].join("\n");
}
