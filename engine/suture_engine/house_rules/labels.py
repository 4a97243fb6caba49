"""The words in which a form shows a rule set's tables.

A field's help is its comment in tables.toml, and its label is its key. A rule set can put either better in
labels.toml, which has a heading for each of its records. The labels.toml here is for fields that rule sets
share, and explains the format.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from attrs import Factory, frozen

from suture_engine.model.names import capital, label, normalise
from suture_engine.rules.tables import table_text

from .statements import Path, plain_path, statements

LEGEND_LINE = re.compile(r" {3}(\w+(?:, \w+)*) {2,}(.*)")


@frozen
class Wording:
    label: str
    help: str | None = None
    """None leaves it to the comments."""
    choices: Mapping[str, str] = Factory(dict)
    among: Sequence[str] = ()
    names: Sequence[str] = ()
    open: bool = False
    add: str = "Add"
    ask: str = "Name"
    entry: str = ""
    numbered: bool = False
    start: int | str | None = None
    main: bool = False
    assumed: bool = False


def in_words(name: str) -> str:
    """`stop_dl` as `Stop DL`."""
    return capital(re.sub(r"\b(hp|dl|dc|cr)\b", lambda word: word[0].upper(), label(normalise(name))))


@cache
def labels_of(package: str) -> Mapping[str, Mapping[str, Wording]]:
    """By record, and then by field."""
    file = files(package).joinpath("labels.toml")
    records = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    return {record: {name: _wording(each) for name, each in own.items()} for record, own in records.items()}


def _wording(given: str | dict[str, Any]) -> Wording:
    more = {"label": given} if isinstance(given, str) else dict(given)
    text, bar, help = more.pop("label").partition("|")
    return Wording(text.strip(), help.strip() if bar else None, **more)


@cache
def wording_of(package: str, record: type, field: str) -> Wording:
    own = labels_of(package).get(record.__name__, {})
    return own.get(field) or labels_of(__package__)["any"].get(field) or Wording(in_words(field))


@frozen
class Comments:
    above: Mapping[Path, str]
    """What stands over a heading or a key, or at the end of its line."""
    legends: Mapping[tuple[str, str], str]
    """By section and field: the indented lines that say what each key of its entries means."""

    def on(self, path: Path) -> str:
        path = plain_path(path)
        return self.legends.get((path[0], path[-1])) or self.above.get(path, "")


@cache
def comments_of(package: str) -> Comments:
    text, place = table_text(package), 0
    above, legends = dict[Path, str](), dict[tuple[str, str], str]()
    for each in statements(text):
        block, place = text[place : each.start].rpartition("\n\n")[2], each.end
        prose, fields = list[str](), list[str]()
        for line in re.findall(r"(?m)^#(.*)", block):
            if legend := LEGEND_LINE.fullmatch(line):
                fields = list(plain_path(legend[1].split(", ")))
                legends |= {(each.path[0], field): _sentence(legend[2]) for field in fields}
            elif not fields:
                prose.append(line.strip())
        # A legend's opening words are about the whole section, though they stand over its first entry.
        path = each.path[:1] if fields else each.path
        above[path] = " ".join(map(_sentence, (" ".join(prose), *each.comments))).strip()
    return Comments(above, legends)


def _sentence(text: str) -> str:
    text = capital(text.strip("# "))
    return text + "." if text[-1:].isalnum() else text
