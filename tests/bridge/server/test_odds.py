"""Odds on the wire: worked out in another process, while the table plays on."""

import asyncio
import sys

import pytest

from suture_bridge.server import connection

BLEEDING = "add Bob medicine=4\nhit Ann 10 pierce\ncombat Bob Ann"
QUESTION = {"patient": "ann", "healer": "bob", "rounds": 7}


@pytest.fixture
def workers(monkeypatch):
    """Each worker process, as it starts."""
    started, start = asyncio.Queue(), asyncio.create_subprocess_exec

    async def noting(*arguments, **options):
        started.put_nowait(worker := await start(*arguments, **options))
        return worker

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noting)
    return started


async def test_a_turn_on_the_same_socket_is_answered_while_odds_wait(gm, monkeypatch):
    await gm.execute(BLEEDING)
    released, work_out = asyncio.Event(), connection.with_odds_from_worker

    async def held_back(reply):
        await released.wait()
        return await work_out(reply)

    monkeypatch.setattr(connection, "with_odds_from_worker", held_back)
    await gm.send("odds_request", QUESTION, id="asked")
    (ann,) = (await gm.execute("next\nshow Ann"))["results"]
    assert ann["hp"] == 2
    released.set()
    reply = await gm.receive()
    assert (reply["header"]["msg_type"], reply["parent_header"]["msg_id"]) == ("odds_reply", "asked")
    # From the 4 HP that Ann had when it was asked.
    untreated, treated = reply["content"]["odds"]["series"]
    assert untreated["dead"] == [0] * 6 + [1]
    assert treated["dead"][-1] == pytest.approx(0.45**6)


async def test_a_change_is_broadcast_without_waiting_for_the_odds_and_is_made_once(gm, site):
    code = "hit Ann 10 pierce\nodds Ann rounds=7"
    await gm.send("execute_request", {"code": code}, id="once")
    first = (await gm.receive())["content"]
    assert [frame["content"]["patients"] for frame in gm.others] == [["ann"]]
    assert first["results"][0]["dead"] == "1/1"
    await gm.execute("heal Ann 9")
    await site.start()
    gm = await site.program()
    assert await gm.execute(code, id="once") == first
    assert await gm.hp("Ann") == 13


async def test_the_worker_is_stopped_with_the_daemon(gm, site, workers):
    await gm.execute(BLEEDING)
    await gm.send("execute_request", {"code": "odds Ann rounds=1000 treat=stop-bleeding by=Bob\n" * 100})
    worker = await workers.get()
    assert await gm.hp("Ann") == 4
    assert worker.returncode is None
    await site.stack.aclose()
    assert worker.returncode not in (None, 0)


async def test_a_worker_that_cannot_start_is_an_error_that_says_what_was_done(gm, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    reply = await gm.execute("hit Ann 1\nodds Ann rounds=1")
    assert (reply["status"], reply["ename"]) == ("error", "InternalError")
    assert "rest of the request was carried out" in reply["evalue"]
    assert await gm.hp("Ann") == 13
