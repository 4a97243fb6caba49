"""The small tables beside the journal, which no undo changes: memos, answers and the lease."""

from typing import Any, TypeVar

from attrs import frozen

from .codec import Codec
from .database import Database
from .packing import compress, decompress, pack, unpack

V = TypeVar("V")


class Memos:
    """Small values kept by name, such as the GM's preferences."""

    def __init__(self, database: Database, codec: Codec) -> None:
        self._database, self._codec = database, codec
        self._loaded = database.cache["memos"]

    def recall(self, name: str, shape: type[V]) -> V | None:
        if name not in self._loaded:
            data = self._database.value("SELECT data FROM memos WHERE name = ?", name)
            self._loaded[name] = None if data is None else self._codec.unpack(data, shape)
        memo: V | None = self._loaded[name]
        return memo

    def remember(self, name: str, memo: object) -> None:
        """None forgets it."""
        if memo is None:
            self._database.execute("DELETE FROM memos WHERE name = ?", (name,))
        else:
            self._database.execute("INSERT OR REPLACE INTO memos VALUES (?, ?)", (name, pack(memo)))
        self._loaded[name] = memo


@frozen
class Answered:
    digest: bytes
    """Of the request, by which a repeat is told from another request under the same id."""
    reply: dict[str, Any]


class Answers:
    """The first reply to each request that changed the journal, so that none is carried out twice."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, command_id: str) -> Answered | None:
        query = "SELECT digest, reply FROM answers WHERE command_id = ?"
        row = self._database.execute(query, (command_id,)).fetchone()
        return Answered(row[0], unpack(decompress(row[1]))) if row else None

    def keep(self, command_id: str, digest: bytes, reply: object) -> None:
        values = (command_id, digest, compress(pack(reply)))
        self._database.execute("INSERT INTO answers VALUES (?, ?, ?)", values)


def epoch_for(database: Database, tab: str) -> int:
    """The lease's epoch, now that `tab` holds it.

    The epoch rises whenever the lease changes hands, so a returning tab learns whether its backlog is stale.
    It is on disk so that this holds across a restart of the daemon.
    """
    epoch, holder = last_lease(database)
    if holder != tab:
        epoch += 1
        keep_lease(database, epoch, tab)
    return epoch


def last_lease(database: Database) -> tuple[int, str | None]:
    """The epoch, and the tab that held the lease in it."""
    return database.execute("SELECT epoch, tab FROM leases").fetchone() or (0, None)


def keep_lease(database: Database, epoch: int, tab: str) -> None:
    database.execute("DELETE FROM leases")
    database.execute("INSERT INTO leases VALUES (?, ?)", (epoch, tab))
