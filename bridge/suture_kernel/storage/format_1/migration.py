"""Writing a campaign of format 1 into a new file, one entry at a time. The old file is only read."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgpack

from suture_engine.model.records import CLOCK_KEY, Clock

from ..codec import Codec
from ..copies import UNREADABLE
from ..database import DamagedCampaign, open_database, reading, transaction
from ..entries import SIGHTS_UNKNOWN_UNTIL
from ..journal import Journal
from ..packing import compress
from ..record_store import RecordStore
from . import stored
from .history import History

UNCHANGED = {
    "undos": "id, root, redone, data",
    "sheets": "patient, archived, detached, party, data",
    "cards": "id, digest_of, due, data",
    "card_steps": "root, card",
    "memos": "name, data",
    "leases": "epoch, tab",
}
HOST_CLOCK = "host clock"


def migrate(source: Path, target: Path, codec: Codec) -> None:
    """Nothing may exist at `target` yet. Raises `DamagedCampaign` if `source` cannot be read."""
    with reading(source) as old, closing(open_database(target)) as new:
        # Nobody else has the new file, and a log would only hold a second copy of it.
        new.execute("PRAGMA journal_mode = DELETE")
        with transaction(new):
            try:
                _write(old, new, codec)
            except UNREADABLE as error:
                raise DamagedCampaign(source, "a record cannot be read") from error


def _write(old: sqlite3.Connection, new: sqlite3.Connection, codec: Codec) -> None:
    history = History(codec, stored.archived(old), stored.last_touches(old))
    for entry in stored.entries(old):
        # A journal remembers whatever it has saved.
        Journal(new, codec).save(history.carry_over(entry))
    for table, columns in UNCHANGED.items():
        marks = ", ".join("?" for _ in columns.split(","))
        rows = old.execute(f"SELECT {columns} FROM {table} NOT INDEXED")
        new.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", rows)
    answers = old.execute("SELECT command_id, digest, reply FROM answers NOT INDEXED")
    new.executemany("INSERT INTO answers VALUES (?, ?, ?)", ((*row[:2], compress(row[2])) for row in answers))
    newest = msgpack.packb(Journal(new, codec).last_seq())
    new.execute("INSERT INTO memos VALUES (?, ?)", (SIGHTS_UNKNOWN_UNTIL, newest))
    # A campaign that was only ever connected to has no records yet.
    if records := dict(stored.records(old)):
        present = history.present(records)
        RecordStore(new, codec).save(present)
        if isinstance(clock := present[CLOCK_KEY], Clock) and clock.live:
            _put_by_for_the_fight(new)


def _put_by_for_the_fight(new: sqlite3.Connection) -> None:
    """Format 1 counted world time since a fight's last turn among the steps not yet played."""
    for (data,) in new.execute("SELECT data FROM memos WHERE name = ?", (HOST_CLOCK,)).fetchall():
        memo = msgpack.unpackb(data)
        memo["since_turn"] = memo.pop("unplayed")
        new.execute("UPDATE memos SET data = ? WHERE name = ?", (msgpack.packb(memo), HOST_CLOCK))
