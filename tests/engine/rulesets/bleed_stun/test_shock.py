"""Rulebook: Dying."""

import pytest

DIAGNOSE = "treat Ada diagnose-shock by=Bo"
TREAT = "treat Ada treat-shock by=Bo"


@pytest.fixture(autouse=True)
def _ada_is_dying_at_minus_ten(table):
    table.play("add Ada hp=10 con=20\nadd Bo\nadd Cy\ncombat Ada\ndice 1\nhit Ada 20")


def test_shock_must_be_recognised_at_dl_ten_before_it_is_treated(table):
    table.play(f"{DIAGNOSE} total=9")
    assert "Diagnose the shock first" in table.refused(TREAT)
    assert table.play(f"{DIAGNOSE} total=10").kinds == ["diagnosed"]
    assert "no undiagnosed shock" in table.refused(DIAGNOSE)


def test_each_success_at_dl_fifteen_spares_a_round_and_the_third_stabilises(table):
    table.play(f"{DIAGNOSE} total=10")
    for total, hp in [(15, -10), (14, -11), (15, -11), (3, -12)]:
        table.play(f"{TREAT} total={total}\nnext")
        assert table.hp("Ada") == hp
        assert "dying" in table.statuses("Ada")
    table.play(f"{TREAT} total=15\nnext\nend\nwait 1h")
    assert table.hp("Ada") == -12
    assert table.statuses("Ada") == {"downed", "unconscious", "stable", "exhausted"}


def test_there_is_one_attempt_a_round_whoever_makes_it(table):
    table.play(f"{DIAGNOSE} total=10\n{TREAT} total=2")
    assert "once this round" in table.refused("treat Ada treat-shock by=Cy")


def test_outside_combat_a_success_spares_one_round_only(table):
    table.play(f"end\n{DIAGNOSE} total=10\n{TREAT} total=15\nwait 18s")
    assert table.hp("Ada") == -12


def test_a_lone_healer_must_stop_the_bleeding_first(table):
    table.play(f"hit Ada 5 slash\n{DIAGNOSE} total=10\ntreat Ada stop-bleeding by=Bo total=3")
    assert "Stop it first" in table.refused(TREAT)
    assert "shock-eased" in table.play(f"treat Ada stop-bleeding by=Bo total=12\n{TREAT} total=15").kinds


def test_a_second_healer_banks_successes_that_count_once_the_bleeding_stops(table):
    table.play(f"hit Ada 5 slash\n{DIAGNOSE} total=10\ntreat Ada stop-bleeding by=Cy total=3")
    table.play(f"{TREAT} total=15\nnext\n" * 3)
    assert table.hp("Ada") == -18
    assert "dying" in table.statuses("Ada")
    table.play("treat Ada stop-bleeding by=Cy total=12\nnext")
    assert table.hp("Ada") == -18
    assert "dying" not in table.statuses("Ada")


def test_a_stabilised_patient_who_loses_hp_starts_dying_afresh(table):
    table.play(f"{DIAGNOSE} total=10\n" + f"{TREAT} total=15\nnext\n" * 3)
    assert "not in shock" in table.refused(TREAT)
    table.play("hit Ada 1\nnext")
    assert table.hp("Ada") == -12
    assert "Diagnose the shock first" in table.refused(TREAT)
