import asyncio
import os
import re
import threading
import time

import pytest

from suture_bridge.backups import folder, rotation
from suture_bridge.backups.rotation import Rotation
from suture_bridge.data_folder import campaign_file
from suture_kernel.storage.copies import copy_database
from suture_kernel.storage.database import reading
from tests.bridge.durable.process import forking
from tests.bridge.durable.spoiling import SPOILERS, spoil_history

DAY = 24 * 60 * 60


def automatic(site, campaign="tomb"):
    """Oldest first."""
    found = (site.data / "backups").glob(f"{campaign}-*.automatic-*.sqlite")
    return sorted(found, key=lambda file: file.stat().st_mtime_ns)


async def test_a_backup_is_made_unasked_and_a_turn_does_not_wait_for_it(site, gm, monkeypatch):
    begun, go_on = threading.Event(), threading.Event()

    def slow_copy(live, draft):
        with reading(live) as database:
            database.execute("BEGIN")
            database.execute("SELECT count(*) FROM records").fetchone()
            begun.set()
            assert go_on.wait(30)
        copy_database(live, draft)

    monkeypatch.setattr(rotation, "copy_database", slow_copy)
    monkeypatch.setattr(rotation, "FIRST_AFTER_SECONDS", 0)
    await site.start()
    gm, screen = await site.program(), await site.screen()
    assert await asyncio.to_thread(begun.wait, 30)
    assert (await gm.execute("hit Ann 5 slash\ncombat Ann"))["status"] == "ok"
    go_on.set()
    async with asyncio.timeout(30):
        while not (backups := (await screen.ask("status_request"))["backups"]):
            pass
    await gm.execute("hit Ann 1")
    await screen.ask("restore_request", {"file": backups[0]["file"]})
    assert await (await site.program()).hp("Ann") == 14 - 5 - 1


async def test_the_newest_eight_stay_and_so_does_each_one_made_by_hand(site, gm, screen):
    await (await site.program("crypt")).execute("add Bob")
    by_hand = site.data / "backups" / (await screen.ask("back_up_request", {"campaign": "tomb"}))["file"]
    os.utime(by_hand, (1, 1))
    rotating = Rotation(site.data)
    for _ in range(11):
        await gm.execute("hit Ann 1")
        await rotating.back_up_all()
    # A ninth is yesterday's, if midnight has passed meanwhile.
    assert len(automatic(site)) in (8, 9)
    assert (by_hand.exists(), len(automatic(site, "crypt"))) == (True, 1)
    await screen.ask("restore_request", {"file": automatic(site)[-8].name})
    assert await (await site.program()).hp("Ann") == 14 - 4


async def test_the_last_of_each_of_ten_days_stays(site, gm):
    rotating, noon = Rotation(site.data), time.mktime((2020, 1, 1, 12, 0, 0, 0, 0, -1))
    for day in range(12):
        for minute in (0, 1):
            await gm.execute(f"set Ann con={10 + day * 2 + minute}")
            await rotating.back_up_all()
            os.utime(automatic(site)[-1], (0, noon + day * DAY + minute * 60))
    await gm.execute("hit Ann 1")
    await rotating.back_up_all()
    kept = [divmod(file.stat().st_mtime - noon, DAY) for file in automatic(site)[:-1]]
    assert kept == [(day, 60) for day in range(3, 9)] + [(day, s) for day in (9, 10, 11) for s in (0, 60)]


async def test_an_unchanged_campaign_is_not_backed_up_again_even_after_a_restart(site, gm):
    for _ in range(3):
        await Rotation(site.data).back_up_all()
        await site.start()
        await site.program()
    assert len(list((site.data / "backups").iterdir())) == 1


