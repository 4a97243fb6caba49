"""The Foundry worlds of `worlds.py`, as each format saved them.

Bleeding costs its amount in HP each round: at a combatant's turn, or for anyone else, as a round ends.
"""

import pytest
from attrs import evolve

from suture_engine.model.durations import MINUTE
from suture_kernel.errors import CommandIdReused
from suture_kernel.foundry_sync.snapshots import ActorSnapshot
from suture_kernel.foundry_sync.worlds import World
from suture_kernel.protocol import requests, syncing
from suture_kernel.protocol.lookups import Journal
from tests.bridge.durable.saved import FORMAT_1, FORMATS, open_saved
from tests.bridge.durable.worlds import ANSWERED, HALL, ORDER
from tests.bridge.foundry import gm_reports, post_cards, turn
from tests.bridge.journal import chart, kinds, latest_root, records

FIGHT = {
    "ann": 30 - 10 - 1 - 3 * 2,
    "orc": 30 - 5 - 2,
    "bob": 30 - 5,
    "cy": 30 - 5,
    "dee": 30 - 5 - 2,
    "gob": 30 - 2,
}
FIGHTS = {"ann": 25 - 6, "orc": 25 - 1 - 5, "imp": 25, "bob": 25 - 1, "elf": 30, "cy": 25 - 5, "gob": 25}


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def saved(request):
    return request.param


@pytest.fixture
def fight(saved, tmp_path):
    with open_saved(saved / "fight.sqlite", tmp_path) as table:
        yield table


@pytest.fixture
def fights(saved, tmp_path):
    with open_saved(saved / "fights.sqlite", tmp_path) as table:
        # Format 1 gave up on the crypt, and had the rat bleed through the hall's five rounds.
        table.start = FIGHTS | {"rat": 25 - 1 - (5 if saved == FORMAT_1 else 0)}
        yield table


@pytest.fixture
def camp(saved, tmp_path):
    with open_saved(saved / "camp.sqlite", tmp_path) as table:
        yield table


def moved(table, start=FIGHT):
    """By how much each patient's HP differ from when the file was saved."""
    return {name: change for name, hp in start.items() if (change := table.hp(name) - hp)}


def roots_of(table, patient, kind):
    """Oldest first."""
    return sorted(
        report["root"]
        for report in table.send(Journal(steps=200)).reply["reports"]
        for passage in report["story"]["passages"]
        if passage["patient"] == patient and any(line["kind"] == kind for line in passage["lines"])
    )


def owed(table):
    return table.send(requests.Overview()).reply["overview"]["owed"]


def test_a_fight_goes_on_from_where_it_stood(fight):
    roster = fight.send(syncing.Roster(World("realm", "first"))).reply
    assert (roster["combats"]["fight"]["round"], roster["combats"]["fight"]["current"]) == (3, "orc")
    assert moved(fight) == {}
    turn(fight, 3, "bob", ORDER)
    assert moved(fight) == {}
    turn(fight, 4, "ann", ORDER)
    turn(fight, 4, "orc", ORDER)
    assert moved(fight) == {"ann": -2, "orc": -1, "dee": -1}


def test_previous_turn_goes_back_to_before_the_fight_and_keeps_the_hits(fight):
    for round, current, expected in [
        (3, "ann", {"orc": 1}),
        (2, "bob", {"orc": 1, "ann": 2, "dee": 1}),
        (2, "orc", {"orc": 1, "ann": 2, "dee": 1}),
        (2, "ann", {"orc": 1, "ann": 2, "dee": 1}),
        (1, "bob", {"orc": 1, "ann": 4, "dee": 2}),
        (1, "orc", {"orc": 1, "ann": 4, "dee": 2}),
        (1, "ann", {"orc": 2, "ann": 4, "dee": 2}),
        (0, None, {"orc": 2, "ann": 6, "dee": 2}),
    ]:
        turn(fight, round, current, ORDER, -1)
        assert moved(fight) == expected
    # The fight has let go of them, so they follow the clock.
    fight.play("wait 6s")
    assert moved(fight) == {"orc": 1, "ann": 4, "dee": 1}


@pytest.mark.parametrize(
    ("patient", "kind", "expected"),
    [
        ("ann", "bleed", {"ann": 10 + 3 * 2}),
        ("orc", "bleed", {"orc": 5 + 2}),
        ("dee", "bleed", {"dee": 5 + 2}),
        ("gob", "hit", {"gob": 2}),
        ("cy", "pressure", {"cy": -2}),
        ("dee", "blood-loss", {"ann": 2, "dee": 1}),
    ],
    ids=["a member's hit", "a late type", "a bystander's hit", "a scratch", "a treatment", "a round's start"],
)
def test_an_undo_moves_only_what_depends_on_it_and_a_redo_moves_it_back(fight, patient, kind, expected):
    root = roots_of(fight, patient, kind)[0]
    fight.send(requests.Undo(root))
    assert moved(fight) == expected
    fight.send(requests.Redo(root))
    assert moved(fight) == {}


def test_a_step_undone_before_saving_can_be_redone(fight):
    fight.play("redo")
    assert moved(fight) == {"dee": -3}


