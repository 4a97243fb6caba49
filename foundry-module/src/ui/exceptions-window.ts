// The grid of exceptions: every creature type and actor of the world, by the flags of the rules in force.
//
// A cell shows what the sheet gives, and pressing it overrules that. An actor whose tokens are linked is one
// patient, and any other stands for its kind, so no token is needed. A world has hundreds of actors, so a row is
// drawn again only when its cells change, and searching only hides rows.

import type { Cell, Creature, Grid, Stat } from "../base/protocol";
import { t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { hasTokens } from "../foundry/hp";
import { isPatient, isSelfCheck } from "../foundry/patients";
import { link } from "../link/link";
import { command } from "../views/commands";
import { button, fill, h, note } from "../views/dom";
import { LivePanel } from "../views/live-panel";
import { SutureWindow } from "./windows";

const TYPE = "type:";
const OBJECT = "is:object";
/** So that each request stays far below the largest frame. */
const ROWS_IN_REQUEST = 1000;

interface Row extends Creature {
  name: string;
}

/** For a creature type, `some` says that the sheets of some of its actors give the flag. */
type Shown = Cell & { some: boolean };

let instance: ExceptionsWindow | undefined;

export function openExceptions(): void {
  instance ??= new ExceptionsWindow();
  void instance.open();
}

class ExceptionsWindow extends SutureWindow {
  static override DEFAULT_OPTIONS = {
    id: "suture-exceptions",
    window: { title: "SUTURE.Exceptions.Title", resizable: true },
    position: { width: 980, height: 660 },
  };

  protected build() {
    const table = new ExceptionsTable();
    const panel = new LivePanel(fetchGrid, ({ rows, grid }) => table.show(rows, grid));
    panel.start(note(t("Exceptions.Hint")), table.search, table.element);
    const soon = foundry.utils.debounce(() => panel.refresh(), 300);
    const hooks = (["createActor", "updateActor", "deleteActor"] as const).map(
      (hook) => [hook, Hooks.on(hook, () => void soon())] as const,
    );
    return {
      element: panel.element,
      stop() {
        panel.stop();
        for (const [hook, id] of hooks) Hooks.off(hook, id);
      },
    };
  }
}

async function fetchGrid(): Promise<{ rows: Row[]; grid: Grid }> {
  const rows = worldRows();
  const grid: Grid = { flags: [], rows: {} };
  for (let from = 0; from === 0 || from < rows.length; from += ROWS_IN_REQUEST) {
    const creatures = rows.slice(from, from + ROWS_IN_REQUEST).map(({ name, ...creature }) => creature);
    const part = await link.ask("exceptions", { creatures });
    Object.assign(grid, { flags: part.grid.flags, rows: { ...grid.rows, ...part.grid.rows } });
  }
  return { rows, grid };
}

/** The creature types that the world has, and then its actors. */
function worldRows(): Row[] {
  const byName = (a: Row, b: Row) => a.name.localeCompare(b.name);
  const actors = game.actors
    .filter((actor) => !isSelfCheck(actor) && (isPatient(actor) || !hasTokens(actor)))
    .map((actor) => ({
      id: actor.uuid,
      name: actor.name,
      is_kind: !hasTokens(actor),
      traits: gameSystem().traits(actor),
    }));
  const types = [...new Set(actors.flatMap(typesOf))].map((id) => {
    const name = inWords(id).replace(/^./, (first) => first.toUpperCase());
    const isObject = actors.some(({ traits }) => traits.includes(id) && traits.includes(OBJECT));
    return { id, name, is_kind: true, traits: isObject ? [id, OBJECT] : [id] };
  });
  return [...types.sort(byName), ...actors.sort(byName)];
}

function typesOf({ traits }: Creature): string[] {
  return traits.filter((trait) => trait.startsWith(TYPE));
}

function inWords(trait: string): string {
  return trait.replace(/^\w+:/, "").replaceAll("-", " ");
}

class ExceptionsTable {
  readonly #text = h("input", {
    type: "search",
    name: "search",
    class: "suture-grow",
    placeholder: t("Exceptions.Search"),
    "aria-label": t("Exceptions.Search"),
  });
  readonly #onlyRuled = h("input", { type: "checkbox", name: "only-ruled" });
  readonly search = h(
    "div",
    { class: "suture-row" },
    this.#text,
    h("label", { class: "suture-flag" }, this.#onlyRuled, t("Exceptions.OnlyRuled")),
  );
  readonly #head = h("thead");
  readonly #body = h("tbody");
  readonly #nothing = note(t("Exceptions.Nothing"));
  readonly element = h(
    "div",
    { class: "suture-grid" },
    h("table", {}, this.#head, this.#body),
    this.#nothing,
  );
  /** By id. `drawn` is all that the row shows, and `words` what a search looks in. */
  #rows = new Map<string, { element: HTMLElement; drawn: string; words: string; isRuled: boolean }>();

  constructor() {
    this.search.addEventListener("input", () => this.#filter());
  }

  show(rows: Row[], grid: Grid): void {
    const headings = [t("Exceptions.Who"), ...grid.flags.map(({ label }) => label)];
    fill(this.#head, h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading))));
    const givenToSome = new Set(
      rows.flatMap((row) => {
        const given = grid.flags.filter(({ id }) => grid.rows[row.id]?.[id]?.given);
        return typesOf(row).flatMap((type) => given.map(({ id }) => `${type} ${id}`));
      }),
    );
    const before = this.#rows;
    this.#rows = new Map();
    for (const row of rows) {
      const cells = grid.flags.map((flag): [Stat, Shown] => {
        const cell = grid.rows[row.id]?.[flag.id] ?? { given: !!flag.default, why: "", ruled: null };
        return [flag, { ...cell, some: !cell.given && givenToSome.has(`${row.id} ${flag.id}`) }];
      });
      const [old, drawn] = [before.get(row.id), JSON.stringify([row, cells])];
      const element = old?.element ?? h("tr", { "data-name": row.name });
      if (drawn !== old?.drawn) drawRow(element, row, cells);
      const words = [row.name, ...row.traits.map(inWords)].join(" ").toLowerCase();
      this.#rows.set(row.id, {
        element,
        drawn,
        words,
        isRuled: cells.some(([, { ruled }]) => ruled !== null),
      });
    }
    // Putting the same rows back would take the focus off the cell that was just pressed.
    const elements = [...this.#rows.values()].map(({ element }) => element);
    if (String([...before.keys()]) !== String([...this.#rows.keys()])) fill(this.#body, elements);
    this.#filter();
  }

  #filter(): void {
    const wanted = this.#text.value.toLowerCase().split(/\s+/);
    const rows = [...this.#rows.values()];
    for (const { element, words, isRuled } of rows)
      element.hidden = !wanted.every((word) => words.includes(word)) || (this.#onlyRuled.checked && !isRuled);
    this.#nothing.hidden = rows.some(({ element }) => !element.hidden);
  }
}

function drawRow(element: HTMLElement, row: Row, cells: [Stat, Shown][]): void {
  const about = row.id.startsWith(TYPE) ? t("Exceptions.Type") : typesOf(row).map(inWords).join(", ");
  const focused = [...element.querySelectorAll("button")].findIndex((each) => each.matches(":focus"));
  fill(
    element,
    h("th", { scope: "row" }, row.name, h("small", {}, about)),
    cells.map(([flag, cell]) => h("td", {}, cellButton(row, flag, cell))),
  );
  element.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

function cellButton(row: Row, flag: Stat, { given, why, ruled, some }: Shown): HTMLElement {
  // The first press says the opposite of the sheet. A type's sheets may differ, so it can be held either way.
  const isType = row.id.startsWith(TYPE);
  const next = ruled === null ? !given : isType && ruled !== given ? given : null;
  const stats = { [flag.id]: next === null ? null : Number(next) };
  const press = () =>
    row.is_kind
      ? command("set_kind", { kind: row.id, name: row.name, stats })
      : command("set_stats", { patient: row.id, stats }, row.id);
  const state = (ruled ?? given) ? "yes" : some && ruled === null ? "some" : "no";
  const reason = ruled === null ? why : t("Exceptions.Ruled");
  const answer = t(`Exceptions.${state}`);
  const attributes = {
    name: flag.id,
    "data-state": state,
    "data-ruled": ruled !== null,
    "aria-label": `${row.name}, ${flag.label}: ${[answer, reason].filter(Boolean).join(", ")}`,
    title: ruled !== null && why ? t("Exceptions.Without", { why }) : why,
  };
  return button(attributes, press, answer, reason && h("small", {}, reason));
}
