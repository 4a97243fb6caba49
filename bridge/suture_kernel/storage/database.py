"""Opening a campaign's file, writing to it in transactions, and saying what SQLite's errors mean for a GM.

A commit is on the disk when it returns: the log is written ahead, and synced every time.

Decoding costs far more than a query, and each turn reads the same few records. So an open campaign has a
cache, which the stores write through. It holds only what the file holds: a transaction that fails empties it,
and so does one that finds that the file has been written since the last.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ..errors import StorageError

SqlError = sqlite3.Error

READ_ONLY = "The file or its folder is read-only, or out of reach. Let Suture write there, and try again."
ADVICE = {
    sqlite3.SQLITE_FULL: "The disk is full. Make room, and try again.",
    sqlite3.SQLITE_IOERR: "The disk is full or failing. Make room, and try again.",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_BUSY: "Another program is using the file. Close it, and try again.",
}


class DamagedCampaign(StorageError):
    ename = "DamagedCampaign"

    def __init__(self, file: Path, cause: object) -> None:
        super().__init__(
            f"The campaign file {file} cannot be opened, because it is damaged ({cause}). It has been kept. "
            "Restore a backup on the GM screen, or with `suture restore`."
        )


def code_of(error: BaseException | None) -> int:
    """Without the detail that SQLite puts in the higher bits. 0 if the error is not SQLite's own."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def means_damage(error: BaseException | None) -> bool:
    return code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def means_busy(error: BaseException | None) -> bool:
    return code_of(error) == sqlite3.SQLITE_BUSY


def means_read_only(error: BaseException | None) -> bool:
    return code_of(error) == sqlite3.SQLITE_READONLY


def explain(error: sqlite3.Error) -> str:
    return f"{error}. {ADVICE.get(code_of(error), '')}".rstrip()


FORMAT = 2
SYNCHRONOUS = "FULL"
LARGEST_HELD_IN_MEMORY = 4 * 2**20
"""No more, since it counts towards the memory target in docs/performance.md."""

SMALL_CACHE = "PRAGMA cache_size = -256"
"""For a connection that goes through a file once. What a backup's threads take is never given back."""
MOST_CACHED = 600
"""Values that are kept from one transaction to the next: enough for a fight of over a hundred."""

SCHEMA = f"""
BEGIN;
CREATE TABLE records (
    key TEXT PRIMARY KEY, name TEXT, kind TEXT, due INTEGER, party INTEGER NOT NULL, reaches INTEGER NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX records_by_kind ON records (kind) WHERE kind IS NOT NULL;
CREATE INDEX records_by_name ON records (name);
CREATE INDEX records_by_due ON records (due) WHERE due IS NOT NULL;
CREATE INDEX party_records ON records (party) WHERE party;
CREATE INDEX reaching_records ON records (reaches) WHERE reaches;

CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, root INTEGER NOT NULL, kind TEXT NOT NULL, standing TEXT NOT NULL,
    undoable INTEGER NOT NULL, eventful INTEGER NOT NULL, pending INTEGER NOT NULL, obstacle TEXT,
    combat TEXT, round INTEGER, clock INTEGER, outline BLOB, data BLOB NOT NULL
);
CREATE INDEX entries_by_root ON entries (root);
CREATE INDEX entries_by_kind ON entries (kind);
CREATE INDEX pending_entries ON entries (seq) WHERE pending;
CREATE INDEX obstacles ON entries (seq) WHERE obstacle IS NOT NULL;
CREATE INDEX turns_in_force ON entries (combat) WHERE combat IS NOT NULL AND standing != 'undone';
CREATE INDEX undone_turns ON entries (combat, round) WHERE combat IS NOT NULL AND standing = 'undone';
CREATE INDEX clock_moves ON entries (seq, clock) WHERE clock IS NOT NULL;
CREATE TABLE touches (key TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (key, seq)) WITHOUT ROWID;
CREATE TABLE undos (
    id INTEGER PRIMARY KEY, root INTEGER NOT NULL, redone INTEGER NOT NULL, data BLOB NOT NULL
);
CREATE INDEX undos_by_root ON undos (root);

CREATE TABLE answers (command_id TEXT PRIMARY KEY, digest BLOB NOT NULL, reply BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE sheets (
    patient TEXT PRIMARY KEY, archived INTEGER NOT NULL, detached INTEGER NOT NULL, party INTEGER NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX party_sheets ON sheets (party) WHERE party;
CREATE TABLE cards (id TEXT PRIMARY KEY, digest_of TEXT, due INTEGER NOT NULL, data BLOB NOT NULL);
CREATE INDEX due_cards ON cards (due) WHERE due;
CREATE INDEX digests ON cards (digest_of) WHERE digest_of IS NOT NULL;
CREATE TABLE card_steps (root INTEGER NOT NULL, card TEXT NOT NULL, PRIMARY KEY (root, card)) WITHOUT ROWID;
CREATE TABLE memos (name TEXT PRIMARY KEY, data BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE leases (epoch INTEGER PRIMARY KEY, tab TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Database(sqlite3.Connection):
    """An open campaign. Code outside `storage` only hands it on."""

    def __init__(self, file: Path | str, *, uri: bool = False) -> None:
        super().__init__(file, isolation_level=None, uri=uri)
        self.cache = defaultdict[str, dict[str, Any]](dict)
        """Decoded values, by table and key."""
        self.cached_at = (0, 0)
        """How far other connections, and this one, had written when the cache was last known to be true."""

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(query, values).fetchone()
        return row[0] if row else None

    def schema(self) -> list[tuple[str, str]]:
        return sorted(self.execute("SELECT name, sql FROM sqlite_master"))

    @property
    def format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def column(self, query: str, *values: object) -> Iterator[Any]:
        return (row[0] for row in self.execute(query, values))


def open_database(path: Path | None) -> Database:
    """With no path, a scratch campaign in memory."""
    if path is None:
        database = Database(":memory:")
        database.executescript(SCHEMA)
        return database
    with explaining(path):
        if not path.exists():
            _create(path)
        _refuse_if_empty(path)
        database = Database(path)
        try:
            _check_format(database, path)
            if database.format < FORMAT:
                raise StorageError(f"{path} was saved by an earlier Suture, and has to be upgraded first.")
            database.execute("PRAGMA journal_mode = WAL")
            database.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
            _hold_in_memory(database)
        except BaseException:
            database.close()
            raise
    return database


def _hold_in_memory(database: Database) -> None:
    """Reads a small campaign into SQLite's cache, from which it can be saved if its file is overwritten."""
    # The cache's own bookkeeping counts towards its size.
    database.execute(f"PRAGMA cache_size = -{LARGEST_HELD_IN_MEMORY * 9 // 8 // 1024}")
    size = database.value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    if size <= LARGEST_HELD_IN_MEMORY:
        with closing(sqlite3.connect(":memory:")) as discarded:
            database.backup(discarded)


