"""How an amended hit is kept.

The hit's own entry holds it as it now stands. Each amendment is an entry too, a step of its own with the
hit before and after. So it is undone and redone like any step, and one rule keeps the two in line: a hit is
what the latest of its amendments that stands made it, or with none, what it was at first.
"""

from collections.abc import Iterable, Mapping

from attrs import evolve

from suture_engine.model.commands import AmendHit, Revision

from ..storage.entries import Entry, EntryStatus
from ..storage.journal import Journal


def standing_amendments(journal: Journal, hits: Iterable[Entry]) -> list[int]:
    """Oldest first."""
    every = sorted({seq for hit in hits for seq in hit.amendments})
    return [seq for seq in every if journal.get(seq).standing is EntryStatus.LIVE]


def restated_hits(journal: Journal, standings: Mapping[int, EntryStatus]) -> dict[int, Entry]:
    """The hits that would read otherwise under those standings. One that is out is left as it was last."""

    def stands(seq: int) -> bool:
        return standings.get(seq, journal.get(seq).standing) is EntryStatus.LIVE

    concerned = {each.entry for seq in standings for each in _revisions(journal.get(seq))} | set(standings)
    restated = {}
    for hit in map(journal.get, filter(stands, concerned)):
        history = {
            seq: each
            for seq in hit.amendments
            for each in _revisions(journal.get(seq))
            if each.entry == hit.seq
        }
        if history:
            latest = max(filter(stands, history), default=None)
            command = history[latest].now if latest else history[min(history)].was
            if command != hit.command:
                restated[hit.seq] = evolve(hit, command=command)
    return restated


def _revisions(entry: Entry) -> tuple[Revision, ...]:
    return entry.command.revisions if isinstance(entry.command, AmendHit) else ()
