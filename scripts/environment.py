"""Setting up a checkout, with nothing but Python 3.11+ and Node 20+ to start from."""

# So that an older Python gets as far as being told that it is too old.
from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODULE = ROOT / "foundry-module"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(*command: str | Path, cwd: Path | None = ROOT) -> None:
    """Stops the script if the command fails."""
    if code := subprocess.run(command, cwd=cwd).returncode:
        sys.exit(f"Failed with status {code}: {' '.join(map(str, command))}")


def npm() -> str:
    node, found = shutil.which("node"), shutil.which("npm")
    if node and found:
        version = subprocess.run([node, "--version"], capture_output=True, text=True, check=True).stdout
        if int(version.removeprefix("v").partition(".")[0]) >= 20:
            return found
    sys.exit("Setting up needs Node.js 20 or newer, with npm. Install it from nodejs.org, and try again.")


def install_suture(extras: str = "") -> None:
    """Editable, in .venv. Installing also builds the module, so its sources count as inputs."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Suture needs Python 3.11 or newer. Install it from python.org, and try again.")
    npm()
    # Debian's Python stops short of pip until python3-venv is installed, and says so.
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True)
    module_sources = [
        path
        for pattern in ("*.*", "src/**/*.*", "styles/*", "lang/*", "icons/*", "screen/*")
        for path in MODULE.glob(pattern)
        if path.is_file()
    ]
    pip = (BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    when_changed(
        VENV / f"installed{extras}",
        [ROOT / "pyproject.toml", ROOT / "constraints.txt", *module_sources],
        lambda: run(*pip, "--constraint", "constraints.txt", "--editable", f".{extras}"),
    )


def install_debian_packages(*names: str) -> None:
    """Only where that needs no password, as on a build machine."""
    if shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-qq", "--yes", *names])


def provide_freezing_tools() -> None:
    """What PyInstaller needs on Linux. It names whichever of them is still missing afterwards."""
    if sys.platform == "linux":
        library = f"libpython{sysconfig.get_python_version()}"
        if not (shutil.which("objdump") and shutil.which("objcopy")):
            install_debian_packages("binutils")
        if not any(Path(sysconfig.get_config_var("LIBDIR")).glob(f"{library}.so*")):
            install_debian_packages(library)


def when_changed(stamp: Path, inputs: Iterable[Path], install: Callable[[], None]) -> None:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(inputs))).hexdigest()
    if not stamp.exists() or stamp.read_text(encoding="ascii") != digest:
        print("Setting up. This takes a minute the first time.", flush=True)
        install()
        stamp.write_text(digest, encoding="ascii")
