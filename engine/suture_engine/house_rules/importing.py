"""A table from elsewhere, such as a Foundry RollTable, as part of the text of house rules.

It becomes an ordinary wound table, which the GM can go on to edit. Two comments mark it off, so that
importing it again replaces it and leaves the rest of the text alone.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping

from attrs import evolve, frozen

from suture_engine.model.dice import MOST_SIDES
from suture_engine.model.errors import Refused
from suture_engine.model.names import normalise, quote
from suture_engine.model.spans import span_of, spans_of
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.rolled_wounds import Trigger
from suture_engine.rules.tables import LONGEST_PROSE, as_toml, toml_key

from .changes import parts

LONGEST_NAME = 60
# What stands before the first full stop, colon or spaced dash.
LEAD = re.compile(r"(.+?)(?:[.:!](?:\s+|$)|\s+[-\u2013\u2014]\s+)(.*)")


@frozen
class ForeignRow:
    first: int
    last: int
    name: str = ""
    """If it has none, the description's first words are taken."""
    description: str = ""
    """Plain text."""
    permanent: bool = True
    cured_by: tuple[str, ...] = ()


@frozen
class ForeignTable:
    name: str
    formula: str
    """One die, such as `1d20`. Left empty, it has as many faces as the rows cover."""
    rows: tuple[ForeignRow, ...]
    on: tuple[Trigger, ...] = ()
    party_only: bool = False
    in_place_of: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return "-".join(re.findall(r"[^\W_]+", normalise(self.name)))[:LONGEST_NAME].strip("-") or "table"


def own_tables(rules: AnyRuleSet) -> Mapping[str, object] | None:
    """The GM's wound tables, or None if the rule set rolls on none."""
    tables = parts(rules.tables).get("wound_tables")
    return None if tables is None else parts(tables)


def replaceable_types(rules: AnyRuleSet) -> tuple[str, ...]:
    """The damage types, if they have wound tables of their own."""
    types = parts(parts(rules.tables).get("damage_types"))
    return tuple(id for id, each in types.items() if "rows" in parts(each))


def read_table(table: ForeignTable, rules: AnyRuleSet, others: Iterable[AnyRuleSet]) -> ForeignTable:
    """With its rows in order, each with a name. Refused if it cannot be a wound table under `rules`."""
    if own_tables(rules) is None:
        able = " or ".join(each.title for each in others if own_tables(each) is not None)
        raise Refused(f"{rules.title} rolls on no wound tables. To use this one, choose {able} in Set-up.")
    if not 0 < len(table.rows) <= MOST_SIDES:
        raise Refused(f"A wound table has 1 to {MOST_SIDES:,} results, and this has {len(table.rows):,}.")
    die, rows = _die(table), tuple(map(_named, sorted(table.rows, key=lambda row: row.first)))
    owners: dict[int, ForeignRow] = {}
    for row in rows:
        if not 1 <= row.first <= row.last <= die:
            raise Refused(
                f"{quote(row.name)} has the range {row.first}-{row.last}, and a d{die} shows 1-{die}."
            )
        faces = range(row.first, row.last + 1)
        if shared := [face for face in faces if face in owners]:
            both = f"{quote(owners[shared[0]].name)} and {quote(row.name)}"
            raise Refused(f"{both} overlap on {spans_of(shared)[0]}. Give each roll one result.")
        owners |= dict.fromkeys(faces, row)
    if gaps := spans_of(set(range(1, die + 1)) - owners.keys()):
        raise Refused(f"No result covers {', '.join(gaps)} on the d{die}. Give each roll one result.")
    return evolve(table, name=_one_line(table.name), formula=f"1d{die}", rows=rows)


def was_imported(text: str, table: ForeignTable, rules: AnyRuleSet) -> bool:
    return _block(table, rules).search(text) is not None


def with_table(text: str, table: ForeignTable, rules: AnyRuleSet) -> str:
    """House rules with a table from `read_table` at their end, or in place of its last import."""
    first, last = _marks(table, rules)
    block = "\n".join((first, *_lines(table, rules), last))
    if was_imported(text, table, rules):
        return _block(table, rules).sub(lambda _: block, text, count=1)
    if table.id in (own_tables(rules) or ()):
        raise Refused(f"Your house rules already have a table called {table.id}. Rename one of the two.")
    return f"{text.rstrip()}\n\n{block}\n".lstrip()


def _die(table: ForeignTable) -> int:
    formula = "".join(table.formula.split()).lower() or f"d{max(row.last for row in table.rows)}"
    found = re.fullmatch(r"1?d([0-9]{1,4})", formula)
    if not found or not 1 <= int(found[1]) <= MOST_SIDES:
        raise Refused(
            f"A wound table is rolled with one die of up to {MOST_SIDES:,} sides, such as 1d20 or 1d100. "
            f"This one's formula is {quote(table.formula or formula)}."
        )
    return int(found[1])


def _named(row: ForeignRow) -> ForeignRow:
    name, description = _one_line(row.name), _one_line(row.description)
    if len(name) > LONGEST_NAME or not name:
        whole = f"{name} {description}".strip()
        lead = LEAD.fullmatch(whole)
        name, description = (lead[1], lead[2]) if lead else (whole, "")
        if len(name) > LONGEST_NAME:
            name, description = textwrap.wrap(name, LONGEST_NAME - 1)[0] + "…", whole
    if not name:
        raise Refused(f"The result for {span_of(row.first, row.last)} has neither a name nor a description.")
    if len(description) > LONGEST_PROSE:
        raise Refused(f"The description of {quote(name)} is over {LONGEST_PROSE:,} characters. Shorten it.")
    return evolve(row, name=name, description=description)


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text).strip()


def _marks(table: ForeignTable, rules: AnyRuleSet) -> tuple[str, str]:
    name = f"{table.id} for {rules.id}"
    return f"# Imported: {name}. Importing it again replaces all down to its end.", f"# End of {name}."


def _block(table: ForeignTable, rules: AnyRuleSet) -> re.Pattern[str]:
    first, last = map(re.escape, _marks(table, rules))
    return re.compile(f"^{first}.*?^{last}", re.MULTILINE | re.DOTALL)


def _lines(table: ForeignTable, rules: AnyRuleSet) -> Iterator[str]:
    def given(**values: object) -> dict[str, object]:
        return {name: value for name, value in values.items() if value}

    yield f"[{rules.id}.wound_tables.{toml_key(table.id)}]"
    settings = given(
        name=table.name,
        die=_die(table),
        on=[each.value for each in table.on],
        party_only=table.party_only,
        in_place_of=list(table.in_place_of),
    )
    yield from (f"{name} = {as_toml(value)}" for name, value in settings.items())
    for row in table.rows:
        values = given(
            name=row.name, permanent=row.permanent, cured_by=list(row.cured_by), description=row.description
        )
        yield f"rows.{span_of(row.first, row.last)} = {as_toml(values)}"