@contextmanager
def reading(path: Path) -> Iterator[Database]:
    """Changes nothing in the campaign, even by closing, so it suits one that is damaged, old or in use."""
    with explaining(path):
        _refuse_if_empty(path)
        # Only a writer can roll back what a crash left half done.
        mode = "rw" if Path(f"{path}-journal").exists() else "ro"
        with closing(Database(f"{file_uri(path)}?mode={mode}", uri=True)) as database:
            _check_format(database, path)
            database.execute(SMALL_CACHE)
            yield database


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if means_damage(error):
            raise DamagedCampaign(path, error) from error
        raise StorageError(f"The campaign file {path} cannot be used: {explain(error)}") from error
    except OSError as error:
        raise StorageError(f"The campaign file {path} cannot be used: {error.strerror}.") from error


def remove_logs(path: Path) -> None:
    """SQLite would play them into the next file of that name."""
    for log in ("-wal", "-shm", "-journal"):
        Path(f"{path}{log}").unlink(missing_ok=True)


def _create(path: Path) -> None:
    """Whole or not at all, so that a file without its tables is always a damaged one."""
    draft = path.with_suffix(".new")
    if draft.exists():
        remove_logs(draft)
        draft.unlink()
    with closing(Database(draft)) as database:
        database.executescript(SCHEMA)
    remove_logs(path)
    draft.replace(path)


def _refuse_if_empty(path: Path) -> None:
    """SQLite would take it for a new file, and delete the log beside it."""
    if not path.stat().st_size:
        raise DamagedCampaign(path, "it is empty")


def _check_format(database: Database, path: Path) -> None:
    version = database.format
    if version > FORMAT:
        raise StorageError(f"{path} was saved by a newer Suture (format {version}). Upgrade to open it.")
    if version < 1:
        raise DamagedCampaign(path, "it holds no campaign")


@contextmanager
def transaction(database: Database) -> Iterator[None]:
    try:
        database.execute("BEGIN IMMEDIATE")
        with database:
            others = database.value("PRAGMA data_version")
            if database.cached_at != (others, database.total_changes):
                database.cache.clear()
            yield
        database.cached_at = (others, database.total_changes)
    except sqlite3.Error as error:
        raise StorageError(
            f"The campaign could not be saved, so nothing was changed: {explain(error)}"
        ) from error
    finally:
        # Writes that were rolled back still count among the changes.
        if (
            database.cached_at[1] != database.total_changes
            or sum(map(len, database.cache.values())) > MOST_CACHED
        ):
            database.cache.clear()


def file_uri(path: Path) -> str:
    """SQLite refuses a URI that names a host, as one for a Windows network share does."""
    uri = path.absolute().as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@contextmanager
def locked(file: Path, *, shared: bool, patience: float = 0) -> Iterator[None]:
    """A lock between processes. SQLite's work on every system, and end with the process that holds them.

    Waits for `patience` seconds at most, and then raises an `SqlError` that `means_busy`.
    """
    with closing(sqlite3.connect(file, timeout=patience, isolation_level=None)) as lock:
        if shared:
            lock.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        else:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield
