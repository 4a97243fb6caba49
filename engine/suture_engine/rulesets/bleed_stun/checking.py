"""Mistakes in the tables that no single value shows."""

import re
from collections.abc import Iterable, Iterator

from suture_engine.core.errors import Refused
from suture_engine.core.names import normalise, quote, unknown
from suture_engine.core.tables import Mistake
from suture_engine.core.vocabulary import LARGEST_NUMBER

from .ailments import Ailment, span
from .hits import EFFECT_WORDS
from .tables import Tables
from .vocabulary import STATS

# Words that the rest and do commands already read as something else.
RESERVED = ("force", "nurse", "wound")


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from _damage_types(tables)
    yield from _wounds(tables)
    yield from _default_stats(tables)
    conditions = tables.resistance.conditions
    yield from _refer("house.nursing_conditions", "condition", tables.house.nursing_conditions, conditions)
    for word in RESERVED:
        if word in conditions:
            yield f"resistance.conditions.{word}", "Commands already use this word. Choose another."
    for dl in tables.first_aid.hp_by_dl:
        if not re.fullmatch(r"[0-9]{1,6}", dl):
            yield f"first_aid.hp_by_dl.{dl}", "The key must be a DL, such as 15."
    if tables.natural_healing.with_sleep < tables.natural_healing.without_sleep:
        yield "natural_healing.with_sleep", "It must be at least without_sleep."
    for id, ailment in tables.afflictions.items():
        yield from _ailment(f"afflictions.{id}", ailment, tables)


def _refer(key: str, what: str, names: Iterable[str], known: Iterable[str]) -> Iterator[Mistake]:
    for name in names:
        if name not in known:
            yield key, str(unknown(what, name, known))


def _typable(key: str, names: Iterable[str]) -> Iterator[Mistake]:
    for name in names:
        if not name or name != normalise(name):
            yield key, f"Write {quote(name)} in lower case, with hyphens between words."


def _damage_types(tables: Tables) -> Iterator[Mistake]:
    owners = {name: name for name in tables.damage_types}
    for name, row in tables.damage_types.items():
        key = f"damage_types.{name}"
        yield from _refer(f"{key}.effects", "effect", row.effects, EFFECT_WORDS)
        yield from _typable(f"{key}.aliases", row.aliases)
        for alias in row.aliases:
            if owners.setdefault(alias, name) != name:
                yield f"{key}.aliases", f"{quote(alias)} already means {owners[alias]}."


def _wounds(tables: Tables) -> Iterator[Mistake]:
    wounds, critical_parts = tables.wounds, tables.house.critical_parts
    lists = {
        "wounds.names": wounds.names,
        "wounds.parts": wounds.parts,
        "house.critical_parts": critical_parts,
    }
    for key, entries in lists.items():
        if not entries:
            yield key, "The list needs at least one entry."
    yield from _typable("wounds.parts", wounds.parts)
    yield from _refer("wounds.slowing_parts", "body part", wounds.slowing_parts, wounds.parts)
    yield from _refer("house.critical_parts", "body part", dict.fromkeys(critical_parts), wounds.parts)
    for marks, name in enumerate(wounds.names, start=1):
        if str(marks) not in tables.second_aid.dl_by_marks:
            yield "second_aid.dl_by_marks", f"There is no DL for {marks} marks ({name})."


def _default_stats(tables: Tables) -> Iterator[Mistake]:
    defaults = tables.house.default_stats
    yield from _refer("house.default_stats", "stat", defaults, STATS)
    yield from _refer("house.sheet_stats", "stat", tables.house.sheet_stats, STATS)
    for id, (_, least) in STATS.items():
        if id not in defaults or not least <= defaults[id] <= LARGEST_NUMBER:
            yield f"house.default_stats.{id}", f"It must be from {least:,} to {LARGEST_NUMBER:,}."


def _ailment(key: str, ailment: Ailment, tables: Tables) -> Iterator[Mistake]:
    if not ailment.stages or set(ailment.stages) != {str(n + 1) for n in range(len(ailment.stages))}:
        yield f"{key}.stages", "Stages must be numbered from 1, with no gaps."
    yield from _refer(f"{key}.resistance", "condition", ailment.resistance, tables.resistance.conditions)
    spans = {"onset": ailment.onset, "interval": ailment.interval, "after.lasts": ailment.after.lasts}
    for name, text in spans.items():
        try:
            if span(text, tables.house.round_seconds) < 1:
                yield f"{key}.{name}", "It must last at least a second."
        except Refused:
            yield f"{key}.{name}", f"{quote(text)} is not a duration. Write it like 1 round, 10m, 12h or 1d."
