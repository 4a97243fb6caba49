"""Automatic backups. They are made on other threads, from a snapshot, so no turn waits for one."""

import asyncio
import contextlib
import filecmp
import threading
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import structlog

from suture_kernel.errors import StorageError
from suture_kernel.storage.copies import campaign_files, check_copy, copy_database, name_in

from ..data_folder import backups_folder, campaigns_folder
from .files import day_made, drafting, newest_first, next_name

FIRST_AFTER_SECONDS = 5 * 60
EVERY_SECONDS = 15 * 60
NEWEST_KEPT = 8
DAYS_KEPT = 10
PAUSE_SECONDS = 0.001

log = structlog.get_logger()


class Stopped(Exception):
    pass


class Rotation:
    def __init__(self, data: Path, guard_files: Callable[[], Awaitable[None]] | None = None) -> None:
        """`guard_files` is awaited before a file is opened, to put back any that has gone."""
        self._data, self._guard_files = data, guard_files
        self._copied: dict[Path, list[int]] = {}
        self._stopping = threading.Event()
        self.problems: dict[Path, str] = {}
        """Why a campaign's file has no fresh backup."""
        self.copying = asyncio.Lock()
        """A file must not be replaced while it is being read."""

    async def keep_going(self) -> None:
        try:
            await asyncio.sleep(FIRST_AFTER_SECONDS)
            while True:
                await self.back_up_all()
                await asyncio.sleep(EVERY_SECONDS)
        finally:
            self._stopping.set()

    async def back_up_all(self) -> None:
        problems = {}
        for live in await asyncio.to_thread(campaign_files, campaigns_folder(self._data)):
            try:
                await self._back_up(live)
            except Exception as error:
                # One campaign's trouble must not cost the others their backups.
                problems[live] = f"No automatic backup of {live.name} was made. {error}"
                if live not in self.problems:
                    with contextlib.suppress(OSError):
                        log.warning(problems[live])
        self.problems = problems

    async def _back_up(self, live: Path) -> None:
        with contextlib.ExitStack() as stack:
            async with self.copying:
                if self._guard_files:
                    await self._guard_files()
                stamp = await asyncio.to_thread(_stamp, live)
                if stamp == self._copied.get(live) or not await asyncio.to_thread(name_in, live):
                    return
                draft = stack.enter_context(drafting(self._data))
                await asyncio.to_thread(copy_database, live, draft)
            await asyncio.to_thread(self._admit, live, draft)
            self._copied[live] = stamp

    def _admit(self, live: Path, draft: Path) -> None:
        """Older ones go only once the new one is known to be sound, and to differ."""
        stem = f"{live.stem}.automatic"
        backups = newest_first(backups_folder(self._data))
        earlier = [file for file in backups if file.name.startswith(f"{stem}-")]
        if earlier and filecmp.cmp(draft, earlier[0], shallow=False):
            draft.unlink()
            return
        try:
            check_copy(draft, live.name, self._pause)
        except StorageError as error:
            raise StorageError("It is damaged. Earlier backups have been kept: restore one.") from error
        for file in _surplus([draft.rename(next_name(self._data, stem)), *earlier]):
            file.unlink()

    def _pause(self) -> None:
        """Between records, so that the campaigns' threads have the interpreter when they want it."""
        time.sleep(PAUSE_SECONDS)
        if self._stopping.is_set():
            raise Stopped


def _stamp(live: Path) -> list[int]:
    """Changes with every write. Reading alone can leave an empty log behind."""
    stats = [file.stat() for file in (live, Path(f"{live}-wal")) if file.exists()]
    return [number for stat in stats if stat.st_size for number in (stat.st_size, stat.st_mtime_ns)]


def _surplus(backups: list[Path]) -> set[Path]:
    """`backups` has the latest made first. Dates only group them into days, and never order them."""
    last_of_day: dict[str, Path] = {}
    for file in backups:
        last_of_day.setdefault(day_made(file), file)
    return set(backups[NEWEST_KEPT:]) - set(list(last_of_day.values())[:DAYS_KEPT])
