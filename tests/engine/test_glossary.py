import json

import pytest

from suture_engine.glossary import explain
from suture_engine.house_rules.overlay import with_house_rules
from suture_engine.rulesets import installed_rulesets

RULESETS = installed_rulesets()


def test_an_affliction_from_house_rules_is_explained_as_one():
    shipped = RULESETS["bleed-stun"]
    added = {"afflictions": {"marsh-cough": {"severity": 4, "stages": {"1": {"name": "Wheezing"}}}}}
    rules = with_house_rules(shipped, json.dumps({shipped.id: added}))
    (found,) = explain("Marsh Cough", rules, shipped)
    assert {("Severity", "4"), ("Stage 1", "Wheezing.")} <= set(found.facts)
    assert found.house_rules == ("Adds afflictions.marsh-cough",)
    assert explain("cholera", rules, shipped)[0].house_rules == ()


def test_a_word_with_two_meanings_gets_both():
    rules = RULESETS["injury-bands"]
    assert [each.kind for each in explain("first-aid", rules, rules)] == ["treatment", "stat"]


def help_on(ruleset, word):
    return explain(word, RULESETS[ruleset], RULESETS[ruleset])[0]


def test_a_time_in_a_table_is_given_as_a_duration():
    assert "1 hour" in dict(help_on("injury-bands", "injured").facts).values()


def test_a_row_is_read_out_under_the_labels_of_the_form():
    facts = dict(help_on("bleed-stun", "cholera").facts)
    assert (facts["Time until the first stage"], facts["Caught by"]) == ("12 hours", "Fouled water")
    assert facts["Stage 1"].startswith("Stomach distress. Edge: physical actions −1. Cannot eat.")
    assert facts["After recovery"].endswith("come back: 1 for each night's sleep.")


def test_a_stat_says_whether_a_sheet_can_give_it():
    assert help_on("bleed-stun", "con").text == "Constitution. 10 unless it is set or read from a sheet."
    assert help_on("bleed-stun", "speed").text == "Speed. 4 unless it is set."


@pytest.mark.parametrize(
    ("ruleset", "word", "ours"),
    [
        ("bleed-stun", "first-aid", "we take as DL 5"),
        ("injury-bands", "stable", "We assume that new damage"),
        ("old-school", "care", "We assume one try a day"),
        ("wound-levels", "stabilize", "The rulebook has no procedure"),
        ("wound-tables", "downed", "The rulebook has nothing"),
    ],
)
def test_what_the_rulebook_lacks_is_not_passed_off_as_its_own(ruleset, word, ours):
    assert ours in help_on(ruleset, word).text
