"""What SQLite's errors mean for a GM."""

import sqlite3
from pathlib import Path

from ..errors import StorageError

READ_ONLY = "The file or its folder is read-only, or out of reach. Let Suture write there, and try again."
ADVICE = {
    sqlite3.SQLITE_FULL: "The disk is full. Make room, and try again.",
    sqlite3.SQLITE_IOERR: "The disk is full or failing. Make room, and try again.",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_BUSY: "Another program is using the file. Close it, and try again.",
}


class DamagedCampaign(StorageError):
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


def explain(error: sqlite3.Error) -> str:
    return f"{error}. {ADVICE.get(code_of(error), '')}".rstrip()
