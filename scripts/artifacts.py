"""Builds the wheel, and from it the module's zip with its manifest, and the single-file program."""

import argparse
import json
import os
import platform
import shutil
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from environment import ROOT, run

# Installed for development, and picked up through optional imports that Suture never reaches.
LEFT_OUT = (
    "IPython",
    "greenlet",
    "hypothesis",
    "ipykernel",
    "jupyter_client",
    "mypy",
    "pkg_resources",
    "pygments",
    "rich",
    "setuptools",
    "suture_bridge.clients.jupyter_kernel",
    "tkinter",
)
SYSTEMS = {"win32": "windows", "darwin": "macos"}


def build_wheel(scratch: Path) -> Path:
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", scratch)
    (wheel,) = scratch.glob("*.whl")
    return wheel


def pack_module(module: Path, out: Path, repository: str | None) -> list[Path]:
    manifest = json.loads((module / "module.json").read_bytes())
    if repository:
        home = repository.rstrip("/")
        manifest |= {
            "url": home,
            "manifest": f"{home}/releases/latest/download/module.json",
            "download": f"{home}/releases/download/v{manifest['version']}/module.zip",
        }
    text = f"{json.dumps(manifest, indent=2)}\n"
    (out / "module.json").write_bytes(text.encode())
    with ZipFile(out / "module.zip", "w", ZIP_DEFLATED) as archive:
        archive.write(out / "module.json", "module.json")
        for file in sorted(module.rglob("*")):
            if file.is_file() and file != module / "module.json":
                archive.write(file, file.relative_to(module))
    return [out / "module.json", out / "module.zip"]


def freeze(unpacked: Path, out: Path, scratch: Path) -> Path:
    # Ahead of the checkout, so that the program holds exactly what the wheel does.
    os.environ["PYTHONPATH"] = str(unpacked)
    run(
        sys.executable,
        *("-m", "PyInstaller", "--onefile", "--console", "--noupx", "--noconfirm", "--log-level=WARN"),
        *("--name=suture", f"--distpath={out}", f"--workpath={scratch / 'work'}", f"--specpath={scratch}"),
        # Rule sets are found by listing their folder, so no import names them.
        *("--collect-submodules=suture_engine", "--collect-data=suture_engine"),
        "--recursive-copy-metadata=suture",
        *(f"--add-data={unpacked / name}:{name}" for name in ("suture_foundry_module", "suture_gm_screen")),
        *(f"--exclude-module={name}" for name in LEFT_OUT),
        ROOT / "scripts" / "program.py",
        cwd=scratch,
    )
    return out / ("suture.exe" if sys.platform == "win32" else "suture")


def pack_program(program: Path) -> Path:
    """A bare download would lose its permission to run."""
    system = SYSTEMS.get(sys.platform, sys.platform)
    packed = program.with_name(f"suture-{system}-{platform.machine().lower()}.zip")
    with ZipFile(packed, "w") as archive:
        archive.write(program, program.name)
    return packed


def build(out: Path, repository: str | None) -> list[Path]:
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="suture-build-") as folder:
        scratch, unpacked = Path(folder), Path(folder, "unpacked")
        wheel = Path(shutil.copy(build_wheel(scratch), out))
        shutil.unpack_archive(wheel, unpacked, "zip")
        module = pack_module(unpacked / "suture_foundry_module", out, repository)
        program = freeze(unpacked, out, scratch)
    return [wheel, *module, program, pack_program(program)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="build.py", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="DIR", help="in place of dist/")
    parser.add_argument(
        "--repository", metavar="URL", help="the GitHub repository whose releases the manifest points to"
    )
    options = parser.parse_args()
    for built in build(options.out.absolute(), options.repository):
        print(f"Built {built}")
