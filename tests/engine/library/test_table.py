"""The library, against the rulebooks."""

from pathlib import Path

import pytest

from suture_engine import Affliction, Refused, Table, UnknownName, Wound, rule_sets

HARDER = "[bleed-stun.bleeding]\nstop_dl = 12\n"


def speared(**options):
    table = Table(**{"auto_roll": False, **options})
    table.add("Vincent", hp=14)
    table.add("Brawn", medicine=4)
    table.add("Laurel", medicine=2)
    table.hit("Vincent", 10, "pierce", at="left-shoulder")
    return table


def why(events, kind):
    (event,) = (event for event in events if event.kind == kind)
    return " ".join(event.reason.steps)


def test_the_example_of_play():
    table = speared()
    at_first = table.show("Vincent")
    table.combat("Brawn", "Laurel", "Vincent")
    table.next()
    assert [(event.patient, event.hp) for event in table.next() if event.hp] == [("Vincent", (4, 2))]
    table.next()
    assert (table.round, table.turn) == (2, "Brawn")
    table.dice(8)
    events = table.treat("Vincent", "stop-bleeding", by="Brawn")
    assert "8 on d20 + 4 Medicine = 12 against 14" in why(events, "treatment-failed")
    table.dice(11, 6, 10)
    for _ in range(3):
        table.next()
    events = table.treat("vincent", "Stop Bleeding", by="BRAWN", assist="Laurel")
    assert "10 on d20 + 4 Medicine + 1 assistance = 15 against 14" in why(events, "pressure")
    table.end()
    table.wait("1m")

    vincent = table.show("Vincent")
    assert (vincent.hp, vincent.bleeding, vincent.facts["blood_loss"]) == (0, 0, 4)
    assert (vincent.up, vincent.dead, vincent.danger) == (False, False, None)
    assert (table.round, table.turn, table.unused_dice) == (0, None, ())
    # First read only now, and still of its own moment.
    assert (at_first.hp, at_first.max_hp, at_first.bleeding, at_first.up) == (4, 14, 2, True)
    assert repr(at_first) == "<Patient 'Vincent' 4/14 HP, bleeding>"


def test_a_double_leg_wound_slows_by_two_and_takes_twenty_days():
    table = Table(auto_roll=False)
    table.add("Ann", hp=30, speed=6, no_bleed=True, no_stun=True)
    table.hit("Ann", 10, "slash", crit=True, at="left leg")
    assert (table.show("Ann").wounds, table.show("Ann").speed) == ((Wound(1, "Major wound", 2),), 4)
    table.rest("2d")
    assert table.show("Ann").hp == 24
    table.rest("8d")
    assert table.show("Ann").speed == 5
    table.rest(10 * 86_400)
    assert (table.show("Ann").wounds, table.clock) == ((), 20 * 86_400)


def test_a_disease_incubates():
    table = Table(auto_roll=False)
    table.add("Ann")
    table.expose("Ann", "cholera", total=30)
    assert table.show("Ann").afflictions == (Affliction("cholera", 0),)


def test_injury_bands_five_stun_points_cost_one_hp():
    table = Table("injury-bands", auto_roll=False)
    table.add("Ann", hp=40)
    table.hit("Ann", 10, "sp")
    assert (table.show("Ann").hp, table.show("Ann").speed) == (38, None)


def test_wound_levels_damage_14_less_toughness_12_is_moderate_and_there_is_no_hp():
    table = Table("wound-levels", auto_roll=False)
    table.add("Ann", toughness=12)
    table.hit("Ann", 14, margin=0)
    assert table.show("Ann").wounds == (Wound(1, "Moderate wound", 2),)
    for asks_for_hp in (lambda: table.show("Ann").hp, lambda: table.add("Bob", hp=5)):
        with pytest.raises(Refused, match="has no HP"):
            asks_for_hp()
    table.do("Ann", "edit-wound", wound=1, stable=True)
    assert table.show("Ann").facts["wounds"][0]["stable"]
    table.do("Ann", "edit-wound", wound=1, stable=False)
    assert not table.show("Ann").facts["wounds"][0]["stable"]


