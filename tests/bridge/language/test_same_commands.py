"""A line and the method of its name, where the two could most easily come apart."""

import pytest

from suture_engine import Refused, Table
from suture_engine.model.records import Patient
from suture_engine.play import building
from suture_engine.rulesets import installed_rulesets
from tests.command import run_suture


def run(*lines):
    return run_suture("run", "-", stdin="\n".join(lines))


def test_a_name_may_hold_an_equals_sign():
    table = Table()
    table.add("a=b", hp=9)
    table.hit("a=b", 2)
    assert table.show("a=b").hp == 7
    played = run('add "a=b" hp=9', 'hit "a=b" 2', 'rest 1s "a=b"', 'show "a=b"', "add hp=9")
    assert "a=b: 7/9 HP" in played.stdout
    assert "line 5: A name is missing before 'hp=9'" in played.stderr


@pytest.mark.parametrize(
    ("rules", "line", "call", "cause"),
    [
        ("bleed-stun", "add ANN", lambda t: t.add("ANN"), "already a patient called Ann."),
        ("wound-levels", "add Bo hp=0", lambda t: t.add("Bo", hp=0), "has no HP"),
        ("bleed-stun", "set Ann hp=9/5", lambda t: t.set("Ann", hp=9, max_hp=5), "HP must be"),
        ("bleed-stun", "treat Ann stitch totl=3", lambda t: t.treat("Ann", "stitch", totl=3), "mean 'total'"),
        ("bleed-stun", "do Ann stand wond=1", lambda t: t.do("Ann", "stand", wond=1), "mean 'wound'"),
    ],
)
def test_both_refuse_in_the_same_words(rules, line, call, cause):
    table = Table(rules)
    table.add("Ann")
    with pytest.raises(Refused, match=cause) as refusal:
        call(table)
    assert f"line 3: {refusal.value}" in run(f"rules {rules}", "add Ann", line).stderr


@pytest.mark.parametrize("rules", installed_rulesets().values(), ids=lambda rules: rules.id)
def test_a_damage_type_may_be_given_by_its_title(rules):
    for each in rules.vocabulary.damage_types:
        assert building.hit(rules, "Ann", 1, each.label, {}).damage_type == each.id


def test_a_stat_may_be_given_in_the_words_of_a_line():
    table = Table()
    table.add("Ann", minion="yes", medicine="4")
    table.set("Ann", medicine="default")
    assert (table.show("Ann").stats["minion"], table.show("Ann").stats["medicine"]) == (1, 0)


def test_saying_who_is_near_leaves_the_defeated_so():
    fallen = Patient("ann", "Ann", False, "bleed-stun", None, defeated=True)
    command = building.near(fallen, ["bo", "ann", "bo"])
    assert (command.near, command.party, command.defeated) == (("bo",), False, True)
