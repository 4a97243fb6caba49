import json
import os
import signal
import socket
import stat
import subprocess
import sys
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

import pytest

from tests.client import connected

SUTURE = (sys.executable, "-m", "suture_bridge")


def suture(*arguments, stdin="", cwd=None):
    command = [*SUTURE, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd, timeout=60)


@contextmanager
def serving(*arguments, stderr=None, **environment):
    command = [*SUTURE, "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=stderr, text=True, env=os.environ | environment
    ) as daemon:
        try:
            daemon.greeting = list(
                takewhile(lambda line: not line.startswith("Pairing code: "), daemon.stdout)
            )
            assert daemon.greeting
            yield daemon
        finally:
            daemon.terminate()


def connection(data):
    return json.loads((data / "connection.json").read_text())


async def execute(data, code):
    local = connection(data)
    async with connected(local["url"], local["token"], "tomb") as client:
        return (await client.request("execute_request", code=code))["results"]


async def test_serve_writes_a_private_connection_file_and_loses_nothing_when_killed(tmp_path):
    data, ignored = tmp_path / "new" / "data", tmp_path / "ignored"
    with serving("--data", data, SUTURE_DATA=str(ignored)) as daemon:
        assert stat.S_IMODE((data / "connection.json").stat().st_mode) == 0o600
        assert connection(data)["url"].startswith("ws://127.0.0.1:")
        assert f"House rules can be put in {data / 'house-rules.toml'}.\n" in daemon.greeting
        await execute(data, "add Ann hp=14\nhit Ann 3")
        daemon.kill()
    with serving(SUTURE_DATA=str(data)) as daemon:
        assert [ann["hp"] for ann in await execute(data, "show Ann")] == [11]
    assert (daemon.returncode, (data / "connection.json").exists(), ignored.exists()) == (0, False, False)


async def test_a_daemon_at_work_has_loaded_no_other_commands_code(tmp_path):
    log = tmp_path / "imports.txt"
    with log.open("w") as errors, serving("--data", tmp_path, stderr=errors, PYTHONPROFILEIMPORTTIME="1"):
        await execute(tmp_path, "add Ann hp=9\nhit Ann 8 pierce\nshow Ann\nodds Ann rounds=2")
    loaded = {line.rpartition("|")[2].strip() for line in log.read_text().splitlines()}
    unwanted = ("suture_bridge.clients.", "suture_engine.odds.", "suture_engine.library", "prompt_toolkit")
    assert {name for name in loaded if name.startswith(unwanted)} == {
        "suture_bridge.clients.commands",
        "suture_bridge.clients.serving",
        "suture_engine.odds.question",
        # For the chance on each treatment's button.
        "suture_engine.odds.success",
        "suture_engine.odds.branching",
    }


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], ("attr", "suture_engine.rules")),
        (["run", "-"], ("suture_engine.rulesets.wound", "suture_bridge.server")),
        (["rules", "show", "old-school"], ("suture_engine.rulesets.wound", "sqlite3")),
    ],
)
def test_a_command_loads_only_what_it_needs(arguments, unwanted):
    command = [sys.executable, "-v", "-m", "suture_bridge", *arguments]
    done = subprocess.run(
        command, input="rules old-school\nadd Ann", capture_output=True, text=True, check=True
    )
    loaded = {line.split("'")[1] for line in done.stderr.splitlines() if line.startswith("import '")}
    assert "suture_bridge.cli" in loaded
    assert not {name for name in loaded if name.startswith((*unwanted, "asyncio", "websockets", "structlog"))}


def test_data_typed_before_the_command_outranks_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("SUTURE_DATA", str(tmp_path / "usual"))
    assert f"no campaign in {tmp_path / 'typed'}." in suture("--data", tmp_path / "typed", "backup").stderr


def test_a_tilde_that_no_shell_has_expanded_is_the_home_folder():
    assert f"Cannot read {Path.home() / 'no such fight.txt'}" in suture("run", "~/no such fight.txt").stderr


def test_a_second_daemon_says_what_to_do_and_the_first_keeps_its_file(tmp_path):
    with serving("--data", tmp_path):
        first = connection(tmp_path)
        port = first["url"].rpartition(":")[2]
        same_port = suture("serve", "--data", tmp_path / "other", "--port", port)
        same_folder = suture("serve", "--data", tmp_path, "--port", 0)
        assert (same_port.returncode, same_folder.returncode, connection(tmp_path)) == (1, 1, first)
        assert same_port.stderr.startswith(f"suture: Port {port} is taken.")
        assert same_folder.stderr.startswith(
            f"suture: Suture is already running with its campaigns in {tmp_path}"
        )


