"""A campaign of each rule set, as each format saved it. Every later release must play these very bytes.

Each was made from its script in `format-1`, one request a line. It is Ann's turn, a blow to Cy has been
undone, and the last step is another.
"""

import pytest

from suture_bridge.backups.folder import Backups
from suture_bridge.data_folder import campaign_file
from tests.bridge.durable.saved import FORMAT_1, FORMATS, open_saved
from tests.bridge.journal import table_on

A_ROUND = "next\nnext\nnext"
RELEASED = ("bleed-stun", "injury-bands", "old-school", "wound-levels", "wound-tables")


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def saved(request):
    return request.param


@pytest.fixture
def reopen(saved, tmp_path):
    return lambda ruleset: open_saved(saved / f"{ruleset}.sqlite", tmp_path)


def levels(table, name):
    return [wound["level"] for wound in table.show(name, "wounds")]


def test_bleed_stun(reopen):
    """Damage Type & Effect: 10 pierce is two Bleeding, and 5 slash is one. A critical of 5 is one mark."""
    with reopen("bleed-stun") as table:
        assert table.show("Ann", "hp", "bleeding") == (30 - 10 - 2, 2)
        assert (table.show("Bob", "hp", "bleeding", "penalty"), levels(table, "Bob")) == ((25, 1, -1), [1])
        assert table.show("Cy", "hp", "afflictions") == (27, [{"id": "cholera", "stage": 0}])
        table.play(f"undo\n{A_ROUND}")
        assert [table.hp(name) for name in ("Ann", "Bob", "Cy")] == [16, 24, 30]


def test_injury_bands(reopen):
    """Incapacitated: at or below 10%, 1d10 is lost each round. Seriously Wounded: −20%."""
    with reopen("injury-bands") as table:
        assert table.hp("Ann") == 100 - 90 - 2
        assert table.show("Bob", "statuses", "penalty") == (["seriously-wounded"], -20)
        assert table.hp("Cy") == 27
        table.play(f"undo\ndice 5\n{A_ROUND}")
        assert [table.hp(name) for name in ("Ann", "Bob", "Cy")] == [3, 40, 30]


def test_old_school(reopen):
    """Dying: at 0 HP or less, 1 HP is lost each reset. Injury Status: bloodied below half."""
    with reopen("old-school") as table:
        assert table.show("Ann", "hp", "bleeding") == (-1, 1)
        assert (table.statuses("Bob"), table.hp("Cy")) == ({"bloodied"}, 27)
        table.play(f"undo\n{A_ROUND}")
        assert [table.hp(name) for name in ("Ann", "Bob", "Cy")] == [-2, 4, 30]


def test_wound_tables(reopen):
    """Slash 6 is Bad Bleed, at 2 HP a round. Blunt 4 is Cracked Rib."""
    with reopen("wound-tables") as table:
        assert table.show("Ann", "hp", "bleeding") == (30 - 10 - 2, 2)
        assert [wound["name"] for wound in table.show("Bob", "wounds")] == ["Cracked Rib"]
        assert table.hp("Cy") == 27
        table.play(f"undo\n{A_ROUND}")
        assert [table.hp(name) for name in ("Ann", "Bob", "Cy")] == [16, 20, 30]


def test_wound_levels(reopen):
    """The level is the damage over Toughness. A Moderate wound is a Penalty die, and a Light one is −1."""
    with reopen("wound-levels") as table:
        assert [levels(table, name) for name in ("Ann", "Bob", "Cy")] == [[2], [1], [0]]
        assert (table.show("Ann", "penalty_dice"), table.show("Bob", "penalty")) == (1, -1)
        assert [each["id"] for each in table.show("Bob", "afflictions")] == ["rotters-disease"]
        table.play(f"undo\n{A_ROUND}\nhit Bob 11")
        assert (levels(table, "Cy"), levels(table, "Bob"), table.show("Bob", "penalty")) == ([], [1, 1], -2)


@pytest.mark.parametrize("ruleset", RELEASED)
def test_each_restores_as_a_backup_and_undoes_back_to_before_the_first_blow(saved, tmp_path, ruleset):
    backups, script = Backups(tmp_path), (FORMAT_1 / f"{ruleset}.txt").read_text().splitlines()
    backups.restore(backups.add((saved / f"{ruleset}.sqlite").read_bytes(), ruleset).name, ruleset)
    steps = [line for line in script if line.startswith(("hit", "expose", "combat"))]
    with table_on(campaign_file(tmp_path, ruleset)) as table, table_on() as unhurt:
        table.play("undo\n" * (len(steps) - script.count("undo")))
        unhurt.play("\n".join(line for line in script if line.startswith(("rules", "add"))))
        for name in ("Ann", "Bob", "Cy"):
            assert table.show(name) == unhurt.show(name)
