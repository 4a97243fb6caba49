// The text of some house rules while it is edited. It may change elsewhere meanwhile, and neither edit is lost.

import type { Edition, Verdict } from "../base/protocol";
import { Refusal } from "../link/socket";
import { button, buttonRow, fill, h } from "../views/dom";
import { daemon } from "./daemon";
import { attempt } from "./toasts";
import { say } from "./words";

/** Where the rules are kept: in the shared file, or in one campaign. */
export interface RulesStore {
  readonly isShared: boolean;
  read(): Promise<{ edition: Edition }>;
  check(text: string): Promise<{ verdict: Verdict }>;
  apply(text: string, version: string): Promise<{ verdict: Verdict; edition: Edition | null }>;
}

export class Editor {
  readonly text = h("textarea", {
    "aria-label": say("HouseRules"),
    spellcheck: "false",
    readonly: true,
  });
  readonly unsaved = h("span", { class: "screen-state", hidden: true }, say("Unsaved"));
  readonly verdict = h("div", { class: "screen-verdict", role: "status" });
  readonly conflict = h("div", { class: "suture-editor", role: "alert", hidden: true });
  /** The rules as they were when this text was begun. */
  #base: Edition = { text: "", version: "", problem: null };

  readonly #store: RulesStore;

  constructor(store: RulesStore) {
    this.#store = store;
    this.text.addEventListener("input", () => this.#edited());
    addEventListener("beforeunload", (event) => this.#isEdited && event.preventDefault());
  }

  get #isEdited(): boolean {
    return this.text.value !== this.#base.text;
  }

  async follow(): Promise<void> {
    const { edition } = await this.#store.read();
    this.text.readOnly = false;
    if (edition.version === this.#base.version) return;
    if (this.#isEdited && edition.text !== this.text.value) this.#showConflict(edition);
    else this.#load(edition);
  }

  async addBook(ruleset: string): Promise<void> {
    const { text } = await daemon.ask("book_rules", { ruleset });
    // A second copy of its headings would be a mistake.
    // In a campaign's own rules, every value of a copy would shut out the preset and the file.
    if (!this.#store.isShared || this.text.value.includes(`[${ruleset}`)) {
      const heading = say(this.#store.isShared ? "BookBeside" : "BookToCopy");
      fill(this.verdict, h("p", {}, heading), h("pre", { tabindex: 0 }, text));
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
    this.#show((await this.#store.check(this.text.value)).verdict);
  }

  async apply(version = this.#base.version): Promise<void> {
    try {
      const text = this.text.value;
      const { verdict, edition } = await this.#store.apply(text, version);
      // Any other text is an edit that came just after ours, and following them brings it up.
      if (edition?.text === text) this.#rebase(edition);
      this.#show(verdict, !!edition);
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === "FileChanged")) throw error;
      await this.follow();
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
      h("p", {}, say(this.#store.isShared ? "FileChanged" : "OwnChanged")),
      h("pre", { tabindex: 0 }, edition.problem ?? edition.text),
      buttonRow(
        button({}, () => this.#load(edition), say("TakeTheirs")),
        button({}, () => attempt(() => this.apply(edition.version)), say("KeepMine")),
      ),
    );
  }

  #show({ mistakes, changes }: Verdict, applied = false): void {
    const [done, some, none] = this.#store.isShared
      ? (["Applied", "NoMistakes", "NoChanges"] as const)
      : (["OwnApplied", "OwnNoMistakes", "OwnNoChanges"] as const);
    const heading = mistakes.length ? "Mistakes" : applied ? done : changes.length ? some : none;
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
