"""An arrow that healing magic has closed a wound around, under `heroic`. Pulling one out is DL 10."""

import pytest

from suture_engine.model.durations import HOUR
from suture_engine.model.records import HostRules
from suture_kernel.protocol import syncing
from suture_kernel.storage.entries import Preferences
from tests.bridge.chat import Chat
from tests.bridge.foundry import place, turn


@pytest.fixture
def ann(table):
    table.send(syncing.Configure(HostRules(dying=True, rest=True), Preferences(), "dnd5e"))
    ann, _ = place(table, "ann", 40), place(table, "cleric", 40)
    table.play("set Cleric medicine=5\nhit Ann 10 pierce missile=arrow\nheal Ann 10 magic")
    assert (ann.settle(), table.show("Ann", "bleeding"), lodged(table)) == ((40, 40), 0, ["arrow"])
    return ann


def lodged(table):
    return [each["name"] for each in table.show("Ann", "embedded")]


@pytest.mark.parametrize("line", ["travel 1 week", "rest 8h"])
def test_it_is_pulled_out_first_and_one_undo_puts_it_back(table, ann, line):
    table.play(f"dice 5\n{line}")
    assert (lodged(table), ann.settle()) == ([], (40, 40))
    table.play("undo")
    assert lodged(table) == ["arrow"]


def test_the_game_systems_rest_ends_at_full_hp_even_if_it_tears(table, ann):
    """The cleric fails by 4, tears 3 HP, and stops the bleed."""
    table.play("dice 1 3 20")
    ann.land(ann.resting(8 * HOUR))
    table.assert_dice_used()
    assert (lodged(table), table.show("Ann", "bleeds"), ann.settle()) == ([], [], (40, 40))


def test_it_stays_in_while_pulling_could_drop_them(table, ann):
    table.play("hit Ann 37\nrest 1h")
    assert (lodged(table), table.hp("Ann")) == (["arrow"], 3)


def test_the_end_of_a_fight_names_whoever_lies_at_0_hp_with_one_in_a_bleed(table, ann):
    turn(table, 1, "cleric", "cleric ann")
    table.play("hit Ann 40 pierce missile=arrow")
    table.send(syncing.EndCombat("fight"))
    assert "Combat ends. Ann: Pulling out the arrow could further harm them" in Chat(table).gm_reads()[-1]
