"""Reading a rule set's numbers from its TOML file, or a GM's values over them.

GMs overlay these tables, so their shapes say what the procedures can live with: a `Positive` is safe to
divide by or to count down, and a `Natural` is never negative.
"""

import difflib
import json
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache
from importlib.resources import files
from types import NoneType, UnionType
from typing import Any, NewType, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import attrs

from suture_engine.model.dice import MOST_SIDES, Formula
from suture_engine.model.durations import DAY, parse_duration
from suture_engine.model.errors import Refused
from suture_engine.model.names import LONGEST_QUOTED, normalise, quote, unknown
from suture_engine.model.spans import Span, giving_way, read_span, spans_of, totals_in
from suture_engine.model.vocabulary import LARGEST_NUMBER, MINION, NOT_A_CREATURE, Stat

T = TypeVar("T")

Natural = NewType("Natural", int)
Positive = NewType("Positive", int)
Sides = NewType("Sides", int)
"""The number of sides of a die."""
Percent = NewType("Percent", int)
ZERO = Natural(0)
Amount = Natural | Formula
"""A number, or dice to roll for it."""
Word = NewType("Word", str)
"""Text that names something, and so is read in any letter case: `Flesh Eating` as `flesh-eating`."""
Aliases = tuple[Word, ...]
"""Other games' names for a damage type."""
Prose = NewType("Prose", str)
"""Text that may run to a few paragraphs."""

Key = tuple[str | int, ...]
"""The path to a value, from the top of the file down. A number is a place in a list, counted from 1."""

Mistake = tuple[str, str]
"""The dotted key within a rule set's tables, and what is wrong there."""

MOST_SECONDS = 3650 * DAY
LONGEST_LIST = 1000
LONGEST_TABLE_TEXT = 500
LONGEST_PROSE = 2000
ENTRY_NAME = re.compile(r"[\w/+'-]{1,60}")

ABSENT: Any = attrs.NOTHING
"""In place of a value that nobody has given."""


class TableMistakes(Refused):
    """All that is wrong with some tables or house rules, so that a GM can mend it in one go."""

    ename = "TableMistakes"

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(mistakes)
        self.lines = tuple(f"{key}: {cause}" for key, cause in self.mistakes)
        super().__init__(" ".join(self.lines))


def table_text(package: str) -> str:
    return files(package).joinpath("tables.toml").read_text(encoding="utf-8")


def load_tables(package: str, shape: type[T]) -> T:
    """Read the tables.toml of a package into `shape`, a frozen attrs class with a field for each key."""
    return read_tables(tomllib.loads(table_text(package)), shape)


def read_tables(data: object, shape: type[T], over: T = ABSENT, key: Key = ()) -> T:
    """Read parsed TOML over earlier values: tables merge by key, and anything else replaces the old."""
    reader = _Reader()
    tables = reader.read(shape, data, over, key)
    if reader.mistakes:
        raise TableMistakes(reader.mistakes)
    return cast(T, tables)


def check_names(key: str, what: str, names: Iterable[str], known: Collection[str]) -> Iterator[Mistake]:
    """A mistake at `key` for each of `names` that is not `known`."""
    return ((key, str(unknown(what, name, known))) for name in names if name not in known)


def check_stats(
    stats: Sequence[Stat], default_stats: Iterable[str] = (), sheet_stats: Iterable[str] = ()
) -> Iterator[Mistake]:
    """Defaults out of range, and unknown stats in house.default_stats and house.sheet_stats."""
    known = [stat.id for stat in stats]
    for table, names in (("default_stats", default_stats), ("sheet_stats", sheet_stats)):
        for name in names:
            yield from check_names(f"house.{table}.{name}", "stat", [name], known)
    for stat in stats:
        if not stat.least <= stat.default <= stat.most:
            yield f"house.default_stats.{stat.id}", f"It must be from {stat.least:,} to {stat.most:,}."


def check_grounds(grounds: Iterable[str], stats: Iterable[Stat]) -> Iterator[Mistake]:
    """Unknown flags in house.sheet_flags. Any word may be a trait, since worlds have their own."""
    known = [stat.id for stat in (*stats, MINION, NOT_A_CREATURE) if stat.is_flag]
    for flag in grounds:
        yield from check_names(f"house.sheet_flags.{flag}", "flag", [flag], known)


def is_record(value: object) -> bool:
    return attrs.has(type(value)) and not isinstance(value, Formula)


def starting_values(shape: type, over: object) -> dict[str, Any]:
    """What each field of a record holds before any is given: what it held, or else its default."""
    if is_record(over):
        return {field.name: getattr(over, field.name) for field in attrs.fields(shape)}
    defaults = {field.name: field.default for field in attrs.fields(shape)}
    return {name: each.factory() if hasattr(each, "factory") else each for name, each in defaults.items()}


def number_range(shape: object, key: Key) -> tuple[int, int]:
    most = MOST_SECONDS if "seconds" in dotted(key) else LARGEST_NUMBER
    ranges: dict[object, tuple[int, int]] = {
        int: (-most, most),
        Natural: (0, most),
        Positive: (1, most),
        Sides: (1, MOST_SIDES),
        Percent: (0, 100),
    }
    return ranges[shape]


@cache
def field_shapes(record: type) -> dict[str, Any]:
    return get_type_hints(record)


class _Reader:
    """Walks a shape and the data given for it side by side. A mistake is noted, and reads as `ABSENT`."""

    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []

    def read(self, shape: Any, given: object, over: object, key: Key, hint: str = "") -> object:
        try:
            origin, arguments = get_origin(shape), get_args(shape)
            if shape == Amount:
                return _amount(given, key)
            if origin in (Union, UnionType):
                (present,) = (each for each in arguments if each is not NoneType)
                # TOML has no word for nothing, so `false` takes an optional value away.
                is_nothing = given is None or (given is False and present is not bool)
                return None if is_nothing else self.read(present, given, over, key, hint)
            if origin is tuple:
                return self._list(arguments, given, key)
            if origin is Mapping and arguments[0] is Span:
                return self._rows(arguments[1], _table(given), over, key)
            if origin is Mapping:
                return self._entries(arguments, _table(given), over, key)
            if attrs.has(shape) and shape is not Formula:
                return self._record(shape, _table(given), over, key, hint)
            return _value(shape, given, key)
        except Refused as error:
            self.mistakes.append((dotted(key), str(error)))
            return ABSENT

    def _record(self, shape: type, given: Mapping[str, object], over: object, key: Key, hint: str) -> object:
        values, earlier_mistakes = starting_values(shape, over), len(self.mistakes)
        names = {normalise(name): name for name in values}
        for word, value in given.items():
            if name := names.get(normalise(word)):
                values[name] = self.read(field_shapes(shape)[name], value, values[name], (*key, name))
                del names[normalise(word)]
            else:
                self.mistakes.append((dotted((*key, word)), str(unknown("key", word, values))))
        for name in names.values():
            if values[name] is ABSENT:
                self.mistakes.append((dotted((*key, name)), f"Missing, and a new entry needs it.{hint}"))
        return shape(**values) if len(self.mistakes) == earlier_mistakes else ABSENT

    def _entries(
        self, shapes: tuple[Any, ...], given: Mapping[str, object], over: object, key: Key
    ) -> object:
        old = over if isinstance(over, Mapping) else {}
        entries = dict(old)
        for word, value in given.items():
            if not ENTRY_NAME.fullmatch(normalise(word)):
                self.mistakes.append((dotted((*key, word)), "A name has 1 to 60 letters, digits or hyphens."))
            elif (name := self.read(shapes[0], normalise(word), ABSENT, (*key, word))) is not ABSENT:
                near = None if name in old else near_miss(str(name), old)
                hint = f" Or did you mean {near!r}, which exists?" if near else ""
                entries[name] = self.read(shapes[1], value, old.get(name, ABSENT), (*key, str(name)), hint)
        return entries

    def _rows(self, shape: Any, given: Mapping[str, object], over: object, key: Key) -> object:
        """A row with an old row's very span changes that row. Any other takes the place of what it covers."""
        old = over if isinstance(over, Mapping) else {}
        rows, owners = dict[Span, object](), dict[int, str]()
        for word, value in given.items():
            try:
                span = read_span(word)
                if shared := [total for total in totals_in(span) if total in owners]:
                    on = ", ".join(spans_of(shared))
                    raise Refused(f"It overlaps row {owners[shared[0]]}. Only one row can have {on}.")
            except Refused as error:
                self.mistakes.append((dotted((*key, word)), str(error)))
            else:
                owners |= dict.fromkeys(totals_in(span), word)
                rows[span] = self.read(shape, value, old.get(span, ABSENT), (*key, span))
        return giving_way(old, rows)

    def _list(self, shapes: tuple[Any, ...], given: object, key: Key) -> tuple[object, ...]:
        if not isinstance(given, list):
            raise _expected("a list in square brackets", given)
        if len(given) > LONGEST_LIST:
            raise Refused(f"A list may have at most {LONGEST_LIST:,} items.")
        if shapes[-1] is ...:
            shapes = shapes[:1] * len(given)
        elif len(shapes) != len(given):
            raise _expected(f"a list of {len(shapes)}", given)
        items = enumerate(zip(shapes, given, strict=True), start=1)
        return tuple(self.read(shape, item, ABSENT, (*key, place)) for place, (shape, item) in items)


