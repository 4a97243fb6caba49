// House rules while they are edited. Nothing typed is lost: not to a mistake, an outage or another editor.
//
// The draft is a text. The text editor changes it directly. The form sends each edit to the daemon with the text,
// and gets back the new text and the page to draw. Nothing is saved until Apply.
//
// If someone else saves meanwhile, the form's edits are made again on their text, so that both hold. The GM is asked
// only if both changed the same value, or if the text was edited by hand.

import type { Edition, FormDraft, RuleEdit, RuleField, RulesForm, Verdict } from "../base/protocol";
import { Signal } from "../base/signal";

/** Where the rules are kept: in the shared file, or in one campaign. */
export interface RulesStore {
  readonly isShared: boolean;
  read(): Promise<{ edition: Edition }>;
  form(draft: FormDraft): Promise<{ form: RulesForm }>;
  check(text: string): Promise<{ verdict: Verdict }>;
  apply(text: string, version: string): Promise<{ verdict: Verdict; edition: Edition | null }>;
}

type Key = string[];

/** After this long with no key pressed, what has been typed is checked. */
const PAUSE_MS = 500;

function isWithin(key: Key, holder: Key): boolean {
  return holder.every((name, index) => key[index] === name);
}

export function isSame(one: Key, other: Key): boolean {
  return one.length === other.length && isWithin(one, other);
}

export class RulesDraft {
  readonly changed = new Signal();
  /** The saved rules from which the text began. */
  base: Edition | null = null;
  text = "";
  form: RulesForm | null = null;
  tab: "form" | "text" = "form";
  shown = { at: [] as Key, search: "", only_changes: false };
  /** A field or a line that the keyboard should go to, as soon as it is drawn. */
  wanted: Key | number | null = null;
  verdict: (Verdict & { applied: boolean }) | null = null;
  /** Why the daemon did not make the latest edit. */
  refusal: { key: Key; text: string } | null = null;
  /** What someone else has saved. With no `clashes`, one whole text must give way to the other. */
  conflict: { theirs: Edition; clashes: RuleField[] } | null = null;
  /** Why the latest request got no answer. */
  problem = "";

