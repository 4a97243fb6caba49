"""Codes that expire, the campaigns that a browser reaches, and what stays out of logs and queries."""

import asyncio
import json
import socket
import ssl
import sys

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from suture_bridge.server import access
from suture_bridge.server.listener import Listener
from tests.bridge.peers import Peer

MINUTE = 60


async def knock(site, campaign="tomb", **content):
    return (await site.handshake(site.origin, campaign=campaign, **content))[1]


async def pair(site, campaign="tomb", **content):
    return await knock(site, campaign, pairing_code=site.codes[-1], **content)


async def reached(site, token, *campaigns):
    return [each for each in campaigns if "ename" not in await knock(site, each, token=token, create=False)]


async def test_a_code_lasts_a_quarter_of_an_hour(site):
    site.now = 15 * MINUTE - 1
    assert (await pair(site))["status"] == "ok"
    site.now += 15 * MINUTE
    assert "expires after 15 minutes" in (await pair(site))["evalue"]
    assert (await pair(site))["status"] == "ok"


async def test_the_screen_hears_of_each_fresh_code_and_the_terminal_only_when_one_is_wanted(site):
    origin = site.daemon.screen_address.removesuffix("/")
    async with connect(f"{site.daemon.url}/screen", origin=origin, proxy=None) as socket:
        screen = Peer(socket)
        await screen.ask("open_request", {"token": site.daemon.access.screen_token})
        site.now = 15 * MINUTE
        assert (await screen.receive("iopub"))["header"]["msg_type"] == "status_changed"
        fresh = (await screen.ask("status_request"))["code"]
    (first,) = site.codes
    for _ in range(3):
        assert (await knock(site, pairing_code=first))["ename"] == "PairingFailed"
    assert site.codes == [first, fresh]


async def test_anothers_campaign_is_refused_like_one_that_does_not_exist(site, gm):
    token = (await pair(site, "mine"))["token"]
    await pair(site, "promised", create=False)
    attempts = [("tomb", False), ("tomb", True), ("promised", True), ("nowhere", False)]
    world = {"world": {"id": "w", "serial": "s"}, "adopt_world": True}
    replies = [await knock(site, name, token=token, create=create, **world) for name, create in attempts]
    assert len({(reply["ename"], reply["evalue"]) for reply in replies}) == 1
    assert replies[0]["ename"] == "NotAuthorised"
    assert (await gm.ask("roster_request"))["adrift"] is False


async def test_a_browser_keeps_what_it_created_or_named_with_a_code_across_a_restart(site, gm):
    await site.program("other")
    token = (await pair(site, "first-world"))["token"]
    assert (await knock(site, "started-empty", token=token))["status"] == "ok"
    assert (await pair(site, "tomb", token=token, create=False))["token"] == token
    await site.start()
    own = ["first-world", "started-empty", "tomb"]
    assert await reached(site, token, "other", *own) == own


async def test_a_co_gm_reaches_only_the_campaign_that_they_paired_to(site):
    token = (await pair(site))["token"]
    await knock(site, "private", token=token)
    second = (await pair(site, create=False))["token"]
    assert await reached(site, second, "tomb", "private") == ["tomb"]


async def test_a_revoked_token_or_one_from_another_address_passes_nothing_on(site):
    old = (await pair(site))["token"]
    await knock(site, "private", token=old)
    _, elsewhere = await site.handshake("https://other.example", pairing_code=site.codes[-1], token=old)
    assert elsewhere["token"] != old
    await site.daemon.access.revoke(next(iter(site.daemon.access.pairings)))
    new = (await pair(site, token=old, create=False))["token"]
    assert [await reached(site, each, "tomb", "private") for each in (old, new)] == [[], ["tomb"]]


async def test_a_campaign_that_arrives_after_the_pairing_is_reached(site):
    token = (await pair(site, create=False))["token"]
    assert (await knock(site, token=token, create=False))["ename"] == "UnknownCampaign"
    await site.program()
    assert await reached(site, token, "tomb") == ["tomb"]


