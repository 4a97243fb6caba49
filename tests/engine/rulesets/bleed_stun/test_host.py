"""Where the game system's own dying and rest rules apply, ours do not."""

import pytest

from suture_engine.model.chart import Impairment, Vitality


def test_hp_stops_at_zero_with_no_roll_and_the_whole_hit_still_has_its_effects(table):
    told = table.play("host dying\nadd Ada hp=4\nhit Ada 20 slash\nhit Ada 5 slash")
    assert not {"downed", "dying", "died"} & set(told.kinds)
    assert table.show("Ada", "hp", "bleeding", "stun") == (0, 3, 2)
    assert table.statuses("Ada") == {"bleeding", "stunned"}
    assert table.rules.vitality(table.reader().records.patient("ada").state) is Vitality.DOWN
    assert "Ada is down at 0 HP" in table.refused("treat Ada stop-bleeding")


def test_bleeding_stops_silently_at_zero_and_resumes_after_healing(table):
    table.play("host dying\nadd Ada hp=13\nhit Ada 10 pierce\nwait 12s force")
    assert table.show("Ada", "hp", "blood_loss") == (0, 3)
    reader = table.reader()
    ada = reader.records.patient("ada")
    assert (reader.until_due(ada), reader.drain(ada), reader.rules.impairment(reader.view(ada))) == (
        None,
        None,
        Impairment(),
    )
    assert table.play("combat Ada\nnext\nend").kinds == []
    table.play("heal Ada 5\nwait 6s")
    assert table.hp("Ada") == 3


@pytest.mark.parametrize("id", ["cyanide", "viper-venom", "grave-rot"])
def test_a_sickness_that_cannot_be_resisted_comes_to_rest_at_zero(table, id):
    table.play("host dying\nadd Ada hp=1 poison-defense=1 disease-defense=1")
    table.play(f"do Ada add-affliction affliction={id} stage=3\ndice 10\nrest 3650d force")
    assert (table.hp("Ada"), table.reader().until_due(table.reader().records.patient("ada"))) == (0, None)


def test_leaving_dying_to_the_game_system_lifts_ours_but_not_a_death(table):
    table.play("add Ada\nadd Bo\ndice 1\nhit Ada 16\nhit Bo 30\nhost dying")
    assert (table.show("Ada", "hp", "statuses"), table.statuses("Bo")) == ((0, []), {"dead"})


def test_minions_still_drop_and_the_gm_still_rules(table):
    table.play("host dying\nadd Ada\nadd Rat\nset Rat minion\nhit Rat 12")
    assert table.show("Rat", "hp", "statuses") == (0, ["dead"])
    table.play("do Ada add-status status=unconscious\nset Ada con=12")
    assert table.statuses("Ada") == {"unconscious"}
    assert "game system" in table.refused("do Ada add-status status=dying")


def test_nights_restore_no_hp_while_wounds_heal_and_first_aid_pays(table):
    table.play("host rest\nadd Ada hp=20 kit=1\nhit Ada 5 crit at=head\ndo Ada add-fatigue points=2")
    told = table.play("treat Ada first-aid total=10\nrest 30d")
    assert table.show("Ada", "hp", "fatigue", "wounds") == (15, 2, [])
    assert "Fit after 10 days" in told.texts
    table.play("set Ada hp=20")
    assert table.show("Ada", "fatigue") == 0
