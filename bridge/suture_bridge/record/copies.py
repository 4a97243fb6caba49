"""Copying a campaign's file while it is in use, and telling a sound copy from any other file."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgpack

from suture_engine.core.errors import SutureError

from ..errors import StorageError
from .catalogue import read_name
from .codec import Codec
from .database import FORMAT, open_database
from .entries import Entry

SQLITE_HEADER = b"SQLite format 3\0"


def copy_database(source: Path, target: Path) -> None:
    """One consistent moment of `source`, in one transaction on `target`, which needs no file beside it."""
    with (
        closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=rw", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def campaign_in(file: Path) -> str | None:
    """At a glance, without checking the rest."""
    try:
        with closing(_read_only(file)) as database:
            return read_name(database)
    except (sqlite3.Error, ValueError):
        return None


def check_copy(file: Path, called: str, codec: Codec) -> str:
    """Returns its campaign's name. `called` is the name by which the GM knows the file."""
    foreign = StorageError(f"{called} is not a backup of a Suture campaign.")
    with file.open("rb") as opened:
        if opened.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise foreign
    try:
        with closing(_read_only(file)) as database, closing(open_database(None)) as model:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise StorageError(
                    f"{called} was saved by a newer Suture (format {version}). Upgrade to use it."
                )
            if version != FORMAT or _schema(database) != _schema(model) or not (name := read_name(database)):
                raise foreign
            _read_everything(database, codec)
    except StorageError:
        raise
    except (sqlite3.Error, SutureError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise StorageError(f"{called} is damaged, so it cannot be used. Try another backup.") from error
    return name


def _read_everything(database: sqlite3.Connection, codec: Codec) -> None:
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it fails SQLite's integrity check")
    for (data,) in database.execute("SELECT data FROM records"):
        codec.unpack_record(data)
    for (data,) in database.execute("SELECT data FROM entries"):
        codec.unpack(data, Entry)
    for table in ("undos", "sheets", "cards", "memos"):
        for (data,) in database.execute(f"SELECT data FROM {table}"):
            msgpack.unpackb(data, strict_map_key=False)


def _read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?immutable=1", uri=True)


def _schema(database: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(database.execute("SELECT name, sql FROM sqlite_master"))
