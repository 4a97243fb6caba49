"""Changing one value in TOML that a person wrote, and finding the line that gives one.

The text is cut into *statements*: each heading, and each `key = value` with all the lines that it runs to.
An edit replaces, adds or removes whole statements, so every other character stays as it was typed. Within
one value, such as a list with comments among its items, tomlkit keeps the layout. It is not given the whole
text because it knows no line numbers, and takes `Stop_DL` and `stop-dl` for two keys.

Every function here takes text that parses.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile
from typing import Any

from attrs import frozen

from suture_engine.model.errors import Refused
from suture_engine.model.names import normalise
from suture_engine.model.spans import read_span
from suture_engine.rules.tables import ABSENT, as_toml, toml_key

from .overlay import parse_toml

Path = tuple[str, ...]
"""The names that lead to a value, from the top down."""

ENTRY_DEPTH = 3
"""The length of an entry's path, such as bleed-stun.afflictions.cholera. All its lines share one heading."""

TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}' r"|\'\'\'.*?'{3,5}" r'|"(?:\\.|[^"\\])*"' r"|'[^']*'|#[^\r\n]*|[][{}=\n]|\Z",
    re.DOTALL,
)


@frozen
class Statement:
    heading: Path
    """The one that it stands under, or is, as it is spelt."""
    path: Path
    """With each name in its `plain_name`."""
    start: int
    end: int
    """Just after its last line."""
    value: tuple[int, int] | None
    """Where its value starts and ends. A heading has none."""
    comments: tuple[str, ...]


def plain_name(name: str) -> str:
    """The same for all the ways to spell a key: `Stop_DL` and `stop-dl`, or the rows `01-05` and `1-5`."""
    if name[:1].isdigit():
        with suppress(Refused):
            return read_span(name)
    return normalise(name)


def plain_path(path: Sequence[str]) -> Path:
    return tuple(map(plain_name, path))


@lru_cache(maxsize=4)
def values_in(text: str) -> Mapping[str, Any]:
    """What the text gives, with each key in its `plain_name`. Raises `TableMistakes` if it does not parse."""
    return merged({}, parse_toml(text))


def merged(old: object, new: Mapping[str, Any]) -> dict[str, Any]:
    table = dict(old) if isinstance(old, Mapping) else {}
    for word, value in new.items():
        name = plain_name(word)
        table[name] = merged(table.get(name), value) if isinstance(value, Mapping) else value
    return table


def value_at(values: object, path: Path) -> Any:
    for name in plain_path(path):
        values = values.get(name, ABSENT) if isinstance(values, Mapping) else ABSENT
    return values


@lru_cache(maxsize=4)
def statements(text: str) -> tuple[Statement, ...]:
    found: list[Statement] = []
    heading: Path = ()
    for start, equals, stop, end, comments in _lines(text):
        if equals is not None:
            written = text[equals + 1 : stop]
            value = (stop - len(written.lstrip()), equals + 1 + len(written.rstrip()))
            path = plain_path((*heading, *_names(text[start:equals])))
            found.append(Statement(heading, path, start, end, value, comments))
        elif written := text[start:stop].strip("[] \t\r\xa0\ufeff"):
            heading = _names(written)
            found.append(Statement(heading, plain_path(heading), start, end, None, comments))
    return tuple(found)


def _lines(text: str) -> Iterator[tuple[int, int | None, int, int, tuple[str, ...]]]:
    """Each line, with those that its brackets hold: its start, `=`, last comment, end, and its comments."""
    start, depth, equals, stop, comments = 0, 0, None, None, list[str]()
    for token in TOKEN.finditer(text):
        sign = token[0][:1]
        depth += (sign in ("[", "{")) - (sign in ("]", "}"))
        if sign == "#":
            comments.append(token[0])
            stop = None if depth else token.start()
        elif sign == "=" and equals is None:
            equals = token.start()
        elif sign in ("\n", "") and not depth:
            yield start, equals, token.start() if stop is None else stop, token.end(), tuple(comments)
            start, equals, stop, comments = token.end(), None, None, []


@lru_cache(maxsize=8192)
def _names(key: str) -> Path:
    table, names = parse_toml(f"{key} = 0"), list[str]()
    while isinstance(table, dict):
        ((name, table),) = table.items()
        names.append(name)
    return tuple(names)


def line_of(text: str, path: Path) -> int | None:
    """The number of the line that gives that value, or else the nearest thing that holds it."""
    path = plain_path(path)
    nearest = max(statements(text), key=lambda each: _shared(each.path, path), default=None)
    return text.count("\n", 0, nearest.start) + 1 if nearest and _shared(nearest.path, path) else None


def _shared(one: Path, other: Path) -> int:
    """How many names two paths begin with in common."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def with_value(text: str, path: Path, value: object) -> str:
    if holder := _holder(text, path):
        return _rewritten(text, holder, path, value)
    return _added(without(text, path), path, value)


def without(text: str, path: Path) -> str:
    """The comments on its lines stay."""
    plain = plain_path(path)
    if (holder := _holder(text, path)) and holder.path != plain:
        return _rewritten(text, holder, path, ABSENT)
    kept, place = [], 0
    for each in statements(text):
        if each.path[: len(plain)] == plain:
            before = text[place : each.start]
            # The blank line that set a heading off goes with it.
            kept += [before if each.value or each.comments else re.sub(r"(?m)^\r?\n\Z", "", before)]
            kept += [comment + _line_end(text) for comment in each.comments]
            place = each.end
    return "".join((*kept, text[place:]))


def has_comments_under(text: str, path: Path) -> bool:
    """Whether a heading of that path has a comment on its line or the next."""
    headings = (each for each in statements(text) if not each.value and each.path == plain_path(path))
    return any(each.comments or text[each.end :].lstrip(" \t").startswith("#") for each in headings)


def _holder(text: str, path: Path) -> Statement | None:
    """The `key = value` that gives this value, or has it between its braces."""
    plain = plain_path(path)
    return next(
        (each for each in statements(text) if each.value and plain[: len(each.path)] == each.path), None
    )


def _rewritten(text: str, holder: Statement, path: Path, value: object) -> str:
    import tomlkit  # Only here, since every start of `suture` would wait for it.

    assert holder.value
    start, end = holder.value
    document = tomlkit.parse("value = " + text[start:end].replace("\xa0", " "))
    table: Any = document
    name, inner = "value", list(path[len(holder.path) :])
    while inner and isinstance(table.get(name), Mapping):
        table, wanted = table[name], inner.pop(0)
        name = next((each for each in table if plain_name(each) == plain_name(wanted)), wanted)
    if value is ABSENT:
        if not inner:
            table.pop(name, None)
    elif isinstance(value, list) and isinstance(table.get(name), list) and not inner:
        _change_items(table[name], value)
    else:
        for each in reversed(inner):
            value = {each: value}
        table[name] = tomlkit.value(as_toml(value))
    written = document.as_string().removeprefix("value = ").rstrip()
    with suppress(tomllib.TOMLDecodeError):
        tomllib.loads(f"value = {written}")
        # The comment of an item that has gone moves up above the list.
        lost = [
            each + _line_end(text) for each in holder.comments if each not in written + text[end : holder.end]
        ]
        return "".join((text[: holder.start], *lost, text[holder.start : start], written, text[end:]))
    raise Refused("The form cannot change this as it is written. Change it under As text.")


def _change_items(items: Any, wanted: list[object]) -> None:
    """Only those that differ, so that the others keep their lines and comments."""
    matcher = SequenceMatcher(None, list(map(as_toml, items.unwrap())), list(map(as_toml, wanted)))
    for change, start, end, first, last in reversed(matcher.get_opcodes()):
        if change != "equal":
            replaced = min(end - start, last - first)
            for offset in range(replaced):
                items[start + offset] = wanted[first + offset]
            del items[start + replaced : end]
            for offset in range(replaced, last - first):
                items.insert(start + offset, wanted[first + offset])


def _added(text: str, path: Path, value: object) -> str:
    """After the last of its nearest kin, or else under a new heading at the end."""
    plain, line_end = plain_path(path), _line_end(text)
    is_large = isinstance(value, Mapping) and len(path) <= ENTRY_DEPTH

    def can_follow(each: Statement) -> bool:
        depth, shared = len(each.heading), _shared(each.path, plain)
        is_home = (depth == len(path) - 1 and not is_large) or depth >= ENTRY_DEPTH
        return shared > depth or (shared == depth and is_home)

    if kin := [each for each in statements(text) if can_follow(each)]:
        last = max(kin, key=lambda each: (_shared(each.path, plain), len(each.heading), each.start))
        before = text[: last.end] + ("" if text[: last.end].endswith("\n") else line_end)
        return before + _line(path[len(last.heading) :], value) + line_end + text[last.end :]
    heading, table = (path, value) if isinstance(value, Mapping) else (path[:-1], {path[-1]: value})
    lines = [f"[{'.'.join(map(toml_key, heading))}]"]
    for name, each in table.items():
        parts = each.items() if isinstance(each, Mapping) else ()
        lines += [_line((name, inner), part) for inner, part in parts] or [_line((name,), each)]
    gap = line_end * max(0, 2 - text[len(text.rstrip()) :].count("\n")) if text.strip() else ""
    return text + gap + line_end.join((*lines, ""))


def _line(path: Path, value: object) -> str:
    return f"{'.'.join(map(toml_key, path))} = {as_toml(value)}"


def _line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
