"""Which campaigns a folder holds. A file's own name keeps too little of its campaign's to tell."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import msgpack


def write_name(database: sqlite3.Connection, name: str) -> None:
    if read_name(database) != name:
        database.execute("INSERT OR REPLACE INTO memos VALUES ('name', ?)", (msgpack.packb(name),))


def read_name(database: sqlite3.Connection) -> str | None:
    row = database.execute("SELECT data FROM memos WHERE name = 'name'").fetchone()
    return str(msgpack.unpackb(row[0])) if row else None


def campaign_names(folder: Path) -> list[str]:
    """A damaged file is left out here, and reported to whoever asks for its campaign."""
    names = []
    for file in folder.glob("*.sqlite"):
        with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as database:
            names.append(read_name(database))
    return sorted(filter(None, names))
