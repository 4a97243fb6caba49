"""Putting the module that the wheel carries into Foundry's data folder."""

import sys
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from platformdirs import user_data_path

from suture_engine.core.errors import SutureError


def usual_foundry_folders() -> list[Path]:
    folders = [user_data_path("FoundryVTT", appauthor=False)]
    if sys.platform == "linux":
        folders += [Path.home() / "FoundryVTT", Path("/local/FoundryVTT")]
    return folders


def install_module(foundry_data: Path | None, advice: str = "Give that with --foundry-data.") -> Path:
    """`foundry_data` is Foundry's user data folder, or the `Data` folder inside it."""
    candidates = [foundry_data] if foundry_data else usual_foundry_folders()
    inner = [
        folder if folder.match("Data") and not (folder / "Data").is_dir() else folder / "Data"
        for folder in candidates
    ]
    data = next((folder for folder in inner if folder.is_dir()), None)
    if data is None:
        raise SutureError(
            f"Foundry's data folder is not at {' or '.join(map(str, candidates))}. Foundry shows it as the"
            f" User Data Path in its configuration. {advice}"
        )
    target = data / "modules" / "suture"
    try:
        _copy_contents(files("suture_foundry_module"), target)
    except OSError as error:
        raise SutureError(f"The module could not be copied to {target}: {error}.") from error
    return target


def _copy_contents(source: Traversable, target: Path) -> None:
    """Without permissions: the single-file program's are owner-only, and Foundry may run as another user."""
    target.mkdir(parents=True, exist_ok=True)
    for each in source.iterdir():
        if each.is_dir():
            _copy_contents(each, target / each.name)
        else:
            (target / each.name).write_bytes(each.read_bytes())
