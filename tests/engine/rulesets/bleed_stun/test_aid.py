"""Rulebook: Performing first aid, Stop bleeding (stitches), Treating Major wounds."""

import pytest

AID = "treat Ada first-aid by=Bo"
SPLINT = "treat Ada second-aid by=Bo"
CLOTTED = "hit Ada 10 pierce\ntreat Ada stop-bleeding by=Bo total=14\nwait 1m"
STITCHED = f"{CLOTTED}\ntreat Ada stitch by=Bo\nwait 2m"


@pytest.fixture(autouse=True)
def _cast(table):
    table.play("add Ada hp=40 speed=6 conditioning=2\nadd Bo medicine=4 kit=5")


def kit(table):
    return table.show("Bo", "stats")["kit"]


def bleeds(table):
    return [(bleed["state"], bleed["rate"]) for bleed in table.show("Ada", "bleeds")]


@pytest.mark.parametrize(
    ("total", "gain"), [(20, 4), (19, 3), (15, 3), (14, 2), (10, 2), (9, 1), (5, 1), (4, 0)]
)
def test_first_aid_takes_a_minute_a_point_and_pays_after_an_hours_rest(table, total, gain):
    table.play(f"hit Ada 10\n{AID} total={total}\nrest 69m")
    assert table.hp("Ada") == 30
    table.play("rest 1m")
    assert table.hp("Ada") == 30 + gain


def test_the_hour_must_be_unbroken_rest(table):
    table.play(f"hit Ada 10\n{AID} total=20\nwait 2h\nrest 30m\nwait 1m\nrest 59m")
    assert table.hp("Ada") == 30


@pytest.mark.parametrize(("damage", "left"), [(1, 4), (5, 4), (6, 3), (25, 0)])
def test_every_five_points_begun_take_a_use_of_the_healers_kit(table, damage, left):
    table.play(f"hit Ada {damage}\n{AID} total=10")
    assert kit(table) == left


def test_each_point_is_treated_once_and_no_more_comes_back_than_was_treated(table):
    table.play(f"hit Ada 10\n{AID} total=4\nwait 10m")
    assert "no untreated injury" in table.refused(AID)
    table.play(f"hit Ada 2\n{AID} total=20\nrest 62m")
    assert (table.hp("Ada"), kit(table)) == (30, 2)


@pytest.mark.parametrize(
    ("before", "treatment", "cause"),
    [
        ("hit Ada 26", AID, "It takes 6 kit uses, and Bo has 5"),
        ("hit Ada 5 slash", AID, "not stable"),
        ("hit Ada 5 slash\ntreat Ada stop-bleeding total=12", AID, "bleeds must clot"),
        ("dice 1\nhit Ada 45", AID, "not stable"),
        ("hit Ada 5", f"{AID} mishap", "typed total"),
        ("hit Ada 5 slash crit at=head", SPLINT, "not stable"),
        ("hit Ada 5 slash", "treat Ada stitch", "no clotted bleed"),
        (f"hit Ada 5 crit at=head\n{AID} total=9", SPLINT, "Bo is busy giving first aid"),
        (f"hit Ada 5\nset Ada kit=1\n{AID} total=9", "treat Ada first-aid", "already under way"),
    ],
)
def test_what_the_rules_forbid_is_refused(table, before, treatment, cause):
    table.play(before)
    assert cause in table.refused(treatment)


@pytest.mark.parametrize(("face", "infected"), [(8, True), (7, False)])
def test_a_mishap_does_one_damage_and_may_infect_in_secret(table, face, infected):
    table.play(f"set Bo medicine=30\nhit Ada 10 crit at=head\ndice 1 {face}\n{AID}\nrest 2h")
    assert table.show("Ada", "hp", "infected", "statuses") == (29, infected, ["wounded"])


