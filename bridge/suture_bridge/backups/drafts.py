"""Where a copy is written before it is given its name, so that no backup is ever seen half made.

A process that is killed cannot tidy up. So every draft is in one folder, and whoever writes there holds a
shared lock, which ends with the process. Whoever can get that lock alone knows that all in the folder is
abandoned, and removes it. The daemon tries as it starts, and everyone tries before and after a draft.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from suture_kernel.errors import StorageError
from suture_kernel.storage.database import SqlError, explain
from suture_kernel.storage.locks import locked

FOLDER = "unfinished"
LOCK = "backups.lock"
PATIENCE_SECONDS = 30


@contextmanager
def drafting(data: Path) -> Iterator[Path]:
    """Yields a path at which nothing exists yet. What is still there afterwards is removed."""
    sweep_drafts(data)
    try:
        with locked(data / LOCK, shared=True, patience=PATIENCE_SECONDS):
            (data / FOLDER).mkdir(mode=0o700, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=data / FOLDER, ignore_cleanup_errors=True) as own:
                yield Path(own, "draft")
    except SqlError as error:
        raise StorageError(f"The campaign could not be copied: {explain(error)}") from error
    finally:
        sweep_drafts(data)


def sweep_drafts(data: Path) -> None:
    if (data / FOLDER).exists():
        with suppress(SqlError), locked(data / LOCK, shared=False):
            shutil.rmtree(data / FOLDER, ignore_errors=True)
