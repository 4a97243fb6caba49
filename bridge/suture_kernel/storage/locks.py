"""Locks between processes. SQLite's work on every system, and end with the process that holds them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import connect


@contextmanager
def locked(file: Path, *, shared: bool, patience: float = 0) -> Iterator[None]:
    """Waits for `patience` seconds at most, and then raises an `SqlError` that `means_busy`."""
    with closing(connect(file, timeout=patience, isolation_level=None)) as lock:
        if shared:
            lock.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        else:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield
