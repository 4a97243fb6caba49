"""`suture serve --host`. Nothing here listens anywhere but on 127.0.0.1."""

import asyncio
import json
import ssl
import subprocess
import sys

import pytest
import trustme
from websockets.asyncio.client import connect

from suture_bridge.clients import serving
from suture_engine.model.errors import SutureError
from tests.bridge.peers import Peer
from tests.client import connected
from tests.command import run_suture


@pytest.fixture
def authority(tmp_path):
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "certificate.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    authority.issue_cert("127.0.0.1").private_key_pem.write_to_path(tmp_path / "other-key.pem")
    (tmp_path / "notes.txt").write_text("Not a certificate.")
    return authority


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Runs the command with no daemon behind it, and returns what it said."""

    def instead_of_listening(*_, listener, **__):
        raise SutureError(f"Would listen at {listener.url(1)}")

    def serve(*arguments):
        result = run_suture("serve", "--data", "data", *arguments)
        assert result.returncode == 1
        return result.stdout + result.stderr

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(serving, "running_daemon", instead_of_listening)
    monkeypatch.setattr(serving.signal, "signal", lambda *_: None)
    return serve


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "table.example"])
def test_plain_text_off_loopback_is_refused_before_anything_is_bound(serve, host):
    said = serve("--host", host)
    assert "--allow-plain-text" in said
    assert "Would listen" not in said


@pytest.mark.parametrize(
    ("arguments", "url"),
    [
        ("--host LocalHost", "ws://LocalHost:1"),
        ("--host ::1", "ws://[::1]:1"),
        ("--host 192.0.2.1 --allow-plain-text", "ws://192.0.2.1:1"),
        ("--host 192.0.2.1 --certificate certificate.pem --key key.pem", "wss://192.0.2.1:1"),
    ],
)
def test_loopback_a_certificate_or_the_flag_is_enough(serve, authority, arguments, url):
    assert f"Would listen at {url}" in serve(*arguments.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--certificate missing.pem --key key.pem", "missing.pem and key.pem cannot be used"),
        ("--certificate notes.txt --key key.pem", "notes.txt and key.pem cannot be used"),
        ("--certificate certificate.pem --key other-key.pem", "other-key.pem cannot be used"),
        ("--certificate certificate.pem", "no --key"),
        ("--key key.pem", "--key needs --certificate"),
    ],
)
def test_a_bad_certificate_is_named(serve, authority, arguments, cause):
    assert cause in serve(*arguments.split())


@pytest.fixture
def secure_daemon(tmp_path, authority):
    """Its address and its pairing code."""
    arguments = "serve --data data --port 0 --host 127.0.0.1 --certificate certificate.pem --key key.pem"
    command = [sys.executable, "-m", "suture_bridge", *arguments.split()]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as daemon:
        try:
            url = daemon.stdout.readline().split()[4].rstrip(",")
            line = next(line for line in daemon.stdout if line.startswith("Pairing code: "))
            yield url, line.removeprefix("Pairing code: ").strip()
        finally:
            daemon.terminate()


async def test_a_browser_pairs_over_wss_and_local_programs_share_its_campaign(
    tmp_path, authority, secure_daemon
):
    (url, code), trust = secure_daemon, ssl.create_default_context()
    authority.configure_trust(trust)
    assert url.startswith("wss://127.0.0.1:")
    async with connect(url, ssl=trust, origin="https://table.example", proxy=None) as socket:
        browser = Peer(socket)
        await browser.ask("connect_request", {"campaign": "tomb", "pairing_code": code})
        await browser.execute("add Ann hp=14")
    local = json.loads((tmp_path / "data" / "connection.json").read_text())
    async with connected(local["url"], local["token"], "tomb") as client:
        assert (await client.request("execute_request", code="show Ann"))["results"][0]["hp"] == 14


async def test_a_connection_that_never_speaks_does_not_hold_up_the_exit(site):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(site.daemon.url.rpartition(":")[2]))
    await site.program()
    # websockets by itself would wait ten seconds.
    async with asyncio.timeout(8):
        await site.stack.aclose()
    assert await reader.read() == b""
    writer.close()
