"""The keys of a table that is rolled on. A *span* is one total, such as `7`, or a run of them: `1-3`."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NewType, TypeVar

from .dice import MOST_SIDES
from .errors import Refused
from .names import fold

V = TypeVar("V")
Span = NewType("Span", str)


def read_span(word: str) -> Span:
    """Also as books print it: `01-05`, `96-00` for up to 100, and with any kind of dash."""
    found = re.fullmatch(r"([0-9]{1,4})(?:-+([0-9]{1,4}))?", fold(word))
    if not found:
        raise Refused("A row is named by its number, such as 7, or by a range, such as 1-3.")
    first, last = (100 if each == "00" else int(each) for each in (found[1], found[2] or found[1]))
    if first > last:
        raise Refused(f"A range starts with its lower number: {last}-{first}.")
    if last > MOST_SIDES:
        raise Refused(f"Rows go up to {MOST_SIDES:,} at most.")
    return span_of(first, last)


def span_of(first: int, last: int) -> Span:
    return Span(str(first) if first == last else f"{first}-{last}")


def totals_in(span: Span) -> range:
    first, _, last = span.partition("-")
    return range(int(first), int(last or first) + 1)


def spans_of(totals: Iterable[int]) -> list[Span]:
    """The fewest spans that hold just those totals."""
    runs = (list(run) for _, run in groupby(enumerate(sorted(totals)), lambda pair: pair[1] - pair[0]))
    return [span_of(run[0][1], run[-1][1]) for run in runs]


def giving_way(old: Mapping[Span, V], new: Mapping[Span, V]) -> dict[Span, V]:
    """The new rows, and what they leave uncovered of the old ones, from the lowest up."""
    taken = {total for span in new for total in totals_in(span)}
    left = {part: row for span, row in old.items() for part in spans_of(set(totals_in(span)) - taken)}
    return dict(sorted({**left, **new}.items(), key=lambda each: totals_in(each[0]).start))
