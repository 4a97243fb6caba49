"""Wounds that are rolled on a table: what the rule sets that have such tables share.

A table has one die, and a row for each face or range of faces. A rule set's rows extend `WoundRow` with
what it can do to a patient. A wound keeps a copy of its row, so editing the table leaves it as it was.

A GM's own tables, under `wound_tables`, are set off by *triggers*. A row may name *remedies*: `magic` is any
magical healing, and every other word, such as `regenerate`, becomes an option of `heal`.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import TypeVar

from attrs import field, frozen

from suture_engine.model.dice import Dice
from suture_engine.model.events import because
from suture_engine.model.names import capital, label
from suture_engine.model.spans import Span, spans_of, totals_in
from suture_engine.model.vocabulary import Field

from .context import AnyContext
from .contract import Blow, Healing
from .hit_points import Body
from .tables import ENTRY_NAME, Mistake, Prose, Sides, Word

MAGIC = "magic"
NO_DESCRIPTION = Prose("")


class Trigger(StrEnum):
    CRITICAL = "critical"
    ZERO = "zero"


CAUSES = {Trigger.CRITICAL: "A critical hit.", Trigger.ZERO: "The hit left no HP."}


@frozen
class WoundRow:
    name: str
    description: Prose = field(default=NO_DESCRIPTION, kw_only=True)
    permanent: bool = field(default=False, kw_only=True)
    cured_by: tuple[Word, ...] = field(default=(), kw_only=True)


@frozen(kw_only=True)
class OwnTable:
    """A rule set's subclass adds the `rows`."""

    die: Sides
    name: str = ""
    on: tuple[Trigger, ...] = ()
    party_only: bool = False

    def title(self, id: str) -> str:
        return self.name or label(id).title()


R = TypeVar("R", bound=WoundRow)


def triggered(
    tables: Mapping[str, OwnTable], blow: Blow, before: Body, after: Body, ctx: AnyContext
) -> Iterator[tuple[str, str]]:
    """The id of each table that a blow sets off, with the cause in a sentence."""
    if after.dead or ctx.stats["no-wounds"]:
        return
    for id, table in tables.items():
        # A monster at 0 HP is done with, and a card for each one's wound would only be noise.
        if ctx.in_party and Trigger.ZERO in table.on and after.hp <= 0:
            # A blow's HP and its critical can arrive apart. This way one that does both rolls once.
            trigger = Trigger.ZERO if before.hp > 0 else None
        else:
            counts = blow.amount and "crit" in blow.options and (ctx.in_party or not table.party_only)
            trigger = Trigger.CRITICAL if counts else None
        if trigger and trigger in table.on:
            yield id, CAUSES[trigger]


def roll_face(key: str, die: int, title: str, ctx: AnyContext) -> tuple[int, str]:
    """A roll on the table with that title, and a sentence about it."""
    (face,) = ctx.roll(f"{key} wound", Dice(1, die))
    return face, f"{face} on d{die}, on the {title} table."


def row_at(rows: Mapping[Span, R], face: int) -> R:
    return next(row for span, row in rows.items() if face in totals_in(span))


def what_ends(row: WoundRow) -> Iterator[str]:
    """As sentences without their full stops."""
    if row.permanent:
        yield "Permanent"
    if row.cured_by:
        yield f"Can be cured by {' or '.join(map(_remedy_in_words, row.cured_by))}"


# Remedies


def remedy_fields(rows: Iterable[WoundRow]) -> tuple[Field, ...]:
    remedies = dict.fromkeys(each for row in rows for each in row.cured_by if each != MAGIC)
    return tuple(Field.flag(f"by-{each}", capital(label(each))) for each in remedies)


def names_a_remedy(healing: Healing) -> bool:
    return any(option.startswith("by-") for option in healing.options)


def cured(wounds: Mapping[int, WoundRow], healing: Healing, ctx: AnyContext) -> set[int]:
    """The numbers of the wounds that this healing cures. It tells of each."""
    given = {option.removeprefix("by-") for option in healing.options if option.startswith("by-")}
    if healing.amount and MAGIC in healing.options:
        given.add(MAGIC)
    found = set()
    for number, row in wounds.items():
        if remedy := next((each for each in row.cured_by if each in given), None):
            reason = because("House rule", f"It is cured by {_remedy_in_words(remedy)}.")
            ctx.tell("mended", f"Is cured of {row.name}", reason)
            found.add(number)
    if names_a_remedy(healing) and not (found or healing.amount):
        ctx.tell_secretly("no-effect", "Has no wound that this cures", because("House rule"))
    return found


def _remedy_in_words(remedy: str) -> str:
    return "magical healing" if remedy == MAGIC else label(remedy)


# Mistakes


def check_rows(key: str, die: int, rows: Mapping[Span, WoundRow]) -> Iterator[Mistake]:
    """Overlaps are found as the rows are read."""
    covered = {face for span in rows for face in totals_in(span)}
    if missing := spans_of(set(range(1, die + 1)) - covered):
        is_one = len(missing) == 1 and missing[0].isdigit()
        gaps = f"row {missing[0]} is" if is_one else f"rows {', '.join(missing)} are"
        yield key, f"A d{die} needs a row for every face, and {gaps} missing."
    for span, row in rows.items():
        if never := [face for face in totals_in(span) if not 1 <= face <= die]:
            yield f"{key}.{span}", f"A d{die} never shows '{never[0]}'. Change the row or the die."
        yield from check_row(f"{key}.{span}", row)


def check_row(key: str, row: WoundRow) -> Iterator[Mistake]:
    if not row.name.strip():
        yield f"{key}.name", "A wound needs a name."
    if not all(map(ENTRY_NAME.fullmatch, row.cured_by)):
        yield f"{key}.cured_by", "A remedy's name has 1 to 60 letters, digits or hyphens."
