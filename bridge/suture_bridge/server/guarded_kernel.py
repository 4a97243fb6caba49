"""A campaign's kernel, opened when it is wanted and shut for good once its file proves damaged."""

import contextlib
import sqlite3
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from suture_engine.core.dice import RollWanted
from suture_engine.core.errors import SutureError

from ..errors import StorageError
from ..kernel.kernel import Kernel, default_codec
from ..record.codec import Codec
from ..record.copies import check_campaign
from ..record.failures import DamagedCampaign, code_of, means_damage

V = TypeVar("V")

LARGEST_CHECKED_AT_ONCE = 8 * 2**20
"""Checking a larger file would keep a table waiting, so that is left to the automatic backups."""


class GuardedKernel:
    """To be used from one thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.damage: DamagedCampaign | None = None
        self._kernel: Kernel | None = None

    def use(self, work: Callable[[Kernel], V]) -> V:
        if self.damage:
            raise self.damage.with_traceback(None)
        try:
            if self._kernel is None:
                self._check(history=False)
                self._kernel = Kernel(self.path)
            return self._diagnosing(work, self._kernel)
        except DamagedCampaign as damage:
            self.damage = damage
            self.close()
            raise

    def close(self) -> None:
        kernel, self._kernel = self._kernel, None
        if kernel:
            kernel.close()

    def _diagnosing(self, work: Callable[[Kernel], V], kernel: Kernel) -> V:
        try:
            return work(kernel)
        except StorageError as error:
            if means_damage(error.__cause__):
                raise DamagedCampaign(self.path, error.__cause__) from error
            if code_of(error.__cause__) == sqlite3.SQLITE_READONLY:
                # SQLite asks whether it may write only as it opens a file.
                self.close()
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
                check_campaign(self.path, default_codec(), history=history)


def _arose_in_unpacking(error: Exception) -> bool:
    return any(frame.f_code is Codec.unpack.__code__ for frame, _ in traceback.walk_tb(error.__traceback__))
