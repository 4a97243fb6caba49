"""What `suture` does about the screen as it starts."""

import json
import os
import pty
import subprocess
import sys
from itertools import takewhile

import pytest


def start(tmp_path, *arguments, terminal, looks=1):
    """Returns what was printed, the screen's whole address, and what the browser was given."""
    reader, writer = pty.openpty() if terminal else os.pipe()
    command = [sys.executable, "-m", "suture_bridge", *arguments, "--port", "0", "--data", tmp_path]
    # It writes to a file, since on the daemon's terminal its line could land inside one of the daemon's.
    browser, notes = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{notes}"\n')
    browser.chmod(0o755)
    notes.touch()
    environment = os.environ | {"BROWSER": str(browser)}
    with subprocess.Popen(command, stdout=writer, env=environment) as daemon, os.fdopen(reader) as output:
        os.close(writer)
        try:
            lines = list(takewhile(lambda line: not line.startswith("Pairing code"), output))
            address = json.loads((tmp_path / "connection.json").read_text())["screen"]
            os.set_blocking(reader, False)
            for _ in range(looks):
                # Time enough for a browser to have been started, unless the machine is busy.
                with pytest.raises(subprocess.TimeoutExpired):
                    daemon.wait(1.5)
                lines += output.readlines()
                if opened := notes.read_text().splitlines():
                    break
        finally:
            daemon.terminate()
    return "".join(lines), address, opened


def test_a_person_gets_the_address_and_a_browser_that_is_not_given_the_key(tmp_path):
    printed, address, (opened,) = start(tmp_path, "serve", terminal=True, looks=20)
    assert address in printed
    assert opened.partition("#")[:2] == address.partition("#")[:2]
    assert opened != address


def test_no_browser_opens_none(tmp_path):
    printed, address, opened = start(tmp_path, "--no-browser", "serve", terminal=True)
    assert (address in printed, opened) == (True, [])


def test_a_log_gets_the_address_without_the_key(tmp_path):
    printed, address, opened = start(tmp_path, "serve", terminal=False)
    bare, key = address.split("#")
    assert (bare in printed, key in printed, opened) == (True, False, [])
