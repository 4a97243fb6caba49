// Editing the daemon's house-rule file, and what each campaign has taken from it.

import type { CampaignRules, Edition, Verdict } from "../../base/protocol";
import { Refusal } from "../../link/socket";
import { button, buttonRow, fill, h, labelled, select } from "../../views/dom";
import { daemon } from "../daemon";
import { askFirst, card, hint, type Page, page, playsBy } from "../parts";
import { attempt } from "../toasts";
import { say } from "../words";

class Editor {
  readonly text = h("textarea", {
    "aria-label": say("HouseRules"),
    spellcheck: "false",
    readonly: true,
  });
  readonly unsaved = h("span", { class: "screen-state", hidden: true }, say("Unsaved"));
  readonly verdict = h("div", { class: "screen-verdict", role: "status" });
  readonly conflict = h("div", { class: "suture-editor", role: "alert", hidden: true });
  /** The file as it was when this text was begun. */
  #base: Edition = { text: "", version: "", problem: null };

  constructor() {
    this.text.addEventListener("input", () => this.#edited());
    addEventListener("beforeunload", (event) => this.#isEdited && event.preventDefault());
  }

  get #isEdited(): boolean {
    return this.text.value !== this.#base.text;
  }

  async followFile(): Promise<void> {
    const { edition } = await daemon.ask("read_rules", {});
    this.text.readOnly = false;
    if (edition.version === this.#base.version) return;
    if (this.#isEdited && edition.text !== this.text.value) this.#showConflict(edition);
    else this.#load(edition);
  }

  async addBook(ruleset: string): Promise<void> {
    const { text } = await daemon.ask("book_rules", { ruleset });
    // A second copy of its headings would be a mistake.
    if (this.text.value.includes(`[${ruleset}`)) {
      fill(this.verdict, h("p", {}, say("BookBeside")), h("pre", { tabindex: 0 }, text));
      return;
    }
    this.text.value = [this.text.value.trimEnd(), text].filter(Boolean).join("\n\n");
    this.#edited();
  }

  /** Nothing is saved until Apply, which keeps a copy of the file that it replaces. */
  replaceText(text: string): void {
    if (this.#isEdited) throw new Error(say("CopyRefused"));
    this.text.value = text;
    this.#edited();
    this.text.focus();
  }

  async check(): Promise<void> {
    this.#show((await daemon.ask("check_rules", { text: this.text.value })).verdict);
  }

  async apply(version = this.#base.version): Promise<void> {
    try {
      const text = this.text.value;
      const { verdict, edition } = await daemon.ask("apply_rules", { text, version });
      // Any other text is an edit that came just after ours, and following the file brings it up.
      if (edition?.text === text) this.#rebase(edition);
      this.#show(verdict, !!edition);
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === "FileChanged")) throw error;
      await this.followFile();
      throw error;
    }
  }

  #load(edition: Edition): void {
    this.text.value = edition.text;
    this.#rebase(edition);
  }

  #rebase(edition: Edition): void {
    this.#base = edition;
    this.conflict.hidden = true;
    this.#edited();
  }

  #edited(): void {
    this.unsaved.hidden = !this.#isEdited;
    fill(this.verdict);
  }

  #showConflict(edition: Edition): void {
    this.conflict.hidden = false;
    fill(
      this.conflict,
      h("p", {}, say("FileChanged")),
      h("pre", { tabindex: 0 }, edition.problem ?? edition.text),
      buttonRow(
        button({}, () => this.#load(edition), say("TakeTheirs")),
        button({}, () => attempt(() => this.apply(edition.version)), say("KeepMine")),
      ),
    );
  }

  #show({ mistakes, changes }: Verdict, applied = false): void {
    const heading = mistakes.length
      ? "Mistakes"
      : applied
        ? "Applied"
        : changes.length
          ? "NoMistakes"
          : "NoChanges";
    fill(
      this.verdict,
      h("p", { class: mistakes.length ? "suture-problem" : "screen-good" }, say(heading)),
      h(
        "ul",
        {},
        [...mistakes, ...changes].map((line) => h("li", {}, line)),
      ),
    );
  }
}

/** Kept while other pages are visited, and with it whatever has been typed. */
let kept: Editor | undefined;

export function houseRulesPage(): Page {
  kept ??= new Editor();
  const editor = kept;
  const books = select(
    "book",
    (daemon.status?.rulesets ?? []).map(({ id, title }) => [id, title]),
  );
  daemon.watch(
    (status) => status.rules_version,
    () => void attempt(() => editor.followFile()),
  );
  const notice = daemon.view(
    (status) => status.rules_notice,
    (text) => text && h("p", { class: "suture-problem" }, text),
  );
  const inForce = daemon.view(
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
      hint(say("HouseRulesHint")),
      notice,
      h(
        "div",
        { class: "suture-row suture-bottom screen-chooser" },
        labelled(say("RuleSet"), books),
        button({}, () => attempt(() => editor.addBook(books.value)), say("AddBook")),
      ),
      editor.conflict,
      editor.text,
      h(
        "div",
        { class: "suture-row" },
        button({}, () => attempt(() => editor.check()), say("Check")),
        button({ class: "screen-main" }, () => attempt(() => editor.apply()), say("Apply")),
        editor.unsaved,
      ),
      editor.verdict,
      hint(say("HouseRulesFile", { file: daemon.status?.rules_file ?? "" })),
    ),
    card(say("InForce"), inForce),
  );
}

function rulesOf(name: string, rules: CampaignRules, editor: Editor): HTMLElement {
  const { changes, own } = rules;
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
    own !== null && hint(say("OwnRulesHint")),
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
    own !== null &&
      buttonRow(
        !!own && button({}, () => attempt(async () => editor.replaceText(own)), say("CopyOwnRules")),
        button({}, takeFile, say("TakeFileRules")),
      ),
  );
}