def test_wound_tables_a_third_of_maximum_hp_wounds():
    table = Table("wound-tables", auto_roll=False)
    table.add("Ann", hp=30)
    table.dice(2)
    table.hit("Ann", 9, "blunt")
    table.hit("Ann", 10, "blunt")
    assert table.show("Ann").wounds == (Wound(1, "Sprain", 2),)


def test_old_school_the_dying_bleed_to_minus_their_maximum_only_when_forced():
    table = Table("old-school", auto_roll=False)
    table.add("Ann", hp=2, max_hp=10)
    table.hit("Ann", 2)
    assert "skip-stopped" in [event.kind for event in table.wait("1h")]
    assert (table.show("Ann").hp, table.show("Ann").dead) == (-9, False)
    table.wait("1h", force=True)
    assert (table.show("Ann").hp, table.show("Ann").dead) == (-10, True)


def test_only_treatments_that_can_be_tried_are_listed():
    table = speared()
    assert table.treatments("Vincent", by="Brawn") == ("stop-bleeding",)
    table.set("Brawn", minion=True)
    table.hit("Brawn", 10)
    assert table.treatments("Vincent", by="Brawn") == ()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda table: table.hit("Vincnet", 1), "Did you mean 'Vincent'"),
        (lambda table: table.hit("Vincent", 2.5), "whole number"),
        (lambda table: table.hit("Vincent", True), "whole number"),
        (lambda table: table.hit("Vincent", -1), "whole number"),
        (lambda table: table.hit("Vincent", 5, "slush"), "Did you mean 'slash'"),
        (lambda table: table.hit("Vincent", 5, crt=False), "Did you mean 'crit'"),
        (lambda table: table.add("VINCENT"), "already a patient called Vincent"),
        (lambda table: table.add(" "), "A name must have"),
        (lambda table: table.add("Cy", hp=9, max_hp=5), "HP must be"),
        (lambda table: table.add("Cy", medicin=1), "Did you mean 'medicine'"),
        (lambda table: table.set("Vincent", hp=14, con=0), "Constitution must be"),
        (lambda table: table.treat("Vincent", "first-aids", mishap=True), "Unknown treatment"),
        (lambda table: table.treat("Vincent", "stop-bleeding", by=""), "Unknown patient"),
        (lambda table: table.combat("Vincent", "Nobody"), "Unknown patient"),
        (lambda table: table.next(), "No combat is running"),
        (lambda table: table.wait("soon"), "not a duration"),
        (lambda table: table.wait(-6), "whole number"),
        (lambda table: table.rest("40000d"), "100 years"),
        (lambda table: table.dice(3, 0), "A face must be"),
        (lambda table: table.roll("d"), "expected dice such as"),
        (lambda table: table.roll("d4"), "A d4 cannot show 7"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(call, cause):
    table = speared()
    table.dice(7)
    with pytest.raises(Refused, match=cause):
        call(table)
    assert (table.names, table.clock, table.round) == (("Vincent", "Brawn", "Laurel"), 0, 0)
    assert (table.show("Vincent").hp, table.show("Vincent").bleeding, table.unused_dice) == (4, 2, (7,))


def test_a_refused_start_leaves_the_old_combat_running():
    table = speared()
    table.combat("Vincent", "Brawn")
    # His next bleed drops him, which needs a roll.
    with pytest.raises(Refused, match="No face was supplied for a d20"):
        table.combat("Vincent")
    table.next()
    assert (table.turn, table.show("Vincent").hp) == ("Brawn", 2)


def test_a_refusal_after_rolling_does_not_shift_the_dice(monkeypatch):
    # The second round drops him, and he rolls to stay conscious.
    monkeypatch.setattr("suture_engine.time.skips.MOST_STEPS", 2)
    refused, untouched = (speared(auto_roll=True, seed=3) for _ in range(2))
    with pytest.raises(Refused, match="smaller parts"):
        refused.wait("1h", force=True)
    assert refused.show("Vincent").hp == 4
    assert [refused.roll("d1000") for _ in range(5)] == [untouched.roll("d1000") for _ in range(5)]


def test_a_refusal_goes_back_to_the_dice_as_they_were_and_not_to_the_seed(monkeypatch):
    monkeypatch.setattr("suture_engine.time.skips.MOST_STEPS", 2)
    refused, untouched = (speared(auto_roll=True, seed=3) for _ in range(2))
    assert refused.roll("9d6") == untouched.roll("9d6")
    for _ in range(2):
        with pytest.raises(Refused, match="smaller parts"):
            refused.wait("1h", force=True)
        assert refused.roll("5d1000") == untouched.roll("5d1000")


def test_supplied_faces_come_first_and_can_be_dropped():
    table = Table(seed=1)
    table.dice(3, 4, 19)
    assert (table.roll("2d6+1"), table.roll("5"), table.unused_dice) == (8, 5, (19,))
    table.clear_dice()
    assert {table.roll("d4") for _ in range(100)} == {1, 2, 3, 4}


@pytest.mark.parametrize(
    "text", [HARDER, "\ufeff" + HARDER.replace("\n", "\r\n"), HARDER.upper().replace(" ", "\xa0")]
)
def test_house_rules_apply_to_their_own_table_alone(text):
    house, book = speared(house_rules=text), speared()
    assert house.title == f"{book.title} (house rules)"
    for table in (house, book):
        table.treat("Vincent", "stop-bleeding", total=15)
    assert (house.show("Vincent").bleeding, book.show("Vincent").bleeding) == (2, 0)


def test_house_rules_are_parsed_once(monkeypatch):
    Table(house_rules=HARDER)
    monkeypatch.delattr("tomllib.loads")
    assert "house rules" in Table(house_rules=HARDER).title


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HARDER.replace("stop_dl", "stop_dll"), "Did you mean 'stop_dl'"),
        ("[bleeding]\nstop_dl = 12", "starts with a rule set's id"),
        ("house-rules.toml", "line 1, 'house-rules.toml'.*a key = value"),
        (Path("house-rules.toml"), "read_text"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * 250_001, "at most 250,000"),
    ],
    ids=range(6),
)
def test_broken_house_rules_are_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        Table(house_rules=text)