  /** The form's edits that are in the text. Null once it has been edited by hand. */
  #made: RuleEdit[] | null = [];
  #waiting: RuleEdit[] = [];
  #busy = 0;
  #turns: Promise<unknown> = Promise.resolve();
  /** One that has yet to start, and so will serve whoever else wants one. */
  #nextRefresh: Promise<void> | null = null;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly store: RulesStore) {
    addEventListener("beforeunload", (event) => this.isEdited && event.preventDefault());
  }

  get isEdited(): boolean {
    return this.#waiting.length > 0 || this.text !== (this.base?.text ?? "");
  }

  /** Whether `form` shows all that has been typed. */
  get isSettled(): boolean {
    return !this.#busy && !this.#waiting.length;
  }

  /** Takes in whatever has changed elsewhere. */
  follow(): Promise<void> {
    return this.#inTurn(() => this.#follow());
  }

  /** Sends what has been typed, and draws the page again. */
  refresh(): Promise<void> {
    clearTimeout(this.#pause);
    this.#nextRefresh ??= this.#inTurn(() => {
      this.#nextRefresh = null;
      return this.#fill();
    });
    return this.#nextRefresh;
  }

  show(shown: Partial<RulesDraft["shown"]>, wanted: Key | null = null): Promise<void> {
    this.shown = { at: this.shown.at, search: "", only_changes: false, ...shown };
    [this.tab, this.wanted, this.refusal] = ["form", wanted, null];
    return this.refresh();
  }

  showText(line: number | null = null): Promise<void> {
    [this.tab, this.wanted] = ["text", line];
    return this.refresh();
  }

  type(key: Key, typed: string[]): void {
    this.#waiting = withEdit(this.#waiting, { key, deed: "set", typed });
    // In a list of what was found, half a value could take its own field off the page.
    this.#edited(!this.shown.search && !this.shown.only_changes);
  }

  typeText(text: string): void {
    [this.text, this.#made] = [text, null];
    this.#edited(true);
  }

  /** Adds, moves or puts back, and goes to the result. Resolves to whether it was done. */
  async act(edit: RuleEdit): Promise<boolean> {
    await this.refresh();
    if (this.problem) return false;
    this.#waiting = [...this.#waiting, edit];
    this.#edited(false);
    await this.refresh();
    if (this.refusal || this.problem || !this.form) return false;
    const key = this.form.last_edited;
    await this.show(edit.deed === "put-back" ? this.shown : { at: key }, key);
    return true;
  }

  /** Drops all that has not been applied. */
  discard(): Promise<void> {
    return this.#inTurn(async () => {
      [this.verdict, this.refusal] = [null, null];
      this.#begin((await this.store.read()).edition);
      await this.#fill();
    });
  }

  check(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#fill();
      this.verdict = { ...(await this.store.check(this.text)).verdict, applied: false };
    });
  }

  /** With `over`, it replaces that text of someone else's. */
  apply(over?: Edition): Promise<void> {
    return this.#inTurn(async () => {
      await (over ? this.#fill() : this.#follow());
      const replaced = over ?? (this.conflict ? null : this.base);
      if (!replaced) return;
      const { text } = this;
      const { verdict, edition } = await this.store.apply(text, replaced.version);
      this.verdict = { ...verdict, applied: !!edition };
      // Any other text is an edit that came just after ours, and following it brings it up.
      if (edition?.text !== text) return;
      [this.base, this.conflict] = [edition, null];
      this.#made = this.text === text ? [] : null;
    });
  }

  /** Settles the clashes one way. All the other edits of both editors hold. */
  settle(keep: "mine" | "theirs"): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.conflict) return;
      const { theirs, clashes } = this.conflict;
      const isKept = ({ key }: RuleEdit) =>
        keep === "mine" || !clashes.some((each) => isWithin(key, each.key));
      const edits = [...(this.#made ?? []), ...this.#waiting].filter(isKept);
      this.#begin(theirs);
      this.#waiting = edits;
      await this.#fill();
      this.refusal = null;
    });
  }

  #edited(soon: boolean): void {
    [this.verdict, this.refusal] = [null, null];
    clearTimeout(this.#pause);
    if (soon) this.#pause = setTimeout(() => this.refresh(), PAUSE_MS);
    this.changed.emit();
  }

  /** One exchange at a time, since each starts from the text that the last one left. */
  async #inTurn(work: () => Promise<void>): Promise<void> {
    this.#busy += 1;
    this.#turns = this.#turns.then(work).then(
      () => (this.problem = ""),
      ({ message }: Error) => (this.problem = message),
    );
    await this.#turns;
    this.#busy -= 1;
    this.changed.emit();
  }

  #begin(edition: Edition): void {
    [this.base, this.text, this.conflict] = [edition, edition.text, null];
    [this.#made, this.#waiting] = [[], []];
  }

  async #fill(): Promise<void> {
    if (!this.base) return;
    const [text, edits] = [this.text, this.#waiting];
    const { form } = await this.store.form({ text, begun: this.base.text, edits, ...this.shown });
    this.#waiting = this.#waiting.filter((each) => !edits.includes(each));
    if (this.text !== text) return;
    // Edits to one rule set cannot be made again on another.
    if (form.title !== this.form?.title && this.isEdited) this.#made = null;
    [this.form, this.text] = [form, form.text];
    if (form.refusal) this.refusal = { key: form.last_edited, text: form.refusal };
    if (form.text !== text) this.#made &&= edits.reduce(withEdit, this.#made);
  }

  async #follow(): Promise<void> {
    const { edition: theirs } = await this.store.read();
    if (this.base && this.isEdited) await this.#fill();
    if (theirs.version === this.base?.version) {
      this.conflict = null;
      if (this.isEdited) return;
    } else if (!this.base || !this.isEdited || (theirs.text === this.text && !this.#waiting.length)) {
      this.verdict = null;
      this.#begin(theirs);
    } else if (!(await this.#merge(this.base, theirs))) {
      return;
    }
    await this.#fill();
  }

  /** Resolves to whether the edits are now on their text. */
  async #merge(base: Edition, theirs: Edition): Promise<boolean> {
    const edits = theirs.problem ? null : this.#made;
    const { form } = edits
      ? await this.store.form({ text: theirs.text, begun: base.text, edits, overtaken: true })
      : { form: null };
    if (!form || !this.#made || form.clashes.length || form.refusal) {
      this.conflict = { theirs, clashes: (this.#made && form?.clashes) || [] };
      return false;
    }
    [this.base, this.text, this.conflict] = [theirs, form.text, null];
    return true;
  }
}

/** Each key that is pressed in one field replaces the edit of the key before. */
function withEdit(edits: RuleEdit[], edit: RuleEdit): RuleEdit[] {
  const last = edits.at(-1);
  const replaces = last?.deed === "set" && edit.deed === "set" && isSame(last.key, edit.key);
  return [...(replaces ? edits.slice(0, -1) : edits), edit];
}
