// The grid of exceptions: every creature type and actor of the world, by the flags of the rules in force.
//
// A cell shows what the sheet gives, and pressing it overrules that. An actor whose tokens are linked is one
// patient, and any other stands for its kind, so no token is needed. A world has hundreds of actors, so a row is
// drawn again only when its cells change, and searching only hides rows.

import { useMemo, useState } from "preact/hooks";
import type { Cell, Creature, Grid, Stat } from "../base/protocol";
import { idInWords, t } from "../base/text";
import { gameSystem } from "../foundry/game-system";
import { hasTokens } from "../foundry/hp";
import { isPatient, isSelfCheck } from "../foundry/patients";
import { link } from "../link/link";
import { command } from "../views/commands";
import { Button, Note } from "../views/controls";
import { LivePanel, useLive } from "../views/live";
import { useActorChanges } from "./following";
import { SutureWindow } from "./window";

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

  protected view() {
    return <Exceptions />;
  }
}

function Exceptions() {
  const live = useLive(fetchGrid, [useActorChanges()]);
  return <LivePanel live={live}>{(value) => <Table {...value} />}</LivePanel>;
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
    const name = idInWords(id.slice(TYPE.length));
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

/** A row with its cells. `shown` is all that it shows, and `words` what a search looks in. */
interface Line {
  row: Row;
  cells: [Stat, Shown][];
  shown: string;
  words: string;
  isRuled: boolean;
}

function linesOf(rows: Row[], grid: Grid): Line[] {
  const givenToSome = new Set(
    rows.flatMap((row) => {
      const given = grid.flags.filter(({ id }) => grid.rows[row.id]?.[id]?.given);
      return typesOf(row).flatMap((type) => given.map(({ id }) => `${type} ${id}`));
    }),
  );
  return rows.map((row) => {
    const cells = grid.flags.map((flag): [Stat, Shown] => {
      const cell = grid.rows[row.id]?.[flag.id] ?? { given: !!flag.default, why: "", ruled: null };
      return [flag, { ...cell, some: !cell.given && givenToSome.has(`${row.id} ${flag.id}`) }];
    });
    return {
      row,
      cells,
      shown: JSON.stringify([row, cells]),
      words: [row.name, ...row.traits.map(inWords)].join(" ").toLowerCase(),
      isRuled: cells.some(([, { ruled }]) => ruled !== null),
    };
  });
}

function Table({ rows, grid }: { rows: Row[]; grid: Grid }) {
  const [search, setSearch] = useState("");
  const [onlyRuled, setOnlyRuled] = useState(false);
  const lines = useMemo(() => linesOf(rows, grid), [rows, grid]);
  const wanted = search.toLowerCase().split(/\s+/);
  const matches = ({ words, isRuled }: Line) =>
    wanted.every((word) => words.includes(word)) && (isRuled || !onlyRuled);
  return (
    <>
      <p>{t("Exceptions.Hint")}</p>
      <div class="suture-row">
        <input
          type="search"
          name="search"
          class="suture-grow"
          placeholder={t("Exceptions.Search")}
          aria-label={t("Exceptions.Search")}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <label class="suture-flag">
          <input
            type="checkbox"
            name="only-ruled"
            onChange={(event) => setOnlyRuled(event.currentTarget.checked)}
          />
          {t("Exceptions.OnlyRuled")}
        </label>
      </div>
      <div class="suture-grid">
        <table>
          <thead>
            <tr>
              <th scope="col">{t("Exceptions.Who")}</th>
              {grid.flags.map(({ id, label }) => (
                <th key={id} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {lines.map((line) => (
              <TableRow key={line.row.id} line={line} hidden={!matches(line)} />
            ))}
          </tbody>
        </table>
        {!lines.some(matches) && (
          <Note>{t(lines.length ? "Exceptions.Nothing" : "Exceptions.NoActors")}</Note>
        )}
      </div>
    </>
  );
}

function TableRow({ line: { row, cells, shown }, hidden }: { line: Line; hidden: boolean }) {
  const isType = row.id.startsWith(TYPE);
  const drawn = useMemo(
    () => (
      <>
        <th scope="row">
          {row.name}
          <small>{isType ? t("Exceptions.Type") : typesOf(row).map(inWords).join(", ")}</small>
        </th>
        {cells.map(([flag, cell]) => (
          <td key={flag.id}>{cellButton(row, flag, cell)}</td>
        ))}
      </>
    ),
    [shown],
  );
  return (
    <tr data-name={row.name} hidden={hidden}>
      {drawn}
    </tr>
  );
}

function cellButton(row: Row, flag: Stat, { given, why, ruled, some }: Shown) {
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
  return (
    <Button
      name={flag.id}
      data-state={state}
      data-ruled={ruled !== null || undefined}
      aria-label={`${row.name}, ${flag.label}: ${[answer, reason].filter(Boolean).join(", ")}`}
      title={ruled !== null && why ? t("Exceptions.Without", { why }) : why}
      onPress={press}
    >
      {answer} {reason && <small>{reason}</small>}
    </Button>
  );
}