async def test_a_browser_cannot_create_campaigns_without_end(site, monkeypatch):
    monkeypatch.setattr(access, "MOST_CAMPAIGNS_CREATED", 2)
    token = (await pair(site))["token"]
    assert [(await knock(site, name, token=token))["status"] for name in "ab"] == ["ok", "error"]
    assert (await pair(site, "b", token=token))["status"] == "ok"


async def open_as(site, host):
    """The name goes only in the Host header. The socket is the scratch daemon's."""
    line = socket.create_connection(("127.0.0.1", int(site.daemon.url.rpartition(":")[2])))
    async with connect(f"ws://{host}", sock=line, proxy=None) as opened:
        return await Peer(opened).ask("connect_request", {"campaign": "tomb", "token": site.local_token})


async def test_the_websocket_answers_only_to_loopback_names(site):
    for host in ("localhost:1", "LOCALHOST", "suture.localhost:30417", "127.0.0.1", "[::1]:30417"):
        assert (await open_as(site, host))["status"] == "ok"
    for host in ("rebound.example", "localhost.example:30417", "127.0.0.1.example", "notlocalhost"):
        with pytest.raises(InvalidStatus, match="403"):
            await open_as(site, host)


def test_other_names_need_a_certificate_or_a_listener_for_other_computers():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    listeners = [Listener("localhost"), Listener("::1"), Listener(tls=tls), Listener("192.0.2.1")]
    assert [each.answers_to(["table.example"]) for each in listeners] == [False, False, True, True]
    assert not any(each.answers_to(hosts) for each in listeners for hosts in ([], ["localhost"] * 2))


async def test_a_name_is_only_ever_a_name(gm):
    names = ["'; DROP TABLE records; --", "x' OR '1'='1", "*", "%", "[a-z]*", "?", "../../x", "{0}"]
    for hp, name in enumerate(names, start=1):
        sheet = {"patient": name, "name": name, "kind": name, "party": True, "hidden": False}
        await gm.ask("report_request", {"readings": [sheet | {"hp": hp, "max_hp": 20}]})
        await gm.ask("set_kind_request", {"kind": name, "name": name, "stats": {"con": hp}})
    shown = [(await gm.execute(f'show "{name}"'))["results"][0] for name in names]
    assert [(each["name"], each["hp"], each["stats"]["con"]) for each in shown] == [
        (name, hp, hp) for hp, name in enumerate(names, start=1)
    ]
    assert [each["name"] for each in (await gm.ask("patients_request"))["patients"]] == ["Ann", *names]
    assert await gm.hp("Ann") == 14


FAULTY_DAEMON = """
from suture_bridge import cli
from suture_bridge.server.open_campaigns import OpenCampaigns

async def enter(self, campaign, *, create):
    raise RuntimeError("a fault while a token is at hand")

OpenCampaigns.enter = enter
cli.main(["serve", "--data", "data", "--port", "0"])
"""


async def test_no_token_reaches_the_log_even_beside_a_fault(tmp_path):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    daemon = await asyncio.create_subprocess_exec(sys.executable, "-c", FAULTY_DAEMON, cwd=tmp_path, **pipes)
    try:
        log = await asyncio.wait_for(daemon.stdout.readuntil(b"Pairing code: "), 60)
        code = (await daemon.stdout.readline()).decode()
        local = json.loads((tmp_path / "data" / "connection.json").read_text())
        screen, _, key = local["screen"].partition("/#")

        async def greet(origin, **content):
            async with connect(local["url"], origin=origin, proxy=None) as opened:
                return await Peer(opened).ask("connect_request", {"campaign": "tomb", **content})

        page = "https://table.example"
        tokens = [(await greet(page, pairing_code=code, module_version="0"))["token"], local["token"], key]
        replies = [await greet(origin, token=token) for token in tokens for origin in (page, None, screen)]
        replies += [await greet(page, token=[token]) for token in tokens]
    finally:
        daemon.terminate()
        rest, _ = await daemon.communicate()
    said = (log + rest).decode()
    assert said.count("RuntimeError: a fault while") == 3
    assert [token for token in tokens if token in said + str(replies)] == []
