"""The data folder's backups: one SQLite file each, which knows the campaign that it is of."""

import os
from pathlib import Path
from typing import get_args

from suture_engine.model.errors import Refused
from suture_engine.model.names import quote
from suture_kernel.errors import StorageError, UnknownCampaign
from suture_kernel.protocol.screen import Backup, Occasion
from suture_kernel.storage.codec import default_codec
from suture_kernel.storage.copies import campaign_in, check_campaign, check_copy, copy_database
from suture_kernel.storage.database import remove_logs

from ..data_folder import backups_folder, campaign_file, replace_patiently
from .files import SUFFIX, drafting, newest_first, next_name
from .restoring import fit_to_present
from .upgrading import is_outdated, write_upgraded

OCCASIONS: tuple[Occasion, ...] = get_args(Occasion)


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
        found = [(file.stat(), file) for file in newest_first(self.folder)]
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
        if file := next((file for file in newest_first(self.folder) if file.name == name), None):
            return file
        raise Refused(f"There is no backup called {quote(name)}.")

    def make(self, campaign: str, occasion: Occasion | None = None) -> Path:
        live = campaign_file(self._data, campaign)
        if not live.exists():
            raise UnknownCampaign(f"This daemon has no campaign {quote(campaign)}.")
        check_campaign(live, default_codec(), history=True)
        with drafting(self._data) as draft:
            copy_database(live, draft)
            return draft.rename(self._name_for(campaign, occasion))

    def add(self, content: bytes, called: str) -> Path:
        with drafting(self._data) as draft:
            write_to_disk(draft, content)
            return draft.rename(self._name_for(check_copy(draft, called, default_codec()), "added"))

    def check(self, name: str) -> str:
        """Returns the name of its campaign."""
        return check_copy(self.find(name), name, default_codec())

    def restore(self, name: str, campaign: str) -> Path | None:
        """The campaign must be closed. Returns the copy of what was replaced."""
        live = campaign_file(self._data, campaign)
        with drafting(self._data) as draft:
            if is_outdated(backup := self.find(name)):
                write_upgraded(backup, draft, called=backup)
            else:
                write_to_disk(draft, backup.read_bytes())
            kept = self._keep(campaign, live, "before-restore") if live.exists() else None
            fit_to_present(draft, live)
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

    def _keep(self, campaign: str, live: Path, occasion: Occasion) -> Path:
        try:
            return self.make(campaign, occasion)
        except StorageError:
            # SQLite cannot read it, so it is kept byte for byte.
            kept = self._name_for(campaign, occasion, ".damaged")
            self._copy_bytes(live, kept)
            if (log := Path(f"{live}-wal")).exists() and log.stat().st_size:
                self._copy_bytes(log, Path(f"{kept}-wal"))
            return kept

    def _copy_bytes(self, source: Path, target: Path) -> None:
        with drafting(self._data) as draft:
            write_to_disk(draft, source.read_bytes())
            draft.rename(target)

    def _name_for(self, campaign: str, occasion: Occasion | None, suffix: str = SUFFIX) -> Path:
        readable = campaign_file(self._data, campaign).stem.rpartition("-")[0]
        return next_name(self.folder, f"{readable}.{occasion}" if occasion else readable, suffix)
