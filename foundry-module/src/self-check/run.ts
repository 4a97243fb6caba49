// The self-check, which a GM runs in their own Foundry. It tests what Suture assumes of Foundry and of the game
// system: stage.ts sets up a temporary creature and combat, each probe tries one assumption on them, and all of
// it is removed again.

import manifest from "../../module.json";
import { t } from "../base/text";
import { link } from "../link/link";
import { PROBES } from "./probes";
import { onStage } from "./stage";

export interface Report {
  passed: number;
  /** The assumptions that did not hold, in words. */
  failures: string[];
  /** For a bug report. It names no actor, user or address. */
  text: string;
}

export async function runSelfCheck(): Promise<Report> {
  const failures: string[] = [];
  let passed = 0;
  const others = game.modules.filter(({ active, id }) => active && id !== "suture").map(({ id }) => id);
  const lines = [
    `Suture ${manifest.version}, Foundry ${game.version}, ${game.system.id} ${game.system.version}`,
    navigator.userAgent,
    `${location.protocol} ${link.state}`,
    t("CheckModules", { modules: others.join(", ") || "-" }),
    "",
  ];
  await onStage(async (stage) => {
    for (const [name, probe] of Object.entries(PROBES)) {
      const what = t(name as keyof typeof PROBES);
      let cause = "";
      const holds = await probe(stage).catch((error: unknown) => {
        cause = ` (${error})`;
        return false;
      });
      if (holds) passed += 1;
      else if (holds !== null) failures.push(what);
      lines.push(
        `${t(holds === null ? "CheckSkipped" : holds ? "CheckPassed" : "CheckFailed")}${cause}: ${what}`,
      );
    }
  }).catch((error: Error) => {
    failures.push(error.message);
    lines.push(`${t("CheckFailed")}: ${error}`);
  });
  return { passed, failures, text: [...lines, "", t("CheckLimits")].join("\n") };
}
