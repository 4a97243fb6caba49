"""Mistakes in the tables that no single value shows."""

import re
from collections.abc import Iterator

from suture_engine.model.errors import Refused
from suture_engine.rules.table_checks import stat_mistakes, unknown_names
from suture_engine.rules.tables import Mistake

from .ailments import Ailment, span
from .hits import EFFECT_WORDS
from .tables import Tables
from .vocabulary import scores

# Words that the rest and do commands already read as something else.
RESERVED = ("force", "nurse", "wound")


def check_tables(tables: Tables) -> Iterator[Mistake]:
    for name, row in tables.damage_types.items():
        yield from unknown_names(f"damage_types.{name}.effects", "effect", row.effects, EFFECT_WORDS)
    yield from _wounds(tables)
    yield from stat_mistakes(scores(tables), tables.house.default_stats, tables.house.sheet_stats)
    conditions = tables.resistance.conditions
    yield from unknown_names(
        "house.nursing_conditions", "condition", tables.house.nursing_conditions, conditions
    )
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
    yield from unknown_names("wounds.slowing_parts", "body part", wounds.slowing_parts, wounds.parts)
    yield from unknown_names("house.critical_parts", "body part", dict.fromkeys(critical_parts), wounds.parts)
    for marks, name in enumerate(wounds.names, start=1):
        if str(marks) not in tables.second_aid.dl_by_marks:
            yield "second_aid.dl_by_marks", f"There is no DL for {marks} marks ({name})."


def _ailment(key: str, ailment: Ailment, tables: Tables) -> Iterator[Mistake]:
    if not ailment.stages or set(ailment.stages) != {str(n + 1) for n in range(len(ailment.stages))}:
        yield f"{key}.stages", "Stages must be numbered from 1, with no gaps."
    yield from unknown_names(
        f"{key}.resistance", "condition", ailment.resistance, tables.resistance.conditions
    )
    spans = {"onset": ailment.onset, "interval": ailment.interval, "after.lasts": ailment.after.lasts}
    for name, text in spans.items():
        try:
            if span(text, tables.house.round_seconds) < 1:
                yield f"{key}.{name}", "It must last at least a second."
        except Refused as error:
            yield f"{key}.{name}", str(error)