async def test_serve_uses_a_named_file_of_house_rules_says_so_and_refuses_a_missing_one(tmp_path):
    file = tmp_path / "mine.toml"
    missing = suture("serve", "--data", tmp_path, "--port", 0, "--house-rules", file)
    assert (missing.returncode, missing.stderr.startswith(f"suture: Cannot read {file}")) == (1, True)
    file.write_text("bleed-stun.house.default_hp = 33")
    with serving("--data", tmp_path, "--house-rules", file) as daemon:
        assert f"House rules are read from {file}.\n" in daemon.greeting
        assert [ann["hp"] for ann in await execute(tmp_path, "add Ann\nshow Ann")] == [33]


def test_run_with_json_prints_one_object_for_each_show_and_nothing_else(tmp_path):
    file = tmp_path / "fight.txt"
    file.write_bytes(
        "\ufeffADD Zoë HP=14\r\n\r\nhit zoë 10 Pierce\r\nshow Zoë\r\ncombat Zoë\r\nshow Zoë".encode()
    )
    done = suture("run", file, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert [json.loads(line)["hp"] for line in done.stdout.splitlines()] == [4, 2]


def test_a_seed_makes_the_dice_repeatable():
    code = "add Ann hp=200\n" + "hit Ann 5 crit\n" * 12
    first, again, other = (suture("run", "-", "--seed", seed, stdin=code).stdout for seed in (0, 0, 1))
    assert first == again != other
    assert "[HP 200 -> 195]" in first


def test_a_refusal_ends_the_run_and_names_its_line_after_what_came_before():
    done = suture("run", "-", "--json", stdin="add Ann\n\n# note\nshow Ann\nhit Ann 1000001\nshow Ann")
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 1)
    assert done.stderr.startswith("suture: line 5: Damage must be a whole number from 0 to 1,000,000")


@pytest.mark.parametrize(("content", "cause"), [(None, "Cannot read"), ("add Ann".encode("utf-16"), "UTF-8")])
def test_a_file_that_cannot_be_read_is_explained(tmp_path, content, cause):
    file = tmp_path / "fight.txt"
    if content:
        file.write_bytes(content)
    done = suture("run", file)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert cause in done.stderr


def test_the_demo_plays_the_example_and_leaves_nothing_behind(tmp_path):
    done = suture("demo", cwd=tmp_path)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, "", [])
    for change in ("14 -> 4", "4 -> 2", "2 -> 0"):
        assert f"[HP {change}]" in done.stdout
    last_chart = done.stdout.rpartition("> show Vincent")[2]
    assert "Vincent: 0/14 HP" in last_chart
    assert "Held by Brawn" in last_chart


@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_ctrl_c_or_a_closed_window_stops_the_daemon_tidily(tmp_path, stop):
    number = signal.Signals[stop]
    # A test run under nohup would hand its own indifference down.
    inherited = signal.signal(number, signal.SIG_DFL)
    try:
        with serving("--data", tmp_path) as daemon:
            daemon.send_signal(number)
            assert (daemon.wait(60), (tmp_path / "connection.json").exists()) == (0, False)
    finally:
        signal.signal(number, inherited)


@pytest.mark.parametrize("command", [(), ("serve",)])
def test_a_port_given_before_the_command_is_used(tmp_path, command):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        refusal = suture("--data", tmp_path, "--port", port, *command)
    assert refusal.returncode == 1
    assert refusal.stderr.startswith(f"suture: Port {port} is taken.")


@pytest.mark.parametrize("port", ["65536", "-1", "http"])
def test_what_is_no_port_is_refused_by_name(monkeypatch, port):
    typed = suture("serve", f"--port={port}")
    monkeypatch.setenv("SUTURE_PORT", port)
    inherited = suture()
    assert (typed.returncode, inherited.returncode) == (2, 2)
    assert f"--port: '{port}' is not a port" in typed.stderr
    assert f"SUTURE_PORT: '{port}' is not a port" in inherited.stderr


def test_a_reader_that_leaves_early_causes_no_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SUTURE, "run", "-"], **pipes) as run:
        run.stdout.close()
        assert run.communicate(b"add Ann\nshow Ann")[1] == b""


def test_redirected_output_is_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = suture("run", "-", stdin="add Łucja hp=9\nshow Łucja\nshow Żaneta")
    assert "Łucja: 9/9 HP" in done.stdout
    assert "Żaneta" in done.stderr
