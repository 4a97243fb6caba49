"""The game system's own rules and rolls, and players who roll and read for themselves."""

import pytest

from suture_engine.model.chart import Impairment, Penalty
from suture_engine.model.commands import Treat
from suture_engine.model.dice import Roller, answer
from suture_engine.play.treatments import list_offers
from suture_engine.rules.contract import Blow
from suture_engine.rules.runner import RuleRunner


def findings(table, patient="ann"):
    return {finding.text: finding for finding in table.findings(patient)}


def hand_to_ann(table, rule, recorded=()):
    rules, roller = table.rules, Roller(table.dice, recorded, handed=["ann"])
    runner = RuleRunner(rules, table.reader().records, roller)
    runner.run("ann", lambda body, ctx: rule(rules, body, ctx))
    return roller.pending, runner.events[-1].text


def test_under_the_systems_dying_hp_stops_at_0_and_nothing_of_ours_follows(table):
    told = table.play("host dying\nhit Ann 50\nhit Ann 50\ncombat Ann\nnext\nend\nwait 1h")
    assert told.texts[:3] == ["Takes 50", "Bloodied", "Takes 50"]
    assert table.show("Ann", "hp", "statuses") == (0, ["bloodied"])
    assert "Ann is down" in table.refused("treat Ann bind")
    assert table.rules.impairment(table.view("Ann")) == Impairment()
    assert table.play("heal Ann 10").texts == ["Heals 10", "Bruised"]


def test_under_the_systems_dying_big_blows_still_stun_and_minions_drop(table):
    table.play("host dying\ndice 1 1\nhit Ann 11\nadd Rat hp=4 minion\nhit Rat 9")
    assert table.statuses("Ann") == {"bloodied", "stunned"}
    assert table.show("Rat", "hp", "statuses") == (0, ["dead"])


def test_choosing_the_systems_dying_ends_ours_and_revives_nobody(table):
    table.play("hit Ann 25\nhit Doc 25\nhost dying\nset Doc hp=0\nadd Bo hp=0/8")
    assert table.show("Ann", "hp", "statuses") == table.show("Bo", "hp", "statuses") == (0, ["bloodied"])
    assert table.show("Doc", "hp", "statuses") == (0, ["dead"])
    table.play("set Doc hp=10")
    assert table.statuses("Doc") == {"healthy"}


def test_under_the_systems_dying_the_gms_bleed_ends_at_0(table):
    table.play("host dying\ndo Ann edit bleeding=yes\nwait 1m")
    assert table.hp("Ann") == 10
    table.play("wait 1h force")
    assert table.show("Ann", "hp", "bleeding") == (0, 0)
    assert "ends at 0 HP" in table.refused("do Ann edit bleeding=yes")


def test_under_the_systems_rest_nobody_recuperates_or_gives_care(table):
    table.play("hit Ann 10\ntreat Ann care by=Doc total=9\nhost rest")
    assert table.play("rest 3650d Ann nurse=Doc").line("fit")["text"] == "Fit"
    assert (table.hp("Ann"), list(findings(table)), findings(table, "doc")) == (10, ["Bruised"], {})
    assert table.rules.until_due(table.view("Ann")) is None
    for command in ("treat Ann care by=Doc", "do Ann edit care=2"):
        assert "system's own rest" in table.refused(command)


def test_under_the_systems_rest_binding_still_has_30_minutes(table):
    table.play("host rest\nadd Bo\nhit Bo 2\nhit Ann 4\nwait 30m\ntreat Bo bind by=Doc total=6\nwait 1s")
    assert table.hp("Bo") == 9
    assert "within 30 minutes" in table.refused("treat Ann bind by=Doc")


def test_under_the_systems_rest_a_nurse_still_stabilises(table):
    table.play("host rest\nhit Ann 20\ndice 4 4 4 5\nrest 9d Ann nurse=Doc")
    assert table.show("Ann", "hp", "bleeding") == (-1, 0)


@pytest.mark.parametrize("cause", ["do Ann edit stun=9", "hit Ann 20"])
def test_the_stunned_and_the_unconscious_have_no_speed(table, cause):
    table.play(cause)
    assert table.rules.impairment(table.view("Ann")) == Impairment(speed_percent=0)
    assert {text: finding.penalty for text, finding in findings(table).items() if finding.penalty} == {
        "Cannot move": Penalty.EFFECT,
        "Cannot act": Penalty.DISPLAYED,
    }


@pytest.mark.parametrize(("total", "result"), [(10, "Stunned"), (11, "Withstands the blow")])
def test_a_player_rolls_to_resist_a_stun(table, total, result):
    def blow(rules, body, ctx):
        return rules.hit(body, Blow(11, None), ctx)

    (save,), text = hand_to_ann(table, blow)
    assert (save.formula, text) == ("2d8x", "Must roll to resist stun (CR 11)")
    assert hand_to_ann(table, blow, [answer(save.key, total)]) == ([], result)


@pytest.mark.parametrize(("total", "result"), [(8, "Still stunned"), (9, "No longer stunned")])
def test_a_player_rolls_to_shake_off_a_stun(table, total, result):
    def reset(rules, body, ctx):
        return rules.end_round(body, ctx)

    table.play("do Ann edit stun=9")
    (save,), text = hand_to_ann(table, reset)
    assert text == "Must roll to shake off stun (CR 9)"
    assert hand_to_ann(table, reset, [answer(save.key, total)]) == ([], result)


@pytest.mark.parametrize(
    ("stats", "formula"), [("healing=10", "2d10x"), ("savvy=8", "2d8x-2"), ("healing=1", "2d1")]
)
def test_every_treatment_has_the_healers_formula(table, stats, formula):
    table.play(f"add Bo {stats}\nhit Ann 20")
    offers = list_offers(table.reader(), Treat("ann", "", "bo"))
    assert {name: offer.formula for name, offer in offers} == dict.fromkeys(
        ("stabilize", "bind", "care"), formula
    )


def test_a_caregivers_chart_says_whom_it_names(table):
    table.play("hit Ann 1\ntreat Ann care by=Doc total=6")
    assert findings(table, "doc")["Caring for Ann"].others == ("ann",)


def test_healing_the_unhurt_tells_nothing(table):
    assert table.play("heal Ann 5").texts == []


@pytest.mark.parametrize(
    ("host", "rest", "edit"),
    [
        ("host", ["conditions"], ["bleeding", "stun", "bind", "care", "conditions"]),
        ("host rest", [], ["bleeding", "stun", "bind"]),
    ],
)
def test_conditions_and_care_are_offered_only_with_the_recuperation_check(table, host, rest, edit):
    table.play(host)
    vocabulary = table.rules.vocabulary
    assert [field.id for field in vocabulary.rest_fields if field.offered] == rest
    assert [field.id for field in vocabulary.action_fields["edit"] if field.offered] == edit
    assert ("Recuperation" in vocabulary.nursing) == bool(rest)
    assert "time" in table.play("rest 1h conditions=comfortable").kinds
