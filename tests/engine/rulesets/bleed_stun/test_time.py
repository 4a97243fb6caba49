"""Bleeding, stun and shock outside combat, where a round is six seconds."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.table import Table

SPEARED = "add Ada hp=14 con=10\nhit Ada 10 pierce"


def test_a_bleed_ticks_every_six_seconds_however_they_are_divided(table):
    table.play("add Ada hp=40\nhit Ada 10 pierce\nwait 5s")
    assert table.hp("Ada") == 30
    table.play("wait 1s")
    assert table.hp("Ada") == 28
    table.play("wait 1m")
    assert table.hp("Ada") == 8


def test_two_stun_wear_off_a_round(table):
    table.play("add Ada hp=40\nhit Ada 15 force\nwait 6s")
    assert table.show("Ada", "stun") == 1


def test_a_skip_stops_for_everyone_a_second_before_a_party_member_drops(table):
    told = table.play(f"{SPEARED}\nadd Bo hp=40\nhit Bo 5 slash\ndice 11\nwait 8h")
    assert told.line("time")["text"] == "11 seconds passed, out of 8 hours"
    assert (told.line("skip-stopped")["name"], told.line("skip-stopped")["text"]) == (
        "Ada",
        "Is about to drop",
    )
    assert (table.hp("Ada"), table.hp("Bo")) == (2, 34)
    assert table.statuses("Ada") == {"bleeding"}


def test_a_skip_stops_before_a_downed_party_member_dies(table):
    told = table.play("add Ada hp=10 con=10\ndice 1\nhit Ada 15\nwait 1h")
    assert told.line("skip-stopped")["text"] == "Is about to die"
    assert table.hp("Ada") == -9


@pytest.mark.parametrize(("face", "outcome"), [(10, "stayed-conscious"), (9, "unconscious")])
def test_forcing_a_stopped_skip_meets_the_same_dice(table, face, outcome):
    table.play(f"{SPEARED}\ndice {face}\nwait 12s\nwait 12s")
    assert f"{face} on d20" in table.play("wait 1s force").why(outcome)
    assert table.hp("Ada") == 0


def test_treating_after_a_stop_lets_the_skip_run(table):
    table.play(f"{SPEARED}\ndice 1\nwait 8h\ntreat Ada stop-bleeding total=14")
    assert table.play("wait 8h").line("time")["text"] == "8 hours passed"
    assert table.show("Ada", "bleeding", "blood_loss") == (0, 2)


def test_a_forced_skip_plays_each_threshold_in_order_and_ends_at_death(table):
    # 4, 2, 0 (downed), -2, -4, -6 (dying), -9, -12 (dead).
    told = table.play(f"{SPEARED}\ndice 10 15\nwait 36500d force")
    milestones = [kind for kind in told.kinds if kind not in ("hit", "bleed", "blood-loss", "shock-loss")]
    assert milestones == ["time", "downed", "stayed-conscious", "dying", "unconscious", "died"]
    assert table.hp("Ada") == -12


def test_a_skip_of_over_a_century_is_refused(table):
    assert "100 years" in table.refused("wait 37000d")


def test_a_holder_who_bleeds_out_during_a_skip_lets_go(table):
    table.play(f"{SPEARED}\nadd Bo hp=40\nhit Bo 5 slash\ntreat Bo stop-bleeding by=Ada total=12")
    table.play("dice 1\nwait 24s force")
    assert table.hp("Bo") == 33


blows = st.tuples(
    st.sampled_from(["Ada", "Bo"]), st.integers(0, 16), st.sampled_from(["slash", "pierce", "crush/pierce"])
)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.lists(blows, min_size=1, max_size=4),
    st.booleans(),
    st.lists(st.integers(1, 25), min_size=2, max_size=7),
    st.integers(0, 999),
)
def test_one_long_skip_equals_many_short_ones(hits, held, pieces, seed):
    code = "add Ada hp=20 con=15\nadd Bo hp=25 con=12\nhit Bo 5 slash\n"
    code += "treat Bo stop-bleeding by=Ada total=12\n" if held else ""
    code += "".join(f"hit {name} {damage} {kind}\n" for name, damage, kind in hits)
    with Table(code, seed=seed) as long, Table(code, seed=seed) as short:
        long.play(f"wait {sum(pieces)}s force")
        short.play("".join(f"wait {piece}s force\n" for piece in pieces))
        # The second look shows whether both stand at the same point within a round.
        look = "show Ada\nshow Bo\nwait 3s force\nshow Ada\nshow Bo"
        assert long.play(look).results == short.play(look).results


def test_a_new_bleed_gets_a_whole_round_before_its_first_tick(table):
    table.play("add Ada hp=40\nhit Ada 5 slash\nwait 5s\nhit Ada 10 pierce\nwait 5s")
    assert table.show("Ada", "blood_loss") == 1
    table.play("wait 1s")
    assert table.show("Ada", "blood_loss") == 3


def test_pressure_begun_part_way_through_a_round_still_takes_the_whole_minute(table):
    table.play("add Ada hp=40\nhit Ada 5 slash\nwait 5s\ntreat Ada stop-bleeding total=12\nwait 59s")
    assert table.statuses("Ada") == {"pressure-held"}


def test_ending_a_combat_warns_of_shock_as_well_as_bleeding(table):
    told = table.play("add Ada hp=2 con=20\ndice 1\nhit Ada 12 slash\ncombat Ada\nend")
    assert told.line("warning")["text"] == "Still in danger: Bleeding 1 a round, in shock"


@pytest.mark.parametrize("skips", ["wait 1m force", "wait 7s force\n" * 9])
def test_an_incubation_stops_at_the_same_second_of_death_however_the_time_is_divided(table, skips):
    # Shock kills after 30 seconds, so 29 of the toxin's 60 have run.
    table.play(f"add Ada hp=10\ndice 1\nhit Ada 15\nexpose Ada stonecap-toxin total=10\n{skips}")
    table.play("do Ada revive\nwait 30s")
    assert table.statuses("Ada") == set()
    table.play("wait 1s")
    assert table.statuses("Ada") == {"sick"}
