// The party and its downtime, for a window in Foundry or a page of the GM screen.

import { link } from "../link/link";
import type { Overview } from "../protocol";
import { t } from "../text";
import { buttonRow, fill, h, refill, titled } from "./dom";
import { Downtime } from "./downtime";
import { host } from "./host";
import { LivePanel } from "./live-panel";
import { reportView } from "./story";
import { owedControls } from "./time";

/** `rulesButton` goes beside the name of the rules. */
export function partyView(
  openChart: (patient: string) => void,
  rulesButton: () => HTMLElement,
): LivePanel<Overview> {
  const owed = h("div");
  const downtime = new Downtime(openChart);
  const latest = h("div");
  const rules = buttonRow();
  const panel = new LivePanel(
    async () => (await link.ask("overview", { readings: host.isRunning() ? host.readParty() : [] })).overview,
    (overview) => {
      const { latest_skip, vocabulary } = overview;
      fill(owed, overview.owed && h("div", { class: "suture-problem" }, owedControls(overview.owed)));
      downtime.show(overview);
      const report = latest_skip && reportView({ ...latest_skip, owed: null }, vocabulary, openChart);
      refill(latest, report && titled(t("LatestSkip"), report));
      const title = overview.rulesets.find(({ id }) => id === overview.ruleset)?.title;
      refill(rules, h("span", { class: "suture-grow" }, title), rulesButton());
    },
  );
  panel.start(owed, titled(t("Downtime"), downtime.element), latest, titled(t("Rules"), rules));
  return panel;
}
