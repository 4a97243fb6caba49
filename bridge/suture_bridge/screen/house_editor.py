"""Editing the daemon's house-rule file, which a text editor may be changing too."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from suture_engine.model.errors import Refused, SutureError
from suture_kernel.protocol.screen import Edition, Verdict

from ..backups.names import next_name
from ..data_folder import replace_patiently
from ..house_rules import BrokenHouseRules, describe_changes, parse_house_rules, read_house_rules


class FileChanged(Refused):
    ename = "FileChanged"


def read(file: Path) -> Edition:
    # The version first: an edit that lands between the two then makes it stale, never the text.
    version = _version(file)
    try:
        return Edition(read_house_rules(file) if version else "", version)
    except SutureError as error:
        return Edition("", version, str(error))


def check(text: str, file: Path) -> Verdict:
    try:
        return Verdict((), describe_changes(parse_house_rules(text.removeprefix("\ufeff"), file)))
    except BrokenHouseRules as error:
        return Verdict(error.mistakes)


def write(file: Path, text: str, version: str, copies: Path) -> None:
    """`version` is the one that was being edited. What is replaced is kept in `copies`."""
    target = file.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch, target.name)
        draft.write_text(text, encoding="utf-8")
        if version and target.exists():
            shutil.copymode(target, draft)
            shutil.copy(target, next_name(copies, "house-rules", ".toml"))
        if _version(target) != version:
            raise FileChanged(f"{file.name} has changed since you began editing, so nothing was saved.")
        replace_patiently(draft, target)


def _version(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest()
    except FileNotFoundError:
        return ""
    except OSError:
        return "unreadable"
