"""The data folder's backups: one SQLite file each, which knows the campaign that it is of."""

import itertools
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import frozen

from suture_engine.core.errors import Refused
from suture_engine.core.names import quote

from ..data_folder import backups_folder, campaign_file, replace_patiently
from ..errors import StorageError, UnknownCampaign
from ..kernel.kernel import default_codec
from ..record.copies import campaign_in, check_campaign, check_copy, copy_database
from ..record.database import remove_logs
from ..record.failures import explain
from .restoring import part_from_foundry

SUFFIX = ".sqlite"
OCCASIONS = ("before-restore", "before-clearing", "added", "automatic")


@frozen
class Backup:
    file: str
    campaign: str | None
    """None if the file cannot be read."""
    made: int
    size: int
    occasion: str | None


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{stem}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    names = (f"{stem}{f'-{number}' if number else ''}{suffix}" for number in itertools.count())
    return next(folder / name for name in names if not (folder / name).exists())


def write_to_disk(file: Path, content: bytes) -> None:
    """Never over another file. It is on the disk itself before this returns, or not there at all."""
    opened = file.open("xb")
    try:
        with opened:
            opened.write(content)
            opened.flush()
            os.fsync(opened.fileno())
    except OSError:
        file.unlink()
        raise


class Backups:
    def __init__(self, data: Path) -> None:
        self._data = data
        self.folder = backups_folder(data)

    def all(self) -> list[Backup]:
        """Newest first."""
        found = sorted(((file.stat(), file) for file in self._files()), key=lambda each: -each[0].st_mtime_ns)
        return [
            Backup(
                file.name,
                campaign_in(file),
                int(stat.st_mtime),
                stat.st_size,
                next((each for each in OCCASIONS if f".{each}-" in file.name), None),
            )
            for stat, file in found
        ]

    def find(self, name: str) -> Path:
        if file := next((file for file in self._files() if file.name == name), None):
            return file
        raise Refused(f"There is no backup called {quote(name)}.")

    def make(self, campaign: str, occasion: str = "") -> Path:
        live = campaign_file(self._data, campaign)
        if not live.exists():
            raise UnknownCampaign(f"This daemon has no campaign {quote(campaign)}.")
        check_campaign(live, default_codec(), history=True)
        with self._draft() as draft:
            copy_database(live, draft)
            return draft.rename(self._name_for(campaign, occasion))

    def add(self, content: bytes, called: str) -> Path:
        with self._draft() as draft:
            write_to_disk(draft, content)
            return draft.rename(self._name_for(check_copy(draft, called, default_codec()), "added"))

    def check(self, name: str) -> str:
        """Returns the name of its campaign."""
        return check_copy(self.find(name), name, default_codec())

    def restore(self, name: str, campaign: str) -> Path | None:
        """The campaign must be closed. Returns the copy of what was replaced."""
        live = campaign_file(self._data, campaign)
        with self._draft() as draft:
            write_to_disk(draft, self.find(name).read_bytes())
            kept = self._keep(campaign, live, "before-restore") if live.exists() else None
            part_from_foundry(draft, live)
            live.parent.mkdir(mode=0o700, exist_ok=True)
            remove_logs(live)
            replace_patiently(draft, live)
        return kept

    def clear(self, campaign: str) -> None:
        """The campaign must be closed. A copy is kept."""
        live = campaign_file(self._data, campaign)
        self._keep(campaign, live, "before-clearing")
        remove_logs(live)
        live.unlink()

    def _keep(self, campaign: str, live: Path, occasion: str) -> Path:
        try:
            return self.make(campaign, occasion)
        except StorageError:
            # SQLite cannot read it, so it is kept byte for byte.
            kept = self._name_for(campaign, occasion, ".damaged")
            write_to_disk(kept, live.read_bytes())
            if (log := Path(f"{live}-wal")).exists() and log.stat().st_size:
                write_to_disk(Path(f"{kept}-wal"), log.read_bytes())
            return kept

    def _files(self) -> list[Path]:
        return [file for file in self.folder.glob(f"*{SUFFIX}") if file.is_file()]

    def _name_for(self, campaign: str, occasion: str, suffix: str = SUFFIX) -> Path:
        readable = campaign_file(self._data, campaign).stem.rpartition("-")[0]
        return unused_name(self.folder, f"{readable}.{occasion}" if occasion else readable, suffix)

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        try:
            with tempfile.TemporaryDirectory(dir=self._data) as scratch:
                yield Path(scratch, "draft")
        except sqlite3.Error as error:
            raise StorageError(f"The campaign could not be copied: {explain(error)}") from error
