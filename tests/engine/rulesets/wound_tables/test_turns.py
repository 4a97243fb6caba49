"""Saves, rolled conditions and discharges, where one row alone does not show the rule."""

import pytest

COMA = "dice 10\nhit Ada 10 frost"
SUPERCHARGED = "dice 8\nhit Ada 10 electrical"


def test_other_wounds_count_towards_a_save(game):
    game.play(f"{COMA}\ndo Ada add-wound type=psychic row=6\ndo Ada add-wound type=slash row=2")
    told = game.play("combat Ada\ndice 15\nnext")
    assert told.why("save-failed") == "15 on d20 − 2 wounds = 13 against 14: failure."


def test_a_fate_die_on_mental_saves_is_noted_for_wis_and_not_for_con(game):
    game.play(f"{COMA}\ndo Ada add-wound type=holy row=6\ndo Ada add-wound type=psychic row=4")
    told = game.play("combat Ada\ndice 14 13\nnext")
    assert "Fate Die" not in told.why("saved")
    assert "Fate Die" in told.why("save-failed")
    assert "unconscious" in game.statuses("Ada")


def test_outside_combat_a_cycle_stays_on_and_saves_are_on_request(game):
    game.play(f"{COMA}\nwait 9s")
    assert "no wound to save against" in game.refused("do Ada save")
    game.play("wait 1h\ndo Ada save total=13")
    assert "unconscious" in game.statuses("Ada")
    game.play("dice 14\ndo Ada save\nwait 9s")
    assert "unconscious" not in game.statuses("Ada")
    game.play("wait 1s")
    assert "unconscious" in game.statuses("Ada")


def test_outside_combat_a_coin_lies_as_it_fell_until_it_is_asked_for(game):
    game.play("dice 10 1\nhit Ada 10 acid\ncombat Ada\nend\nwait 1d")
    assert game.statuses("Ada") == {"wounded", "dazed"}
    game.play("dice 2\ndo Ada roll-condition")
    assert game.statuses("Ada") == {"wounded", "stunned"}


def test_in_combat_prone_outlasts_its_wound_until_the_creature_stands(game):
    game.play("dice 9 25\nhit Ada 10 necrotic\ncombat Ada\ndo Ada remove-wound\nnext")
    assert game.statuses("Ada") == {"prone"}
    game.play("do Ada stand")
    assert "not prone" in game.refused("do Ada stand")


@pytest.mark.parametrize(
    ("obstacle", "remedy"),
    [
        ("hit Ada 30", "heal Ada 1"),
        ("do Ada add-condition condition=unconscious", "do Ada wake"),
        ("do Ada add-wound type=frost row=9", "do Ada remove-wound"),
    ],
)
def test_outside_combat_the_prone_get_up_once_they_are_able(game, obstacle, remedy):
    game.play(f"do Ada add-condition condition=prone\n{obstacle}\nwait 1h")
    assert "prone" in game.statuses("Ada")
    assert game.play(f"{remedy}\nwait 1s").assumption("stood")
    assert game.statuses("Ada") == set()


def test_a_turn_in_which_nothing_comes_up_says_nothing(game):
    game.play("dice 8\nhit Ada 10 kinetic")
    assert game.play("dice 26\ncombat Ada").texts == []


def test_a_discharge_picks_among_the_living_who_are_near_and_can_wound(game):
    game.play(f"add Rat hp=9\nadd Ghost\ndo Ghost kill\n{SUPERCHARGED}\nnear Ada Ghost Bo Rat")
    game.play("dice 25 3 2 5\ncombat Ada")
    assert (game.hp("Ada"), game.hp("Bo"), game.hp("Rat")) == (20, 30, 6)
    assert game.statuses("Rat") == {"wounded", "slowed"}


def test_a_discharge_hurts_someone_down_without_wounding_them(game):
    told = game.play(f"add Rat hp=0/3\n{SUPERCHARGED}\nnear Ada Rat\ndice 1 6\ncombat Ada")
    assert game.show("Rat", "hp", "wounds") == (-6, [])
    assert told.lines[-1]["reason"]["assumption"]


def test_alone_the_bearer_is_struck_unwounded_and_it_counts(game):
    game.play("add Rat hp=12\ndice 8\nhit Rat 4 electrical\ndice 1 6 1 6\ncombat Rat\nnext")
    (wound,) = game.show("Rat", "wounds")
    assert (game.hp("Rat"), wound["discharges_left"]) == (0, 18)


def test_outside_combat_it_discharges_every_10_seconds(game):
    game.play(f"{SUPERCHARGED}\nnear Ada Bo\nwait 9s\ndice 25 4 26 1 2\nwait 21s")
    assert game.hp("Bo") == 24


def test_a_skip_stops_before_a_discharge_drops_a_party_member(game):
    told = game.play(f"{SUPERCHARGED}\nnear Ada Bo\nset Bo hp=4\ndice 1 4\nwait 1m")
    assert (told.line("skip-stopped")["name"], game.hp("Bo")) == ("Bo", 4)
