"""Every way in which a file of an earlier format reaches today's Suture."""

import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from suture_bridge.backups import rotation, upgrading
from suture_bridge.backups.folder import Backups
from suture_kernel.errors import StorageError
from suture_kernel.storage.database import FORMAT, DamagedCampaign
from tests.bridge.durable.process import DaemonProcess, forking, limit_files_to
from tests.bridge.durable.saved import FORMAT_1, install
from tests.bridge.durable.spoiling import SPOILERS, spoil_history
from tests.bridge.durable.test_backup_cli import suture
from tests.bridge.journal import table_on
from tests.bridge.screen.test_backups import running, upload

OLD = FORMAT_1 / "fight.sqlite"
ANN = 13


def contents(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0], list(database.iterdump())


@pytest.fixture
def old(tmp_path):
    return contents(shutil.copy(OLD, tmp_path))


@pytest.fixture(params=["here", "in a worker"])
def either_way(request, monkeypatch):
    if request.param == "in a worker":
        monkeypatch.setattr(upgrading, "LARGEST_WITHOUT_WORKER", 0)


@pytest.mark.usefixtures("either_way")
async def test_it_is_upgraded_once_as_it_opens_and_its_backup_restores(site, screen, old):
    install(OLD, site.data)
    await (await site.program("fight")).execute("hit Ann 3")
    await site.start()
    assert await (await site.program("fight")).hp("Ann") == ANN - 3
    screen = await site.screen()
    (backup,) = (await screen.ask("status_request"))["backups"]
    assert (backup["campaign"], backup["occasion"]) == ("fight", "before-upgrade")
    assert contents(site.data / "backups" / backup["file"]) == old
    await screen.ask("restore_request", {"file": backup["file"]})
    assert await (await site.program("fight")).hp("Ann") == ANN


async def test_until_it_is_opened_it_is_listed_and_backed_up_as_it_is(site, screen, old):
    live = install(OLD, site.data)
    await screen.ask("back_up_request", {"campaign": "fight"})
    await rotation.Rotation(site.data).back_up_all()
    status = await screen.ask("status_request")
    (campaign,) = status["campaigns"]
    assert (campaign["name"], campaign["rules"]["title"], status["file_problems"]) == (
        "fight",
        "Bleeding and Stun",
        [],
    )
    backups = [site.data / "backups" / each["file"] for each in status["backups"]]
    assert list(map(contents, (live, *backups))) == [old] * 3


async def test_rotation_never_deletes_the_old_file(site, monkeypatch):
    monkeypatch.setattr(rotation, "NEWEST_KEPT", 1)
    install(OLD, site.data)
    gm = await site.program("fight")
    for _ in range(3):
        await gm.execute("hit Ann 1")
        await rotation.Rotation(site.data).back_up_all()
    assert [each.occasion for each in Backups(site.data).all()] == ["automatic", "before-upgrade"]


async def test_an_upload_restores_over_a_campaign_that_is_still_old(site, screen):
    """The fight that the replaced campaign knew of goes on."""
    install(OLD, site.data)
    added = (await upload(screen, "old.sqlite", OLD.read_bytes()))["file"]
    assert (await screen.ask("restore_request", {"file": added}))["campaign"] == "fight"
    gm = await site.program("fight")
    combat = (await gm.ask("roster_request"))["combats"]["fight"]
    assert (await gm.hp("Ann"), combat["round"], combat["current"]) == (ANN, 3, "orc")


async def test_the_command_line_restores_it(site):
    await site.stack.aclose()
    assert "Restored fight" in await suture(site.data, "restore", OLD)
    await site.start()
    assert await (await site.program("fight")).hp("Ann") == ANN


