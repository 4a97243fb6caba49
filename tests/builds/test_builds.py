"""The wheel, the single-file program and the module's zip, used far from the checkout."""

import json
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from websockets.sync.client import connect

from suture_kernel.protocol import wire
from tests.client import connected

pytestmark = pytest.mark.slow

RULE_SETS = ("bleed-stun", "injury-bands", "old-school", "wound-levels", "wound-tables")


def fetch(screen, path):
    with closing(HTTPConnection(urlsplit(screen).netloc, timeout=60)) as http:
        http.request("GET", path)
        response = http.getresponse()
        assert response.status == 200, path
        return response.read().decode()


async def play(client, code):
    return (await client.request("execute_request", code=code))["results"][-1]


async def test_the_rulebooks_example_is_played_and_outlasts_a_restart(suture, built):
    version = json.loads((built / "module.json").read_bytes())["version"]
    with suture.serving() as local:
        async with connected(local["url"], local["token"], "tomb") as client:
            assert (await client.request("kernel_info_request"))["implementation_version"] == version
            hit = await play(client, "add Zoë hp=14\nadd Brawn medicine=4\nhit Zoë 10 pierce\nshow Zoë")
            assert (hit["hp"], hit["bleeding"]) == (4, 2)
            # At 2, 0, -2, -4 and -6, where shock adds 1, then -9, and dead in round 7.
            (untreated,) = (await play(client, "odds Zoë rounds=7"))["series"]
            assert untreated["dead"] == [0, 0, 0, 0, 0, 0, 1]
            assert (await play(client, "combat Zoë Brawn\nshow Zoë"))["hp"] == 2
            treated = await play(client, "next\ndice 10\ntreat Zoë stop-bleeding by=Brawn\nnext\nshow Zoë")
            assert (treated["hp"], treated["bleeding"]) == (2, 0)
        assert "screen.js" in fetch(local["screen"], "/")
        assert "WebSocket" in fetch(local["screen"], "/screen.js")
        assert "<svg" in fetch(local["screen"], "/icons/suture.svg")
    with suture.serving():
        console = suture.run("console", typed="campaign tomb\nshow Zoë\n")
    assert console.returncode == 0, console.stderr
    assert "Zoë: 2/14 HP" in console.stdout


def test_install_module_gives_what_the_zip_holds_with_ordinary_permissions(suture, built, tmp_path):
    data = tmp_path / "Foundry" / "Data"
    data.mkdir(parents=True)
    (ordinary := data / "ordinary").touch()
    assert suture.run("install-module", "--foundry-data", data.parent).returncode == 0
    module = data / "modules" / "suture"
    files = {file.relative_to(module).as_posix(): file for file in module.rglob("*") if file.is_file()}
    with ZipFile(built / "module.zip") as archive:
        assert sorted(archive.namelist()) == sorted(files)
        assert archive.read("suture.js") == files["suture.js"].read_bytes()
    assert {file.stat().st_mode for file in files.values()} == {ordinary.stat().st_mode}
    assert module.stat().st_mode == data.stat().st_mode


def test_the_manifest_leads_foundry_to_the_zip_of_its_own_version(built):
    manifest = json.loads((built / "module.json").read_bytes())
    (wheel,) = built.glob("*.whl")
    version = wheel.name.split("-")[1]
    assert (manifest["id"], manifest["version"]) == ("suture", version)
    assert manifest["download"] == f"{manifest['url']}/releases/download/v{version}/module.zip"
    assert manifest["manifest"] == f"{manifest['url']}/releases/latest/download/module.json"
    with ZipFile(built / "module.zip") as archive:
        assert json.loads(archive.read("module.json")) == manifest
        named = {*manifest["esmodules"], manifest["styles"][0]["src"], manifest["languages"][0]["path"]}
        assert named <= set(archive.namelist())


async def test_a_double_click_opens_the_gm_screen_with_every_rule_set_and_its_help(program):
    with program.serving() as local:
        opened = read_when_written(program.browser_notes)
        address, _, ticket = opened["ADDRESS"].partition("#")
        assert address == local["screen"].partition("#")[0]
        assert open_screen(address, ticket)["status"] == "ok"
        assert [name for name in opened if name.startswith(("_PYI", "LD_LIBRARY_PATH"))] == []
        for rules in RULE_SETS:
            async with connected(local["url"], local["token"], rules) as client:
                await client.request("execute_request", code=f"rules {rules}")
                assert (await client.request("kernel_info_request"))["ruleset"] == rules
                assert (await client.request("words_request"))["topics"]


def read_when_written(notes):
    deadline = time.monotonic() + 60
    while not notes.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    return dict(line.split("=", 1) for line in notes.read_text(errors="replace").splitlines())


def open_screen(address, ticket):
    host = urlsplit(address).netloc
    with connect(f"ws://{host}/screen", origin=f"http://{host}", proxy=None) as screen:
        screen.send(wire.encode("shell", "open_request", {"token": ticket}))
        return wire.decode(screen.recv(60)).content


def complaint_in_a_held_window(program, **environment):
    with program.start(**environment) as window:
        complaint = ""
        while "Press Enter to close" not in complaint and (line := window.stderr.readline()):
            complaint += line
        assert "Press Enter to close" in complaint
        assert window.poll() is None
        window.communicate("\n", timeout=60)
    assert window.returncode == 1
    return complaint


def test_a_second_double_click_says_what_to_do_and_waits_to_be_read(program):
    with program.serving() as first:
        complaint = complaint_in_a_held_window(program)
        assert json.loads((program.data / "connection.json").read_bytes()) == first
    assert "already running" in complaint
    assert "Use that one" in complaint


def test_a_taken_port_says_what_to_do_and_waits_to_be_read(program):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        complaint = complaint_in_a_held_window(program, SUTURE_PORT=str(port))
    assert f"Port {port} is taken" in complaint
    assert "--port" in complaint


def test_the_program_sends_notebook_users_to_the_wheel_and_holds_no_terminal(program):
    refusal = program.run("jupyter", "install")
    assert refusal.returncode == 1
    assert 'pip install "FILE.whl[jupyter]"' in refusal.stderr
    assert "Press Enter" not in refusal.stderr
