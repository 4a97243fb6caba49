"""Reading and writing journal entries."""

import sqlite3
from collections.abc import Iterable, Iterator

from suture_engine.model.commands import ChangeTurn, RestAlone, Wait
from suture_engine.model.records import patient_key

from .codec import KIND_OF, Codec
from .entries import Entry, Undo
from .outlines import outline
from .packing import pack

IN_FORCE = "standing != 'undone'"
EVENTFUL = (
    "SELECT seq FROM entries JOIN touches USING (seq) WHERE key = ? AND eventful ORDER BY touches.seq DESC"
)


class Journal:
    def __init__(self, database: sqlite3.Connection, codec: Codec) -> None:
        self._database = database
        self._codec = codec
        self._known: dict[int, Entry] = {}
        """Those that this request has read or written, so that none is decoded twice."""
        self._outlines: dict[int, Entry] = {}
        self._excerpts: dict[tuple[int, tuple[str, ...]], Entry] = {}

    def last_seq(self) -> int:
        return self._number("SELECT max(seq) FROM entries") or 0

    def save(self, entry: Entry) -> None:
        turn = entry.command if isinstance(entry.command, ChangeTurn) else None
        brief = outline(entry, self._codec.rulesets)
        self._database.execute(
            "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                entry.seq,
                entry.root,
                KIND_OF[type(entry.command)],
                entry.standing.value,
                entry.undoable,
                bool(entry.events),
                bool(entry.open_saves),
                entry.obstacle,
                turn and turn.combat,
                turn and turn.to.round,
                entry.clock_reached,
                None if brief is entry else self._codec.pack_entry(brief),
                self._codec.pack_entry(entry),
            ),
        )
        self._known[entry.seq], self._outlines[entry.seq] = entry, brief
        self._excerpts.clear()
        touches = [(key, entry.seq) for key in entry.before]
        self._database.executemany("INSERT OR IGNORE INTO touches VALUES (?, ?)", touches)

    def get(self, seq: int) -> Entry:
        return self._known.get(seq) or next(self._entries("WHERE seq = ?", seq))

    def group(self, root: int) -> list[Entry]:
        return list(self._entries("WHERE root = ? ORDER BY seq", root))

    def outline(self, seq: int, about: tuple[str, ...] = ()) -> Entry:
        """The entry as it is told. If that leaves out someone in `about`, their excerpt instead."""
        if seq not in self._outlines:
            (data,) = self._database.execute("SELECT outline FROM entries WHERE seq = ?", (seq,)).fetchone()
            self._outlines[seq] = self._codec.unpack_entry(data) if data else self.get(seq)
        brief = self._outlines[seq]
        missing = (key for key in map(patient_key, about) if key not in brief.before)
        if brief is self._known.get(seq) or not any(self._touches(key, seq) for key in missing):
            return brief
        if (seq, about) not in self._excerpts:
            (data,) = self._database.execute("SELECT data FROM entries WHERE seq = ?", (seq,)).fetchone()
            self._excerpts[seq, about] = self._codec.unpack_excerpt(data, about)
        return self._excerpts[seq, about]

    def outlines(self, root: int, about: tuple[str, ...] = ()) -> list[Entry]:
        """The step's entries as they are told, with all that happened to the patients in `about`."""
        rows = self._database.execute("SELECT seq FROM entries WHERE root = ? ORDER BY seq", (root,))
        return [self.outline(seq, about) for (seq,) in rows]

    def latest_of_kind(self, *shapes: type) -> Entry | None:
        return self.get(seq) if (seq := self._latest_seq(shapes)) else None

    def latest_outline(self, *shapes: type) -> Entry | None:
        return self.outline(seq) if (seq := self._latest_seq(shapes)) else None

    def latest_skip(self) -> Entry | None:
        """The newest that stands. A clock that is only ticking along makes none."""
        clauses = "WHERE obstacle IS NOT NULL AND kind IN (?, ?) ORDER BY seq DESC LIMIT 1"
        return next(self._entries(clauses, KIND_OF[Wait], KIND_OF[RestAlone]), None)

    def with_open_saves(self) -> list[Entry]:
        return list(self._entries("WHERE pending ORDER BY seq"))

    def obstacles_after(self, seq: int) -> Iterator[tuple[int, str]]:
        return self._database.execute(
            "SELECT seq, obstacle FROM entries WHERE obstacle IS NOT NULL AND seq > ?", (seq,)
        )

    def next_touching(self, key: str, after: int) -> int | None:
        """The first entry in force after `after` that read or wrote the record, now or before a replay."""
        query = f"SELECT seq FROM touches JOIN entries USING (seq) WHERE key = ? AND seq > ? AND {IN_FORCE}"
        return self._number(f"{query} ORDER BY seq LIMIT 1", key, after)

    def latest_touching(self, key: str, but_for: type) -> Entry | None:
        """The newest entry in force, of any other kind, that read or wrote the record."""
        query = f"SELECT seq FROM touches JOIN entries USING (seq) WHERE key = ? AND kind != ? AND {IN_FORCE}"
        seq = self._number(f"{query} ORDER BY seq DESC LIMIT 1", key, KIND_OF[but_for])
        return self.get(seq) if seq else None

    def next_reaching(self, time: int, after: int, before: int | None = None) -> int | None:
        """The first entry in force between those two that moved the clock to that time or beyond."""
        query = "SELECT seq FROM entries INDEXED BY clock_moves WHERE seq > ? AND seq < ? AND clock >= ?"
        values = (after, before or self.last_seq() + 1, time)
        return self._number(f"{query} AND {IN_FORCE} ORDER BY seq LIMIT 1", *values)

    def touching(self, key: str, after: int, *shapes: type) -> list[Entry]:
        """The entries of those kinds, in force after `after`, that read or wrote the record. Newest first."""
        kinds = f"kind IN ({', '.join('?' * len(shapes))})"
        clauses = f"JOIN touches USING (seq) WHERE key = ? AND seq > ? AND {kinds} AND {IN_FORCE}"
        return list(self._entries(f"{clauses} ORDER BY seq DESC", key, after, *map(KIND_OF.get, shapes)))

    def eventful_entries(self, key: str) -> Iterator[Entry]:
        """Newest first, as they are told, with all that happened to the patient who has that key."""
        about = (key.removeprefix(patient_key("")),)
        return (self.outline(seq, about) for (seq,) in self._database.execute(EVENTFUL, (key,)))

    def latest_eventful(self, key: str) -> Entry | None:
        """Its outline, which may leave out that very patient."""
        return self.outline(seq) if (seq := self._number(f"{EVENTFUL} LIMIT 1", key)) else None

    def eventful_roots(self, before: int | None, most: int) -> list[int]:
        """Newest first."""
        query = "SELECT DISTINCT root FROM entries WHERE eventful AND root < ? ORDER BY root DESC LIMIT ?"
        values = (self.last_seq() + 1 if before is None else before, most)
        return [root for (root,) in self._database.execute(query, values)]

    def turns_in_force(self, combat: str) -> Iterator[Entry]:
        """Newest first."""
        return self._entries(f"WHERE combat = ? AND {IN_FORCE} ORDER BY seq DESC", combat)

    def undone_turns(self, combat: str, from_round: int) -> Iterator[Entry]:
        return self._entries("WHERE combat = ? AND round >= ? AND standing = 'undone'", combat, from_round)

    def add_undo(self, undo: Undo) -> None:
        self._database.execute("INSERT INTO undos VALUES (NULL, ?, 0, ?)", (undo.root, pack(undo)))

    def latest_undo(self, root: int | None = None) -> Undo | None:
        """The newest one that has not been redone."""
        condition, values = ("", ()) if root is None else ("AND root = ?", (root,))
        query = f"SELECT data FROM undos WHERE NOT redone {condition} ORDER BY id DESC LIMIT 1"
        row = self._database.execute(query, values).fetchone()
        return self._codec.unpack(row[0], Undo) if row else None

    def mark_redone(self, undo: Undo) -> None:
        self._database.execute("UPDATE undos SET redone = 1 WHERE root = ?", (undo.root,))

    def _latest_seq(self, shapes: Iterable[type]) -> int:
        query = "SELECT max(seq) FROM entries WHERE kind = ?"
        return max(self._number(query, KIND_OF[each]) or 0 for each in shapes)

    def _touches(self, key: str, seq: int) -> bool:
        return bool(self._number("SELECT 1 FROM touches WHERE key = ? AND seq = ?", key, seq))

    def _entries(self, clauses: str, *values: object) -> Iterator[Entry]:
        for seq, data in self._database.execute(f"SELECT seq, data FROM entries {clauses}", values):
            if seq not in self._known:
                self._known[seq] = self._codec.unpack_entry(data)
            yield self._known[seq]

    def _number(self, query: str, *values: object) -> int | None:
        row = self._database.execute(query, values).fetchone()
        return row[0] if row else None
