"""Campaigns' files outside play: naming and listing them, copying one that is in use, and checking a copy.

A file's own name keeps too little of its campaign's to tell, so the name is stored inside it.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from suture_engine.model.errors import SutureError

from ..errors import StorageError
from .codec import default_codec
from .database import (
    FORMAT,
    SMALL_CACHE,
    SYNCHRONOUS,
    DamagedCampaign,
    Database,
    code_of,
    file_uri,
    means_damage,
    open_database,
    reading,
)
from .format_1 import stored
from .packing import pack, unpack

TITLE = "world title"
"""A memo."""


def write_name(database: Database, name: str) -> None:
    if read_name(database) != name:
        database.execute("INSERT OR REPLACE INTO memos VALUES ('name', ?)", (pack(name),))


def read_name(database: Database) -> str | None:
    data = database.value("SELECT data FROM memos WHERE name = 'name'")
    return None if data is None else str(unpack(data))


def read_title(database: Database) -> str | None:
    """Its world's title, or if it has not met that world since titles were kept, the world's id."""
    memos = dict(database.execute("SELECT name, data FROM memos WHERE name IN (?, 'world')", (TITLE,)))
    if TITLE in memos:
        return str(unpack(memos[TITLE]))
    return str(unpack(memos["world"])["id"]) if "world" in memos else None


def title_in(file: Path) -> str | None:
    """Of a campaign that may be in use."""
    with suppress(*UNREADABLE), reading(file) as database:
        return read_title(database)
    return None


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


SQLITE_HEADER = b"SQLite format 3\0"
PRESENT, PAST = ("records", "sheets", "memos"), ("entries", "undos", "cards")
UNREADABLE = (SutureError, ValueError, TypeError, LookupError, AttributeError)


def copy_database(source: Path, target: Path) -> None:
    """One consistent moment of `source`, in one transaction on `target`, which needs no file beside it."""
    with reading(source) as original:
        copy_open_database(original, target)


def copy_open_database(original: Database, target: Path) -> None:
    with closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def was_overwritten(error: sqlite3.Error) -> bool:
    """Whether copying an open campaign failed because its file no longer holds what it did."""
    return means_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_IOERR_SHORT_READ


def absorb_log(file: Path) -> None:
    """Plays the write-ahead log beside a copy into it, if it can, so that the copy is one file."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode = DELETE")


def write_over(live: Path, new: Path) -> None:
    """Through SQLite, which minds the log and any readers as replacing the file would not."""

    def give_up_if_busy(status: int, *_: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            # Asked in this way, it raises where `backup` would wait for ever.
            with closing(sqlite3.connect(live)) as other:
                other.execute("BEGIN IMMEDIATE")

    with closing(sqlite3.connect(new)) as upgraded, closing(sqlite3.connect(live)) as database:
        database.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
        upgraded.backup(database, progress=give_up_if_busy)


def campaign_in(file: Path) -> str | None:
    """At a glance, without checking the rest."""
    try:
        with closing(_read_only(file)) as database:
            return read_name(database)
    except (sqlite3.Error, ValueError, TypeError):
        return None


def title_in_copy(file: Path) -> str | None:
    with suppress(sqlite3.Error, *UNREADABLE), closing(_read_only(file)) as database:
        return read_title(database)
    return None


def check_copy(file: Path, called: str, pause: Callable[[], None] = lambda: None) -> str:
    """Returns its campaign's name. `called` is the name by which the GM knows the file."""
    foreign = StorageError(
        f"{called} is not a backup of a Suture campaign. Choose a .sqlite file that it made."
    )
    with file.open("rb") as opened:
        if opened.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise foreign
    try:
        with closing(_read_only(file)) as database, closing(open_database(None)) as model:
            version = database.format
            if version > FORMAT:
                raise StorageError(
                    f"{called} was saved by a newer Suture (format {version}). Upgrade to use it."
                )
            is_old = version == stored.FORMAT_1 and stored.has_schema(database)
            is_current = version == FORMAT and database.schema() == model.schema()
            if not (is_old or is_current) or not (name := read_name(database)):
                raise foreign
            database.execute(SMALL_CACHE)
            _read_through(database, history=True, pause=pause)
    except StorageError:
        raise
    except (sqlite3.Error, *UNREADABLE) as error:
        raise StorageError(f"{called} is damaged, so it cannot be used. Try another backup.") from error
    return name


def check_campaign(file: Path, *, history: bool) -> None:
    """Raises `DamagedCampaign`. The file may be in use."""
    with reading(file) as database:
        try:
            _read_through(database, history=history, pause=lambda: None)
        except sqlite3.Error as error:
            # A missing table is a plain error, and text that is not UTF-8 has no code.
            if code_of(error) not in (0, sqlite3.SQLITE_ERROR):
                raise
            raise DamagedCampaign(file, "a table cannot be read") from error
        except UNREADABLE as error:
            raise DamagedCampaign(file, "a page or a record cannot be read") from error


def _read_through(database: Database, *, history: bool, pause: Callable[[], None]) -> None:
    """Decodes all of the present, and with `history` all of the past. It pauses after each slow row."""
    if database.value("PRAGMA integrity_check(1)") != "ok":
        raise ValueError("it fails SQLite's integrity check")
    codec, is_old = default_codec(), database.format == stored.FORMAT_1
    readers: dict[str, Callable[[bytes], object]] = {
        "records": stored.read_record if is_old else codec.unpack_record,
        "entries": stored.read_entry if is_old else codec.unpack_entry,
    }
    for table in PRESENT + PAST if history else PRESENT:
        for data in database.column(f"SELECT data FROM {table}"):
            readers.get(table, unpack)(data)
            if table in readers:
                pause()


def _read_only(file: Path) -> Database:
    return Database(f"{file_uri(file)}?immutable=1", uri=True)