def test_a_hit_with_no_type_can_still_be_given_one(fight):
    fight.send(requests.CompleteHit(latest_root(fight, "bob"), "pierce"))
    turn(fight, 3, "bob", ORDER)
    assert moved(fight) == {"bob": -1}


def test_a_hit_can_be_amended(fight):
    fight.send(requests.AmendHit(roots_of(fight, "ann", "bleed")[0], "ann", 5, "pierce"))
    assert moved(fight) == {"ann": 5 + 3}


def test_what_was_waiting_to_reach_foundry_is_still_due_and_nothing_else(fight):
    (delivery,) = fight.send(syncing.Outbox(("ann",))).reply["deliveries"]
    told = [kinds(report["story"]) for card in post_cards(fight) for report in gm_reports(fight, card)]
    assert (delivery["delta"], told.count(["hit", "bleed"]), ["blood-loss"] in told) == (-1, 0, True)


def test_world_time_since_the_last_turn_still_counts_towards_ten_minutes(fight):
    fight.send(syncing.WorldTime(10 * MINUTE - 10, 6))
    assert not owed(fight)
    fight.send(syncing.WorldTime(10 * MINUTE, 6))
    assert (owed(fight), moved(fight)) == ("10m", {})


@pytest.mark.parametrize("command_id", ANSWERED)
def test_a_command_sent_again_gets_its_first_answer(fight, command_id):
    before, request = records(fight), ANSWERED[command_id]
    outcome = fight.send(request, id=command_id)
    assert (len(outcome.reply["steps"]), outcome.broadcast, records(fight)) == (1, None, before)
    with pytest.raises(CommandIdReused):
        fight.send(evolve(request, skip=True), id=command_id)


def test_each_fight_charges_its_own_members_and_the_furthest_moves_the_clock(fights):
    assert moved(fights, fights.start) == {}
    turn(fights, 2, "bob", "bob elf", combat="yard")
    assert moved(fights, fights.start) == {"bob": -1}
    fights.send(syncing.Turn("hall", 7, "ann", HALL, 1))
    assert moved(fights, fights.start) == {"bob": -1, "orc": -1, "ann": -1, "cy": -1}


def test_an_abandoned_encounter_can_be_taken_up_again(fights):
    turn(fights, 1, "ann", "rat ann", combat="crypt")
    turn(fights, 2, "rat", "rat ann", combat="crypt")
    assert moved(fights, fights.start) == {"rat": -1}


def test_a_skip_passes_for_all_but_the_defeated_and_the_deleted(fights):
    fights.play("wait 12s")
    assert moved(fights, fights.start) == dict.fromkeys(("ann", "orc", "bob", "cy", "rat"), -2)
    fights.play("undo")
    assert moved(fights, fights.start) == {}


def test_a_deleted_token_comes_back_as_it_left(fights):
    fights.play("wait 12s")
    fights.send(syncing.Report(readings=(ActorSnapshot("gob", "Gob", False, False, 30, 30),)))
    fights.play("wait 6s")
    assert fights.hp("gob") == 25 - 1


def test_an_undo_leaves_the_others_as_the_rules_of_their_day_left_them(fights):
    """The turns that are played again for Ann and the orc include those that charged the rat."""
    history = chart(fights, "rat")["history"]
    fights.send(requests.Undo(roots_of(fights, "orc", "hit")[1]))
    fights.send(requests.Undo(roots_of(fights, "cy", "hit")[0]))
    assert moved(fights, fights.start) == {"orc": 1, "cy": 5 + 5}
    assert [step["root"] for step in chart(fights, "rat")["history"]] == [step["root"] for step in history]


def test_a_rewind_of_one_fight_leaves_the_other_alone(fights):
    turn(fights, 1, "bob", "bob elf", -1, combat="yard")
    turn(fights, 0, None, "bob elf", -1, combat="yard")
    # Bob was a bystander after all, as the hall's fifth round ended.
    assert moved(fights, fights.start) == {}
    fights.send(syncing.Turn("hall", 5, "imp", HALL, -1))
    changes = moved(fights, fights.start)
    assert {name: change for name, change in changes.items() if name != "rat"} == {
        "ann": 1,
        "cy": 1,
        "bob": 1,
    }


def test_house_rules_a_rest_and_time_owed_are_kept(camp):
    """Natural Healing: 2 HP for 8 hours of rest."""
    assert (camp.show("Ann", "hp", "actions"), owed(camp)) == ((12, 3), "8h")
    for patient in ("cy", "bob"):
        camp.send(requests.Undo(roots_of(camp, patient, "hit")[0]))
    camp.send(requests.Owed(play=True))
    assert ([camp.hp(name) for name in ("Ann", "Bob", "Cy")], owed(camp)) == ([12, 10, 10], None)


@pytest.mark.parametrize(("total", "is_out"), [(9, True), (10, False)])
def test_an_open_save_can_be_answered(camp, total, is_out):
    """Downed: DL 10 to stay conscious."""
    (save,) = [save for card in post_cards(camp) if card["public"] for save in card["public"]["saves"]]
    camp.send(requests.AnswerSave("cy", save["key"], total))
    assert ("unconscious" in camp.statuses("Cy"), camp.hp("Bob")) == (is_out, 5)
