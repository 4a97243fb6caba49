"""Adding, editing and removing patients at the practice table."""

import pytest

from suture_engine.model.errors import Refused
from suture_kernel.foundry_sync.snapshots import ActorSnapshot
from suture_kernel.protocol.lookups import Journal, Patients
from suture_kernel.protocol.practice import AddPatient, EditPatient, RemovePatient


def listed(table):
    reply = table.send(Patients()).reply
    return sorted(each["name"] for each in reply["patients"]), reply["combat"] and reply["combat"]["current"]


def test_an_edit_is_one_step(table):
    table.play("add Ann hp=14\nadd Bob")
    table.send(EditPatient("ann", " Anna ", 9, 30))
    assert table.show("Anna", "hp", "max_hp") == (9, 30)
    table.play("undo")
    assert table.show("Ann", "hp", "max_hp") == (14, 14)
    with pytest.raises(Refused, match="Type another name"):
        table.send(EditPatient("ann", "BOB"))
    with pytest.raises(Refused, match="raise Maximum HP"):
        table.send(EditPatient("ann", "Ann", 14, 10))


def test_a_new_name_alone_corrects_no_hp_so_an_earlier_hit_can_still_be_undone(table):
    table.play("add Ann hp=14\nhit Ann 3")
    table.send(EditPatient("ann", "Anna", 11, 14))
    table.play("undo\nundo")
    assert table.hp("Ann") == 14


def test_someone_removed_on_their_turn_comes_back_with_their_injuries_and_their_turn(table):
    table.play("add Ann hp=14\nadd Bob hp=20\nhit Ann 10 pierce\ncombat Ann Bob")
    assert table.send(RemovePatient("ann")).broadcast
    assert listed(table) == (["Bob"], "bob")
    table.play("undo")
    assert listed(table) == (["Ann", "Bob"], "ann")
    assert table.show("Ann", "hp", "bleeding") == (2, 2)
    table.play("redo\nnext\nback\nnext\nend\nrest 1h")
    assert listed(table) == (["Bob"], None)


def test_removing_the_last_combatant_ends_the_fight(table):
    table.play("add Ann\ncombat Ann")
    table.send(RemovePatient("ann"))
    assert listed(table) == ([], None)
    table.play("undo")
    assert listed(table) == (["Ann"], "ann")


def test_a_nurse_can_be_removed_and_the_journal_still_names_them(seeded):
    seeded.play("add Ann hp=40\nadd Bob hp=20\nhit Bob 1\nhit Ann 5 pierce\nnurse Ann by=Bob")
    seeded.play("treat Ann stop-bleeding by=Bob total=20")
    seeded.send(RemovePatient("bob"))
    seeded.play("rest 1 minute")
    steps = seeded.send(Journal()).reply["reports"]
    assert [each["name"] for each in steps[-1]["story"]["passages"]] == ["Bob"]


@pytest.mark.parametrize("change", [RemovePatient("ann"), EditPatient("ann", "Anna")])
def test_someone_from_foundry_is_changed_only_there(table, change):
    ann = ActorSnapshot(patient="ann", name="Ann", party=True, hidden=False, hp=14, max_hp=14)
    table.send(Patients(readings=(ann,)))
    with pytest.raises(Refused, match="their actor there"):
        table.send(change)


def test_a_name_is_free_again_once_its_bearer_is_removed_or_renamed(table):
    table.play("add Ann hp=14\nhit Ann 3")
    table.send(RemovePatient("ann"))
    second = table.send(AddPatient("Ann", 30)).reply["patient"]
    table.send(EditPatient(second, "Anna"))
    table.send(AddPatient("Ann", 8))
    assert (table.hp("Anna"), table.hp("Ann")) == (30, 8)
