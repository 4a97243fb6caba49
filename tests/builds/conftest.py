"""Builds once, unless SUTURE_BUILT names a folder that is built already."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
WINDOWS = sys.platform == "win32"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


class Installed:
    """Suture in a folder of its own, with a browser that only notes how it was opened."""

    def __init__(self, command, home):
        self.command, self.home, self.data = command, home, home / "Zoë's data"
        self.browser_notes = home / "opened.txt"
        browser = home / ("browser.bat" if WINDOWS else "browser")
        browser.write_text(
            "@set > notes.txt\n@echo ADDRESS=%1>> notes.txt\n@move notes.txt opened.txt > nul\n"
            if WINDOWS
            else '#!/bin/sh\nADDRESS="$1" /usr/bin/env > notes.txt\n/bin/mv notes.txt opened.txt\n'
        )
        browser.chmod(0o755)
        kept = ("SYSTEMROOT", "COMSPEC", "TEMP", "TMP", "TMPDIR", "USERPROFILE", "LOCALAPPDATA", "HOME")
        # Neither Python nor Node is on this PATH.
        self.environment = {name: os.environ[name] for name in kept if name in os.environ} | {
            "PATH": str(home),
            "BROWSER": str(browser),
            "SUTURE_DATA": str(self.data),
            "SUTURE_PORT": "0",
        }

    def run(self, *arguments, typed=""):
        with self.start(*arguments) as process:
            said, complaint = process.communicate(typed, timeout=120)
        return subprocess.CompletedProcess(arguments, process.returncode, said, complaint)

    def start(self, *arguments, stdin=subprocess.PIPE, **environment):
        return subprocess.Popen(
            [self.command, *arguments],
            stdin=stdin,
            cwd=self.home,
            env=self.environment | environment,
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP if WINDOWS else 0,
            **PIPES,
        )

    @contextmanager
    def serving(self):
        """Yields what connection.json holds."""
        # With no keyboard, so that a failed start does not wait for Enter.
        with self.start(stdin=subprocess.DEVNULL) as daemon:
            try:
                list(takewhile(lambda line: not line.startswith("Pairing code: "), daemon.stdout))
                file = self.data / "connection.json"
                assert file.exists(), daemon.stderr.read()
                yield json.loads(file.read_bytes())
            finally:
                daemon.send_signal(signal.CTRL_BREAK_EVENT if WINDOWS else signal.SIGTERM)
                _, complaint = daemon.communicate(timeout=60)
        assert (daemon.returncode, file.exists(), "Traceback" in complaint) == (0, False, False)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if ready := os.environ.get("SUTURE_BUILT"):
        return Path(ready).absolute()
    out = tmp_path_factory.mktemp("built")
    build = [sys.executable, ROOT / "scripts" / "artifacts.py", "--out", out]
    subprocess.run([*build, "--repository", "https://example.invalid/suture"], check=True)
    return out


@pytest.fixture(scope="session")
def wheel_command(built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = built.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder, "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--constraint", ROOT / "constraints.txt", wheel], check=True)
    return Path(sysconfig.get_path("scripts", "venv", {"base": str(folder)}), "suture")


@pytest.fixture(scope="session")
def program_command(built, tmp_path_factory):
    (download,) = built.glob("suture-*.zip")
    with ZipFile(download) as archive:
        (member,) = archive.infolist()
        program = Path(archive.extract(member, tmp_path_factory.mktemp("My downloads")))
    program.chmod(member.external_attr >> 16)
    return program


@pytest.fixture(params=["wheel", "program"])
def suture(request, tmp_path):
    return Installed(request.getfixturevalue(f"{request.param}_command"), tmp_path)


@pytest.fixture
def program(program_command, tmp_path):
    return Installed(program_command, tmp_path)
