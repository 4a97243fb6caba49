"""How an amended hit is kept.

The hit's own entry holds it as it now stands. Each amendment is an entry too, a step of its own with the
hit before and after. So it is undone and redone like any step, and one rule keeps the two in line: a hit is
what the latest of its amendments that stands made it, or with none, what it was at first.
"""

from collections.abc import Iterable

from attrs import evolve

from suture_engine.model.commands import AmendHit, Revision

from ..storage.entries import Entry, EntryStatus, Statuses
from ..storage.journal import Journal


def live_amendments(journal: Journal, hits: Iterable[Entry]) -> list[int]:
    """Oldest first."""
    every = sorted({seq for hit in hits for seq in hit.amendments})
    return [seq for seq in every if journal.get(seq).is_live]


def restated_hits(journal: Journal, statuses: Statuses) -> dict[int, Entry]:
    """The live hits whose commands those statuses would change, as they would then be."""

    def stands(seq: int) -> bool:
        return statuses.get(seq, journal.get(seq).standing) is EntryStatus.LIVE

    concerned = {each.entry for seq in statuses for each in _revisions(journal.get(seq))} | set(statuses)
    restated = {}
    for hit in map(journal.get, filter(stands, concerned)):
        revisions = ((seq, each) for seq in hit.amendments for each in _revisions(journal.get(seq)))
        history = {seq: each for seq, each in revisions if each.entry == hit.seq}
        if history:
            latest = max(filter(stands, history), default=None)
            command = history[latest].now if latest else history[min(history)].was
            if command != hit.command:
                restated[hit.seq] = evolve(hit, command=command)
    return restated


def _revisions(entry: Entry) -> tuple[Revision, ...]:
    return entry.command.revisions if isinstance(entry.command, AmendHit) else ()
