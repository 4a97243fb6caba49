"""A row of the tables as `help` reads it out, under the labels of the form of house rules."""

import re
from collections.abc import Iterator, Mapping

from suture_engine.model.durations import UNITS, spell_duration
from suture_engine.model.names import capital, label, normalise
from suture_engine.rules.tables import is_record

from .changes import difference, parts
from .labels import Wording, wording_of

PLAIN = Wording("")
TIME = re.compile(r"(?P<amount>\d+|\d*d\d+(?:[-+]\d+)?) ?(?P<unit>[dhms])")


def facts_of(row: object, package: str) -> Iterator[tuple[str, str]]:
    """Labels and values. Empty defaults are left out, and each numbered stage gets a line, last."""
    for name, value, wording in sorted(_fields(row, package), key=lambda field: _is_listing(field[1])):
        if isinstance(value, Mapping) and _is_listing(value):
            entry = wording.entry or f"{wording.label.removesuffix('s')} {{}}"
            yield from ((entry.format(place), in_plain_words(each, package)) for place, each in value.items())
        else:
            yield wording.label, _field_text(name, value, package, wording)


def in_plain_words(value: object, package: str, wording: Wording = PLAIN) -> str:
    if is_record(value):
        return " ".join(f"{capital(each)}." for each in _sentences(value, package))
    if isinstance(value, Mapping):
        pairs = ((label(normalise(str(name))), in_plain_words(each, package)) for name, each in value.items())
        return ", ".join(map(" ".join, pairs)) or "none"
    if isinstance(value, tuple):
        return ", ".join(in_plain_words(each, package, wording) for each in value) or "none"
    if value is None or isinstance(value, bool):
        return "yes" if value else "no"
    text = str(difference(value))
    if time := TIME.fullmatch(text):
        size = UNITS[time["unit"]]
        if time["amount"].isdigit():
            return spell_duration(int(time["amount"]) * size)
        return f"{time['amount']} {spell_duration(size).split()[-1]}s"
    return wording.choices.get(text) or re.sub(r"^-(?=\d)", "−", text)


def _fields(record: object, package: str) -> Iterator[tuple[str, object, Wording]]:
    if is_record(record):
        stated = difference(record)
        kind: type = type(record)
        for name, value in parts(record).items():
            if name in stated or difference(value) not in (None, False, "", "0", [], {}):
                yield name, value, wording_of(package, kind, name)


def _is_listing(value: object) -> bool:
    return isinstance(value, Mapping) and bool(value) and all(map(is_record, value.values()))


def _field_text(name: str, value: object, package: str, wording: Wording) -> str:
    if name.endswith("seconds") and isinstance(value, int) and value:
        return spell_duration(value)
    return in_plain_words(value, package, wording)


def _sentences(record: object, package: str) -> Iterator[str]:
    stated = difference(record)
    for name, value, wording in _fields(record, package):
        if name not in stated:
            continue
        text = _field_text(name, value, package, wording).removesuffix(".")
        if name == "notes" and isinstance(value, tuple):
            yield from value
        elif name == "name":
            yield text
        else:
            yield wording.label if value is True else f"{wording.label}: {text}"
