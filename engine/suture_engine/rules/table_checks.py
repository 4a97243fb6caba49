"""Mistakes that the tables of any rule set can have, although every value has the right type."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from suture_engine.model.names import unknown
from suture_engine.model.vocabulary import Stat

from .tables import Mistake


def unknown_names(key: str, what: str, names: Iterable[str], known: Collection[str]) -> Iterator[Mistake]:
    return ((key, str(unknown(what, name, known))) for name in names if name not in known)


def stat_mistakes(
    stats: Sequence[Stat], default_stats: Iterable[str] = (), sheet_stats: Iterable[str] = ()
) -> Iterator[Mistake]:
    """The last two are the keys of the tables of those names, under [house]."""
    known = [stat.id for stat in stats]
    for table, names in (("default_stats", default_stats), ("sheet_stats", sheet_stats)):
        for name in names:
            yield from unknown_names(f"house.{table}.{name}", "stat", [name], known)
    for stat in stats:
        if not stat.least <= stat.default <= stat.most:
            yield f"house.default_stats.{stat.id}", f"It must be from {stat.least:,} to {stat.most:,}."
