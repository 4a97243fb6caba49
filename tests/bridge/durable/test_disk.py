import resource
import tempfile
from pathlib import Path

import pytest

from suture_bridge.data_folder import campaign_file
from suture_kernel.errors import StorageError
from tests.bridge.durable.process import DaemonProcess, give_up_root, limit_files_to
from tests.bridge.journal import records, table_on


def fill_disk(daemon, data, room_left=0):
    log = Path(f"{campaign_file(data, 'tomb')}-wal")
    daemon.run_inside(limit_files_to, log.stat().st_size + room_left)


@pytest.mark.parametrize("room_left", [0, 10_000], ids=["at once", "in mid-write"])
@pytest.mark.parametrize("killed", [False, True], ids=["running", "killed"])
async def test_a_full_disk_refuses_the_command_until_there_is_room(tmp_path, room_left, killed):
    async with DaemonProcess(tmp_path) as daemon:
        gm = await daemon.program("tomb")
        await gm.execute("add Ann hp=14\nhit Ann 1")
        fill_disk(daemon, tmp_path, room_left)
        refusal = await gm.execute("hit Ann 3", id="blow")
        assert refusal["ename"] == "StorageError"
        assert "nothing was changed" in refusal["evalue"]
        assert "disk is full" in refusal["evalue"]
        assert await gm.hp("Ann") == 13
        if not killed:
            daemon.run_inside(limit_files_to, resource.RLIM_INFINITY)
            assert (await gm.execute("hit Ann 3", id="blow"))["status"] == "ok"
            assert await gm.hp("Ann") == 10
    async with DaemonProcess(tmp_path) as daemon:
        assert await (await daemon.program("tomb")).hp("Ann") == (13 if killed else 10)


def test_running_out_of_pages_partway_through_a_request_changes_nothing(tmp_path):
    crowd = "\n".join(f"add Goblin{number}" for number in range(50))
    with table_on(tmp_path / "tomb.sqlite") as table:
        table.play("add Ann hp=14")
        before = records(table)
        table.kernel._database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StorageError, match="The disk is full"):
            table.refused(f"hit Ann 3\n{crowd}")
        assert (records(table), table.hp("Ann")) == (before, 14)
        table.kernel._database.execute("PRAGMA max_page_count = 100000")
        table.play("hit Ann 3")
    with table_on(tmp_path / "tomb.sqlite") as table:
        assert table.hp("Ann") == 11


async def test_house_rules_that_met_a_full_disk_apply_once_there_is_room(tmp_path):
    async with DaemonProcess(tmp_path) as daemon:
        gm = await daemon.program("tomb")
        await gm.execute("add Ann hp=14")
        fill_disk(daemon, tmp_path)
        (tmp_path / "house-rules.toml").write_text("[bleed-stun.house]\nactions_per_turn = 3\n")
        assert (await gm.execute("show Ann"))["results"][0]["actions"] == 2
        daemon.run_inside(limit_files_to, resource.RLIM_INFINITY)
        assert (await gm.execute("show Ann"))["results"][0]["actions"] == 3


@pytest.fixture
def data():
    """Outside pytest's own folder, which no other user may enter."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.mark.parametrize("campaign", ["tomb", "new"])
async def test_a_read_only_folder_is_named_as_the_cause_until_it_is_writable(data, campaign):
    folder = data / "campaigns"
    folder.mkdir()
    with table_on(campaign_file(data, "tomb")) as table:
        table.play("add Ann hp=14")
    async with DaemonProcess(data) as daemon:
        await daemon.program("warm-up")
        daemon.run_inside(give_up_root, data)
        folder.chmod(0o500)
        refusal = await (await daemon.open()).ask(
            "connect_request", {"token": daemon.token, "campaign": campaign}
        )
        assert refusal["ename"] == "StorageError"
        assert "read-only" in refusal["evalue"]
        folder.chmod(0o700)
        assert (await (await daemon.program(campaign)).execute("add Bob"))["status"] == "ok"
        assert await (await daemon.program("tomb")).hp("Ann") == 14


async def test_a_read_only_file_refuses_the_command_until_it_is_writable(data):
    (data / "campaigns").mkdir()
    with table_on(file := campaign_file(data, "tomb")) as table:
        table.kernel.take_name("tomb")
        table.play("add Ann hp=14")
    async with DaemonProcess(data) as daemon:
        await daemon.program("warm-up")
        daemon.run_inside(give_up_root, data)
        file.chmod(0o400)
        gm = await daemon.open()
        reply = await gm.ask("connect_request", {"token": daemon.token, "campaign": "tomb"})
        # Some versions of SQLite refuse the transaction, and others only its first write.
        refusal = await gm.execute("hit Ann 3") if reply["status"] == "ok" else reply
        assert "read-only" in refusal["evalue"]
        for each in file.parent.iterdir():
            each.chmod(0o600)
        gm = await daemon.program("tomb")
        await gm.execute("hit Ann 1")
        assert await gm.hp("Ann") == 13
