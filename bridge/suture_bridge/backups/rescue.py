"""Saving a campaign whose files another program has replaced, moved, deleted or overwritten while open.

SQLite does not notice: it goes on writing to the files that it opened, whatever now has their names, and
all of that is lost as it closes them. But until then its connection still reads the whole campaign, from
those files or from its own cache. So the campaign is copied out through the connection, checked, and put
back under its name. What had taken its place is kept among the backups.
"""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from suture_kernel.errors import StorageError
from suture_kernel.kernel import Kernel
from suture_kernel.storage.codec import default_codec
from suture_kernel.storage.copies import absorb_log, check_copy, was_overwritten
from suture_kernel.storage.database import DamagedCampaign, SqlError

from ..data_folder import backups_folder
from .files import drafting, next_name


class FileState(NamedTuple):
    identity: int
    size: int
    modified: int


class Footprint(NamedTuple):
    """An open campaign's files, as they stand on disk. None for one that is not there."""

    main: FileState | None
    log: FileState | None
    shared_memory: int | None
    """Its identity alone, since readers write to it too."""

    def has_same_files(self, other: "Footprint") -> bool:
        return self._identities() == other._identities()

    def _identities(self) -> tuple[int | None, ...]:
        return self.main and self.main.identity, self.log and self.log.identity, self.shared_memory


def footprint(live: Path) -> Footprint:
    index = _state(f"{live}-shm")
    return Footprint(_state(str(live)), _state(f"{live}-wal"), index and index.identity)


def copy_out(data: Path, live: Path, kernel: Kernel, last_entry: int) -> Path:
    """Returns a checked copy among the backups, where a crash before it is put back would leave it."""
    overwritten = DamagedCampaign(live, "another program wrote over it while it was open")
    with drafting(data) as draft:
        try:
            kernel.copy_to(draft)
            if kernel.last_entry() < last_entry:
                raise overwritten
        except SqlError as error:
            if was_overwritten(error):
                raise overwritten from error
            raise
        try:
            check_copy(draft, live.name, default_codec())
        except StorageError as error:
            raise overwritten from error
        return draft.rename(next_name(backups_folder(data), f"{live.stem}.rescued"))


def keep_stranger(data: Path, live: Path, left: Footprint) -> Path | None:
    """Copies to the backups whatever has taken the file's place, since it may hold play from elsewhere."""
    found = footprint(live)
    if found.main in (None, left.main):
        return None
    with drafting(data) as draft:
        shutil.copyfile(live, draft)
        if found.log not in (None, left.log):
            shutil.copyfile(f"{live}-wal", f"{draft}-wal")
            absorb_log(draft)
        return draft.rename(next_name(backups_folder(data), f"{live.stem}.found"))


def _state(file: str) -> FileState | None:
    try:
        stat = os.stat(file)  # noqa: PTH116 (making a Path would take longer than the call)
    except OSError:
        return None
    return FileState(stat.st_ino, stat.st_size, stat.st_mtime_ns)