def _table(given: object) -> Mapping[str, object]:
    if not isinstance(given, Mapping):
        raise _expected("a table with keys of its own", given)
    return given


def _value(shape: Any, given: object, key: Key) -> object:
    if shape is Formula:
        return _formula(given)
    if shape is bool:
        if not isinstance(given, bool):
            raise _expected("true or false, without quotes", given)
    elif shape in (str, Word, Prose):
        return _text(shape, given)
    elif isinstance(shape, type) and issubclass(shape, Enum):
        return _choice(shape, given)
    else:
        least, most = number_range(shape, key)
        if isinstance(given, str) and "seconds" in str(key[-1]) and not given.isdigit():
            given = parse_duration(given)
        if type(given) is not int or not least <= given <= most:
            quotes = ", without quotes" if isinstance(given, str) else ""
            raise _expected(f"a whole number from {least:,} to {most:,}{quotes}", given)
    return given


def _text(shape: object, given: object) -> str:
    if not isinstance(given, str):
        raise _expected("text in quotes", given)
    if len(given) > (longest := LONGEST_PROSE if shape is Prose else LONGEST_TABLE_TEXT):
        raise Refused(f"A text may have at most {longest:,} characters.")
    return normalise(given) if shape is Word else given


def _amount(given: object, key: Key) -> object:
    if not isinstance(given, str):
        return _value(Natural, given, key)
    formula = _formula(given)
    return formula if formula.count else formula.bonus


def _formula(given: object) -> Formula:
    try:
        if type(given) in (str, int):
            # Twice, so that it is the formula that would be read back from storage.
            return Formula.parse(str(Formula.parse(str(given))))
    except ValueError as error:
        raise Refused(f"{str(error).capitalize()}, or a plain number, not {written(given)}.") from None
    raise _expected('dice in quotes, such as "2d6+1", or a whole number', given)


def _choice(shape: type[Enum], given: object) -> Enum:
    choices = {normalise(member.value): member for member in shape}
    if not isinstance(given, str):
        raise _expected(f"one of {', '.join(quote(member.value) for member in shape)}", given)
    if normalise(given) not in choices:
        raise unknown("choice", given, (member.value for member in shape))
    return choices[normalise(given)]


def _expected(what: str, given: object) -> Refused:
    return Refused(f"Expected {what}, not {written(given)}.")


# Keys and values, as a GM writes and reads them.


def dotted(key: Key) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{_name(part)}" for part in key).lstrip(".")


def written(value: object) -> str:
    """A value as TOML, cut short where it is long."""
    text = as_toml(value)
    return text if len(text) <= LONGEST_QUOTED else text[:LONGEST_QUOTED] + "…"


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """The known name of which a new one may be a misspelling. It is strict: a new name may well be meant."""
    return next(iter(difflib.get_close_matches(name, list(map(str, known)), n=1, cutoff=0.8)), None)


def _name(part: str) -> str:
    return part if re.fullmatch(r"[A-Za-z0-9_-]{1,60}", part) else written(part)


def toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else as_toml(name)


def as_toml(value: object) -> str:
    match value:
        case None:
            return "false"
        case str() | bool():
            return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
        case list():
            return f"[{', '.join(map(as_toml, value))}]"
        case Mapping():
            return f"{{{', '.join(f'{toml_key(name)} = {as_toml(each)}' for name, each in value.items())}}}"
    return str(value)
