// Editing the shared house-rule file or one campaign's own rules, and what each campaign plays by.

import type { CampaignRules } from "../../base/protocol";
import { button, buttonRow, type Child, h, labelled, select } from "../../views/dom";
import { daemon } from "../daemon";
import { askFirst, card, hint, type Page, page, view, watch } from "../old-parts";
import { ownRulesAddress, playsBy } from "../parts";
import { link } from "../platform";
import { Editor, type RulesStore } from "../rules-editor";
import { attempt } from "../toasts";
import { say } from "../words";

const SHARED: RulesStore = {
  isShared: true,
  read: () => daemon.ask("read_rules", {}),
  check: (text) => daemon.ask("check_rules", { text }),
  apply: (text, version) => daemon.ask("apply_rules", { text, version }),
};
/** Of the campaign that the link has entered. */
const OWN: RulesStore = {
  isShared: false,
  read: () => link.ask("own_rules", {}),
  check: (text) => link.ask("check_own_rules", { text }),
  apply: (text, version) => link.ask("set_own_rules", { text, version }),
};

/** By campaign. They are kept while other pages are visited, and with them whatever has been typed. */
const editors = new Map<string, Editor>();

/** With no campaign, it is the shared file's page. */
export function houseRulesPage(campaign: string): Page {
  const editor = editors.get(campaign) ?? new Editor(campaign ? OWN : SHARED);
  editors.set(campaign, editor);
  return campaign ? ownPage(campaign, editor) : sharedPage(editor);
}

function ownPage(campaign: string, editor: Editor): Page {
  const leave = link.enter(campaign);
  const follow = () => void (link.isUp && attempt(() => editor.follow()));
  const stops = [link.stateChanged.listen(follow), link.changed.listen(follow), leave];
  return page(
    "narrow",
    stops,
    card(say("HouseRules"), whoseRules(campaign), hint(say("OwnHint")), ...editing(editor, say("ShowBook"))),
  );
}

function sharedPage(editor: Editor): Page {
  watch(
    (status) => status.rules_version,
    () => void attempt(() => editor.follow()),
  );
  const notice = view(
    (status) => status.rules_notice,
    (text) => text && h("p", { class: "suture-problem" }, text),
  );
  const inForce = view(
    ({ campaigns, rules_notice }) => ({ campaigns, rules_notice }),
    ({ campaigns }) =>
      campaigns.length
        ? campaigns.map(({ name, rules }) => rules && rulesOf(name, rules, editor))
        : hint(say("NoCampaigns")),
  );
  return page(
    "narrow",
    [],
    card(
      say("HouseRules"),
      whoseRules(""),
      hint(say("HouseRulesHint")),
      notice,
      ...editing(editor, say("AddBook")),
      hint(say("HouseRulesFile", { file: daemon.status?.rules_file ?? "" })),
    ),
    card(say("InForce"), inForce),
  );
}

function whoseRules(campaign: string): HTMLElement {
  const chooser = view(
    ({ campaigns }) => campaigns.map(({ name }) => name),
    (names) => {
      const own = names.map((name): [string, string] => [name, say("OnlyCampaign", { name })]);
      const list = select("whose", [["", say("EveryCampaign")], ...own]);
      list.value = campaign;
      list.addEventListener("change", () => location.assign(ownRulesAddress(list.value)));
      return labelled(say("RulesFor"), list);
    },
  );
  chooser.className = "screen-chooser";
  return chooser;
}

function editing(editor: Editor, bookLabel: string): Child[] {
  const books = select(
    "book",
    (daemon.status?.rulesets ?? []).map(({ id, title }) => [id, title]),
  );
  return [
    h(
      "div",
      { class: "suture-row suture-bottom screen-chooser" },
      labelled(say("RuleSet"), books),
      button({}, () => attempt(() => editor.addBook(books.value)), bookLabel),
    ),
    editor.conflict,
    editor.text,
    h(
      "div",
      { class: "suture-row" },
      button({}, () => attempt(() => editor.check()), say("Check")),
      button({ class: "suture-go" }, () => attempt(() => editor.apply()), say("Apply")),
      editor.unsaved,
    ),
    editor.verdict,
  ];
}

function rulesOf(name: string, rules: CampaignRules, editor: Editor): HTMLElement {
  const { changes, restored } = rules;
  const takeFile = () =>
    askFirst(
      say("TakeFileYes"),
      () => daemon.ask("take_file_rules", { campaign: name }),
      h("p", {}, say("TakeFileAsk", { name })),
    );
  return h(
    "div",
    { class: "screen-in-force", role: "group", "aria-label": name },
    h("p", {}, h("strong", {}, `${name}: `), playsBy(rules)),
    restored !== null && hint(say("RestoredRulesHint")),
    changes.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, say("ChangesListed", { count: changes.length })),
        h(
          "ul",
          {},
          changes.map((line) => h("li", {}, line)),
        ),
      ),
    restored !== null &&
      buttonRow(
        !!restored &&
          button({}, () => attempt(async () => editor.replaceText(restored)), say("CopyRestoredRules")),
        button({}, takeFile, say("TakeFileRules")),
      ),
  );
}
