import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from suture_bridge.backups.rotation import Rotation
from suture_bridge.data_folder import campaign_file


@pytest.fixture
async def backup(gm, screen):
    """Made while Ann had 14 HP. She now has 11."""
    reply = await screen.ask("back_up_request", {"campaign": "tomb"})
    await gm.execute("hit Ann 3")
    return reply["file"]


async def upload(screen, name, content, piece=50_000):
    for offset in range(0, len(content) or 1, piece):
        part = {
            "name": name,
            "size": len(content),
            "offset": offset,
            "data": content[offset : offset + piece],
        }
        reply = await screen.ask("upload_request", part)
    return reply


async def test_a_restore_reconnects_clients_and_can_itself_be_taken_back(site, gm, screen, backup):
    elsewhere = await site.program("crypt")
    kept = (await screen.ask("restore_request", {"file": backup}))["kept"]
    with pytest.raises(ConnectionClosed):
        await gm.hp("Ann")
    assert (await elsewhere.ask("kernel_info_request"))["status"] == "ok"
    assert await (await site.program()).hp("Ann") == 14
    await screen.ask("restore_request", {"file": kept})
    assert await (await site.program()).hp("Ann") == 11


async def test_a_download_restores_on_another_computer(site, screen, backup, tmp_path):
    content = (await screen.ask("download_request", {"file": backup}))["data"]
    site.data = tmp_path / "other"
    await site.start()
    screen = await site.screen()
    added = (await upload(screen, "mine.sqlite", content))["file"]
    assert (await screen.ask("restore_request", {"file": added}))["campaign"] == "tomb"
    assert await (await site.program()).hp("Ann") == 14


async def test_a_damaged_campaign_is_replaced_and_its_bytes_are_kept(site, backup):
    await site.start()
    campaign_file(site.data, "tomb").write_bytes(b"scrambled" * 1000)
    kept = (await (await site.screen()).ask("restore_request", {"file": backup}))["kept"]
    assert (site.data / "backups" / kept).read_bytes() == b"scrambled" * 1000
    assert await (await site.program()).hp("Ann") == 14


def running(statement):
    def spoil(file):
        with closing(sqlite3.connect(file, isolation_level=None)) as database:
            database.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(b""), "is not a backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "is damaged"),
        (running("UPDATE records SET data = x'c1'"), "is damaged"),
        (running("INSERT INTO cards VALUES ('a', NULL, 1, x'c1')"), "is damaged"),
        (running("DROP TABLE undos"), "is not a backup"),
        (running("PRAGMA user_version = 99"), "was saved by a newer Suture"),
    ],
)
async def test_a_bad_file_is_refused_by_name_and_nobody_is_disturbed(site, gm, screen, backup, spoil, cause):
    file = site.data / "backups" / backup
    spoil(file)
    assert f"{backup} {cause}" in (await screen.ask("restore_request", {"file": backup}))["evalue"]
    assert f"mine.sqlite {cause}" in (await upload(screen, "mine.sqlite", file.read_bytes()))["evalue"]
    assert await gm.hp("Ann") == 11
    assert list(file.parent.iterdir()) == [file]


async def test_only_backups_can_be_downloaded(screen, backup):
    assert (
        "no backup called" in (await screen.ask("download_request", {"file": "../connection.json"}))["evalue"]
    )


async def test_a_huge_file_is_refused_at_its_first_piece(screen):
    piece = {"name": "film.mp4", "size": 2**31, "offset": 0, "data": b"x"}
    assert "larger than 512 MiB" in (await screen.ask("upload_request", piece))["evalue"]


async def test_the_list_tells_automatic_backups_from_those_that_were_asked_for(site, screen, backup):
    await Rotation(site.data).back_up_all()
    listed = (await screen.ask("status_request"))["backups"]
    assert {each["file"] == backup: each["occasion"] for each in listed} == {True: None, False: "automatic"}
