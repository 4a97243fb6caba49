"""`suture console`, from a pipe and from keys."""

import os
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.plain_text import PlainTextOutput

from suture_bridge.clients.console import Console

UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


def piped(text, *options, data=""):
    command = [sys.executable, "-m", "suture_bridge", *map(str, options)]
    environment = {**os.environ, "SUTURE_DATA": str(data)}
    return subprocess.run(
        command, input=text, env=environment, capture_output=True, encoding="utf-8", timeout=60
    )


class Keyboard:
    def __init__(self, pipe, screen):
        self.pipe, self._screen, self._read = pipe, screen, 0

    def press(self, keys, *, until):
        self.pipe.send_text(keys)
        deadline = time.monotonic() + 20
        while (place := self.screen.find(until, self._read)) < 0:
            assert time.monotonic() < deadline, f"No {until!r} in {self.screen[self._read :]!r}"
            time.sleep(0.01)
        self._read = place + len(until)

    def enter(self, keys, *, until):
        self.press(keys + "\r", until=until)
        self.press("", until=">")

    @property
    def screen(self):
        return self._screen.read_text(encoding="utf-8")


@pytest.fixture
def sitting(tmp_path, monkeypatch):
    @contextmanager
    def sit(data):
        screen = tmp_path / "screen.txt"
        with (
            screen.open("w", encoding="utf-8", errors="replace") as file,
            create_pipe_input() as pipe,
            monkeypatch.context() as patch,
        ):
            patch.setattr(sys, "stdout", file)
            patch.setattr(sys, "stderr", file)

            def converse():
                with create_app_session(pipe, PlainTextOutput(file)), closing(Console(data)) as console:
                    console.converse()

            thread = threading.Thread(target=converse, daemon=True)
            thread.start()
            keyboard = Keyboard(pipe, screen)
            keyboard.press("", until=">")
            yield keyboard
            pipe.send_text(CTRL_D)
            thread.join(20)
            assert not thread.is_alive()

    return sit


def test_piped_lines_play_and_dice_wait_for_the_command_that_rolls(daemon):
    script = "\ufeffhit Ann 10 pierce\r\n\r\ndice 14\r\nshow Ann\r\ntreat Ann stop-bleeding\r\nhelp undo"
    done = piped(script, "console", "--why", data=daemon.data)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("[HP 14 -> 4]") == 1
    assert all(text in done.stdout for text in ("Ann: 4/14 HP", "Ann stops the bleed", "14 on", "Takes back"))


def test_a_piped_file_that_names_its_campaign_enters_no_other(empty, runner):
    done = piped("campaign new crypt\nadd Ann", "console", data=empty.data)
    assert (done.stdout, runner.link.campaigns()) == ("Campaign: crypt\nDone.\n", ["crypt"])


def test_a_refused_piped_line_ends_the_run_and_is_named(daemon, tmp_path):
    script = "hit Ann 1\ndice 3\nhit Bob 1\nhit Ann 1\n"
    done = piped(script, "--data", daemon.data, "console", data=tmp_path / "elsewhere")
    assert (done.returncode, daemon.hp("Ann")) == (1, 13)
    assert done.stderr.startswith("suture: line 3: Unknown patient 'Bob'")


def test_typing_completes_survives_mistakes_and_is_remembered(daemon, sitting):
    with sitting(daemon.data) as keyboard:
        keyboard.enter("hit Bob 1", until="Unknown patient")
        keyboard.press("hit Zed 9" + CTRL_C, until="tomb>")
        keyboard.press("hit A\t", until="nn")
        keyboard.enter(" 2", until="[HP 14 -> 12]")
    with sitting(daemon.data) as keyboard:
        keyboard.press(UP, until="hit Ann 2")
        keyboard.enter("", until="[HP 12 -> 10]")
    assert "+hit Ann 2" in (daemon.data / "console-history.txt").read_text()


def test_changes_made_elsewhere_are_printed_also_after_a_restart(daemon, sitting):
    with sitting(daemon.data) as keyboard:
        daemon.play("hit Ann 1")
        keyboard.press("", until="[HP 14 -> 13]")
        daemon.restart()
        keyboard.press("", until="Suture is back")
        daemon.play("hit Ann 2")
        keyboard.press("", until="[HP 13 -> 11]")
        keyboard.enter("hit Ann 3", until="[HP 11 -> 8]")
        daemon.play("hit Ann 4")
        keyboard.press("", until="[HP 8 -> 4]")
        assert keyboard.screen.count("Elsewhere: Hit") == 3


def test_dice_do_not_outlive_a_command_that_failed_to_arrive(daemon, sitting):
    with sitting(daemon.data) as keyboard:
        keyboard.enter("dice 20\rshow Ann", until="14/14 HP")
        daemon.stop()
        keyboard.enter("hit Ann 1", until="The waiting dice were dropped")


def test_a_byte_from_a_terminal_in_another_encoding_is_only_refused(daemon, sitting):
    with sitting(daemon.data) as keyboard:
        keyboard.pipe.send_bytes("add Zoë hp=3".encode("latin-1"))
        keyboard.enter("", until="not valid text")
        keyboard.enter("show Ann", until="14/14 HP")


def test_the_prompt_works_before_there_is_a_daemon(tmp_path, sitting):
    with sitting(tmp_path / "nowhere") as keyboard:
        keyboard.enter("show Ann", until="is not running")
        keyboard.enter("help next", until="Starts the next turn")
