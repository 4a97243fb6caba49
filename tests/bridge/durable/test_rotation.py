import asyncio
import os
import threading
import time

import pytest

from suture_bridge.backups import rotation
from suture_bridge.backups.rotation import Rotation
from suture_bridge.data_folder import campaign_file
from suture_bridge.record.copies import copy_database
from suture_bridge.record.database import reading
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
    gm, desk = await site.program(), await site.desk()
    assert await asyncio.to_thread(begun.wait, 30)
    assert (await gm.execute("hit Ann 5 slash\ncombat Ann"))["status"] == "ok"
    go_on.set()
    async with asyncio.timeout(30):
        while not (backups := (await desk.ask("status_request"))["backups"]):
            pass
    await gm.execute("hit Ann 1")
    await desk.ask("restore_request", {"file": backups[0]["file"]})
    assert await (await site.program()).hp("Ann") == 14 - 5 - 1


async def test_the_newest_eight_stay_and_so_does_each_one_made_by_hand(site, gm, desk):
    await (await site.program("crypt")).execute("add Bob")
    by_hand = site.data / "backups" / (await desk.ask("back_up_request", {"campaign": "tomb"}))["file"]
    os.utime(by_hand, (1, 1))
    rotating = Rotation(site.data)
    for _ in range(11):
        await gm.execute("hit Ann 1")
        await rotating.back_up_all()
    # A ninth is yesterday's, if midnight has passed meanwhile.
    assert len(automatic(site)) in (8, 9)
    assert (by_hand.exists(), len(automatic(site, "crypt"))) == (True, 1)
    await desk.ask("restore_request", {"file": automatic(site)[-8].name})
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
