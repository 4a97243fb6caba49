"""What differs when Suture is the single-file program, which PyInstaller unpacks at each start."""

import os
import sys

IN_USE: bool = getattr(sys, "frozen", False)
ODDS_ARGUMENT = "--work-out-odds"
UPGRADE_ARGUMENT = "--upgrade-campaign"
# With this, a second process of the program shares the files that are already unpacked.
WORKER_ENVIRONMENT = dict(os.environ) if IN_USE else None


def worker_command(module: str, argument: str) -> list[str]:
    """Runs `module` in a process of its own. The single-file program knows it by `argument`."""
    # -P keeps the daemon's working folder off the import path.
    return [sys.executable, argument] if IN_USE else [sys.executable, "-P", "-m", module]


def was_double_clicked() -> bool:
    return IN_USE and len(sys.argv) == 1


def restore_environment() -> None:
    """The browser must load the system's libraries, and not the program's copies of them."""
    for name in list(os.environ):
        if name.startswith("_PYI_"):
            del os.environ[name]
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
