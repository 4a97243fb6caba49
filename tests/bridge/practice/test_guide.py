"""The practice table's advice, followed blindly."""

from random import Random

import pytest

from suture_engine.model.errors import Refused
from suture_engine.rulesets import installed_rulesets
from suture_kernel.protocol import practice
from suture_kernel.protocol.lookups import Losses, Patients
from tests.playing import Table

RULES = [
    f"{each.id} preset={preset}"
    for each in installed_rulesets().values()
    for preset in ("as-printed", *(preset.id for preset in each.presets))
]


def advice(table):
    return table.send(practice.Advise()).reply["advice"]


def follow(table):
    now = advice(table)
    table.send(practice.FollowAdvice(now["button"]))
    return now


def follow_to_the_end(table, most=30):
    followed = []
    while advice(table)["stage"] != "recovered":
        followed.append(follow(table))
        assert len(followed) <= most, [each["button"] for each in followed]
    return followed


def patients(table):
    return table.send(Patients()).reply["patients"]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(3))
def test_it_leads_from_an_empty_table_through_a_hit_and_a_fight_to_full_recovery(rules, seed):
    with Table(f"rules {rules}", seed=seed) as table:
        stages = [each["stage"] for each in follow_to_the_end(table)]
        assert stages[:4] == ["people", "hit", "fight", "fight"]
        assert "treat" in stages
        assert len(patients(table)) == 2
        for each in patients(table):
            assert not each["health"] or each["health"]["hp"] == each["health"]["max_hp"]
            assert not table.show(each["name"]).get("wounds")


@pytest.mark.parametrize("rules", installed_rulesets())
@pytest.mark.parametrize("seed", range(2))
def test_it_finds_a_way_on_from_whatever_the_gm_did_instead(rules, seed):
    choose = Random(seed).choice
    with Table(f"rules {rules}", seed=seed) as table:
        for _ in range(4):
            follow(table)
            follow(table)
            victim = choose(patients(table))["patient"]
            table.play(f"hit 'id:{victim}' {choose((1, 9, 13, 16, 60))}")
            table.send(practice.RemovePatient(choose(patients(table))["patient"]))
            table.play(choose(("undo", "undo\nredo")))
        follow_to_the_end(table, most=60)


def test_the_examples_are_equipped_anew_by_a_change_of_rules_and_as_before_by_its_undo(seeded):
    follow(seeded)
    brawn = seeded.show("Brawn", "stats")
    assert brawn["kit"] > 0
    assert brawn["medicine"] > 0
    assert seeded.send(Losses()).reply["losses"] == []
    seeded.play("rules injury-bands")
    assert seeded.show("Brawn", "stats")["first-aid"] > seeded.show("Vincent", "stats")["first-aid"]
    seeded.play("undo")
    assert seeded.show("Brawn", "stats") == brawn


def test_it_goes_back_with_undo_and_refuses_a_button_that_is_out_of_date(seeded):
    follow(seeded)
    hit = follow(seeded)
    with pytest.raises(Refused, match="press “Begin a fight”"):
        seeded.send(practice.FollowAdvice(hit["button"]))
    seeded.play("undo")
    assert advice(seeded) == hit


def test_a_death_is_no_dead_end(seeded):
    follow(seeded)
    seeded.play("hit Vincent 100")
    assert follow(seeded)["headline"] == "Vincent has died."
    assert (seeded.hp("Vincent"), advice(seeded)["stage"]) == (14, "hit")
    seeded.play("undo")
    assert "dead" in seeded.statuses("Vincent")


def test_someone_alone_is_offered_a_healer(seeded):
    seeded.play("add Ogre hp=59")
    follow(seeded)
    assert seeded.show("Brawn", "stats")["kit"] > 0
    assert advice(seeded)["button"].startswith("Hit Ogre")


def test_it_stops_advising_rest_that_does_not_help(seeded):
    seeded.play("add Ogre hp=5000\nadd Imp\nhit Ogre 3000")
    assert "Ogre is not getting better." in [follow(seeded)["headline"] for _ in range(21)]
