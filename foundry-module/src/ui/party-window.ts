import { link } from "../link/link";
import { isRunning } from "../settings";
import { partyActors } from "../table/patients";
import { read } from "../table/readings";
import { t } from "../text";
import { openChart } from "./chart-window";
import { button, fill, h, refill, titled } from "./dom";
import { Downtime } from "./downtime";
import { LivePanel } from "./live-panel";
import { openSetup } from "./setup-window";
import { reportView } from "./story";
import { owedControls } from "./time";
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
    position: { width: 640, height: 660 },
  };

  protected build() {
    const owed = h("div");
    const downtime = new Downtime();
    const latest = h("div");
    const rules = h("div", { class: "suture-buttons" });
    const panel = new LivePanel(
      async () => (await link.ask("overview", { readings: isRunning() ? read(partyActors()) : [] })).overview,
      (overview) => {
        const { latest_skip, vocabulary } = overview;
        fill(owed, overview.owed && h("div", { class: "suture-problem" }, owedControls(overview.owed)));
        downtime.show(overview);
        const report = latest_skip && reportView({ ...latest_skip, owed: null }, vocabulary, openChart);
        refill(latest, report && titled(t("LatestSkip"), report));
        const title = overview.rulesets.find(({ id }) => id === overview.ruleset)?.title;
        refill(rules, h("span", { class: "suture-grow" }, title), button({}, openSetup, t("Setup")));
      },
    );
    panel.start(owed, titled(t("Downtime"), downtime.element), latest, titled(t("Rules"), rules));
    return panel;
  }
}
