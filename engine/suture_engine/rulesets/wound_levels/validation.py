"""What can be wrong in edited tables, beyond a single value."""

import re
from collections.abc import Iterator

from suture_engine.model.dice import MOST_DICE
from suture_engine.rules.table_checks import stat_mistakes
from suture_engine.rules.tables import Mistake

from .tables import GRADES, Grade, Level, Source, Tables
from .vocabulary import scores

MOST_NURSE_TRIES = 20
MOST_SHORTFALL = 100


def check_tables(tables: Tables) -> Iterator[Mistake]:
    for grade in GRADES:
        for key, cause in _in_level(grade, tables.levels[grade.level]):
            yield f"levels.{grade}.{key}", cause
    for id, source in tables.afflictions.items():
        for key, cause in _in_source(source):
            yield f"afflictions.{id}.{key}", cause
    for level, spell in tables.spells.items():
        if not re.fullmatch(r"0|[1-9][0-9]{0,2}", level):
            yield f"spells.{level}", "a spell is named by its level, a number from 0 to 999"
        if spell.cures is None and (spell.or_cures or not spell.all_up_to):
            yield f"spells.{level}.cures", "say which level of wound it cures"
    yield from stat_mistakes(scores(tables), sheet_stats=tables.house.sheet_stats)
    if tables.house.test_dice > MOST_DICE // 2:
        yield "house.test_dice", f"must be {MOST_DICE // 2} at most, to leave room for Penalty dice"
    if tables.house.nurse_tries > MOST_NURSE_TRIES:
        yield "house.nurse_tries", f"must be {MOST_NURSE_TRIES} at most"


def _in_level(grade: Grade, row: Level) -> Iterator[Mistake]:
    if row.awake_margin is not None:
        if row.alive_margin is None:
            yield "alive_margin", "is needed with awake_margin, or there is no survival test"
        elif row.awake_margin < row.alive_margin:
            yield "awake_margin", "must not be below alive_margin"
    if row.simple_time and row.simple_time.count + row.simple_time.bonus < 1:
        yield "simple_time", "must always come to 1 or more"
    if row.detailed_tests and not row.days_without_healer:
        yield "days_without_healer", "is needed with detailed_tests"
    if grade is Grade.MORTAL and row.worsens_hours:
        yield "worsens_hours", "there is no level for a Mortal wound to worsen to"


def _in_source(source: Source) -> Iterator[Mistake]:
    if source.delivered_by and source.immediate:
        yield "immediate", "cannot go with delivered_by: the delivering wound is already there"
    if source.ends_at and source.ends_at.level < (source.delivered_by or source.starts_at).level:
        yield "ends_at", "is below the level at which the wound starts"
    if source.escape_target is not None and source.escape_tests is None:
        yield "escape_tests", "is needed with escape_target"
    if (source.shortfall_per_level or 0) > MOST_SHORTFALL:
        yield (
            "shortfall_per_level",
            f"must be {MOST_SHORTFALL} at most, or the tests would go on without harm",
        )
