"""What heroic promises, by computed cases. benchmarks/bestiary.py measures it on real monsters."""

from functools import partial

import pytest

from suture_engine import Audience, Refused, Table, UnknownName
from suture_engine.house_rules.overlay import editable_copy, read_house_text
from suture_engine.rulesets import installed_rulesets

RULES = installed_rulesets()["bleed-stun"]
TYPES = [kind for kind in RULES.tables.damage_types if kind != "untyped"]


def table_with(hp=44, preset="heroic", house_rules="", **stats):
    table = Table(preset=preset, house_rules=house_rules, seed=1)
    table.add("Ann", hp=hp, **stats)
    return table


def struck(hp, amount, kind, preset="heroic", **stats):
    """Stun and bleeding."""
    table = table_with(hp, preset, **stats)
    table.hit("Ann", amount, kind)
    return table.show("Ann").stun, table.show("Ann").bleeding


def told(events):
    return [event.text for event in events]


@pytest.mark.parametrize("kind", TYPES)
def test_a_blow_of_half_of_anyones_hp_is_felt_and_none_costs_more_than_a_turn(kind):
    for hp in (*range(9, 60), 150, 151, 676):
        assert struck(hp, max(5, hp // 2), kind) != (0, 0)
        assert struck(hp, hp - 1, kind)[0] <= 2


@pytest.mark.parametrize("level", range(3, 21))
def test_a_blow_under_half_of_a_fighters_hp_never_costs_a_whole_turn(level):
    hp = 4 + 8 * level
    assert max(struck(hp, hp // 2 - 1, kind)[0] for kind in TYPES) == 1


@pytest.mark.parametrize(("preset", "stun"), [("as-printed", 5), ("gritty", 1), ("heroic", 0)])
def test_a_fireball_on_150_hp(preset, stun):
    assert struck(150, 28, "fire", preset) == (stun, 0)


def test_a_step_is_a_quarter_of_maximum_hp_rounded_up_but_never_under_5_unless_the_gm_sets_it():
    assert [struck(45, amount, "pierce")[1] for amount in (11, 12)] == [0, 1]
    assert [struck(8, amount, "pierce")[1] for amount in (4, 5)] == [0, 1]
    assert struck(100, 10, "pierce", step=5) == (0, 2)


def test_blows_do_not_pile_stun_past_a_turn_and_the_reason_gives_no_maximum_hp_away():
    table = table_with(400)
    table.hit("Ann", 100, "crush")
    _, stun = table.hit("Ann", 200, "crush")
    assert (stun.text, table.show("Ann").stun) == ("1 stun", 2)
    assert stun.reason.steps[0] == "200 damage is 2 full steps of 25% of maximum HP (at least 5)."
    assert stun.reason.steps[-1] == "Suture's own rule: no blow raises stun above 2."


@pytest.mark.parametrize("waits", [["1h"], ["7s"] * 20, ["59s", "1s"]])
def test_a_bleed_closes_by_itself_after_ten_rounds_however_the_time_is_divided(waits):
    table = table_with()
    table.hit("Ann", 11, "pierce")
    for time in waits:
        table.wait(time)
    assert (table.show("Ann").hp, table.show("Ann").bleeding) == (44 - 11 - 10, 0)


def test_rounds_in_a_fight_and_after_it_count_together():
    table = table_with()
    table.hit("Ann", 11, "pierce")
    table.combat("Ann")
    for _ in range(3):
        table.next()
    table.end()
    assert table.show("Ann").hp == 33 - 4
    assert "The bleed closes by itself" in told(table.wait("1h"))
    assert table.show("Ann").hp == 33 - 10


@pytest.mark.parametrize(
    ("preset", "magic", "hp", "bleeding"),
    [("heroic", True, 44, 0), ("heroic", False, 41, 1), ("gritty", True, 41, 0), ("as-printed", True, 38, 2)],
)
def test_what_healing_does_after_three_rounds_of_bleeding(preset, magic, hp, bleeding):
    table = table_with(preset=preset)
    table.hit("Ann", 11, "pierce")
    table.wait("18s")
    table.heal("Ann", 30, magic=magic)
    assert (table.show("Ann").hp, table.show("Ann").bleeding) == (hp, bleeding)


def test_magic_stabilises_someone_who_was_bleeding():
    table = table_with(20)
    table.hit("Ann", 27, "pierce")
    assert "dying" in table.show("Ann").statuses
    table.heal("Ann", 1, magic=True)
    assert "dying" not in table.show("Ann").statuses


@pytest.mark.parametrize(("preset", "days"), [("heroic", 2), ("gritty", 5)])
def test_a_minor_wound_lasts_days(preset, days):
    table = table_with(preset=preset)
    table.hit("Ann", 11, "fire", crit=True, at="head")
    table.rest(f"{days * 24 - 1}h")
    assert len(table.show("Ann").wounds) == 1
    table.rest("1h")
    assert not table.show("Ann").wounds


def test_a_cure_ends_only_its_own_kind_and_tells_players_nothing_of_what_never_showed():
    table = table_with()
    table.expose("Ann", "grave-rot", total=30)
    table.wait("6h")
    table.expose("Ann", "viper-venom", total=30)
    for _ in ("incubating", "nothing left to cure"):
        assert {event.audience for event in table.heal("Ann", 0, cures_poison=True)} == {Audience.SECRET}
    assert [each.id for each in table.show("Ann").afflictions] == ["grave-rot"]
    assert told(table.heal("Ann", 0, cures_disease=True)) == ["Recovers from the sickness"]
    assert not table.show("Ann").afflictions


@pytest.mark.parametrize(("preset", "penalty"), [("heroic", -2), ("gritty", -3), ("as-printed", -9)])
def test_a_day_of_criticals_to_the_leg_cripples_only_as_printed(preset, penalty):
    table = table_with(100, preset)
    for _ in range(3):
        table.hit("Ann", 50, "fire", crit=True, at="left-leg")
        table.heal("Ann", 50)
        table.wait("10m")
    ann = table.show("Ann")
    assert (ann.facts["penalty"], ann.facts["speed"], len(ann.wounds)) == (penalty, max(0, 4 + penalty), 3)


def test_a_cure_leaves_no_after_effects_and_ends_those_of_its_kind_that_linger():
    """Viper Venom shows after a round, ends with 2 misses 10 minutes apart, and then weakens for a day."""
    table = table_with(poison_defense=30)
    table.expose("Ann", "viper-venom", total=30)
    table.wait("1m")
    table.heal("Ann", 0, cures_poison=True)
    assert not table.show("Ann").statuses
    table.expose("Ann", "viper-venom", total=30)
    table.wait("1h")
    table.heal("Ann", 0, cures_disease=True)
    assert list(table.show("Ann").statuses) == ["weakened"]
    assert told(table.heal("Ann", 0, cures_poison=True)) == ["The after-effects end"]
    assert not table.show("Ann").statuses


def test_healing_that_cures_reaches_what_the_sickness_took():
    """Bubonic Plague gives 1 Fatigue at stage 2, on day 2. On day 3 it gives another, and wastes 2 HP."""
    table = table_with(disease_defense=1)
    table.expose("Ann", "bubonic-plague")
    table.wait("3d")
    table.heal("Ann", 70, magic=True)
    assert table.show("Ann").hp == 44 - 4
    table.heal("Ann", 70, magic=True, cures_disease=True)
    assert table.show("Ann").hp == 44


def test_as_printed_has_no_such_cure():
    with pytest.raises(Refused, match="Unknown option"):
        table_with(preset="as-printed").heal("Ann", 0, cures_poison=True)


def test_a_preset_is_named_as_sutures_own_in_any_spelling_and_an_unknown_one_is_refused():
    assert Table(preset="HEROIC").title == "Bleeding and Stun, Heroic (Suture's own preset)"
    assert Table(preset="As printed").title == "Bleeding and Stun"
    with pytest.raises(UnknownName, match="Did you mean 'heroic'"):
        Table(preset="heroik")


def test_house_rules_lie_over_the_preset_even_where_they_give_a_printed_value_back():
    blow = partial(struck, 100, 20, "pierce")
    assert blow() == (0, 0)
    assert blow(house_rules="[bleed-stun.limits]\nstep_percent = 10") == (0, 2)
    printed = "[bleed-stun.limits]\nstep_percent = 0\nmost_stun = false"
    assert blow(house_rules=printed) == (1, 3)
    assert struck(100, 20, "fire", house_rules=printed) == (4, 0)
    keys = [each.key for each in read_house_text(printed, installed_rulesets()).changes]
    assert keys == ["bleed-stun.limits.step_percent", "bleed-stun.limits.most_stun"]


def test_an_edited_copy_of_the_printed_tables_changes_only_what_was_edited():
    copy = editable_copy(RULES).replace("default_hp = 10", "default_hp = 100")
    assert struck(None, 20, "pierce", house_rules=copy) == (0, 0)
    assert struck(None, 25, "pierce", house_rules=copy) == (0, 1)
