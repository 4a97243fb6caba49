"""Mistakes in the tables that no single value shows."""

from collections.abc import Iterator

from suture_engine.model.dice import MOST_DICE
from suture_engine.rules.table_checks import stat_mistakes, unknown_names
from suture_engine.rules.tables import Mistake

from .tables import Tables
from .vocabulary import scores


def check_tables(tables: Tables) -> Iterator[Mistake]:
    house, conditions = tables.house, tables.recuperation.conditions
    if tables.checks.dice > MOST_DICE:
        yield "checks.dice", f"must be at most {MOST_DICE}"
    for key, name in (("plain_rest", house.plain_rest), ("not_resting", house.not_resting)):
        yield from unknown_names(f"house.{key}", "conditions", [name], conditions)
    yield from stat_mistakes(scores(tables))
