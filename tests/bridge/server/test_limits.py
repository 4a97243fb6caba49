"""Sizes, crowds, haste, and clients that stop reading."""

import asyncio
import socket

import msgpack
import pytest
from websockets.asyncio.client import connect

from suture_bridge.server import traffic
from suture_kernel.errors import MalformedMessage
from suture_kernel.protocol import strict, syncing, wire
from suture_kernel.storage import record_store
from tests.bridge.peers import Peer


async def closed(peer):
    await asyncio.wait_for(peer.socket.wait_closed(), 20)
    return peer.socket.close_code


async def test_a_frame_over_a_mebibyte_ends_only_its_own_connection(site, gm):
    other = await site.program()
    assert (await other.ask("kernel_info_request", {"padding": "x" * (2**20 - 200)}))["status"] == "ok"
    # Only the start of a binary frame, whose length is enough to refuse it by.
    other.socket.transport.write(b"\x82\xff" + (2**20 + 1).to_bytes(8) + bytes(4))
    assert (await closed(other), await gm.hp("Ann")) == (1009, 14)


async def test_nesting_has_a_limit_even_in_a_field_that_is_ignored(gm):
    def nested(depth):
        return [nested(depth - 1)] if depth else 0

    assert (await gm.ask("kernel_info_request", extra=nested(31)))["status"] == "ok"
    assert "32 deep" in (await gm.ask("kernel_info_request", extra=nested(32)))["evalue"]


def test_a_frame_that_only_claims_to_hold_long_lists_is_never_unpacked(monkeypatch):
    monkeypatch.setattr(msgpack, "unpackb", lambda _: pytest.fail("Memory was set aside."))
    with pytest.raises(MalformedMessage, match="not valid msgpack"):
        wire.decode((b"\xdd" + (10**6).to_bytes(4)) * 500 + bytes(10**6))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"gone": ["a", *[0] * 1000]}, "expected text at gone[1]"),
        ({"posted": dict.fromkeys("abc", "")}, "at posted['a']"),
    ],
)
def test_reading_stops_at_a_collections_first_mistake(content, cause):
    with pytest.raises(MalformedMessage) as refusal:
        strict.read(content, syncing.Report, "It")
    assert str(refusal.value).endswith(f"{cause}.")


async def test_a_campaign_has_only_so_many_patients(gm, monkeypatch):
    monkeypatch.setattr(record_store, "MOST_PATIENTS", 3)
    assert (await gm.execute("kind Orc con=3\nadd Bob\nadd Cy"))["status"] == "ok"
    assert "at most 3 patients" in (await gm.execute("add Di"))["evalue"]


async def test_one_token_has_only_so_many_connections(site, gm, monkeypatch):
    monkeypatch.setattr(traffic, "MOST_CONNECTIONS", 2)
    second = await site.program()
    assert "2 connections at most" in (await site.handshake(token=site.local_token))[1]["evalue"]
    assert await (await site.browser()).hp("Ann") == 14
    await second.socket.close()
    assert await (await site.program()).hp("Ann") == 14


async def test_idle_strangers_push_out_only_each_other(site, gm, monkeypatch):
    monkeypatch.setattr(traffic, "MOST_CONNECTIONS", 3)
    strangers = [await site.open() for _ in range(5)]
    assert [await closed(each) for each in strangers[:2]] == [1006, 1006]
    assert (await gm.hp("Ann"), await (await site.browser()).hp("Ann")) == (14, 14)


def test_a_burst_goes_straight_through_and_the_rest_at_200_a_second():
    clock = [0]
    pace = traffic.Pace(lambda: clock[0])
    for _ in range(2):
        assert not any(pace.delay() for _ in range(5000))
        assert [pace.delay(), pace.delay()] == [1 / 200, 2 / 200]
        clock[0] += 3600


async def test_a_hasty_browser_is_slowed_and_loses_nothing_and_a_program_is_not_counted(
    site, gm, monkeypatch
):
    counted = []
    monkeypatch.setattr(traffic.Pace, "delay", lambda _: counted.append(1) or 0.001)
    browser = await site.browser()
    for number in range(40):
        await browser.send("set_hp_request", {"patient": "ann", "hp": number % 13 + 1}, id=str(number))
    replies = [await browser.receive() for _ in range(40)]
    assert [(each["parent_header"]["msg_id"], each["content"]["status"]) for each in replies] == [
        (str(number), "ok") for number in range(40)
    ]
    assert (await gm.hp("Ann"), len(counted)) == (1, 40)


@pytest.fixture
async def deaf(site, gm):
    """A client that reads nothing, and the daemon's end of it. Small buffers make a little enough."""
    known = set(site.daemon.access._sockets)
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.connect(("127.0.0.1", int(site.daemon.url.rpartition(":")[2])))
    peer = Peer(await connect(site.daemon.url, sock=line, proxy=None, max_size=None))
    await peer.ask("connect_request", {"campaign": "tomb", "token": site.local_token})
    peer.socket.transport.pause_reading()
    (far_end,) = set(site.daemon.access._sockets) - known
    far_end.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    yield peer, far_end
    peer.socket.transport.abort()


LONG_REPLY = "hit Ann 1 fire\n" + "show Ann\n" * 600


async def test_an_author_who_stops_reading_keeps_no_news_from_the_rest_and_is_dropped(gm, deaf, monkeypatch):
    peer, far_end = deaf
    await peer.send("execute_request", {"code": LONG_REPLY}, id="deaf")
    assert (await gm.receive("iopub"))["parent_header"]["msg_id"] == "deaf"
    assert (await gm.hp("Ann"), far_end.transport.get_write_buffer_size() > 2**15) == (13, True)
    monkeypatch.setattr(traffic, "LONGEST_STALL_SECONDS", 0.5)
    await asyncio.wait_for(far_end.wait_closed(), 20)


async def test_broadcasts_do_not_pile_up_without_bound(gm, deaf, monkeypatch):
    monkeypatch.setattr(traffic, "MOST_UNREAD_BYTES", 10_000)
    monkeypatch.setattr(traffic, "LONGEST_STALL_SECONDS", 3600)
    for _ in range(12):
        assert (await gm.execute("set Ann hp=5\nset Ann hp=6\n" * 25))["status"] == "ok"
    await asyncio.wait_for(deaf[1].wait_closed(), 20)
    assert await gm.hp("Ann") == 6


async def test_one_long_reply_may_be_read_late(gm, deaf, monkeypatch):
    monkeypatch.setattr(traffic, "MOST_UNREAD_BYTES", 10_000)
    peer, _ = deaf
    await peer.send("execute_request", {"code": LONG_REPLY})
    await gm.receive("iopub")
    await asyncio.sleep(traffic.LOOK_SECONDS * 2)
    peer.socket.transport.resume_reading()
    assert len((await peer.receive())["content"]["results"]) == 600
    assert await peer.hp("Ann") == 13


async def test_closing_does_not_wait_for_a_client_that_has_stopped_reading(gm, deaf, monkeypatch):
    monkeypatch.setattr(traffic, "LONGEST_STALL_SECONDS", 3600)
    peer, far_end = deaf
    await peer.send("execute_request", {"code": LONG_REPLY})
    await gm.receive("iopub")
    await asyncio.wait_for(far_end.close(), 20)
    assert far_end.close_code == 1006
