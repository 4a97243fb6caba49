"""Putting the module that the wheel carries into Foundry's data folder.

A GM who moves that folder leaves the usual one behind, `Data` and all, with the new place written as
`dataPath` in its `Config/options.json` (Foundry's article "Application Configuration"). The portable build
for Windows keeps `Config` and `Data` beside its `App` folder, and calls that place `..`.
"""

import json
import os
import sys
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from platformdirs import user_data_path

from suture_engine.model.errors import SutureError

from .text_files import ENCODING, explaining_read_errors

WHERE_TO_LOOK = (
    'Foundry shows it as the User Data Path in its configuration. Where that is "..", it means the folder '
    "that holds Foundry's App folder."
)


def usual_foundry_folders() -> list[Path]:
    folders = [user_data_path("FoundryVTT", appauthor=False)]
    if sys.platform == "linux":
        folders += [Path.home() / "FoundryVTT", Path("/local/FoundryVTT")]
    return folders


def install_module(foundry_data: Path | None, advice: str = "Give that with --foundry-data.") -> Path:
    """`foundry_data` is Foundry's user data folder, the `Data` folder inside it, or a portable Foundry."""
    try:
        data = _find_data(foundry_data)
    except SutureError as error:
        raise SutureError(f"{error} {WHERE_TO_LOOK} {advice}") from error
    target = data / "modules" / "suture"
    try:
        _copy_contents(files("suture_foundry_module"), target)
    except OSError as error:
        raise SutureError(
            f"The module could not be copied to {target}: {error}. Close Foundry, and try again."
        ) from error
    return target


def _find_data(given: Path | None) -> Path:
    if given:
        candidates = [_named_by_gm(given)]
    elif variable := os.environ.get("FOUNDRY_VTT_DATA_PATH"):
        candidates = [Path(variable)]
    else:
        candidates = usual_foundry_folders()
        if used := next((each for each in candidates if _options(each).exists()), None):
            candidates = [_moved_from(used, portable=False)]
    for folder in candidates:
        for data in (folder / "Data", folder):
            if data.match("Data") and data.is_dir():
                return data
    raise SutureError(f"Foundry's data folder is not at {' or '.join(map(str, candidates))}.")


def _named_by_gm(folder: Path) -> Path:
    """Taken at its word, since a data folder that was copied may still name its old place."""
    for root in (folder, folder.parent) if folder.match("App") else (folder,):
        if (root / "App").is_dir() and _options(root).exists():
            return _moved_from(root, portable=True)
    return folder


def _moved_from(folder: Path, *, portable: bool) -> Path:
    """Where its options say that the data is."""
    file = _options(folder)
    with explaining_read_errors(file):
        text = file.read_text(encoding=ENCODING)
    try:
        path = Path(json.loads(text).get("dataPath") or folder)
    except json.JSONDecodeError as error:
        raise SutureError(
            f"{file} has a mistake in line {error.lineno}, so Foundry's data folder is not known."
        ) from error
    except (AttributeError, TypeError) as error:
        raise SutureError(f"{file} does not name Foundry's data folder.") from error
    if portable:
        return (folder / "App" / path).resolve()
    if not path.is_absolute():
        raise SutureError(
            f"{file} gives Foundry's data folder as {path}, which depends on where Foundry starts."
        )
    return path


def _options(folder: Path) -> Path:
    return folder / "Config" / "options.json"


def _copy_contents(source: Traversable, target: Path) -> None:
    """Without permissions: the single-file program's are owner-only, and Foundry may run as another user."""
    target.mkdir(parents=True, exist_ok=True)
    for each in source.iterdir():
        if each.is_dir():
            _copy_contents(each, target / each.name)
        else:
            (target / each.name).write_bytes(each.read_bytes())
