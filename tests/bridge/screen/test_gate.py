"""Only the GM screen, on this computer and with its key, gets in."""

import asyncio
import json
from types import SimpleNamespace

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.http11 import Request

from suture_bridge.screen.static_files import answer_http


@pytest.fixture(autouse=True)
def page(tmp_path, monkeypatch):
    folder = tmp_path / "packages" / "suture_gm_screen"
    folder.mkdir(parents=True)
    (folder / "index.html").write_text("<p>The page</p>")
    (folder.parent / "outside.js").write_text("private")
    monkeypatch.syspath_prepend(folder.parent)


async def get(site, path="/", host="127.0.0.1"):
    port = int(site.daemon.url.rpartition(":")[2])
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {host}:{port}\r\nOrigin: {site.origin}\r\n\r\n".encode())
    answer = (await reader.read()).decode()
    writer.close()
    return int(answer.split()[1]), answer


async def test_the_page_is_served_under_a_strict_policy(site):
    for host in ("127.0.0.1", "LocalHost"):
        status, answer = await get(site, host=host)
        assert (status, answer.endswith("<p>The page</p>")) == (200, True)
        assert "default-src 'none'" in answer
        assert "frame-ancestors 'none'" in answer
        assert "unsafe" not in answer
        assert "access-control" not in answer.lower()
    assert json.loads((site.data / "connection.json").read_text())["screen"] == site.daemon.screen_url


async def test_another_name_for_this_computer_is_refused(site):
    assert (await get(site, host="rebound.example"))[0] == 403


@pytest.mark.parametrize("path", ["/../outside.js", "/icons/../../outside.js", "/connection.json", "/no.js"])
async def test_no_other_file_is_served(site, path):
    assert (await get(site, path))[0] == 404


@pytest.mark.parametrize(("peer", "status"), [("127.0.0.1", 200), ("192.0.2.7", 403)])
def test_only_this_computer_is_served(peer, status):
    socket = SimpleNamespace(local_address=("127.0.0.1", 30417), remote_address=(peer, 50000))
    assert answer_http(socket, Request("/", Headers(Host="127.0.0.1:30417"))).status_code == status


@pytest.mark.parametrize("origin", [None, "null", "https://table.example", "http://127.0.0.1:30000"])
async def test_the_key_is_useless_to_any_other_page(site, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await site.knock(origin)
    assert (await site.handshake(origin, token=site.key))[1]["ename"] == "NotAuthorised"


async def test_no_other_token_opens_the_screen(site):
    _, paired = await site.handshake(site.own_origin, pairing_code=site.codes[-1])
    attempts = [("open_request", token) for token in ("", paired["token"], site.local_token)]
    for msg_type, token in [*attempts, ("status_request", site.key)]:
        visitor = await site.knock(site.own_origin)
        assert (await visitor.ask(msg_type, {"token": token}))["ename"] == "NotAuthorised"
        with pytest.raises(ConnectionClosed):
            await visitor.ask("status_request")


async def test_a_paired_browser_has_none_of_the_screens_requests(site):
    assert (await (await site.browser()).ask("status_request"))["ename"] == "MalformedMessage"


async def test_the_ticket_given_to_a_browsers_command_line_works_once(site):
    ticket = {"token": site.daemon.access.issue_screen_ticket()}
    first, second = [await (await site.knock(site.own_origin)).ask("open_request", ticket) for _ in range(2)]
    assert (first["token"], second["ename"]) == (site.key, "NotAuthorised")


async def test_revoking_ends_one_browsers_connections_and_outlasts_a_restart(site, screen):
    revoked, reply = await site.handshake(site.origin, pairing_code=site.codes[-1])
    assert (await screen.receive("iopub"))["header"]["msg_type"] == "status_changed"
    other = await site.browser()
    status = await screen.ask("status_request")
    assert status["code"] == site.codes[-1]
    assert [(each["origin"], each["connected"]) for each in status["browsers"]] == [(site.origin, True)] * 2

    await screen.ask("revoke_request", {"browser": status["browsers"][0]["id"]})
    with pytest.raises(ConnectionClosed):
        await revoked.ask("kernel_info_request")
    assert (await other.ask("kernel_info_request"))["status"] == "ok"
    await site.start()
    assert (await site.handshake(site.origin, token=reply["token"]))[1]["ename"] == "NotAuthorised"
