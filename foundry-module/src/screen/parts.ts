// What the screen's pages are made of.

import type { CampaignRules } from "../base/protocol";
import { button, type Child, h } from "../views/dom";
import { daemon } from "./daemon";
import { attempt } from "./toasts";
import { say } from "./words";

export interface Page {
  element: HTMLElement;
  stop(): void;
}

export function page(name: string, stops: (() => void)[], ...children: Child[]): Page {
  return {
    element: h("div", { class: `screen-page screen-${name}` }, children),
    stop() {
      for (const stop of stops) stop();
    },
  };
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return h("section", { class: "screen-card", "aria-label": title }, h("h2", {}, title), children);
}

export function hint(...children: Child[]): HTMLElement {
  return h("p", { class: "screen-hint" }, children);
}

/** What is wrong with the campaigns' files, in the daemon's words. */
export function fileProblems(): HTMLElement {
  return daemon.view(
    (status) => status.file_problems,
    (problems) => problems.map((problem) => h("p", { class: "suture-problem", role: "alert" }, problem)),
  );
}

/** Asks before `act` is done. `yes` is the label of the button that does it. */
export function askFirst(yes: string, act: () => Promise<unknown>, ...question: Child[]): void {
  const dialog = h("dialog", { class: "screen-question", "aria-label": yes }, question);
  const close = () => dialog.close();
  const confirm = button({ class: "screen-main" }, () => attempt(act).then(close), yes);
  dialog.append(h("div", { class: "suture-row" }, button({}, close, say("Cancel")), confirm));
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}

/** Which rules a campaign is really playing by, in a few words. */
export function playsBy({ title, changes, restored, has_own }: CampaignRules): string {
  if (restored === null && !changes.length) return say(has_own ? "PlaysOwn" : "PlaysBook", { title });
  const ofFile = daemon.status?.rules_notice ? "PlaysLastGood" : "PlaysFile";
  const ofBackup = changes.length ? "PlaysRestored" : "PlaysRestoredBook";
  const shared = say(restored === null ? ofFile : ofBackup, { title });
  return has_own ? say("PlaysOwnToo", { shared }) : shared;
}

export function row(...cells: (Child | Child[])[]): HTMLElement {
  return h(
    "tr",
    {},
    cells.map((cell) => h("td", {}, cell)),
  );
}

/** Each row ends in a cell of buttons, which has no heading. */
export function table(headings: string[], rows: HTMLElement[]): HTMLElement {
  const head = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
    h("td"),
  );
  return h("table", { class: "screen-table" }, head, rows);
}

export function campaignAddress(name: string): string {
  return `#/campaign/${encodeURIComponent(name)}`;
}

export function ownRulesAddress(campaign: string): string {
  return `#/house-rules/${encodeURIComponent(campaign)}`;
}
