import pytest

DYING = {"incapacitated", "unconscious", "dying", "bleeding"}


@pytest.mark.parametrize(
    ("hp", "statuses"),
    [
        (20, {"healthy"}),
        (19, {"bruised"}),
        (10, {"bruised"}),
        (9, {"bloodied"}),
        (1, {"bloodied"}),
        (0, DYING),
        (-19, DYING),
        (-20, {"dead"}),
    ],
)
def test_hp_sets_the_status(table, hp, statuses):
    table.play(f"set Ann hp={hp}")
    assert table.statuses("Ann") == statuses


def test_half_is_not_rounded(table):
    table.play("add Bo hp=5/11")
    assert table.statuses("Bo") == {"bloodied"}


def test_exactly_half_of_maximum_hp_forces_no_check(table):
    assert table.play("hit Ann 10 slashing").kinds == ["hit", "status"]


@pytest.mark.parametrize(("faces", "stunned"), [("7 4", False), ("7 3", True)])
def test_over_half_forces_a_check_against_the_damage(table, faces, stunned):
    table.play(f"dice {faces}\nhit Ann 11")
    assert ("stunned" in table.statuses("Ann")) is stunned


def test_each_explosion_is_the_next_face(table):
    told = table.play("dice 8 8 1 8 2\nhit Ann 19")
    assert "Brawn rolls 8 + 8 + 1 + 8 + 2" in told.why("stun-resisted")
    assert "= 27 against 19" in told.why("stun-resisted")


def test_the_higher_of_brawn_and_nerve_is_rolled(table):
    told = table.play("set Ann nerve=12\ndice 11 1\nhit Ann 12")
    assert "2d12" in told.why("stun-resisted")
    assert "higher" in told.assumption("stun-resisted")


def test_a_one_sided_die_does_not_explode(table):
    assert "stunned" in table.play("set Ann brawn=1 nerve=1\ndice 1 1\nhit Ann 11").kinds


def test_a_stun_is_retried_as_each_round_ends(table):
    table.play("combat Ann Doc\ndice 1 1\nhit Ann 11\nnext\ndice 5 5\nnext\nnext")
    assert "Ann is stunned" in table.refused("treat Ann bind")
    table.play("dice 5 6\nnext")
    assert table.statuses("Ann") == {"bloodied"}


def test_the_dying_bleed_as_each_round_ends(table):
    table.play("combat Ann Doc\nhit Ann 20\nnext")
    assert table.show("Ann", "hp", "bleeding") == (0, 1)
    table.play("next")
    assert table.hp("Ann") == -1
    assert "Bleeding 1" in table.play("end").line("warning")["text"]


def test_outside_combat_they_bleed_each_round_to_minus_maximum_hp(table):
    table.play("hit Ann 22\nwait 1m")
    assert table.hp("Ann") == -12
    assert table.play("wait 1h").line("skip-stopped")["text"] == "Is about to die"
    assert table.hp("Ann") == -19
    table.play("wait 36500d force\nheal Ann 30 magic")
    assert table.show("Ann", "hp", "statuses") == (-20, ["dead"])


def test_a_reset_bleeds_before_it_checks(table):
    table.play("hit Ann 20\nheal Ann 1\ndo Ann edit stun=9\nwait 6s force")
    assert table.statuses("Ann") == DYING


def test_healing_wakes_but_only_a_spell_stops_the_bleeding(table):
    table.play("hit Ann 22\nheal Ann 5")
    assert table.statuses("Ann") == {"bloodied", "bleeding"}
    table.play("heal Ann 1 magic")
    assert table.statuses("Ann") == {"bloodied"}


def test_a_minion_drops_at_0(table):
    assert "minion" in table.play("add Rat hp=4 minion\nhit Rat 4").why("died")
    assert table.statuses("Rat") == {"dead"}


def test_immunities(table):
    told = table.play("set Ann no-stun no-bleed\nhit Ann 15\nhit Ann 6\nwait 1h")
    assert told.kinds.count("immune") == 2
    assert table.show("Ann", "hp", "bleeding") == (-1, 0)
