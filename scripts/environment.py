"""Setting up a checkout, with nothing but Python 3.11+ and Node 20+ to start from."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODULE = ROOT / "foundry-module"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    """Stops the script if the command fails."""
    if code := subprocess.run(command, cwd=cwd).returncode:
        sys.exit(f"Failed with status {code}: {' '.join(map(str, command))}")


def npm() -> str:
    return shutil.which("npm") or sys.exit("Suture needs Node.js 20 or newer, and npm is not on the PATH.")


def install_suture(extras: str = "") -> None:
    """Editable, in .venv. Installing also builds the module, so its sources count as inputs."""
    npm()
    if not (VENV / "pyvenv.cfg").exists():
        venv.create(VENV, with_pip=True)
    module_sources = [
        path
        for pattern in ("*.*", "src/**/*.*", "styles/*", "lang/*", "icons/*")
        for path in MODULE.glob(pattern)
    ]
    pip = (BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    when_changed(
        VENV / f"installed{extras}",
        [ROOT / "pyproject.toml", ROOT / "constraints.txt", *module_sources],
        lambda: run(*pip, "--constraint", "constraints.txt", "--editable", f".{extras}"),
    )


def when_changed(stamp: Path, inputs: Iterable[Path], install: Callable[[], None]) -> None:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(inputs))).hexdigest()
    if not stamp.exists() or stamp.read_text(encoding="ascii") != digest:
        print("Setting up. This takes a minute the first time.", flush=True)
        install()
        stamp.write_text(digest, encoding="ascii")
