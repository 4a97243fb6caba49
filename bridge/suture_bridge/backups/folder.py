"""The data folder's backups: one SQLite file each, which knows the campaign that it is of."""

import os
import random
from contextlib import closing, suppress
from pathlib import Path
from typing import get_args

from attrs import evolve

from suture_engine.model.commands import ChangeTurn
from suture_engine.model.dice import SuppliedFaces, random_faces
from suture_engine.model.errors import Refused
from suture_engine.model.names import quote
from suture_kernel.errors import StorageError, UnknownCampaign
from suture_kernel.foundry_sync import tracker, worlds
from suture_kernel.gm_actions import change_rules
from suture_kernel.history.campaign import Campaign
from suture_kernel.protocol.screen import Backup, Occasion
from suture_kernel.storage.codec import default_codec
from suture_kernel.storage.copies import (
    TITLE,
    UNREADABLE,
    campaign_in,
    check_campaign,
    check_copy,
    copy_database,
)
from suture_kernel.storage.database import Database, SqlError, open_database, remove_logs, transaction
from suture_kernel.storage.side_tables import keep_lease, last_lease

from ..data_folder import backups_folder, campaign_file, replace_patiently
from .files import drafting, name_for, newest_first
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
        found = []
        for file, stat in [(file, file.stat()) for file in newest_first(self.folder)]:
            occasion = next((each for each in OCCASIONS if f".{each}-" in file.name), None)
            found.append(Backup(file.name, campaign_in(file), int(stat.st_mtime), stat.st_size, occasion))
        return found

    def find(self, name: str) -> Path:
        for file in newest_first(self.folder):
            if file.name == name:
                return file
        raise Refused(f"There is no backup called {quote(name)}. Choose another.")

    def make(self, campaign: str, occasion: Occasion | None = None) -> Path:
        live = campaign_file(self._data, campaign)
        if not live.exists():
            raise UnknownCampaign(f"This daemon has no campaign {quote(campaign)}.")
        check_campaign(live, history=True)
        with drafting(self._data) as draft:
            copy_database(live, draft)
            return draft.rename(name_for(self._data, live, occasion))

    def add(self, content: bytes, called: str) -> Path:
        with drafting(self._data) as draft:
            write_to_disk(draft, content)
            live = campaign_file(self._data, check_copy(draft, called))
            return draft.rename(name_for(self._data, live, "added"))

    def check(self, name: str) -> str:
        """Returns the name of its campaign."""
        return check_copy(self.find(name), name)

    def restore(self, name: str, campaign: str) -> str | None:
        """The campaign must be closed. Returns the name of the copy of what was replaced."""
        live = campaign_file(self._data, campaign)
        with drafting(self._data) as draft:
            if is_outdated(backup := self.find(name)):
                write_upgraded(backup, draft, called=backup)
            else:
                write_to_disk(draft, backup.read_bytes())
            kept = self._keep(campaign, live, "before-restore").name if live.exists() else None
            _fit_to_present(draft, live)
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
            kept = name_for(self._data, live, occasion, ".damaged")
            self._copy_bytes(live, kept)
            if (log := Path(f"{live}-wal")).exists() and log.stat().st_size:
                self._copy_bytes(log, Path(f"{kept}-wal"))
            return kept

    def _copy_bytes(self, source: Path, target: Path) -> None:
        with drafting(self._data) as draft:
            write_to_disk(draft, source.read_bytes())
            draft.rename(target)


def _fit_to_present(draft: Path, live: Path) -> None:
    """Fit a backup to the Foundry world and the house-rule file, which have moved on since it was made.

    Sheets, trackers and the clock are taken as they stand, so nothing is written or charged twice.
    """
    epoch, world, title, combats = 0, None, None, []
    # A damaged file is the usual reason to restore, so it gives whatever it still can.
    if live.exists():
        with suppress(SqlError, *UNREADABLE), closing(Database(live)) as database:
            replaced = _campaign(database)
            epoch, _ = last_lease(database)
            world = replaced.recall("world", worlds.KnownWorld)
            title = replaced.recall(TITLE, str)
            combats = [combat for combat in replaced.store.combats() if combat.hosted]
    with closing(open_database(draft)) as database, transaction(database):
        campaign = _campaign(database)
        change_rules.forget_file(campaign)
        own_world = world or campaign.recall("world", worlds.KnownWorld)
        worlds.adopt(campaign, worlds.World("", ""))
        campaign.remember("world", own_world)
        worlds.take_title(campaign, title or "")
        worlds.set_adrift(campaign, adrift=world is None)
        known = set(campaign.store.every_patient())
        for combat in combats:
            order = (
                each if each.patient in known else evolve(each, patient=None)
                for each in combat.position.order
            )
            position = evolve(combat.position, order=tuple(order))
            turn = ChangeTurn(combat.id, True, position, missed=True, waived=True)
            tracker.follow_host(campaign, turn, 0, moved=True, time_delta=0)
        # Held by no tab, so that each one drops its backlog.
        keep_lease(database, max(epoch, last_lease(database)[0]) + 1, tab="")


def _campaign(database: Database) -> Campaign:
    return Campaign(database, default_codec(), SuppliedFaces(random_faces(random.Random())))
