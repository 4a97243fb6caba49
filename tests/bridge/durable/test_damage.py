import sqlite3
from contextlib import closing

import pytest

from suture_bridge.data_folder import campaign_file
from suture_bridge.server import guarded_kernel
from suture_engine.model import commands
from suture_engine.play import run
from tests.bridge.durable.spoiling import SPOILERS, spoil_history


@pytest.fixture
async def backup(site, gm, screen):
    """Of the tomb. The crypt has Bob, and the daemon has opened neither."""
    await (await site.program("crypt")).execute("add Bob hp=9")
    reply = await screen.ask("back_up_request", {"campaign": "tomb"})
    await site.start()
    return reply["file"]


@pytest.fixture
def file(site):
    return campaign_file(site.data, "tomb")


@pytest.mark.parametrize("how", SPOILERS)
async def test_a_damaged_file_is_named_kept_and_harms_no_other_campaign(site, backup, file, how):
    SPOILERS[how](file)
    spoiled = file.read_bytes()
    for _ in range(2):
        _, refusal = await site.handshake(token=site.local_token)
        assert refusal["ename"] == "DamagedCampaign"
        assert file.name in refusal["evalue"]
    screen = await site.screen()
    assert (await screen.ask("status_request"))["file_problems"] == [refusal["evalue"]]
    assert "damaged" in (await screen.ask("back_up_request", {"campaign": "tomb"}))["evalue"]
    crypt = await site.program("crypt")
    await crypt.execute("hit Bob 2")
    assert await crypt.hp("Bob") == 7
    assert file.read_bytes() == spoiled

    kept = (await screen.ask("restore_request", {"file": backup}))["kept"]
    assert (site.data / "backups" / kept).read_bytes() == spoiled
    assert await (await site.program()).hp("Ann") == 14
    assert (await screen.ask("status_request"))["file_problems"] == []


async def test_the_screen_shows_an_emptied_file_unasked_and_its_log_is_kept(site, backup, file):
    file.write_bytes(b"")
    (log := file.with_suffix(".sqlite-wal")).write_bytes(b"the last hour of play")
    status = await (await site.screen()).ask("status_request")
    assert [file.name in problem for problem in status["file_problems"]] == [True]
    assert [campaign["name"] for campaign in status["campaigns"]] == ["crypt"]
    await site.handshake(token=site.local_token)
    assert log.read_bytes() == b"the last hour of play"


@pytest.mark.parametrize(
    "spoil", [spoil_history, SPOILERS["bad record"], SPOILERS["bad page"]], ids=["entry", "record", "page"]
)
async def test_damage_that_a_command_meets_in_a_large_file_stops_all_writing(
    site, backup, file, spoil, monkeypatch
):
    spoil(file)
    spoiled = file.read_bytes()
    monkeypatch.setattr(guarded_kernel, "LARGEST_CHECKED_AT_ONCE", 0)
    gm = await site.program()
    for code in ("show Ann\nundo", "add Bob"):
        assert file.name in (await gm.execute(code))["evalue"]
    await site.start()
    assert file.read_bytes() == spoiled


async def test_a_file_that_a_crash_left_in_mid_write_is_recovered(site, backup, file):
    """A new or restored file has a rollback journal for a moment, as it first opens."""
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        for statement in ("PRAGMA journal_mode = DELETE", "PRAGMA synchronous = OFF", "BEGIN"):
            database.execute(statement)
        database.execute("DELETE FROM records")
        left_behind = (journal := file.with_suffix(".sqlite-journal")).read_bytes()
    journal.write_bytes(left_behind)
    assert (await (await site.screen()).ask("status_request"))["file_problems"] == []
    assert await (await site.program()).hp("Ann") == 14


async def test_a_fault_in_one_rule_fails_one_command_and_nothing_else(site, gm, screen, monkeypatch):
    heal = run.HANDLERS[commands.Heal]

    def faulty(theatre, command):
        heal(theatre, command)
        raise ZeroDivisionError

    other = await site.program()
    await gm.execute("hit Ann 4")
    with monkeypatch.context() as broken:
        broken.setitem(run.HANDLERS, commands.Heal, faulty)
        fault = await gm.execute("hit Ann 1\nheal Ann 3", id="mend")
        assert fault["ename"] == "InternalError"
        assert "Nothing was changed" in fault["evalue"]
        assert (await gm.hp("Ann"), await other.hp("Ann")) == (10, 10)
        await other.execute("hit Ann 2")
        assert await gm.hp("Ann") == 8
        await gm.execute("undo\nundo")
        assert await gm.hp("Ann") == 14
    assert (await screen.ask("status_request"))["file_problems"] == []
    await gm.execute("hit Ann 1\nheal Ann 3", id="mend")
    await gm.execute("hit Ann 2")
    await site.start()
    assert await (await site.program()).hp("Ann") == 12
