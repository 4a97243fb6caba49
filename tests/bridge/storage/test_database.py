import sqlite3
from contextlib import closing

import pytest

from suture_kernel.errors import StorageError
from suture_kernel.kernel import Kernel
from suture_kernel.storage.database import FORMAT
from tests.bridge.journal import table_on

FIGHT = "add Ann hp=12\nadd Bob\nhit Ann 10 pierce\ncombat Bob Ann\ndice 3\nnext"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "campaign.sqlite"
    with table_on(path) as table:
        table.play(FIGHT)
    return path


def test_state_history_and_dice_survive_reopening(path):
    with table_on(path) as table:
        assert table.show("Ann", "hp", "bleeding") == (0, 2)
        table.play("undo")
        assert table.hp("Ann") == 2
    with table_on(path) as table:
        table.play("redo")
        assert "unconscious" in table.statuses("Ann")


def test_a_newer_format_is_refused_and_left_alone(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="newer Suture"):
        Kernel(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_campaign_is_refused_by_name_and_left_alone(tmp_path):
    path = tmp_path / "notes.sqlite"
    path.write_text("The party met in a tavern.\n" * 50)
    with pytest.raises(StorageError, match=r"notes\.sqlite cannot be opened"):
        Kernel(path)
    assert path.read_text() == "The party met in a tavern.\n" * 50


def test_the_file_names_no_python_class_or_module(path):
    stored = path.read_bytes()
    assert b"pierce" in stored
    for name in (
        b"suture_engine",
        b"suture_bridge",
        b"bleed_stun",
        b"ChangeTurn",
        b"CampaignRecord",
        b"Body",
    ):
        assert name not in stored
