"""Other programs, such as sync clients, at work in the data folder while the daemon runs."""

import asyncio
import resource
import shutil
from pathlib import Path

import pytest

from suture_bridge.backups.folder import Backups
from suture_bridge.data_folder import campaign_file
from suture_kernel.kernel import Kernel
from suture_kernel.storage import database
from tests.bridge.durable.process import DaemonProcess, limit_files_to
from tests.command import run_suture

ALL = ("", "-wal", "-shm")


def replace(*parts):
    def meddle(file, old):
        for part in parts:
            Path(shutil.copy(f"{old}{part}", file.with_name("arriving"))).replace(f"{file}{part}")

    return meddle


def overwrite(*parts):
    return lambda file, old: [shutil.copyfile(f"{old}{part}", f"{file}{part}") for part in parts]


def delete(*parts):
    return lambda file, _: [Path(f"{file}{part}").unlink() for part in parts]


MEDDLING = {
    "file replaced": replace(""),
    "log replaced": replace("-wal"),
    "file and log replaced": replace("", "-wal"),
    "all replaced": replace(*ALL),
    "file overwritten": overwrite(""),
    "file and log overwritten": overwrite("", "-wal"),
    "file emptied": lambda file, _: file.write_bytes(b""),
    "file deleted": delete(""),
    "log deleted": delete("-wal"),
    "index deleted": delete("-shm"),
    "file moved": lambda file, old: file.rename(old.with_name("moved")),
    "folder moved": lambda file, old: file.parent.rename(old.with_name("moved")),
    "data folder deleted": lambda file, _: shutil.rmtree(file.parent.parent),
}


def copy_files(file, to):
    for part in ALL:
        shutil.copy(f"{file}{part}", f"{to}{part}")
    return to


def notices(peer):
    return [frame["content"]["text"] for frame in peer.others if frame["header"]["msg_type"] == "notice"]


async def hit(gm, times):
    for _ in range(times):
        assert (await gm.execute("hit Ann 1"))["status"] == "ok"


async def play_past_a_copy(daemon, data, tmp_path):
    """Enough for SQLite to have moved its log into the file since the copy. Ann is left on 9,800."""
    gm = await daemon.program("tomb")
    await gm.execute("add Ann hp=10000")
    old = copy_files(campaign_file(data, "tomb"), tmp_path / "old")
    await hit(gm, 200)
    assert campaign_file(data, "tomb").stat().st_size > old.stat().st_size
    return gm, old


async def hp_after_a_restart(data):
    async with DaemonProcess(data) as daemon:
        return await (await daemon.program("tomb")).hp("Ann")


@pytest.mark.parametrize("how", MEDDLING)
async def test_51_it_is_noticed_before_the_next_answer_and_nothing_acknowledged_is_lost(tmp_path, how):
    data, more = tmp_path / "data", 1500 if how == "file replaced" else 3
    async with DaemonProcess(data) as daemon:
        gm, old = await play_past_a_copy(daemon, data, tmp_path)
        MEDDLING[how](campaign_file(data, "tomb"), old)
        await hit(gm, 1)
        assert ["nothing was lost" in notice for notice in notices(gm)] == [True]
        await hit(gm, more)
        assert len(notices(gm)) == 1
    assert await hp_after_a_restart(data) == 9800 - 1 - more


async def test_51_an_idle_campaign_is_put_back_unasked_and_what_replaced_it_can_be_restored(tmp_path):
    data = tmp_path / "data"
    async with DaemonProcess(data) as daemon:
        gm, old = await play_past_a_copy(daemon, data, tmp_path)
        await gm.hp("Ann")
        replace(*ALL)(campaign_file(data, "tomb"), old)
        assert (await gm.receive("iopub"))["header"]["msg_type"] == "notice"
    assert await hp_after_a_restart(data) == 9800
    (found,) = Backups(data).all()
    assert (found.campaign, found.occasion) == ("tomb", "found")
    Backups(data).restore(found.file, "tomb")
    assert await hp_after_a_restart(data) == 10000


async def test_51_a_full_disk_only_delays_the_rescue(tmp_path):
    data = tmp_path / "data"
    async with DaemonProcess(data) as daemon:
        gm, _ = await play_past_a_copy(daemon, data, tmp_path)
        daemon.run_inside(limit_files_to, 10_000)
        campaign_file(data, "tomb").unlink()
        assert "disk is full" in (await gm.execute("hit Ann 1"))["evalue"]
        daemon.run_inside(limit_files_to, resource.RLIM_INFINITY)
        await hit(gm, 1)
    assert await hp_after_a_restart(data) == 9799


def hold_nothing_in_memory(_):
    database.LARGEST_HELD_IN_MEMORY = 2**14


@pytest.mark.parametrize("parts", [("",), ("", "-wal"), ALL])
async def test_51_a_file_too_large_for_memory_that_is_overwritten_is_never_played_on(tmp_path, parts):
    data = tmp_path / "data"
    async with DaemonProcess(data) as daemon:
        daemon.run_inside(hold_nothing_in_memory, None)
        gm, old = await play_past_a_copy(daemon, data, tmp_path)
        overwrite(*parts)(campaign_file(data, "tomb"), old)
        assert "another program wrote over it" in (await gm.execute("hit Ann 1"))["evalue"]


async def test_51_a_file_that_goes_in_the_middle_of_a_request_is_back_before_its_answer(
    site, gm, monkeypatch
):
    commit, file = Kernel.commit, campaign_file(site.data, "tomb")

    def meddled_with(*arguments, **options):
        monkeypatch.undo()
        file.unlink()
        return commit(*arguments, **options)

    monkeypatch.setattr(Kernel, "commit", meddled_with)
    await hit(gm, 1)
    assert (file.exists(), len(notices(gm))) == (True, 1)
    await site.start()
    assert await (await site.program()).hp("Ann") == 13


@pytest.mark.parametrize("then", ["stop", "status_request", "back_up_request"])
async def test_51_neither_stopping_nor_the_gm_screen_gets_in_ahead_of_the_rescue(
    site, gm, screen, tmp_path, then
):
    file = campaign_file(site.data, "tomb")
    old = Backups(site.data).make("tomb")
    await hit(gm, 3)
    replace("")(file, old)
    delete("-wal")(file, old)
    if then != "stop":
        await screen.ask(then, {"campaign": "tomb"})
        assert "nothing was lost" in (await screen.ask("status_request"))["file_problems"][0]
    await site.start()
    assert await (await site.program()).hp("Ann") == 11


async def test_52_no_command_on_a_copied_data_folder_reaches_the_original(site, gm, tmp_path):
    backup = Backups(site.data).make("tomb")
    await hit(gm, 1)
    copy = shutil.copytree(site.data, tmp_path / "copy")
    console = await asyncio.to_thread(run_suture, "console", "--data", copy, stdin="hit Ann 5\n")
    assert (console.returncode, "copied or moved from" in console.stdout + console.stderr) == (1, True)

    # Restore turns to the daemon whenever it cannot lock the folder.
    (copy / "daemon.lock").unlink()
    (copy / "daemon.lock").mkdir()
    restore = await asyncio.to_thread(run_suture, "restore", copy / "backups" / backup.name, "--data", copy)
    assert (restore.returncode, await gm.hp("Ann")) == (1, 13)

    (alias := tmp_path / "alias").symlink_to(site.data)
    await asyncio.to_thread(run_suture, "console", "--data", alias, stdin="hit Ann 5\n")
    assert await gm.hp("Ann") == 8
