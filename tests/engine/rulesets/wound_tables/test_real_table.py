"""The game system's own rules, sheets and rolls, and players who roll and read for themselves."""

import pytest

from suture_engine.model.chart import Impairment, Penalty
from suture_engine.model.commands import Act, Admit, CompleteHit, Hit
from suture_engine.model.dice import Roller, answer
from suture_engine.model.events import Audience
from suture_engine.play.run import play

from .test_house_rules import SPORES

COMA = "do Ada add-wound type=frost row=10\nwait 10s"


def look(game, question):
    return question(game.rules, game.view("Ada"))


def findings(game):
    return {finding.text: finding for finding in game.findings("ada")}


def ask_ada_to_save(game, recorded=()):
    roller, records = Roller(game.dice, recorded, handed=["ada"]), game.reader().records
    _, events = play(Act("ada", "save"), records, roller, records.campaign(), lambda _: game.rules)
    return roller.pending, [event.text for event in events]


@pytest.mark.parametrize(
    ("damage", "damage_type", "faces", "name", "hp"),
    [
        (10, "slashing", "3", "Bleeder", 20),
        (10, "poison", "10", "Poisoned", 15),
        (10, "psychic", "10 1 2", "Brain Aneurysm", 12),
        (35, "blunt", "2", "Sprain", -5),
    ],
)
def test_a_type_that_arrives_later_wounds_and_takes_no_hp_twice(game, damage, damage_type, faces, name, hp):
    game.perform(Hit("ada", damage, open_as="drop"))
    assert game.show("Ada", "hp", "wounds") == (30 - damage, [])
    game.play(f"dice {faces}")
    game.perform(CompleteHit("ada", "drop", damage_type))
    assert (game.hp("Ada"), [wound["name"] for wound in game.show("Ada", "wounds")]) == (hp, [name])


def test_only_a_hit_that_could_wound_waits_for_its_type(game):
    for amount in (9, 10):
        game.perform(Hit("ada", amount, open_as=str(amount)))
    assert [hit.amount for hit in game.reader().records.patient("ada").open_hits] == [10]


def test_under_the_systems_dying_a_hit_stops_at_0_and_wounds_by_its_whole_amount(game):
    told = game.play("host dying\nset Ada hp=2\ndice 2 10 5 5\nhit Ada 10 blunt\nhit Ada 10 venom")
    assert (game.hp("Ada"), game.statuses("Ada")) == (0, {"wounded"})
    assert (told.kinds.count("wound"), told.kinds.count("downed")) == (2, 0)
    assert "Ada is down" in game.refused("do Bo add-wound type=slash row=3\ntreat Bo bind by=Ada")


def test_under_the_systems_dying_periodic_loss_stops_at_0_whatever_the_house_says(game):
    game.adopt("house.periodic_loss_stops_at_zero = false")
    game.play("host dying\ndice 8\nhit Ada 27 slash\nwait 1d force\ndo Ada add-wound type=acid row=6")
    assert look(game, lambda rules, view: (rules.drain(view), rules.until_due(view))) == (None, None)
    assert game.play("combat Ada\nnext\ndo Ada action force\nend").texts == []
    assert game.hp("Ada") == 0


def test_someone_down_and_discharging_is_a_danger_only_to_neighbours(game):
    game.play("host dying\nhit Ada 30\ndo Ada add-wound type=electrical row=8")
    assert look(game, lambda rules, view: rules.drain(view)) is None
    game.play("near Ada Bo")
    assert look(game, lambda rules, view: rules.drain(view)) == "Supercharged, discharging"


def test_choosing_the_systems_dying_lifts_hp_to_0_and_minions_still_drop(game):
    game.play("hit Ada 40\nhost dying\nset Bo minion\nhit Bo 40")
    assert game.show("Ada", "hp", "statuses") == (0, [])
    assert game.show("Bo", "hp", "statuses") == (0, ["dead"])


def test_under_the_systems_rest_sleep_still_mends_wounds(game):
    told = game.play("host rest\ndice 2\nhit Ada 10 blunt\nrest 1d Ada")
    assert (told.line("fit")["text"], game.hp("Ada")) == ("Fit after 8 hours", 20)


def test_speed_and_saves_come_from_the_sheet(game):
    game.perform(Admit("cy", "Cy", sheet={"fortitude": 4, "will": -1, "speed-metres": 9}))
    stats = game.show("Cy", "stats")
    assert (stats["con-save"], stats["wis-save"], stats["speed"]) == (4, -1, 9)


@pytest.mark.parametrize(
    ("wounds", "impairment"),
    [
        (["acid row=3"], Impairment(attacks=-2)),
        (["acid row=3", "psychic row=6"], Impairment(-4, -2, -2)),
        (["frost row=3"], Impairment(speed_percent=67)),
        (["frost row=9"], Impairment(speed_percent=0)),
        (["psychic row=8", "slash row=1", "frost row=2", "blunt row=9", "blunt row=10"], Impairment()),
    ],
)
def test_only_flat_penalties_on_a_whole_kind_of_roll_reach_the_system(game, wounds, impairment):
    for wound in wounds:
        game.play(f"do Ada add-wound type={wound}")
    assert look(game, lambda rules, view: rules.impairment(view)) == impairment


def test_the_chart_splits_what_is_applied_from_what_is_displayed(game):
    for wound in ("acid row=3", "frost row=9", "slash row=7", "frost row=4"):
        game.play(f"do Ada add-wound type={wound}")
    assert {text: finding.penalty for text, finding in findings(game).items() if finding.penalty} == {
        "−2 to attacks": Penalty.EFFECT,
        "No Movement": Penalty.EFFECT,
        "−2 to physical skills": Penalty.DISPLAYED,
        "Fate Die on attacks and saves": Penalty.DISPLAYED,
        "Numbed": Penalty.DISPLAYED,
    }


def test_a_wound_has_a_place_where_its_name_gives_one(game):
    for row in (10, 4, 2):
        game.play(f"do Ada add-wound type=blunt row={row}")
    assert {text: finding.part for text, finding in findings(game).items() if finding.part} == {
        "Concussion": "head",
        "Cracked Rib": "torso",
    }


@pytest.mark.parametrize(
    ("total", "result"),
    [(13, "Fails the save against Temporary Coma"), (14, "Shakes off Temporary Coma for a turn")],
)
def test_a_player_rolls_their_own_save(game, total, result):
    game.play(f"set Ada con-save=3\ndo Ada add-wound type=psychic row=6\n{COMA}")
    (save,), texts = ask_ada_to_save(game)
    assert (save.formula, texts) == ("1d20+1", ["Must roll to shake off Temporary Coma (DC 14 CON save)"])
    assert ask_ada_to_save(game, [answer(save.key, total)]) == ([], [result])


def test_a_handed_save_has_its_disadvantage_and_fate_die(game):
    game.adopt(f'house.fate_die = "1d4+1"\n{SPORES}')
    game.play("do Ada add-wound type=spores row=2\ndo Ada add-wound type=psychic row=8\nwait 10s")
    (save,), _ = ask_ada_to_save(game)
    assert save.formula == "2d20kl1-1d4-1"


def test_the_table_is_told_neither_a_threshold_nor_how_many_are_near(game):
    events = game.play("add Cy hp=51\nnear Cy Ada Bo\ndice 8 1 3 2\nhit Cy 20 electrical\nwait 10s").events
    seen = " ".join(" ".join((e.text, *e.reason.steps)) for e in events if e.audience is Audience.TABLE)
    assert ("Supercharged" in seen, "17" in seen, "d2" in seen) == (True, False, False)
    assert game.hp("Bo") == 27
