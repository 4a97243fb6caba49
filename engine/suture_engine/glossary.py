"""Explaining a rule set's words, with the numbers that are in force.

A rule set's `glossary.toml` has a text for each of its `treatments` and `statuses`, and under `rows`, one
for all the entries of a table. Under `icons` it has a short line for a status's icon.
`{a.dotted.key}` in a text stands for that value of the tables, and
`<a.dotted.key: A sentence.>` is left out while that value is 0 or false.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from attrs import frozen

from .house_rules.changes import changes, parts
from .house_rules.facts import facts_of, in_plain_words
from .house_rules.presets import with_preset
from .model.chart import Status
from .model.conditions import CONDITION_HINTS
from .model.durations import spell_duration
from .model.names import normalise
from .rules.contract import AnyRuleSet
from .rules.tables import dotted

PLACEHOLDER = re.compile(r"\{([\w.-]+)\}")
OPTIONAL = re.compile(r"<([\w.-]+):([^>]*)>")
NO_HINT = "Their chart says what this does, and what ends it."


@frozen
class Explanation:
    """One meaning of a word, as `help` gives it. `facts` are the values of its row in the tables."""

    topic: str
    kind: str
    text: str
    facts: tuple[tuple[str, str], ...] = ()
    house_rules: tuple[str, ...] = ()
    """How the values that it rests on differ from the shipped ones, or from the preset's."""


@frozen
class _Entry:
    topic: str
    kind: str
    text: str
    row: tuple[str, ...] = ()
    """The key of its own entry in the tables, if it has one."""


def topics(rules: AnyRuleSet) -> dict[str, list[str]]:
    """What can be explained, by kind."""
    by_kind: dict[str, list[str]] = {}
    for entry in _entries(rules):
        by_kind.setdefault(entry.kind, []).append(entry.topic)
    return by_kind


def explain(word: str, rules: AnyRuleSet, shipped: AnyRuleSet) -> list[Explanation]:
    """Every meaning of a word under `rules`, which may be `shipped` with a preset and house rules on top."""
    word = normalise(word)
    meant = {word, *(kind.id for kind in rules.vocabulary.damage_types if word in kind.aliases)}
    return [_explanation(entry, rules, shipped) for entry in _entries(rules) if entry.topic in meant]


def icon_hints(rules: AnyRuleSet, statuses: Sequence[Status]) -> dict[str, str]:
    """By id, what each status's icon means. Anyone may read it, since it says nothing of the patient."""
    texts = _icon_texts(rules.package)
    found = ((each.id, texts.get(each.id) or CONDITION_HINTS.get(each.id, NO_HINT)) for each in statuses)
    return {id: _filled(text, rules) if "{" in text or "<" in text else text for id, text in found}


@cache
def _icon_texts(package: str) -> Mapping[str, str]:
    """A rule set with no glossary can still be played, so its sheets must still be written."""
    has_glossary = package and files(package).joinpath("glossary.toml").is_file()
    return _glossary(package).get("icons", {}) if has_glossary else {}


def _filled(text: str, rules: AnyRuleSet) -> str:
    text = OPTIONAL.sub(lambda match: match[2] if _at(rules.tables, match[1].split(".")) else "", text)
    return " ".join(
        PLACEHOLDER.sub(lambda match: _quoted(rules.tables, match[1], rules.package), text).split()
    )


@cache
def _glossary(package: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath("glossary.toml").read_text(encoding="utf-8"))


def _entries(rules: AnyRuleSet) -> Iterator[_Entry]:
    glossary = _glossary(rules.package)
    for section, kind in (("treatments", "treatment"), ("statuses", "status")):
        yield from (_Entry(topic, kind, text) for topic, text in glossary.get(section, {}).items())
    for table, about in glossary.get("rows", {}).items():
        for name in parts(getattr(rules.tables, table)):
            yield _Entry(str(name), about["kind"], about["text"], (table, str(name)))
    for stat in rules.vocabulary.stats:
        if stat.is_flag:
            usage = f"Write {stat.id} to set it, and {stat.id}=no to clear it."
        else:
            sheet = " or read from a sheet" if stat.id in rules.vocabulary.sheet_stats else ""
            usage = f"{stat.default} unless it is set{sheet}."
        yield _Entry(stat.id, "stat", f"{stat.label}. {usage}")


def _explanation(entry: _Entry, rules: AnyRuleSet, shipped: AnyRuleSet) -> Explanation:
    used = [*PLACEHOLDER.findall(entry.text), *(key for key, _ in OPTIONAL.findall(entry.text))]
    used += [dotted(entry.row)] if entry.row else []
    facts = tuple(facts_of(_at(rules.tables, entry.row), rules.package)) if entry.row else ()
    if preset := rules.preset:
        printed, shipped = shipped, with_preset(shipped, preset.id)
        facts += tuple((preset.label, change) for change in _changes(shipped, printed, used))
    changed = tuple(_changes(rules, shipped, used))
    return Explanation(entry.topic, entry.kind, _filled(entry.text, rules), facts, changed)


def _changes(new: AnyRuleSet, old: AnyRuleSet, keys: Sequence[str]) -> Iterator[str]:
    for change in changes(new.tables, old.tables, ()):
        if any(f"{change.key}.".startswith(f"{key}.") for key in keys):
            yield f"Adds {change.key}" if change.adds else str(change)


def _quoted(tables: object, key: str, package: str) -> str:
    value = _at(tables, key.split("."))
    return spell_duration(value) if "seconds" in key else in_plain_words(value, package)


def _at(tables: Any, key: Sequence[str]) -> Any:
    for part in key:
        tables = tables[part] if isinstance(tables, Mapping) else getattr(tables, part)
    return tables
