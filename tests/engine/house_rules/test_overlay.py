"""The overlay itself, on a small rule set that has one of every kind of value."""

import json
import tomllib
from collections.abc import Mapping
from enum import StrEnum

import pytest
from attrs import evolve, frozen

from suture_engine.house_rules.overlay import check_house_rules, with_house_rules
from suture_engine.model.dice import Formula
from suture_engine.model.vocabulary import DamageType, Vocabulary
from suture_engine.rules.tables import Natural, Percent, Positive, Sides, TableMistakes, read_tables
from suture_engine.rulesets import DEFAULT_RULESET, installed_rulesets


class Pace(StrEnum):
    EACH_ROUND = "each-round"
    DAILY = "daily"


@frozen
class Poison:
    damage: Formula
    pace: Pace = Pace.DAILY
    chance: Percent | None = None
    aliases: tuple[str, ...] = ()


@frozen
class House:
    round_seconds: Positive
    check_die: Sides
    kit: Natural
    bonus: int
    gritty: bool


@frozen
class Tables:
    poisons: Mapping[str, Poison]
    house: House


SHIPPED = """
house = { round_seconds = 6, check_die = 20, kit = 0, bonus = 0, gritty = false }
poisons.hemlock = { damage = "1d6", chance = 50, aliases = ["cowbane", "conium"] }
"""


def check_tables(tables):
    if tables.house.check_die == 1:
        yield "house.check_die", "a d1 would explode for ever"


def make_vocabulary(tables, host):
    kinds = tuple(DamageType(name, name, poison.aliases) for name, poison in tables.poisons.items())
    return Vocabulary(round_seconds=tables.house.round_seconds, stats=(), damage_types=kinds)


