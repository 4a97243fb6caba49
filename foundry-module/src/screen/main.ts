// The GM screen: the page that the daemon serves, for setting up, practising, house rules and backups.
//
// It has two connections. daemon.ts is for the daemon as a whole, and keeps a copy of its status, which the pages
// watch. platform.ts is for the one campaign on the screen, and is what the views shared with Foundry ask through.
// The address's hash names the page. Each is a function in pages/ that returns its element, and a `stop` for when
// it is left.

import { installPlatform } from "../base/platform";
import { fill, h } from "../views/dom";
import { helpWanted } from "../views/live-panel";
import { daemon } from "./daemon";
import { backupsPage } from "./pages/backups";
import { campaignPage } from "./pages/campaign";
import { homePage } from "./pages/home";
import { houseRulesPage } from "./pages/house-rules";
import { practicePage } from "./pages/practice";
import { card, hint, type Page } from "./parts";
import { screenPlatform } from "./platform";
import { toasts } from "./toasts";
import { say } from "./words";

installPlatform(screenPlatform);

const PAGES: Record<string, { title: string; open(argument: string): Page }> = {
  start: { title: say("Home"), open: homePage },
  campaign: { title: say("Party"), open: campaignPage },
  practice: { title: say("Practice"), open: practicePage },
  "house-rules": { title: say("HouseRules"), open: houseRulesPage },
  backups: { title: say("Backups"), open: backupsPage },
};

const navigation = h("nav", { "aria-label": say("Pages") });
const away = h("p", { class: "suture-problem", role: "status", hidden: true }, say("Away"));
const locked = card(
  say("LockedTitle"),
  h("p", {}, say("LockedHow")),
  hint(say("LockedOther")),
  hint(say("LockedWhy")),
);
const content = h("div");
let current: Page | null = null;

function showPage(): void {
  const [, wanted = "", argument = ""] = location.hash.split("/");
  const name = Object.hasOwn(PAGES, wanted) ? wanted : "start";
  const link = ([id, { title }]: [string, { title: string }]) =>
    h("a", { href: `#/${id}`, "aria-current": id === name && "page" }, title);
  fill(navigation, Object.entries(PAGES).map(link));
  current?.stop();
  daemon.leavePage();
  current = PAGES[name]?.open(decodeURIComponent(argument)) ?? null;
  fill(content, current?.element);
}

function showState(): void {
  const { state, status } = daemon;
  away.hidden = state !== "away";
  locked.hidden = state !== "locked";
  // Hidden, not removed, so that text being typed outlasts a restart of the daemon.
  content.hidden = navigation.hidden = state === "locked";
  if (state !== "open" || current || !status) return;
  const playing = status.campaigns.some(({ in_foundry }) => in_foundry);
  if (!location.hash) history.replaceState(null, "", playing ? "#/campaign" : "#/start");
  showPage();
}

locked.hidden = true;
locked.classList.add("screen-locked");
document.body.append(
  h(
    "header",
    { class: "screen-bar" },
    h("h1", {}, h("img", { src: "icons/suture.svg", alt: "" }), "Suture ", h("span", {}, say("Title"))),
    navigation,
  ),
  h("main", {}, away, locked, content, toasts),
);
addEventListener("hashchange", () => {
  daemon.takeKeyFromAddress();
  if (current) showPage();
});
helpWanted.listen(() => location.assign("#/start"));
daemon.stateChanged.listen(showState);
daemon.takeKeyFromAddress();
daemon.start();
toasts.showPopover();
