"""Patching up. The expected numbers are the rulebooks'."""

import pytest

from suture_engine import Refused, Table

RULE_SETS = ("bleed-stun", "injury-bands", "wound-levels", "wound-tables", "old-school")


def said(events, name, kind):
    return " ".join(event.text for event in events if (event.patient, event.kind) == (name, kind))


def bleeding_party(**stats):
    table = Table(seed=1)
    table.add("Ann", hp=30)
    table.add("Bob", hp=30)
    table.add("Cleric", hp=30, **{"medicine": 30, **stats})
    table.hit("Ann", 5, "pierce")
    table.hit("Bob", 10, "pierce")
    return table


def test_a_lone_healer_takes_the_most_urgent_first_and_everything_takes_its_time():
    table = bleeding_party()
    table.set("Ann", medicine=-30)
    table.set("Bob", medicine=-30)
    events = table.patch_up()
    assert [event.patient for event in events if event.kind == "pressure"] == ["Bob", "Ann"]
    # Ann bleeds 1 for the ten rounds in which Bob's bleed is held.
    assert (table.show("Ann").hp, table.show("Bob").hp) == (15, 20)
    # A minute's pressure each, and a minute of stitching a point, which the patients share with the healer.
    assert 3 * 60 <= table.clock <= 4 * 60
    assert said(events, "Bob", "patched").startswith("Bleeding stopped, stitched")
    assert not said(events, "Ann", "warning")


def test_two_healers_work_side_by_side():
    table = bleeding_party()
    table.set("Ann", medicine=20)
    events = table.patch_up()
    assert [event.text.split()[0] for event in events if event.kind == "pressure"] == ["Cleric", "Ann"]
    assert (table.show("Ann").hp, table.show("Bob").hp, table.clock) == (25, 20, 60 + 120)


def test_first_aid_falls_to_whoever_has_the_kit():
    table = Table(seed=1)
    table.add("Ann", hp=20, max_hp=30)
    table.add("Cleric", hp=30, medicine=9)
    table.add("Porter", hp=30, medicine=1, kit=5)
    table.dice(15)
    events = table.patch_up()
    assert said(events, "Ann", "patched") == "First aid given, to heal at the next rest (Porter)"
    assert said(events, "Porter", "supplies").endswith("2 spent, 3 left")
    assert table.clock == 10 * 60


def test_a_healer_who_cannot_act_does_nothing():
    table = bleeding_party()
    table.set("Bob", medicine=20)
    table.dice(1)
    table.hit("Cleric", 31)
    assert "unconscious" in table.show("Cleric").statuses
    events = table.patch_up()
    assert "Cleric" not in said(events, "Ann", "patched") + said(events, "Bob", "patched")
    assert said(events, "Cleric", "warning") == "Still down"


def test_a_stunned_healer_is_waited_for():
    table = Table(seed=1)
    table.add("Ann", hp=100, medicine=30)
    table.hit("Ann", 30, "slash")
    assert table.show("Ann").stun == 3
    table.patch_up()
    assert (table.show("Ann").bleeding, table.show("Ann").hp) == (0, 67)


def test_a_hopeless_bleed_costs_no_time_and_is_explained():
    table = Table(seed=1)
    table.add("Ann", hp=30, medicine=-9)
    table.add("Bob", hp=20, max_hp=30, medicine=-9, kit=9)
    table.hit("Ann", 5, "pierce")
    events = table.patch_up()
    assert (table.clock, table.show("Ann").hp) == (0, 25)
    assert said(events, "Ann", "warning") == (
        "Still in danger: Bleeding 1 a round. Nobody can reach DL 12 to stop the bleed"
    )
    assert said(events, "Bob", "warning") == "More can be done once nobody is in danger"


def test_an_arrow_stays_in_someone_whom_pulling_it_could_drop():
    table = Table(seed=1)
    table.add("Ann", hp=4)
    table.add("Cleric", hp=30, medicine=3)
    table.hit("Ann", 3, "pierce", embedded="arrow")
    events = table.patch_up()
    assert table.show("Ann").hp == 1
    assert "Pulling out the arrow could drop them" in said(events, "Ann", "warning")
    table.set("Cleric", medicine=9)
    assert said(table.patch_up(), "Ann", "patched") == "Object pulled out (Cleric)"


def test_an_arrow_comes_out_before_its_bleed_is_stopped():
    table = Table(seed=1)
    table.add("Ann", hp=14)
    table.add("Cleric", hp=30, medicine=4)
    table.hit("Ann", 10, "pierce", embedded="arrow")
    table.dice(6, 10)
    assert said(table.patch_up(), "Ann", "patched").startswith(
        "Object pulled out, bleeding stopped, stitched"
    )
    assert table.show("Ann").hp == 4


def test_shock_is_treated_until_they_are_stable():
    table = Table(seed=1)
    table.add("Ann", hp=14, con=10)
    table.add("Cleric", hp=30, medicine=14)
    table.hit("Ann", 20)
    events = table.patch_up()
    assert "dying" not in table.show("Ann").statuses
    assert table.show("Ann").hp == -6
    assert said(events, "Ann", "patched") == "Out of shock (Cleric)"


def test_time_stops_before_a_death_that_the_healer_is_failing_to_prevent():
    table = Table(seed=1)
    table.add("Ann", hp=14, con=10)
    table.add("Cleric", hp=30)
    table.hit("Ann", 22)
    table.dice(*[1] * 9)
    events = table.patch_up()
    assert (table.show("Ann").hp, said(events, "Ann", "skip-stopped")) == (-9, "Is about to die")


def test_only_those_named_are_treated_and_the_others_are_not_left_to_bleed_for_long():
    table = bleeding_party()
    events = table.patch_up("Ann")
    assert (table.show("Ann").bleeding, table.show("Bob").bleeding, table.show("Bob").hp) == (0, 2, 18)
    assert "not among those to patch up" in said(events, "Bob", "warning")


def test_as_printed_a_rest_treats_nobody_unasked_and_under_a_preset_it_does():
    for preset, bleeding in (("as-printed", 1), ("gritty", 0)):
        table = Table(preset=preset, seed=1)
        table.add("Ann", hp=20)
        table.add("Cleric", hp=20, medicine=30)
        table.hit("Ann", 5, "pierce")
        table.rest(12)
        assert table.show("Ann").bleeding == bleeding


def test_the_one_try_at_binding_waits_for_the_ablest():
    table = Table("old-school", seed=1)
    for name in ("Ann", "Bob"):
        table.add(name, hp=20)
        table.hit(name, 5)
    table.add("Leech", hp=20, healing=12)
    events = table.patch_up()
    assert [said(events, name, "patched")[-7:] for name in ("Ann", "Bob")] == ["(Leech)"] * 2


def test_first_aid_and_medicine_each_go_to_the_best_at_it():
    table = Table("injury-bands", seed=1)
    table.add("Ann", hp=20)
    table.add("Medic", hp=20, first_aid=100, medicine=5)
    table.add("Doctor", hp=20, first_aid=5, medicine=100)
    table.hit("Ann", 17)
    events = table.patch_up()
    assert said(events, "Ann", "stabilised") == "Stabilised by Medic"
    assert said(events, "Ann", "medicine").startswith("Doctor")


def crowd(size, hurt):
    table = Table(seed=1)
    for index in range(size):
        table.add(f"P{index}", hp=100, medicine=30 if index == size - 1 else 12)
        if index < hurt:
            table.hit(f"P{index}", 5, "pierce")
    return table


def test_in_a_large_party_everyone_hurt_is_seen_to_and_the_well_do_not_count():
    events = crowd(110, hurt=20).patch_up()
    assert {said(events, f"P{index}", "patched").split(" (")[0] for index in range(20)} == {
        "Bleeding stopped, stitched"
    }
    (line,) = (each for each in events if (each.patient, each.kind) == ("P0", "patched"))
    assert "P109" in line.reason.steps[0]


def test_too_many_patients_are_refused():
    with pytest.raises(Refused, match="101 need patching up"):
        crowd(101, hurt=101).patch_up()


def hurt_party(rules, seed):
    table = Table(rules, seed=seed)
    skills = {
        "bleed-stun": {"medicine": seed % 9 - 2, "kit": seed % 7},
        "injury-bands": {"first_aid": 20 + seed, "medicine": seed},
        "wound-levels": {"healing": seed % 6},
        "wound-tables": {},
        "old-school": {"healing": 4 + seed % 8},
    }[rules]
    for index, name in enumerate(("Ann", "Bob", "Cy", "Di")):
        table.add(name, **({} if rules == "wound-levels" else {"hp": 20}), **(skills if index else {}))
    for name in table.names:
        lodged = {"embedded": "arrow"} if rules == "bleed-stun" and table.roll("1d2") == 1 else {}
        kind = {"bleed-stun": "pierce", "wound-tables": "slashing"}.get(rules)
        table.hit(name, table.roll("1d24"), kind, **lodged)
    return table


def test_nobody_is_left_to_burn_while_a_friend_is_bandaged():
    table = Table("wound-levels", seed=1)
    table.add("Ann", body=0)
    table.add("Bob")
    table.add("Cleric", healing=5)
    table.do("Bob", "add-wound", level="light")
    table.expose("Ann", "flaming-weapon")
    events = table.patch_up()
    assert "End Flaming Weapon on their chart first" in said(events, "Ann", "warning")
    assert {"first-aid-begun", "defense"}.isdisjoint(event.kind for event in events)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_kills_nobody_and_leaves_nothing_that_it_does_not_explain(rules):
    treated = 0
    for seed in range(60):
        table = hurt_party(rules, seed)
        dead = {name for name in table.names if "dead" in table.show(name).statuses}
        events = table.patch_up()
        assert {name for name in table.names if "dead" in table.show(name).statuses} == dead
        treated += any(event.kind == "patched" for event in events)
        if not any(event.kind == "warning" for event in events):
            clock = table.clock
            assert [event.text for event in table.patch_up()] == ["There is nothing that a healer can do"]
            assert table.clock == clock
            assert not any("bleeding" in table.show(name).statuses for name in {*table.names} - dead)
    assert treated > 20