def test_a_typed_total_can_be_a_mishap_and_the_gm_then_picks_the_disease(table):
    table.play(f"hit Ada 5\n{AID} total=5 mishap\ndice 10\nwait 5m")
    assert table.show("Ada", "hp", "infected") == (34, True)
    table.play("do Ada add-affliction affliction=red-ague")
    assert table.show("Ada", "infected", "afflictions") == (False, [{"id": "red-ague", "stage": 0}])


@pytest.mark.parametrize("upset", ["dice 1\nhit Bo 10", "do Ada move", "do Ada interrupt"])
def test_first_aid_that_is_broken_off_wastes_the_kit_and_heals_nothing(table, upset):
    table.play(f"hit Ada 10\n{AID} total=20\nwait 9m\n{upset}\nrest 2h")
    assert (table.hp("Ada"), kit(table)) == (30, 3)


def test_stitching_takes_a_minute_for_each_point_of_bleeding(table):
    table.play(f"{CLOTTED}\ntreat Ada stitch by=Bo\nwait 119s")
    assert bleeds(table) == [("clotted", 2)]
    table.play("wait 1s")
    assert bleeds(table) == [("stitched", 2)]


def test_exertion_tears_stitches_for_one_bleeding_unless_conditioning_makes_the_original_dl(table):
    table.play(f"{STITCHED}\ndo Ada move\ndice 12\ndo Ada exert")
    assert bleeds(table) == [("stitched", 2)]
    table.play("dice 11\ndo Ada exert")
    assert bleeds(table) == [("open", 1)]


def test_even_walking_may_reopen_a_clot(table):
    told = table.play(f"{CLOTTED}\ndice 11\ndo Ada move")
    assert bleeds(table) == [("open", 2)]
    assert "Without stitches" in told.assumption("torn-open")


def test_after_a_long_rest_there_is_nothing_to_tear(table):
    table.play(f"{STITCHED}\nwait 1d")
    assert bleeds(table) == [("stitched", 2)]
    table.play("rest 8h\ndo Ada exert")
    assert bleeds(table) == []


@pytest.mark.parametrize(("marks", "dl"), [(1, 15), (2, 20), (3, 25)])
def test_second_aid_takes_ten_minutes_a_mark_and_eases_the_penalty_by_one(table, marks, dl):
    table.play(f"hit Ada {5 * marks} crit at=left-leg\n{SPLINT} total={dl - 1}\nwait {10 * marks}m")
    table.play(f"{SPLINT} total={dl}\nwait {600 * marks - 1}s")
    assert table.show("Ada", "penalty") == -marks
    table.play("wait 1s")
    assert table.show("Ada", "penalty", "speed") == (1 - marks, 7 - marks)
    assert table.show("Ada", "wounds")[0]["level"] == marks
    assert "no untreated wound" in table.refused(SPLINT)


def test_any_injury_to_the_same_part_restores_the_penalty_until_it_is_treated_again(table):
    table.play(f"hit Ada 10 crit at=left-leg\n{SPLINT} total=20\nwait 20m\nhit Ada 1 at=head")
    assert table.show("Ada", "penalty") == -1
    table.play("hit Ada 1 at=left-leg")
    assert table.show("Ada", "penalty") == -2
    table.play(f"{SPLINT} total=20\nwait 20m")
    assert table.show("Ada", "penalty") == -1


def test_a_nurse_stitches_dresses_and_splints_and_tries_a_failed_splint_next_morning(table):
    table.play("hit Ada 10 pierce crit at=left-arm\ntreat Ada stop-bleeding by=Bo total=14")
    told = table.play("dice 16 15\nrest 7h nurse=Bo")
    assert {"stitched", "dressed", "not-eased"} <= set(told.kinds)
    assert (table.show("Ada", "hp", "penalty"), kit(table)) == ((34, -2), 3)
    table.play("dice 16\nrest 2h nurse=Bo")
    assert table.show("Ada", "hp", "penalty", "bleeds") == (36, -1, [])
    assert "Fit after 20 days" in table.play("rest 90d nurse=Bo").texts
