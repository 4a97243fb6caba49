"""Writing a campaign of format 1 into a new file, one entry at a time. The old file is only read."""

from contextlib import closing
from pathlib import Path

from suture_engine.model.records import CLOCK_KEY, Clock

from ..codec import Codec
from ..copies import UNREADABLE
from ..database import DamagedCampaign, Database, open_database, reading, transaction
from ..entries import SIGHTS_UNKNOWN_UNTIL
from ..journal import Journal
from ..packing import compress
from ..record_store import RecordStore
from ..side_tables import Memos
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


def _write(old: Database, new: Database, codec: Codec) -> None:
    history = History(codec, stored.archived(old), stored.last_touches(old))
    for entry in stored.entries(old):
        # A journal remembers whatever it has saved.
        Journal(new, codec).save(history.carry_over(entry))
    for table, columns in UNCHANGED.items():
        blanks = ", ".join("?" for _ in columns.split(","))
        rows = old.execute(f"SELECT {columns} FROM {table} NOT INDEXED")
        new.executemany(f"INSERT INTO {table} ({columns}) VALUES ({blanks})", rows)
    answers = old.execute("SELECT command_id, digest, reply FROM answers NOT INDEXED")
    new.executemany("INSERT INTO answers VALUES (?, ?, ?)", ((*row[:2], compress(row[2])) for row in answers))
    memos = Memos(new, codec)
    memos.remember(SIGHTS_UNKNOWN_UNTIL, Journal(new, codec).last_seq())
    # A campaign that was only ever connected to has no records yet.
    if records := dict(stored.records(old)):
        present = history.present(records)
        RecordStore(new, codec).save(present)
        clock, host_clock = present[CLOCK_KEY], memos.recall(HOST_CLOCK, stored.Plain)
        if host_clock and isinstance(clock, Clock) and clock.live:
            # Format 1 counted world time since a fight's last turn among the ticks not yet played.
            host_clock["since_turn"] = host_clock.pop("unplayed")
            memos.remember(HOST_CLOCK, host_clock)
