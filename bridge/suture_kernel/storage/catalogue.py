"""Which campaigns a folder holds. A file's own name keeps too little of its campaign's to tell."""

import sqlite3
from pathlib import Path

import msgpack

from ..errors import StorageError
from .database import DamagedCampaign, reading


def write_name(database: sqlite3.Connection, name: str) -> None:
    if read_name(database) != name:
        database.execute("INSERT OR REPLACE INTO memos VALUES ('name', ?)", (msgpack.packb(name),))


def read_name(database: sqlite3.Connection) -> str | None:
    row = database.execute("SELECT data FROM memos WHERE name = 'name'").fetchone()
    return str(msgpack.unpackb(row[0])) if row else None


def name_in(file: Path) -> str | None:
    """None until its first connection has named it."""
    with reading(file) as database:
        try:
            return read_name(database)
        except (ValueError, TypeError) as error:
            raise DamagedCampaign(file, "its name cannot be read") from error


def campaign_files(folder: Path) -> list[Path]:
    # macOS leaves a hidden "._" twin of each file on a memory stick.
    return sorted(folder.glob("[!.]*.sqlite"))


def survey(folder: Path) -> tuple[list[str], dict[Path, str]]:
    """The campaigns' names, and what is wrong with each file that does not give one."""
    names, problems = [], {}
    for file in campaign_files(folder):
        try:
            names.append(name_in(file))
        except StorageError as error:
            problems[file] = str(error)
    return sorted(filter(None, names)), problems
