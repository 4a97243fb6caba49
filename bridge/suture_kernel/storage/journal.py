"""Writing journal entries, and finding them again.

Each query goes by an index, so its cost does not grow with the campaign. The columns beside a packed entry
exist for that, and so does the `touches` table. An entry *touches* each record that it has read or written,
whether as it stands now or before a replay.
"""

from collections.abc import Iterable, Iterator

from suture_engine.model.commands import ChangeRoster, ChangeTurn, EndCombat, Identify, RestAlone, Wait
from suture_engine.model.records import patient_key

from .codec import COMMAND_KINDS, KIND_OF, Codec
from .database import Database
from .entries import Entry, Undo
from .outlines import outline
from .packing import pack

IN_FORCE = "standing != 'undone'"
TOUCHING = "SELECT seq FROM touches JOIN entries USING (seq) WHERE key = ?"
CALENDAR_TICK = f"(kind = '{KIND_OF[Wait]}' AND obstacle IS NULL AND standing = 'live')"
BACKGROUND = f"({CALENDAR_TICK} OR kind IN ('{KIND_OF[Identify]}', '{KIND_OF[ChangeRoster]}'))"
"""What goes on while nobody plays."""


class Journal:
    """Lives for one request, and decodes no entry twice."""

    def __init__(self, database: Database, codec: Codec) -> None:
        self._database, self._codec = database, codec
        self._kept: dict[str, int] = database.cache["entries"]
        self._known: dict[int, Entry] = {}
        self._outlines: dict[int, Entry] = {}
        self._excerpts: dict[tuple[int, tuple[str, ...]], Entry] = {}

    def last_seq(self) -> int:
        if "last seq" not in self._kept:
            self._kept["last seq"] = self._seq("SELECT max(seq) FROM entries")
        return self._kept["last seq"]

    def save(self, entry: Entry) -> None:
        command, brief = entry.command, outline(entry, self._codec.rulesets)
        identity = (entry.seq, entry.root, KIND_OF[type(command)], entry.standing.value)
        flags = (entry.undoable, bool(entry.events), bool(entry.open_saves), entry.obstacle)
        turn = (command.combat, command.to.round) if isinstance(command, ChangeTurn) else (None, None)
        packed = (None if brief is entry else self._codec.pack_entry(brief), self._codec.pack_entry(entry))
        row = (*identity, *flags, *turn, entry.clock_reached, *packed)
        self._database.execute(f"INSERT OR REPLACE INTO entries VALUES (?{', ?' * 12})", row)
        self._known[entry.seq], self._outlines[entry.seq] = entry, brief
        self._kept["last seq"] = max(self.last_seq(), entry.seq)
        self._excerpts.clear()
        touches = [(key, entry.seq) for key in entry.before]
        self._database.executemany("INSERT OR IGNORE INTO touches VALUES (?, ?)", touches)

    # Whole entries.

    def get(self, seq: int) -> Entry:
        if seq not in self._known:
            self._known[seq] = self._codec.unpack_entry(self._data(seq))
        return self._known[seq]

    def step(self, root: int) -> list[Entry]:
        return list(self._entries("root = ? ORDER BY seq", root))

    def live(self, root: int) -> list[Entry]:
        """Those of the step's entries that are live."""
        return [entry for entry in self.step(root) if entry.is_live]

    def since(self, seq: int) -> Iterator[Entry]:
        """Every later entry, oldest first."""
        return map(self.get, range(seq + 1, self.last_seq() + 1))

    def latest_seq(self, *shapes: type) -> int:
        """Of the newest entry with one of those kinds of command, or 0."""
        return max(self._seq("SELECT max(seq) FROM entries WHERE kind = ?", KIND_OF[each]) for each in shapes)

    def live_shapes(self) -> Iterator[tuple[int, type]]:
        """Each live entry's `seq` and kind of command, newest first. Nothing is decoded."""
        rows = self._database.execute(
            "SELECT seq, kind FROM entries WHERE standing = 'live' ORDER BY seq DESC"
        )
        return ((seq, COMMAND_KINDS[kind]) for seq, kind in rows)

    def holds_only(self, shape: type) -> bool:
        """Whether it has no entry with another kind of command."""
        return not self._seq("SELECT seq FROM entries WHERE kind != ? LIMIT 1", KIND_OF[shape])

    def latest_of_kind(self, *shapes: type) -> Entry | None:
        return self._find(self.latest_seq(*shapes))

    def latest_skip(self) -> Entry | None:
        """The newest skip or rest that is live. A calendar's ticks are not skips."""
        condition = "obstacle IS NOT NULL AND kind IN (?, ?) ORDER BY seq DESC LIMIT 1"
        return next(self._entries(condition, KIND_OF[Wait], KIND_OF[RestAlone]), None)

    def with_open_saves(self) -> list[Entry]:
        return list(self._entries("pending ORDER BY seq"))

    def obstacles_after(self, seq: int) -> Iterator[tuple[int, str]]:
        """The later entries that no undo may cross, each with why."""
        query = "SELECT seq, obstacle FROM entries WHERE obstacle IS NOT NULL AND seq > ?"
        return self._database.execute(query, (seq,))

    def turns_in_force(self, combat: str) -> Iterator[Entry]:
        """Newest first."""
        return self._entries(f"combat = ? AND {IN_FORCE} ORDER BY seq DESC", combat)

    def undone_turns(self, combat: str, from_round: int) -> Iterator[Entry]:
        return self._entries("combat = ? AND round >= ? AND standing = 'undone'", combat, from_round)

    def round_at(self, seq: int) -> tuple[str, int] | None:
        """The combat and round of the turn before that entry, unless a fight's end or a skip is between."""
        query = f"SELECT seq, combat, round FROM entries WHERE kind = ? AND seq < ? AND {IN_FORCE}"
        turn = self._database.execute(
            f"{query} ORDER BY seq DESC LIMIT 1", (KIND_OF[ChangeTurn], seq)
        ).fetchone()
        if turn is None:
            return None
        between = "SELECT seq FROM entries WHERE seq > ? AND seq < ? AND"
        is_over = self._seq(f"{between} kind = ? AND {IN_FORCE} LIMIT 1", turn[0], seq, KIND_OF[EndCombat])
        skips = f"{between} obstacle IS NOT NULL AND +kind = ? LIMIT 1"
        return None if is_over or self._seq(skips, turn[0], seq, KIND_OF[Wait]) else turn[1:]

    # Following one record, or the clock, through the entries in force. A `seq` of 0 means none.

    def next_touching(self, key: str, after: int) -> int:
        return self._seq(f"{TOUCHING} AND seq > ? AND {IN_FORCE} ORDER BY seq LIMIT 1", key, after)

    def next_reader(self, key: str, after: int) -> Entry | None:
        """The first that still reads the record, and so has an image of it as it was after that entry."""
        seq = self.next_touching(key, after)
        while seq and key not in self.get(seq).before:
            seq = self.next_touching(key, seq)
        return self._find(seq)

    def latest_touching(self, key: str, but_for: type) -> Entry | None:
        """The newest whose command is of any other kind."""
        query = f"{TOUCHING} AND kind != ? AND {IN_FORCE} ORDER BY seq DESC LIMIT 1"
        return self._find(self._seq(query, key, KIND_OF[but_for]))

    def touching(self, key: str, after: int, *shapes: type) -> list[Entry]:
        """Those with one of those kinds of command, newest first."""
        query = f"{TOUCHING} AND seq > ? AND kind IN ({', '.join('?' * len(shapes))}) AND {IN_FORCE}"
        seqs = self._database.column(f"{query} ORDER BY seq DESC", key, after, *map(KIND_OF.get, shapes))
        return list(map(self.get, seqs))

    def next_reaching(self, time: int, after: int, before: int) -> int:
        """The first between those two that moved the clock to that time or beyond."""
        query = "SELECT seq FROM entries INDEXED BY clock_moves WHERE seq > ? AND seq < ? AND clock >= ?"
        values = (after, before or self.last_seq() + 1, time)
        return self._seq(f"{query} AND {IN_FORCE} ORDER BY seq LIMIT 1", *values)

    # Entries for showing, in which a crowd is cut down (see `outlines.py`).

    def outline(self, seq: int, about: tuple[str, ...] = ()) -> Entry:
        """If the outline leaves out one of the patients in `about`, their own excerpt instead."""
        if seq not in self._outlines:
            data = self._database.value("SELECT outline FROM entries WHERE seq = ?", seq)
            self._outlines[seq] = self._codec.unpack_entry(data) if data else self.get(seq)
        brief, query = self._outlines[seq], "SELECT seq FROM touches WHERE key = ? AND seq = ?"
        missing = (key for key in map(patient_key, about) if key not in brief.before)
        if brief is self._known.get(seq) or not any(self._seq(query, key, seq) for key in missing):
            return brief
        if (seq, about) not in self._excerpts:
            self._excerpts[seq, about] = self._codec.unpack_excerpt(self._data(seq), about)
        return self._excerpts[seq, about]

    def outlines(self, root: int, about: tuple[str, ...] = ()) -> list[Entry]:
        seqs = self._database.column("SELECT seq FROM entries WHERE root = ? ORDER BY seq", root)
        return [self.outline(seq, about) for seq in seqs]

    def eventful_entries(self, key: str) -> Iterator[Entry]:
        """Those with events that touch a patient's record, newest first, with all that happened to them."""
        seqs = self._database.column(f"{TOUCHING} AND eventful ORDER BY touches.seq DESC", key)
        return (self.outline(seq, (key.removeprefix(patient_key("")),)) for seq in seqs)

    def latest_eventful(self, key: str) -> Entry | None:
        """The first of those, as its plain outline, which may leave out that very patient."""
        seq = self._seq(f"{TOUCHING} AND eventful ORDER BY touches.seq DESC LIMIT 1", key)
        return self.outline(seq) if seq else None

    def eventful_roots(self, before: int | None, most: int) -> list[int]:
        """Newest first."""
        query = "SELECT DISTINCT root FROM entries WHERE eventful AND root < ? ORDER BY root DESC LIMIT ?"
        return list(self._database.column(query, self.last_seq() + 1 if before is None else before, most))

    # What people did, in the order that they did it. That leaves out bookkeeping and a calendar's ticks, and
    # an entry that was performed again, to follow a rest or a turn, counts from when it was first played.

    def latest_deed(self) -> Entry | None:
        """The last thing done that can be undone."""
        latest: Entry | None = None
        query = f"SELECT seq FROM entries WHERE undoable AND NOT {CALENDAR_TICK} ORDER BY seq DESC"
        for seq in self._database.column(query):
            if latest and seq <= latest.done_at:
                break
            if latest is None or self.get(seq).done_at > latest.done_at:
                latest = self.get(seq)
        return latest

    def has_play_touched(self, keys: Iterable[str], since: int) -> bool:
        query = f"{TOUCHING} AND seq > ? AND NOT {BACKGROUND} LIMIT 1"
        return any(self._seq(query, key, since) for key in keys)

    def has_play_moved_clock(self, since: int) -> bool:
        query = "SELECT seq FROM entries INDEXED BY clock_moves WHERE seq > ? AND clock IS NOT NULL"
        return bool(self._seq(f"{query} AND {IN_FORCE} AND NOT {CALENDAR_TICK} LIMIT 1", since))

    # Undos.

    def add_undo(self, undo: Undo) -> None:
        self._database.execute("INSERT INTO undos VALUES (NULL, ?, 0, ?)", (undo.root, pack(undo)))

    def latest_undo(self, root: int | None) -> Undo | None:
        """The newest one, of that step or of any, that has not been redone."""
        condition, values = ("", ()) if root is None else ("AND root = ?", (root,))
        query = f"SELECT data FROM undos WHERE NOT redone {condition} ORDER BY id DESC LIMIT 1"
        data = self._database.value(query, *values)
        return self._codec.unpack(data, Undo) if data else None

    def note_redone(self, undo: Undo) -> None:
        self._database.execute("UPDATE undos SET redone = 1 WHERE root = ?", (undo.root,))

    def _entries(self, condition: str, *values: object) -> Iterator[Entry]:
        return map(self.get, self._database.column(f"SELECT seq FROM entries WHERE {condition}", *values))

    def _find(self, seq: int) -> Entry | None:
        return self.get(seq) if seq else None

    def _data(self, seq: int) -> bytes:
        return bytes(self._database.value("SELECT data FROM entries WHERE seq = ?", seq))

    def _seq(self, query: str, *values: object) -> int:
        return self._database.value(query, *values) or 0
