import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from suture_bridge.data_folder import campaign_file
from tests.command import run_suture


async def suture(data, *words, status=0):
    done = await asyncio.to_thread(run_suture, *words, "--data", data)
    assert done.returncode == status, done
    return done.stdout + done.stderr


@pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])
async def test_a_campaign_moves_to_another_computer(site, gm, tmp_path, running):
    await gm.execute("hit Ann 5 slash\ncombat Ann")
    if not running:
        await site.stack.aclose()
    await suture(site.data, "backup", "Tomb", "--to", stick := tmp_path / "stick.sqlite")
    site.data = tmp_path / "new" / "computer"
    if running:
        await site.start()
    assert "Restored tomb" in await suture(site.data, "restore", stick)
    if not running:
        await site.start()
    gm = await site.program()
    await gm.execute("next")
    assert await gm.hp("Ann") == 14 - 5 - 1 - 1


@pytest.mark.parametrize("running", [True, False], ids=["running", "stopped"])
async def test_a_restore_keeps_what_it_replaces(site, gm, tmp_path, running):
    await suture(site.data, "backup", "--to", stick := tmp_path / "stick.sqlite")
    await gm.execute("hit Ann 3")
    if not running:
        await site.stack.aclose()
    kept = (await suture(site.data, "restore", stick)).partition("is kept as ")[2].strip()
    with pytest.raises(ConnectionClosed):
        await gm.hp("Ann")
    await site.start()
    assert await (await site.program()).hp("Ann") == 14
    await suture(site.data, "restore", kept)
    assert await (await site.program()).hp("Ann") == 11


async def test_one_damaged_campaign_does_not_keep_the_others_from_their_backups(site, gm, tmp_path):
    await site.program("crypt")
    (ruin := campaign_file(site.data, "ruin")).write_bytes(b"")
    (stick := tmp_path / "stick").mkdir()
    assert ruin.name in await suture(site.data, "backup", "--to", stick, status=1)
    assert sorted(file.name.partition("-")[0] for file in stick.iterdir()) == ["crypt", "tomb"]


async def test_each_mistake_is_named_and_nothing_is_overwritten(site, gm, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("A tavern.")
    await site.program("crypt")
    for words, cause in [
        (("backup", "tomb", "--to", notes), "exists already"),
        (("backup", "tomb", "--to", tmp_path / "no" / "such"), "cannot be used"),
        (("backup", "--to", tmp_path / "one.sqlite"), "There are 2 campaigns"),
        (("backup", "tumb"), "tumb"),
        (("restore", notes), "notes.txt is not a backup"),
        (("restore", tmp_path / "gone.sqlite"), "gone.sqlite cannot be used"),
    ]:
        assert cause in await suture(site.data, *words, status=1)
    assert "There is no campaign" in await suture(tmp_path / "nowhere", "backup", status=1)
    assert (notes.read_text(), await gm.hp("Ann")) == ("A tavern.", 14)
