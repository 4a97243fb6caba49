// Connecting Foundry, the browsers that have, and the campaigns.

import type { DaemonStatus } from "../../base/protocol";
import { button, fill, form, h, labelled, submitButton } from "../../views/dom";
import { daemon } from "../daemon";
import {
  askFirst,
  campaignAddress,
  card,
  fileProblems,
  hint,
  type Page,
  page,
  playsBy,
  row,
  table,
} from "../parts";
import { toast } from "../toasts";
import { say, when } from "../words";

export function homePage(): Page {
  const code = h("output", { class: "screen-code", "aria-label": say("Code") });
  daemon.watch(
    (status) => status.code,
    (value) => fill(code, value),
  );
  const address = daemon.view(
    (status) => status.url,
    (url) => hint(say("Address", { url })),
  );
  const instructions = h(
    "ol",
    {},
    h("li", {}, say("Step1"), installer()),
    h("li", {}, say("Step2")),
    h("li", {}, say("Step3")),
  );
  return page(
    "halves",
    [],
    card(say("Connect"), instructions, code, hint(say("CodeHint")), address),
    h(
      "div",
      { class: "screen-stack" },
      card(
        say("Campaigns"),
        fileProblems(),
        daemon.view((status) => status.campaigns, campaignList),
      ),
      card(
        say("Browsers"),
        daemon.view((status) => status.browsers, browserTable),
      ),
      card(say("WithoutFoundry"), hint(say("PracticeHint")), h("a", { href: "#/practice" }, say("Practice"))),
    ),
  );
}

function installer(): HTMLElement {
  const folder = h("input", { type: "text", name: "folder", placeholder: say("FolderFound") });
  const result = h("p", { role: "status" });
  const install = async () => {
    try {
      const installed = await daemon.ask("install_module", { folder: folder.value });
      result.className = "screen-good";
      fill(result, say("Installed", { folder: installed.folder }));
    } catch (error) {
      result.className = "suture-problem";
      fill(result, (error as Error).message);
    }
  };
  return form(
    { class: "suture-forms screen-install" },
    install,
    h(
      "div",
      { class: "suture-row suture-bottom" },
      labelled(say("Folder"), folder),
      submitButton(say("Install")),
    ),
    hint(say("FolderPortable")),
    result,
  );
}

function state(on: boolean, text: string): HTMLElement {
  return h("span", { class: "screen-state", "data-on": on }, text);
}

function browserTable(browsers: DaemonStatus["browsers"]): HTMLElement {
  if (!browsers.length) return hint(say("NoBrowsers"));
  const revoke = (browser: string) =>
    askFirst(
      say("RevokeYes"),
      () => daemon.ask("revoke", { browser }).then(() => toast("info", say("Revoked"))),
      h("p", {}, say("RevokeAsk")),
    );
  const rows = browsers.map(({ id, origin, paired, connected }) =>
    row(
      origin,
      when(paired),
      state(connected, say(connected ? "Connected" : "NotConnected")),
      button({}, () => revoke(id), say("Revoke")),
    ),
  );
  return table([say("Browser"), say("Paired"), say("State")], rows);
}

function campaignList(campaigns: DaemonStatus["campaigns"]): HTMLElement {
  if (!campaigns.length) return hint(say("NoCampaigns"));
  const item = ({ name, in_foundry, rules }: (typeof campaigns)[number]) =>
    h(
      "li",
      {},
      h("div", {}, h("a", { href: campaignAddress(name) }, name), rules && hint(playsBy(rules))),
      in_foundry && state(true, say("InFoundry")),
    );
  return h("ul", { class: "screen-list" }, campaigns.map(item));
}
