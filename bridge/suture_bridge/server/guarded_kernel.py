"""A campaign's kernel, opened when it is wanted and shut for good once its file proves damaged.

Its files are looked at before and after each use. Before, any change is another program's. After, only a
change of identity can be told from our own writing. Either way the campaign is rescued before the answer.

A *rescue* is for files that another program has replaced, moved, deleted or overwritten. SQLite does not
notice that: it goes on writing to the files that it opened, whatever now has their names, and all of that is
lost as it closes them. But until then its connection still reads the whole campaign, from those files or from
its own cache. So the campaign is copied out through the connection, checked, and put back under its name.
What had taken its place is kept among the backups.
"""

import contextlib
import os
import shutil
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

import structlog
from attrs import define

from suture_engine.model.dice import RollWanted
from suture_engine.model.errors import SutureError
from suture_kernel.errors import StorageError
from suture_kernel.kernel import Kernel
from suture_kernel.storage.codec import Codec
from suture_kernel.storage.copies import absorb_log, check_campaign, check_copy, was_overwritten
from suture_kernel.storage.database import (
    DamagedCampaign,
    SqlError,
    explaining,
    means_damage,
    means_read_only,
    remove_logs,
)

from ..backups.files import drafting, next_name
from ..backups.upgrading import upgrade
from ..data_folder import replace_patiently

V = TypeVar("V")

LARGEST_CHECKED_AT_ONCE = 8 * 2**20
"""Checking a larger file would keep the players waiting, so that is left to the automatic backups."""

log = structlog.get_logger()


class Footprint(NamedTuple):
    """An open campaign's files, as they stand on disk. Each is its identity, size and time, or empty."""

    main: tuple[int, ...]
    log: tuple[int, ...]
    shared_memory: tuple[int, ...]
    """Its identity alone, since readers write to it too."""

    def identities(self) -> list[tuple[int, ...]]:
        return [file[:1] for file in self]


def footprint(live: Path) -> Footprint:
    return Footprint(_state(str(live)), _state(f"{live}-wal"), _state(f"{live}-shm")[:1])


@define
class GuardedKernel:
    """A `Kernel`, and the watch on its files. To be used from one thread."""

    _data: Path
    path: Path
    damage: DamagedCampaign | None = None
    rescue_notice: str | None = None
    _kernel: Kernel | None = None
    _left: Footprint | None = None
    """The open files, as the last use left them."""
    _last_entry: int = 0

    @property
    def seems_disturbed(self) -> bool:
        """Whether the files have changed since the last use. Any thread may ask, even during a use."""
        left = self._left
        return left is not None and footprint(self.path) != left

    def use(self, work: Callable[[Kernel], V]) -> V:
        if self.damage:
            raise self.damage.with_traceback(None)
        try:
            if self.seems_disturbed:
                self._rescue()
            try:
                return self._diagnosing(work, self._kernel or self._open())
            finally:
                self._note_own_writes()
        except DamagedCampaign as damage:
            self.damage = damage
            self._shut()
            raise

    def close(self) -> None:
        try:
            if self.seems_disturbed:
                self._rescue()
        except StorageError as error:
            log.warning(str(error))
        finally:
            self._shut()

    def _open(self) -> Kernel:
        self._check(history=False)
        upgrade(self._data, self.path)
        self._kernel = Kernel(self.path)
        self._note(footprint(self.path), self._kernel)
        return self._kernel

    def _shut(self) -> None:
        kernel, self._kernel, self._left = self._kernel, None, None
        if kernel:
            kernel.close()

    def _note_own_writes(self) -> None:
        if not (self._kernel and self._left) or (now := footprint(self.path)) == self._left:
            return
        if now.identities() == self._left.identities():
            self._note(now, self._kernel)
        else:
            self._rescue()

    def _note(self, files: Footprint, kernel: Kernel) -> None:
        self._left = files
        # Damage is for the request that meets it to report.
        with contextlib.suppress(SqlError):
            self._last_entry = kernel.last_entry()

    def _rescue(self) -> None:
        """The connection is closed only once the campaign is safe, so after a full disk it is tried again."""
        assert self._kernel
        assert self._left
        with explaining(self.path):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            rescued = copy_out(self._data, self.path, self._kernel, self._last_entry)
            try:
                stranger = keep_stranger(self._data, self.path, self._left)
            except Exception:
                rescued.unlink()
                raise
        self._shut()
        try:
            remove_logs(self.path)
            replace_patiently(rescued, self.path)
        except OSError as error:
            cause = f"another program has changed it, and the whole campaign is in the backup {rescued.name}"
            raise DamagedCampaign(self.path, cause) from error
        kept = " What had taken its place is among the backups." if stranger else ""
        self.rescue_notice = (
            f"Another program changed or removed {self.path} while it was open. Suture has put it back, and "
            f"nothing was lost.{kept} Keep Suture's data folder out of Dropbox, OneDrive and the like."
        )
        log.warning(self.rescue_notice)

    def _diagnosing(self, work: Callable[[Kernel], V], kernel: Kernel) -> V:
        """Does the work. If that fails, finds out whether the file is damaged."""
        try:
            return work(kernel)
        except StorageError as error:
            if means_damage(error.__cause__):
                raise DamagedCampaign(self.path, error.__cause__) from error
            if means_read_only(error.__cause__):
                # SQLite asks whether it may write only as it opens a file.
                self._shut()
            raise
        except (SutureError, RollWanted):
            raise
        except Exception as error:
            # A record that cannot be read looks just like a fault in a rule.
            self._check(history=True, however_large=_arose_in_unpacking(error))
            raise

    def _check(self, *, history: bool, however_large: bool = False) -> None:
        # If the file is missing or out of reach, opening it deals with that.
        with contextlib.suppress(OSError):
            if however_large or self.path.stat().st_size <= LARGEST_CHECKED_AT_ONCE:
                check_campaign(self.path, history=history)


def _arose_in_unpacking(error: Exception) -> bool:
    readers = {reader.__code__ for name, reader in vars(Codec).items() if name.startswith("unpack")}
    return any(frame.f_code in readers for frame, _ in traceback.walk_tb(error.__traceback__))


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
            check_copy(draft, live.name)
        except StorageError as error:
            raise overwritten from error
        return draft.rename(next_name(data, f"{live.stem}.rescued"))


def keep_stranger(data: Path, live: Path, left: Footprint) -> Path | None:
    """Copies to the backups whatever has taken the file's place, since it may hold play from elsewhere."""
    found = footprint(live)
    if found.main in ((), left.main):
        return None
    with drafting(data) as draft:
        shutil.copyfile(live, draft)
        if found.log not in ((), left.log):
            shutil.copyfile(f"{live}-wal", f"{draft}-wal")
            absorb_log(draft)
        return draft.rename(next_name(data, f"{live.stem}.found"))


def _state(file: str) -> tuple[int, ...]:
    try:
        stat = os.stat(file)  # noqa: PTH116 (making a Path would take longer than the call)
    except OSError:
        return ()
    return stat.st_ino, stat.st_size, stat.st_mtime_ns
