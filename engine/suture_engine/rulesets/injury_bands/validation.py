"""Mistakes in the tables that no single value shows."""

from collections.abc import Iterator, Mapping

from suture_engine.model.dice import NOTHING
from suture_engine.rules.table_checks import stat_mistakes
from suture_engine.rules.tables import Mistake

from .tables import Band, Tables
from .vocabulary import scores

OTHER_STATUSES = ("dead", "dying", "declining", "stable", "held")


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from _check_bands(tables.bands)
    if tables.house.bed_grace_seconds >= tables.recovery.day_seconds:
        yield "house.bed_grace_seconds", "must be shorter than recovery.day_seconds"
    yield from stat_mistakes(scores(tables), sheet_stats=tables.house.sheet_stats)
    if tables.stun_points.recovery == NOTHING:
        yield "stun_points.recovery", "must be more than 0, or Stun Points would never return"


def _check_bands(bands: Mapping[str, Band]) -> Iterator[Mistake]:
    if not bands:
        yield "bands", "needs at least one band"
    owners: dict[int, str] = {}
    for name, band in bands.items():
        key = f"bands.{name}"
        if name in OTHER_STATUSES:
            yield key, "is the name of another status"
        if band.above_percent >= 100:
            yield f"{key}.above_percent", "must be below 100"
        if owners.setdefault(band.above_percent, name) != name:
            yield f"{key}.above_percent", f"is the same as that of {owners[band.above_percent]}"
    if owners and min(owners):
        yield f"bands.{owners[min(owners)]}.above_percent", "must be 0, because this is the lowest band"
