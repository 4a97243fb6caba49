import pytest

from suture_engine.model.errors import Refused
from suture_kernel.errors import UndoBlocked
from suture_kernel.protocol.requests import Redo, Undo
from suture_kernel.protocol.syncing import WorldTime
from tests.bridge.journal import chart, kinds, records, step


def bleeds(table, name):
    return {bleed["id"]: bleed["state"] for bleed in table.show(name, "bleeds")}


def test_undo_takes_out_all_of_a_hit_and_redo_shows_the_same_dice(table):
    table.play("add Ann hp=4\nhit Ann 1")
    before = table.show("Ann")
    table.play("dice 19 3\nhit Ann 10 slash crit")
    after = table.show("Ann")
    assert (after["hp"], after["scars"]) == (-7, ["head"])
    assert {"dying", "unconscious"} <= set(after["statuses"])

    table.play("undo")
    assert table.show("Ann") == before
    table.play("redo")
    assert table.show("Ann") == after


def test_a_hit_made_again_after_an_undo_rolls_fresh_dice(table):
    table.play("add Ann hp=30\ndice 19\nhit Ann 10 crit\nundo\ndice 7\nhit Ann 10 crit")
    assert table.show("Ann", "scars") == ["torso"]


def test_back_and_next_repeat_the_tick_and_its_dice(table):
    table.play("add Ann hp=12\nadd Bob\nhit Ann 10 pierce\ncombat Bob Ann\ndice 3\nnext")
    for _ in range(5):
        assert (table.hp("Ann"), "unconscious" in table.statuses("Ann")) == (0, True)
        table.play("back")
        assert (table.hp("Ann"), "unconscious" in table.statuses("Ann")) == (2, False)
        table.play("next")


def test_back_keeps_a_hit_made_since_and_can_itself_be_undone(table):
    table.play("add Ann hp=20\nadd Bob\nhit Ann 10 pierce\ncombat Bob Ann\nnext\nhit Ann 3\nback")
    assert table.hp("Ann") == 7
    table.play("undo")
    assert table.hp("Ann") == 5


def test_there_is_no_undo_before_the_start_and_no_redo_after_a_new_step(table):
    assert table.refused("undo") == "There is nothing to undo."
    table.play("add Ann\nadd Bob\nhit Ann 1\nundo\nhit Bob 1")
    assert table.refused("redo") == "There is nothing to redo."


@pytest.mark.parametrize("root", [0, -1, 99])
def test_a_root_that_names_no_step_undoes_nothing(table, root):
    table.play("add Ann hp=9\nhit Ann 1")
    with pytest.raises(Refused, match="nothing to undo"):
        table.send(Undo(root))
    assert table.hp("Ann") == 8


def test_undoing_an_earlier_hit_takes_its_ticks_with_it(table):
    table.play("add Ann hp=30")
    first = step(table, "hit Ann 10 pierce")
    table.play("hit Ann 5 slash\ncombat Ann\nnext")
    assert table.hp("Ann") == 30 - 15 - 2 * 3
    table.send(Undo(first))
    assert table.hp("Ann") == 30 - 5 - 2 * 1


def test_wounds_keep_their_numbers_through_an_earlier_undo_and_its_redo(table):
    table.play("add Ann hp=30")
    first = step(table, "hit Ann 5 slash")
    table.play("hit Ann 5 pierce\ntreat Ann stop-bleeding wound=2 total=20")
    before = records(table)

    table.send(Undo(first))
    assert bleeds(table, "Ann") == {2: "held"}
    table.send(Redo(first))
    assert bleeds(table, "Ann") == {1: "open", 2: "held"}
    assert records(table) == before


def test_a_treatment_lapses_with_its_wound_and_does_not_drift_to_another(table):
    table.play("add Ann hp=30")
    first = step(table, "hit Ann 5 slash")
    table.play("hit Ann 5 pierce\ntreat Ann stop-bleeding total=20")

    table.send(Undo(first))
    assert bleeds(table, "Ann") == {2: "open"}
    assert kinds(chart(table, "ann")["history"][0]["story"]) == ["lapsed"]
    table.send(Redo(first))
    assert bleeds(table, "Ann") == {1: "held", 2: "open"}


def test_undoing_a_healers_wound_changes_what_their_roll_did_for_another(table):
    table.play("add Ann hp=30\nadd Doc hp=30\nhit Ann 5 slash")
    wound = step(table, "hit Doc 5 crit at=left-hand")
    table.play("dice 12\ntreat Ann stop-bleeding by=Doc\ncombat Ann")
    assert (bleeds(table, "Ann"), table.hp("Ann")) == ({1: "open"}, 24)

    outcome = table.send(Undo(wound))
    assert (bleeds(table, "Ann"), table.hp("Ann")) == ({1: "held"}, 25)
    assert outcome.broadcast["patients"] == ["ann", "doc"]


@pytest.mark.parametrize(
    ("since", "obstacle"),
    [
        ("wait 6s", "time has been skipped"),
        ("combat Ann\nend", "the combat has ended"),
        ("set Ann hp=12", "HP has been corrected"),
    ],
)
def test_an_undo_names_its_obstacle_and_works_once_that_is_undone(table, since, obstacle):
    table.play("add Ann hp=30")
    hit = step(table, "hit Ann 5 slash")
    table.play(since)
    before = records(table)
    with pytest.raises(UndoBlocked, match=f"{obstacle}.*Edit the chart"):
        table.send(Undo(hit))
    assert records(table) == before

    table.play("undo")
    table.send(Undo(hit))
    assert table.show("Ann", "hp", "bleeding") == (30, 0)


def test_another_patients_combat_or_correction_is_no_obstacle(table):
    table.play("add Ann hp=30\nadd Bob")
    hit = step(table, "hit Ann 3")
    table.play("combat Bob\nend\nset Bob hp=4")
    table.send(Undo(hit))
    assert (table.hp("Ann"), table.hp("Bob")) == (30, 4)


def test_someone_outside_the_fight_whom_an_undo_sets_bleeding_pays_for_the_rounds_between(table):
    # With the game system's rests, time does nothing to someone who has only lost HP.
    table.play("host rest\nadd Ann hp=30\nadd Bob\nhit Ann 10 pierce\ncombat Bob")
    table.send(WorldTime(0))
    cure = step(table, "do Ann remove-bleed wound=1")
    table.play("next\nnext\nend\ncombat Bob\nnext\nend")
    table.send(WorldTime(6))
    table.play("combat Ann")
    before = records(table)
    table.send(Undo(cure))
    # Three rounds of Bob's fights, one of the world's clock, and her own turn.
    assert table.hp("Ann") == 20 - 5 * 2
    table.send(Redo(cure))
    assert records(table) == before
