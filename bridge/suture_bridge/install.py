"""Putting the module that the wheel carries into Foundry's data folder."""

import shutil
import sys
from importlib.resources import as_file, files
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
        folder if folder.name == "Data" and not (folder / "Data").is_dir() else folder / "Data"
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
        with as_file(files("suture_foundry_module") / "module.json") as manifest:
            shutil.copytree(manifest.parent, target, dirs_exist_ok=True)
    except OSError as error:
        raise SutureError(f"The module could not be copied to {target}: {error}.") from error
    return target
