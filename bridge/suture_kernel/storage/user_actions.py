"""The journal as people would tell it: what they did, in the order that they did it.

That leaves out bookkeeping and a running calendar's steps. An entry that was performed again, to follow a
rest or a turn, counts from when it was first played.
"""

from collections.abc import Iterable, Iterator
from sqlite3 import Connection

from suture_engine.model.commands import ChangeRoster, Identify, Wait

from .codec import KIND_OF
from .entries import Entry, EntryStatus
from .journal import IN_FORCE, Journal

CALENDAR_STEP = f"(kind = '{KIND_OF[Wait]}' AND obstacle IS NULL AND standing = 'live')"
BACKGROUND = f"({CALENDAR_STEP} OR kind IN ('{KIND_OF[Identify]}', '{KIND_OF[ChangeRoster]}'))"
"""What goes on while nobody plays."""


class UserActions:
    def __init__(self, database: Connection, journal: Journal) -> None:
        self._database, self._journal = database, journal

    def latest(self) -> Entry | None:
        """Of those that can be undone."""
        latest: Entry | None = None
        query = f"SELECT seq FROM entries WHERE undoable AND NOT {CALENDAR_STEP} ORDER BY seq DESC"
        for (seq,) in self._database.execute(query):
            if latest and seq <= latest.done_at:
                break
            entry = self._journal.get(seq)
            if latest is None or entry.done_at > latest.done_at:
                latest = entry
        return latest

    def moved_behind(self, step: Iterable[Entry]) -> Iterator[Entry]:
        """What was done before that step, and was put after it in the journal."""
        step, last = list(step), self._journal.last_seq()
        root, done_at = step[0].root, max(entry.done_at for entry in step)
        for skip in (entry for entry in step if isinstance(entry.command, Wait)):
            for entry in map(self._journal.get, range(skip.seq + 1, last + 1)):
                if not 0 < entry.first_played < done_at:
                    break
                if entry.root != root and entry.standing is EntryStatus.LIVE:
                    yield entry

    def have_touched(self, keys: Iterable[str], since: int) -> bool:
        query = (
            f"SELECT 1 FROM touches JOIN entries USING (seq) WHERE key = ? AND seq > ? AND NOT {BACKGROUND}"
        )
        return any(self._database.execute(f"{query} LIMIT 1", (key, since)).fetchone() for key in keys)

    def have_moved_clock(self, since: int) -> bool:
        query = "SELECT 1 FROM entries INDEXED BY clock_moves WHERE seq > ? AND clock IS NOT NULL"
        query += f" AND {IN_FORCE} AND NOT {CALENDAR_STEP} LIMIT 1"
        return bool(self._database.execute(query, (since,)).fetchone())