@pytest.mark.parametrize("how", [*SPOILERS, "bad entry"])
async def test_a_damaged_file_never_pushes_out_a_good_backup(site, gm, how, monkeypatch):
    monkeypatch.setattr(rotation, "NEWEST_KEPT", 1)
    monkeypatch.setattr(rotation, "DAYS_KEPT", 0)
    rotating, file = Rotation(site.data), campaign_file(site.data, "tomb")
    await rotating.back_up_all()
    good = {each: each.read_bytes() for each in automatic(site)}
    await (await site.program("vault")).execute("add Bob")
    await site.start()
    SPOILERS.get(how, spoil_history)(file)
    spoiled = file.read_bytes()
    await rotating.back_up_all()
    assert {each: each.read_bytes() for each in automatic(site)} == good
    assert (len(good), len(automatic(site, "vault")), file.read_bytes()) == (1, 1, spoiled)
    assert "damaged" in rotating.problems[file]


@pytest.mark.parametrize("by", ["this version", "a version that numbered none"])
async def test_53_backups_dated_a_year_ahead_do_not_push_out_those_made_since(site, gm, screen, by):
    rotating = Rotation(site.data)
    # At noon, so that all eight fall on one day.
    ahead = time.mktime((time.localtime().tm_year + 2, 1, 1, 12, 0, 0, 0, 0, -1))
    for minute in range(8):
        await gm.execute(f"set Ann con={11 + minute}")
        await rotating.back_up_all()
    for minute, file in enumerate(automatic(site)):
        date = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(ahead + minute * 60))
        ending = r"\1" if by == "this version" else ""
        misdated = file.rename(file.with_name(re.sub(r"[\d-]{17}(-no\d+)", date + ending, file.name)))
        os.utime(misdated, (0, ahead + minute * 60))
    for _ in range(8):
        await gm.execute("hit Ann 1")
        await rotating.back_up_all()
    hp = []
    for backup in (await screen.ask("status_request"))["backups"]:
        await screen.ask("restore_request", {"file": backup["file"]})
        hp.append(await (await site.program()).hp("Ann"))
    # The ninth is the last of the day that the wrong clock showed.
    assert hp == [6, 7, 8, 9, 10, 11, 12, 13, 14]


async def test_53_a_folder_whose_files_were_all_stamped_anew_keeps_its_older_days(site, gm):
    rotating = Rotation(site.data)
    await rotating.back_up_all()
    (first,) = automatic(site)
    last_year = first.rename(first.with_name(re.sub(r"automatic-\d{4}", "automatic-2020", first.name)))
    for _ in range(9):
        await gm.execute("hit Ann 1")
        await rotating.back_up_all()
    assert last_year.exists()


def back_up_and_stall(data, how, pipe):
    def stall(live, draft):
        copy_database(live, draft)
        pipe.send("copied")
        pipe.recv()

    folder.copy_database = rotation.copy_database = stall
    if how == "automatic":
        asyncio.run(Rotation(data).back_up_all())
    else:
        folder.Backups(data).make("tomb")


def copies(site):
    """Every file with a campaign in it, whole or not, apart from the campaign's own."""
    files = (file for file in site.data.rglob("*") if file.is_file() and file.parent.name != "campaigns")
    return [file for file in files if file.stat().st_size > 10_000]


@pytest.mark.parametrize("then", ["a start", "a backup"])
@pytest.mark.parametrize("how", ["automatic", "by hand"])
async def test_53_a_killed_backup_leaves_nothing_and_a_running_one_is_left_alone(site, gm, how, then):
    async def next_use():
        if then == "a start":
            await site.start()
        else:
            folder.Backups(site.data).make("tomb").unlink()

    pipe, far_end = forking.Pipe()
    process = forking.Process(target=back_up_and_stall, args=(site.data, how, far_end))
    process.start()
    try:
        assert await asyncio.to_thread(pipe.poll, 60)
        await next_use()
        assert (len(copies(site)), folder.Backups(site.data).all()) == (1, [])
    finally:
        process.kill()
        process.join()
    await next_use()
    assert copies(site) == []
    assert {each.name for each in site.data.iterdir() if each.is_dir()} <= {"backups", "campaigns"}
