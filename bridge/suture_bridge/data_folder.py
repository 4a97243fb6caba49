"""The data folder: where things are in it, its lock, and writing to it safely."""

import hashlib
import json
import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from attrs import frozen
from platformdirs import user_data_path

from suture_kernel.errors import StorageError
from suture_kernel.storage.database import SqlError, locked, means_busy

PRACTICE = "practice"
"""The campaign that a console plays in when there is no other, and that the GM screen can clear."""
REPLACE_RETRIES = 10
RETRY_SECONDS = 0.02


@frozen
class Address:
    """What connection.json holds."""

    url: str
    token: str
    screen: str
    data: str
    """The folder that the daemon serves. A copy of that folder has the same file, and no daemon."""

    def is_of(self, data: Path) -> bool:
        try:
            return data.samefile(self.data)
        except OSError:
            return False


def chosen_data_folder() -> Path:
    """The one that SUTURE_DATA names, or else this user's own."""
    return Path(os.environ.get("SUTURE_DATA") or user_data_path("suture", appauthor=False))


def campaigns_folder(data: Path) -> Path:
    return data / "campaigns"


def backups_folder(data: Path) -> Path:
    return data / "backups"


def connection_file(data: Path) -> Path:
    return data / "connection.json"


@contextmanager
def claimed(data: Path) -> Iterator[None]:
    """Keeps other daemons out."""
    file = data / "daemon.lock"
    with ExitStack() as stack:
        try:
            campaigns_folder(data).mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(locked(file, shared=False))
        except OSError as error:
            raise StorageError(f"The data folder {data} cannot be used: {error.strerror}.") from error
        except SqlError as error:
            if not means_busy(error):
                raise StorageError(f"{file} cannot be used: {error}.") from error
            raise StorageError(
                f"Suture is already running with its campaigns in {data}. Use that one: its window has the "
                "GM screen's address. Or stop it first, with Ctrl+C in that window, or give this one a "
                "folder and a port of its own with --data and --port."
            ) from error
        yield


def campaign_file(data: Path, campaign: str) -> Path:
    """Any name is safe: only its plain letters and its hash reach the path."""
    readable = re.sub(r"[^a-z0-9]+", "-", campaign.lower()).strip("-")[:40] or "campaign"
    return campaigns_folder(data) / f"{readable}-{hashlib.sha256(campaign.encode()).hexdigest()[:12]}.sqlite"


def write_private_json(path: Path, content: object) -> None:
    """Owner-only from its first byte, and never seen half written."""
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            json.dump(content, file)
            file.flush()
            os.fsync(descriptor)
        replace_patiently(Path(name), path)
    finally:
        Path(name).unlink(missing_ok=True)


def replace_patiently(draft: Path, target: Path) -> None:
    """Windows refuses for as long as a reader or a virus scanner has either file open."""
    for _ in range(REPLACE_RETRIES):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(RETRY_SECONDS)
    draft.replace(target)