TOY = evolve(
    installed_rulesets()[DEFAULT_RULESET],
    id="toy-box",
    title="Toy",
    tables=read_tables(tomllib.loads(SHIPPED), Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    actions={},
    presets=(),
)


def check(text):
    return check_house_rules(tomllib.loads(text), {TOY.id: TOY})


def overlaid(text):
    return with_house_rules(TOY, check(f"[toy-box]\n{text}").overlay).tables


def mistakes(text):
    with pytest.raises(TableMistakes) as error:
        check(text)
    return error.value.mistakes


def test_tables_merge_by_key_lists_are_replaced_and_new_keys_add_entries():
    tables = overlaid("""
        house.kit = 3
        poisons.hemlock.aliases = ["spotted"]
        poisons.nightshade = { damage = 4, pace = "Each_Round" }
    """)
    assert tables == Tables(
        {
            "hemlock": Poison(Formula(1, 6, 0), Pace.DAILY, 50, ("spotted",)),
            "nightshade": Poison(Formula(0, 1, 4), Pace.EACH_ROUND),
        },
        House(6, 20, 3, 0, False),
    )


def test_false_takes_an_optional_value_away():
    assert overlaid("poisons.hemlock.chance = false").poisons["hemlock"].chance is None


def test_only_what_differs_is_stored_and_spelling_and_order_make_no_difference():
    clean = check("""
        toy-box.poisons.black-lotus.damage = "1d8+1"
        toy-box.house = { round_seconds = 10, check_die = 12 }
    """)
    typed = check("""
        [TOY_BOX.House]
        Check-Die = 12
        kit = 0
        [toy-box.house]
        ROUND_SECONDS = 10
        [toy-box.Poisons]
        Hemlock.damage = "D6"
        "Black Lotus" = { pace = "daily", damage = "d8 + 1" }
    """)
    assert typed == clean
    assert json.loads(clean.overlay) == {
        "toy-box": {
            "poisons": {"black-lotus": {"damage": "1d8+1"}},
            "house": {"round_seconds": 10, "check_die": 12},
        }
    }


def test_changes_are_listed_and_a_new_name_that_is_nearly_an_old_one_is_queried():
    changes = check('[toy-box]\npoisons.hemlok.damage = "2d6"\nhouse.gritty = true').changes
    assert [(change.adds, change.key + change.detail) for change in changes] == [
        (True, "toy-box.poisons.hemlok (or did you mean 'hemlock'?)"),
        (False, "toy-box.house.gritty from false to true"),
    ]


def test_the_title_admits_to_house_rules_only_where_they_apply():
    assert with_house_rules(TOY, check("toy-box.house.kit = 1").overlay).title == "Toy (house rules)"
    assert with_house_rules(TOY, '{"another":{"house":{"kit":1}}}') is TOY


@pytest.mark.parametrize(
    ("line", "key", "cause"),
    [
        ("huose.kit = 1", "huose", "Did you mean 'house'?"),
        ("house.chek_die = 1", "house.chek_die", "Did you mean 'check_die'?"),
        ("poisons.hemlok.chance = 1", "poisons.hemlok.damage", "needs it. Or did you mean 'hemlock'"),
        ("poisons.venom = {}", "poisons.venom.damage", "Missing"),
        ('poisons."a=b".damage = 1', 'poisons."a=b"', "letters, digits or hyphens"),
        ("house = 3", "house", "Expected a table"),
        ("house.kit.uses = 3", "house.kit", "not {uses = 3}"),
        ('house.gritty = "false"', "house.gritty", 'true or false, without quotes, not "false"'),
        ("house.gritty = 1", "house.gritty", "true or false"),
        ("house.kit = 2.9", "house.kit", "not 2.9"),
        ("house.kit = true", "house.kit", "not true"),
        ('house.kit = "2"', "house.kit", "without quotes"),
        ("house.kit = -1", "house.kit", "from 0 to"),
        ("house.bonus = -1_000_001", "house.bonus", "not -1000001"),
        ("house.round_seconds = 0", "house.round_seconds", "from 1 to 315,360,000"),
        ("house.check_die = 1001", "house.check_die", "from 1 to 1,000,"),
        ("poisons.hemlock.chance = 101", "poisons.hemlock.chance", "from 0 to 100,"),
        ('poisons.hemlock.damage = "2x6"', "poisons.hemlock.damage", "dice such as 2d6+1"),
        ('poisons.hemlock.damage = "0d6-2"', "poisons.hemlock.damage", "dice such as 2d6+1"),
        ("poisons.hemlock.damage = true", "poisons.hemlock.damage", "dice in quotes"),
        ('poisons.hemlock.pace = "dayly"', "poisons.hemlock.pace", "Did you mean 'daily'?"),
        ("poisons.hemlock.pace = 1", "poisons.hemlock.pace", "one of 'each-round', 'daily'"),
        ('poisons.hemlock.aliases = "x"', "poisons.hemlock.aliases", "Expected a list"),
        ('poisons.hemlock.aliases = ["x", 2]', "poisons.hemlock.aliases[2]", "Expected text"),
        (f"poisons.hemlock.aliases = {['x'] * 1001}", "poisons.hemlock.aliases", "at most 1,000"),
        (f"poisons.hemlock.aliases = {['x' * 501]}", "poisons.hemlock.aliases[1]", "at most 500"),
        ('poisons.hemlock.aliases = ["Cow Bane"]', "poisons.hemlock.aliases[1]", '"cow-bane"'),
        ("poisons.conium.damage = 1", "poisons.hemlock.aliases[2]", "two damage types"),
        ("house.check_die = 1", "house.check_die", "A d1 would explode for ever."),
        ("house.kit = 1\nHouse.KIT = 2", "house.KIT", "Given twice"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_is_named_by_its_whole_key_and_its_cause(line, key, cause):
    ((found_key, found_cause),) = mistakes(f"[toy-box]\n{line}")
    assert found_key == f"toy-box.{key}"
    assert cause in found_cause


def test_every_mistake_is_reported_at_once():
    found = dict(mistakes("toybox.house.kit = 1\ntoy-box.house = { kit = -1, gritty = 0 }"))
    assert found.keys() == {"toybox", "toy-box.house.kit", "toy-box.house.gritty"}
    assert "Did you mean 'toy-box'?" in found["toybox"]


def test_shipped_tables_are_held_to_the_same_checks():
    with pytest.raises(TableMistakes, match=r"house\.round_seconds: Expected a whole number from 1"):
        read_tables(tomllib.loads(SHIPPED.replace("round_seconds = 6", "round_seconds = 0")), Tables)