def test_play_that_was_still_in_the_log_is_upgraded_and_backed_up_too(tmp_path):
    live, crashed = install(OLD, tmp_path / "running"), install(OLD, tmp_path)
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.execute("INSERT INTO leases VALUES (41, 'tab')")
        shutil.copyfile(f"{live}-wal", f"{crashed}-wal")
    upgrading.upgrade(tmp_path, crashed)
    (backup,) = (tmp_path / "backups").glob("*.sqlite")
    assert contents(backup) == contents(live)
    with table_on(crashed) as table:
        assert table.kernel.lease_epoch("tab") == 41


@pytest.mark.parametrize("spoil", [*SPOILERS.values(), spoil_history], ids=[*SPOILERS, "bad history"])
async def test_a_damaged_one_is_named_and_left_as_it_is(site, spoil):
    spoil(live := install(OLD, site.data))
    before = live.read_bytes()
    _, reply = await site.handshake(token=site.local_token, campaign="fight")
    assert (reply["ename"], live.name in reply["evalue"]) == ("DamagedCampaign", True)
    assert (live.read_bytes(), Backups(site.data).all()) == (before, [])
    with pytest.raises(StorageError, match=r"damaged|not a backup"):
        Backups(site.data).add(before, "old.sqlite")


@pytest.mark.usefixtures("either_way")
def test_damage_that_only_the_upgrade_meets_is_blamed_on_the_campaigns_own_file(tmp_path):
    spoil_history(live := install(OLD, tmp_path))
    with pytest.raises(DamagedCampaign, match=live.name):
        upgrading.upgrade(tmp_path, live)


def test_one_that_was_never_played_is_upgraded_too(tmp_path):
    live = install(OLD, tmp_path)
    for name in ("records", "entries", "touches", "undos", "answers", "sheets", "cards", "card_steps"):
        running(f"DELETE FROM {name}")(live)
    upgrading.upgrade(tmp_path, live)
    with table_on(live) as table:
        table.play("add Ann hp=14\nhit Ann 3")
        assert table.hp("Ann") == 11


def test_a_newer_format_is_refused(tmp_path):
    running(f"PRAGMA user_version = {FORMAT + 1}")(live := install(OLD, tmp_path))
    with pytest.raises(StorageError, match="newer Suture"):
        upgrading.upgrade(tmp_path, live)


def fill_disk_at(step):
    original = getattr(upgrading, step)

    def with_little_room(*arguments, **options):
        setattr(upgrading, step, original)
        limit_files_to(50_000)
        return original(*arguments, **options)

    setattr(upgrading, step, with_little_room)


@pytest.mark.parametrize("step", ["copy_database", "write_upgraded", "write_over"])
async def test_a_full_disk_leaves_it_as_it_was_until_there_is_room(tmp_path, old, step):
    live = install(OLD, data := tmp_path / "data")
    async with DaemonProcess(data) as daemon:
        daemon.run_inside(fill_disk_at, step)
        greeting = {"token": daemon.token, "campaign": "fight"}
        assert "disk is full" in (await (await daemon.open()).ask("connect_request", greeting))["evalue"]
        assert (contents(live), Backups(data).all()) == (old, [])
        daemon.run_inside(limit_files_to, resource.RLIM_INFINITY)
        assert await (await daemon.program("fight")).hp("Ann") == ANN


def upgrade_until_killed(data, live, step):
    """It dies in that step, at the write that takes a file past 50 kB."""
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    fill_disk_at(step)
    upgrading.upgrade(data, live)
    os._exit(0)


@pytest.mark.parametrize("step", ["copy_database", "write_upgraded", "write_over"])
def test_a_kill_in_mid_write_leaves_it_as_it_was(tmp_path, old, step):
    live = install(OLD, data := tmp_path / "data")
    process = forking.Process(target=upgrade_until_killed, args=(data, live, step))
    process.start()
    process.join()
    assert (process.exitcode, contents(live)) == (-signal.SIGXFSZ, old)
    upgrading.upgrade(data, live)
    with table_on(live) as table:
        assert (table.hp("Ann"), (data / "unfinished").exists()) == (ANN, False)
