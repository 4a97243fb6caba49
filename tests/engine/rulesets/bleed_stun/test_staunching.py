"""Rulebook: Stop bleeding, Removing Arrows or other objects."""

import pytest

STOP = "treat Ada stop-bleeding by=Bo"
PULL = "treat Ada remove-object by=Bo"


@pytest.fixture(autouse=True)
def _cast(table):
    table.play("add Ada hp=40\nadd Bo hp=10 medicine=4\nadd Cy medicine=2")


def bleeds(table):
    return [bleed["state"] for bleed in table.show("Ada", "bleeds")]


@pytest.mark.parametrize(("damage", "dl"), [(5, 12), (10, 14), (20, 16)])
def test_the_dl_is_ten_and_two_for_each_point(table, damage, dl):
    table.play(f"hit Ada {damage} pierce\n{STOP} total={dl - 1}")
    assert bleeds(table) == ["open"]
    table.play(f"{STOP} total={dl}")
    assert bleeds(table) == ["held"]


def test_bleeds_are_treated_one_at_a_time_oldest_first_unless_named(table):
    table.play(f"hit Ada 10 pierce\nhit Ada 5 slash\nhit Ada 5 slash\n{STOP} wound=3 total=12")
    assert bleeds(table) == ["open", "open", "held"]
    table.play(f"{STOP} total=14\ncombat Ada")
    assert bleeds(table) == ["held", "open", "held"]
    assert table.hp("Ada") == 19


def test_a_wounded_healer_takes_the_wound_penalty(table):
    told = table.play(f"hit Ada 5 slash\nhit Bo 5 crit at=left-hand\ndice 8\n{STOP}")
    assert "8 on d20 + 4 Medicine − 1 wounds = 11 against 12" in told.why("treatment-failed")


@pytest.mark.parametrize(("assist_face", "state"), [(5, "held"), (4, "open")])
def test_an_assistant_who_makes_half_the_dl_adds_one(table, assist_face, state):
    table.play(f"hit Ada 10 pierce\ndice {assist_face} 9\n{STOP} assist=Cy")
    assert bleeds(table) == [state]


def test_assistance_is_shown_apart_from_a_given_total(table):
    told = table.play(f"hit Ada 10 pierce\n{STOP} assist=Cy total=13 assist-total=7")
    assert "Given total 7 against 7" in told.why("assist")
    assert "Given total 13 + 1 assistance = 14 against 14" in told.why("pressure")


@pytest.mark.parametrize(
    ("before", "treatment", "cause"),
    [
        ("", "treat Bo stop-bleeding", "Bo has no open bleed"),
        ("", f"{STOP} wound=7", "no wound 7"),
        ("", f"{STOP} assist=Bo", "both the healer and the assistant"),
        ("", f"{STOP} assist-total=9", "no assistant"),
        ("", PULL, "no embedded object"),
        ("", "do Ada release-pressure", "Nobody is holding"),
        ("dice 1\nhit Bo 10", STOP, "Bo is unconscious"),
        ("hit Cy 30", f"{STOP} assist=Cy", "Cy is dead"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_roll(table, before, treatment, cause):
    table.play(f"hit Ada 5 slash\n{before}")
    assert cause in table.refused(treatment)


def test_a_minute_of_pressure_clots_the_bleed(table):
    table.play(f"hit Ada 10 pierce\n{STOP} total=14\nwait 59s")
    assert table.statuses("Ada") == {"pressure-held"}
    table.play("wait 1s")
    assert bleeds(table) == ["clotted"]
    assert table.show("Ada", "hp", "statuses") == (30, [])


def test_in_combat_that_minute_is_ten_rounds(table):
    table.play(f"hit Ada 10 pierce\ncombat Ada\n{STOP} total=14" + "\nnext" * 9)
    assert bleeds(table) == ["held"]
    table.play("next")
    assert (bleeds(table), table.hp("Ada")) == (["clotted"], 28)


def test_letting_go_restores_the_full_rate_and_the_minute_starts_over(table):
    table.play(f"hit Ada 10 pierce\n{STOP} total=14\nwait 54s\ndo Ada release-pressure\nwait 6s")
    assert table.hp("Ada") == 28
    table.play(f"{STOP} total=14\nwait 54s")
    assert bleeds(table) == ["held"]


def test_a_holder_who_passes_out_lets_the_next_round_bleed(table):
    table.play(f"hit Ada 10 pierce\n{STOP} total=14\ncombat Bo Ada\ndice 1\nhit Bo 10\nnext")
    assert (bleeds(table), table.hp("Ada")) == (["open"], 28)


def test_a_holder_who_is_downed_but_awake_keeps_holding(table):
    table.play(f"hit Ada 10 pierce\n{STOP} total=14\ndice 20\nhit Bo 10\nwait 1m")
    assert (bleeds(table), table.hp("Ada")) == (["clotted"], 30)


def test_a_patient_who_holds_their_own_bleed_lets_go_on_passing_out(table):
    table.play("hit Ada 10 pierce\ntreat Ada stop-bleeding total=14\ndice 1\nhit Ada 30")
    assert bleeds(table) == ["open"]


def test_an_arrow_keeps_its_own_bleed_open_and_no_other(table):
    table.play(f"hit Ada 5 pierce embedded=arrow\nhit Ada 5 slash\n{STOP} total=12")
    assert bleeds(table) == ["open", "held"]
    assert "Pull out the arrow first" in table.refused(STOP)
    table.play(f"{PULL} total=10\n{STOP} total=12")
    assert (bleeds(table), table.hp("Ada")) == (["held", "held"], 30)


@pytest.mark.parametrize(
    ("thing", "dl"),
    [("arrow", 10), ("bolt", 10), ("sword", 15), ("spear", 15), ("arrow removal-dl=18", 18)],
)
def test_a_clean_pull_does_no_harm(table, thing, dl):
    told = table.play(f"hit Ada 10 pierce embedded={thing}\n{PULL} total={dl}")
    assert f"against {dl}" in told.why("removed")
    assert table.show("Ada", "hp", "bleeding", "embedded") == (30, 2, [])


@pytest.mark.parametrize(
    ("total", "faces", "damage"), [(14, "2", 2), (11, "3", 3), (10, "3 3", 6), (5, "1 2 3", 6)]
)
def test_a_bad_pull_costs_a_d3_and_another_for_each_five_short_and_one_bleeding(table, total, faces, damage):
    table.play(f"hit Ada 10 pierce embedded=spear\ndice {faces}\n{PULL} total={total}")
    assert table.show("Ada", "hp", "bleeding", "stun", "embedded") == (30 - damage, 3, 0, [])
    assert bleeds(table) == ["open"]


def test_a_bad_pull_can_open_a_bleed_and_down_the_patient(table):
    table.play(f"set Ada hp=6\nhit Ada 4 pierce embedded=arrow\ndice 2 10\n{PULL} total=9")
    assert table.show("Ada", "hp", "bleeding", "statuses") == (0, 1, ["bleeding", "downed"])
