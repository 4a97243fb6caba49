"""How a backup's file is written and named.

A copy is written as a *draft*, and only then given its name, so that no backup is ever seen half made. A
process that is killed cannot tidy up. So every draft is in one folder, and whoever writes there holds a
shared lock, which ends with the process. Whoever can get that lock alone knows that all in the folder is
abandoned, and removes it. The daemon tries as it starts, and everyone tries before and after a draft.

A backup's name gives its campaign, the occasion, the date, and its place in the order made. Dates cannot give
that order, since a clock can be wrong and copying a folder can stamp every file anew. So each name ends in a
number, one above the highest in the folder: `tomb.automatic-2026-03-14-201500-no12`.
"""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from suture_kernel.errors import StorageError
from suture_kernel.storage.database import SqlError, explain, locked

from ..data_folder import backups_folder

DRAFTS_FOLDER = "unfinished"
LOCK = "backups.lock"
PATIENCE_SECONDS = 30

SUFFIX = ".sqlite"
NUMBER = re.compile(r"-\d{6}-no(\d+)\b")
DAY = re.compile(r"(\d{4}-\d\d-\d\d)-\d{6}\b")


@contextmanager
def drafting(data: Path) -> Iterator[Path]:
    """Yields a path at which nothing exists yet. What is still there afterwards is removed."""
    sweep_drafts(data)
    try:
        with locked(data / LOCK, shared=True, patience=PATIENCE_SECONDS):
            (data / DRAFTS_FOLDER).mkdir(mode=0o700, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=data / DRAFTS_FOLDER, ignore_cleanup_errors=True) as own:
                yield Path(own, "draft")
    except SqlError as error:
        raise StorageError(f"The campaign could not be copied: {explain(error)}") from error
    finally:
        sweep_drafts(data)


def sweep_drafts(data: Path) -> None:
    if (data / DRAFTS_FOLDER).exists():
        with suppress(SqlError), locked(data / LOCK, shared=False):
            shutil.rmtree(data / DRAFTS_FOLDER, ignore_errors=True)


def next_name(data: Path, stem: str, suffix: str = SUFFIX) -> Path:
    folder = backups_folder(data)
    folder.mkdir(mode=0o700, exist_ok=True)
    number = max(map(_number, folder.iterdir()), default=0) + 1
    return folder / f"{stem}-{time.strftime('%Y-%m-%d-%H%M%S')}-no{number}{suffix}"


def name_for(data: Path, live: Path, occasion: str | None, suffix: str = SUFFIX) -> Path:
    """The next name for a copy of the campaign's file `live`, without the hash that ends its own."""
    readable = live.stem.rpartition("-")[0]
    return next_name(data, f"{readable}.{occasion}" if occasion else readable, suffix)


def newest_first(folder: Path) -> list[Path]:
    """Those without a number come last, by their dates."""
    files = (file for file in folder.glob(f"*{SUFFIX}") if file.is_file())
    return sorted(files, key=lambda file: (_number(file), file.stat().st_mtime_ns), reverse=True)


def day_made(file: Path) -> str:
    """The earlier of its name's and its own, because a copied file is dated by the copying."""
    return min(
        [time.strftime("%Y-%m-%d", time.localtime(file.stat().st_mtime)), *DAY.findall(file.name)[-1:]]
    )


def _number(file: Path) -> int:
    return max(map(int, NUMBER.findall(file.name)), default=0)
