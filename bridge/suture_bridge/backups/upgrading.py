"""Bringing a campaign's file up to today's format, as it is opened or restored.

The old file is copied, and the new one is made from that copy, both as drafts. The copy then becomes a
backup. Only after that is the campaign's own file written, in one transaction. So a kill or a full disk at
any point leaves it whole, in one format or the other.
"""

import subprocess
import sys
from pathlib import Path

import structlog

from suture_kernel.errors import StorageError
from suture_kernel.storage.copies import copy_database, name_in, write_over
from suture_kernel.storage.database import (
    FORMAT,
    DamagedCampaign,
    SqlError,
    explaining,
    means_damage,
    reading,
)
from suture_kernel.storage.format_1.migration import migrate

from .. import single_file
from .files import drafting, name_for

LARGEST_WITHOUT_WORKER = 2**19
"""A larger file gets a process of its own, so as to share the interpreter's lock with no campaign's turn."""
DAMAGED = 3
"""The worker's exit status."""

log = structlog.get_logger()


def is_outdated(file: Path) -> bool:
    with reading(file) as database:
        return database.format < FORMAT


def upgrade(data: Path, live: Path) -> None:
    """The campaign must be closed. One that is new, or of today's format, is left alone."""
    with explaining(live):
        if not (live.exists() and is_outdated(live)):
            return
    log.info("upgrading a campaign, which can take a minute if it is large", campaign=name_in(live))
    with explaining(live), drafting(data) as old:
        copy_database(live, old)
        write_upgraded(old, new := old.with_name("upgraded"), called=live)
        kept = old.rename(name_for(data, live, "before-upgrade"))
        try:
            write_over(live, new)
        except SqlError:
            # Each try would otherwise leave another copy, on a disk that may be full.
            if is_outdated(live):
                kept.unlink()
            raise
    log.info("campaign upgraded", backup=kept.name)


def write_upgraded(source: Path, target: Path, *, called: Path) -> None:
    """`called` is the file by which the GM knows the source."""
    if source.stat().st_size <= LARGEST_WITHOUT_WORKER:
        status, complaint = _attempt(source, target)
    else:
        command = [
            *single_file.worker_command(__name__, single_file.UPGRADE_ARGUMENT),
            str(source),
            str(target),
        ]
        worker = subprocess.run(
            command, env=single_file.WORKER_ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True
        )
        status, complaint = worker.returncode, worker.stdout.decode() or "Its upgrade was cut short."
        if worker.stderr:
            log.warning(worker.stderr.decode(errors="replace"))
    if status == DAMAGED:
        raise DamagedCampaign(called, "a page or a record cannot be read")
    if status:
        raise StorageError(f"{called} is from an earlier Suture, and could not be upgraded. {complaint}")


def work_from_arguments() -> None:
    status, complaint = _attempt(*map(Path, sys.argv[-2:]))
    sys.stdout.buffer.write(complaint.encode())
    sys.exit(status)


def _attempt(source: Path, target: Path) -> tuple[int, str]:
    try:
        migrate(source, target)
    except StorageError as error:
        is_damage = isinstance(error, DamagedCampaign) or means_damage(error.__cause__)
        return DAMAGED if is_damage else 1, str(error)
    return 0, ""


if __name__ == "__main__":
    work_from_arguments()