def test_rule_sets():
    assert set(rule_sets()) == {"bleed-stun", "injury-bands", "wound-levels", "wound-tables", "old-school"}
    with pytest.raises(UnknownName, match="Did you mean 'old-school'"):
        Table("oldschool")


def test_force_overrules_a_healer_who_cannot_act():
    table = Table()
    table.add("Ann", hp=30)
    table.hit("Ann", 15, "crush")
    assert table.treatments("Ann") == ()
    with pytest.raises(Refused, match="Ann is stunned"):
        table.treat("Ann", "stop-bleeding", total=12)
    table.treat("Ann", "stop-bleeding", total=12, force=True)
    assert table.show("Ann").bleeding == 0


def test_a_large_table_keeps_its_order_its_snapshots_and_its_past_after_a_refusal():
    table, names = speared(), [f"Extra {number}" for number in range(200)]
    before = table.show("Vincent")
    for name in names:
        table.add(name, hp=9)
    table.hit("extra 0", 2)
    table.heal("Vincent", 1)
    with pytest.raises(Refused):
        table.set("Extra 1", hp=5, nonsense=1)
    assert table.names == ("Vincent", "Brawn", "Laurel", *names)
    assert [table.show(name).hp for name in ("Vincent", "Extra 0", "Extra 1")] == [5, 7, 9]
    assert before.hp == 4


def test_a_table_holds_only_so_many_patients(monkeypatch):
    monkeypatch.setattr("suture_engine.play.game.MOST_PATIENTS", 3)
    table = speared()
    with pytest.raises(Refused, match="at most 3 patients"):
        table.add("Fourth")
    assert table.names == ("Vincent", "Brawn", "Laurel")
