"""Faults that lie between rules: who is busy, what breaks work off, nights, whole days, and killing blows."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from suture_engine.model.commands import Hit, Leave, Part, Return, Treat
from suture_engine.model.errors import Refused
from tests.engine.table import Table

TWO_BLEEDERS = "add Ada hp=40\nadd Bo hp=40\nadd Doc hp=40 kit=9\nhit Ada 5 pierce\nhit Bo 5 pierce\n"
HOLDING = f"{TWO_BLEEDERS}treat Ada stop-bleeding by=Doc total=20\n"
# Each starts work that takes minutes, and names the event that tells of its end.
WORK = {
    "first aid": ("add Ada hp=35/40\nadd Doc hp=40 kit=1\ntreat Ada first-aid by=Doc total=20", "dressed"),
    "stitching": (
        "add Ada hp=40\nadd Doc hp=40\ndo Ada add-bleed rate=2\ndo Ada edit-bleed wound=1 state=clotted\n"
        "treat Ada stitch by=Doc",
        "stitched",
    ),
    "second aid": (
        "add Ada hp=40\nadd Doc hp=40\ndo Ada add-wound at=head\ntreat Ada second-aid by=Doc total=20",
        "eased",
    ),
    "wound-levels": (
        "rules wound-levels\nadd Ada\nadd Doc healing=0\nhit Ada 11\ntreat Ada first-aid by=Doc total=20",
        "first-aid",
    ),
}


def mixed(table, *, absorbed=0, options=None, **parts):
    parts = tuple(Part(*each) for each in parts.items())
    amount = sum(part.amount for part in parts)
    return table.perform(Hit("ada", amount, options=options or {}, parts=parts, absorbed=absorbed))


def levels(table, name="Ada"):
    return [wound["level"] for wound in table.show(name, "wounds")]


@pytest.mark.parametrize("absorbed", [0, 6, 19])
def test_31_a_blow_of_several_types_counts_whole_and_follows_its_largest(table, absorbed):
    # 19 is three steps: three marks, and of pierce, B, B, S.
    table.play("add Ada hp=40")
    mixed(table, absorbed=absorbed, options={"crit": "yes", "at": "torso"}, pierce=8, slash=4, poison=7)
    assert table.show("Ada", "hp", "bleeding", "stun") == (21 + absorbed, 2, 1)
    assert [wound["name"] for wound in table.show("Ada", "wounds")] == ["Mortal wound"]


@pytest.mark.parametrize(
    ("parts", "bleeding", "stun"),
    [
        ({"radiant": 9, "slash": 1}, 1, 1),
        ({"slash": 4, "fire": 6}, 0, 2),
        ({"crush": 3, "bludgeoning": 3, "pierce": 4}, 0, 2),
        ({"poison": 6, "acid": 4, "slash": 0}, 0, 0),
    ],
)
def test_31_only_a_type_with_a_row_can_lead(table, parts, bleeding, stun):
    table.play("add Ada hp=40")
    mixed(table, **parts)
    assert table.show("Ada", "hp", "bleeding", "stun") == (30, bleeding, stun)


@pytest.mark.parametrize(
    ("parts", "wounds"),
    [
        ({"slash": 9, "fire": 9}, []),
        ({"slash": 10, "fire": 9}, ["slash"]),
        ({"slash": 10, "fire": 11}, ["burn", "slash"]),
        ({"force": 5, "thunder": 5}, ["kinetic"]),
        ({"force": 10, "thunder": 10}, ["kinetic"]),
    ],
)
def test_31_wound_tables_test_each_type_alone_and_once(table, parts, wounds):
    table.play("rules wound-tables\nadd Ada hp=30")
    table.dice.waiting.extend([1] * len(wounds))
    mixed(table, absorbed=4, **parts)
    assert [wound["type"] for wound in table.show("Ada", "wounds")] == wounds
    assert table.hp("Ada") == 34 - sum(parts.values())


@pytest.mark.parametrize("absorbed", [0, 6, 11])
def test_31_old_school_stuns_by_the_whole_blow(table, absorbed):
    table.play("rules old-school\nadd Ada hp=20")
    table.dice.waiting.extend([5, 5])
    mixed(table, absorbed=absorbed, slash=6, fire=5)
    assert table.show("Ada", "hp", "stun") == (9 + absorbed, 1)


def test_31_elsewhere_a_mixed_blow_is_one_blow(table):
    table.play("rules injury-bands\nadd Ada hp=100")
    mixed(table, absorbed=5, slash=20, fire=15)
    assert (table.hp("Ada"), table.statuses("Ada")) == (70, {"injured"})
    table.play("rules wound-levels")
    mixed(table, options={"margin": "0"}, slash=6, fire=6)
    assert levels(table) == [2]


def test_41_a_stunned_healer_is_refused_until_the_gm_overrules_it(table):
    table.play(f"{TWO_BLEEDERS}hit Doc 10 fire")
    refusal = table.refused("treat Ada stop-bleeding by=Doc total=20")
    assert "Doc is stunned" in refusal
    assert "force" in refusal
    told = table.play("treat Ada stop-bleeding by=Doc total=20 force")
    assert "Doc is stunned" in told.why("overruled")
    table.play("combat Doc Ada\nnext\nnext\nnext")
    assert table.show("Ada", "hp", "bleeding") == (35, 0)


def test_41_what_the_gm_overruled_does_not_cover_what_comes_after(table):
    table.play(f"{TWO_BLEEDERS}hit Doc 10 fire\ntreat Ada stop-bleeding by=Doc total=20 force\nwait 12s")
    assert table.show("Ada", "bleeding") == 0
    told = table.play("hit Doc 10 fire")
    assert "Doc is stunned" in told.why("stops-treating")
    assert "The healer has stopped." in told.why("reopened")


def test_41_one_stun_and_a_spent_turn_refuse_nothing(table):
    table.play(f"{HOLDING}hit Doc 5 fire\ncombat Bo Doc\nhit Ada 5 pierce")
    table.play("treat Ada stop-bleeding by=Doc total=1\n" * 3 + "treat Ada stop-bleeding by=Doc total=20")
    assert table.show("Ada", "bleeding") == 0


def test_41_whoever_is_made_to_start_on_a_second_patient_lets_go_of_the_first(table):
    table.play(HOLDING)
    assert "busy holding pressure" in table.refused("treat Bo stop-bleeding by=Doc total=20")
    told = table.play("treat Bo stop-bleeding by=Doc total=20 force")
    assert told.line("reopened")["name"] == "Ada"
    assert [table.show(name, "bleeding") for name in ("Ada", "Bo")] == [1, 0]


def test_41_a_healer_is_free_once_the_bleed_clots(table):
    table.play(f"{HOLDING}wait 1m\ntreat Bo stop-bleeding by=Doc total=20")
    assert [table.show(name, "bleeding") for name in ("Ada", "Bo")] == [0, 0]


@pytest.mark.parametrize(("gone", "why"), [("doc", "The healer is gone."), ("ada", "The patient is gone.")])
def test_41_pressure_ends_when_either_leaves_and_does_not_resume(table, gone, why):
    table.play(HOLDING)
    (event,) = table.perform(Leave(gone))
    assert (event.patient, event.kind, event.reason.steps) == ("ada", "reopened", (why,))
    assert table.perform(Leave(gone)) == table.perform(Return(gone)) == ()
    table.play("treat Bo stop-bleeding by=Doc total=20\nwait 12s")
    assert table.show("Ada", "hp", "bleeding") == (33, 1)


def test_41_force_goes_by_its_exact_name_and_lifts_no_other_refusal(table):
    table.play("add Ada hp=20\nadd Doc hp=20\nhit Ada 5 pierce embedded=arrow\nhit Doc 10 fire")
    assert "Pull out the arrow first" in table.refused("treat Ada stop-bleeding by=Doc total=20 force")
    assert "force" not in table.refused("treat Ada stop-bleeding by=Doc total=20")
    for name in ("FORCE", " force"):
        with pytest.raises(Refused, match="Unknown option"):
            table.perform(Treat("ada", "remove-object", "doc", total=20, options={name: "yes"}))


def test_41_a_nurse_holds_one_patient_at_a_time_and_stitches_once_both_are_safe(table):
    told = table.play(f"{TWO_BLEEDERS}set Doc kit=0\ndice 20 20\nrest 5m Ada Bo nurse=Doc")
    # Bo bleeds for the ten rounds of Ada's minute.
    assert (table.hp("Ada"), table.hp("Bo")) == (35, 25)
    assert told.kinds.count("stitched") == 2


@pytest.mark.parametrize("lengths", [[900], [1, 59, 1, 1, 70, 768], [61, 61, 61, 717]])
def test_41_a_nurse_gives_one_first_aid_after_another_however_the_rest_is_divided(table, lengths):
    table.play("add Ada hp=10/20\nadd Bo hp=10/20\nadd Doc kit=4\ndice 10 10")
    kinds = [kind for each in lengths for kind in table.play(f"rest {each}s Ada Bo nurse=Doc").kinds]
    assert (kinds.count("first-aid"), kinds.count("dressed")) == (2, 1)
    assert "dressed" in table.play("rest 6m Ada Bo nurse=Doc").kinds


def test_41_a_nurse_who_is_holding_someone_else_comes_when_that_is_done(table):
    table.play(f"{HOLDING}set Doc kit=0\ndice 20\nrest 2m Bo nurse=Doc")
    assert table.show("Bo", "hp", "bleeding") == (25, 0)


def test_41_the_odds_wait_for_a_healer_who_cannot_act(table):
    # 4 HP and bleeding 2 is death in round 7. 14 stun takes those seven rounds to wear off.
    table.play("add Ada hp=14\nadd Doc medicine=30\nhit Ada 10 pierce")
    ask = "odds Ada rounds=7 treat=stop-bleeding by=Doc"
    for stun, dead in ((0, 0), (14, 1)):
        assert Fraction(table.play(f"do Doc edit-stun points={stun}\n{ask}").results[0]["dead"]) == dead


@pytest.mark.parametrize("work", WORK)
@pytest.mark.parametrize("victim", ["Ada", "Doc"])
def test_42_work_that_takes_minutes_is_broken_off_by_a_hit(table, work, victim):
    start, done = WORK[work]
    told = table.play(f"{start}\nhit {victim} 1")
    why = told.why("first-aid-abandoned" if work == "wound-levels" else "interrupted")
    if victim == "Ada":
        assert why == "The patient was hit."
    else:
        assert (why, told.why("stops-treating")) == ("The healer has stopped.", "Doc was hit.")
    assert done not in table.play("wait 1h").kinds


@pytest.mark.parametrize("work", WORK)
@pytest.mark.parametrize("gone", ["ada", "doc"])
def test_42_work_ends_when_either_leaves(table, work, gone):
    start, done = WORK[work]
    table.play(start)
    assert len(table.perform(Leave(gone))) == 1
    assert done not in table.play("wait 1h").kinds


@pytest.mark.parametrize("work", WORK)
def test_42_work_goes_on_while_others_are_hit(table, work):
    start, done = WORK[work]
    table.play(f"{start}\nadd Cy\nhit Cy 1\nheal Doc 0")
    assert done in table.play("wait 1h").kinds


@pytest.mark.parametrize(
    "opening",
    [
        "hit Ada 5 pierce",
        "do Ada add-bleed",
        "do Ada add-affliction affliction=viper-venom stage=1\ndice 20\nwait 10m",
    ],
)
def test_42_first_aid_is_broken_off_when_the_patient_starts_to_bleed(table, opening):
    table.play("add Ada hp=20/40\nadd Doc kit=4\ntreat Ada first-aid by=Doc total=20")
    assert "started to bleed" in table.play(opening).why("interrupted")
    table.play("treat Ada stop-bleeding by=Doc total=20")


def test_42_a_hazard_that_wounds_is_a_hit_and_a_hit_does_not_end_pressure(table):
    table.play(f"{HOLDING}hit Doc 1\nhit Ada 1")
    assert table.show("Ada", "bleeding") == 0
    with Table(WORK["wound-levels"][0]) as other:
        assert "first-aid-abandoned" in other.play("expose Doc flaming-weapon").kinds


@pytest.mark.parametrize(
    ("day", "defense"),
    [
        ("rest 23h Ada nurse=Doc\nwait 1h", 13),
        ("wait 23h\nrest 1h Ada nurse=Doc", 10),
        ("rest 12h Ada nurse=Doc\nwait 12h", 10),
        ("rest 13h Ada warm\nrest 11h Ada nurse=Doc", 12),
        ("rest 23h Ada harsh\nrest 1h Ada", 10),
        ("wait 23h\ndo Ada add-wound at=head\nwait 1h", 10),
        ("do Ada add-wound at=head\nwait 23h\ndo Ada remove-wound wound=1\nwait 1h", 9),
    ],
)
@pytest.mark.parametrize(("short_by", "stage"), [(0, 2), (1, 1)])
def test_43_resistance_goes_by_most_of_the_interval(table, day, defense, short_by, stage):
    # Cholera attacks with d20 + 6. Resting is +1, and a nurse's care and remedies +1 each.
    table.play("add Ada\nadd Doc\ndo Ada add-affliction affliction=cholera stage=1")
    table.play(f"dice {defense - 6 - short_by}\n{day}")
    assert table.show("Ada", "afflictions") == [{"id": "cholera", "stage": stage}]


def test_43_a_roll_that_only_the_nursing_could_turn_is_still_made(table):
    table.play("add Ada disease-defense=7\nadd Doc\ndo Ada add-affliction affliction=cholera stage=3")
    assert "is resisted" in table.play("dice 3\nrest 23h Ada nurse=Doc\nwait 1h").line("progression")["text"]


def test_43_a_nurse_stabilises_a_wound_whose_test_falls_outside_the_rest(table):
    table.play("rules wound-levels\nadd Ada\nadd Doc\nhit Ada 12 margin=0")
    table.play("dice 5 5\nrest 23h Ada nurse=Doc\nwait 1h")
    assert table.statuses("Ada") == {"wounded"}


NIGHTS = [
    ("rest 8h\nwait 15h\nrest 8h", 2),
    ("rest 8h\nwait 8h\nrest 8h", 2),
    ("rest 8h\nwait 7h\nrest 8h", 1),
    ("rest 8h\nwait 7h\nrest 9h", 2),
    ("rest 31h", 1),
    ("rest 16h\nrest 16h", 2),
    ("rest 7h\nwait 1m\nrest 7h", 0),
    ("rest 8h\nwait 15h\nrest 8h\nwait 8h\nrest 8h", 3),
]


@pytest.mark.parametrize(("time", "nights"), NIGHTS)
def test_44_going_to_bed_early_loses_no_night(table, time, nights):
    table.play("rules wound-tables\nadd Ada hp=90\n" + "dice 1\nhit Ada 30 slash\nheal Ada 30\n" * 3 + time)
    assert len(levels(table)) == 3 - nights


@pytest.mark.parametrize(("time", "nights"), NIGHTS)
def test_44_nor_under_bleed_stun(table, time, nights):
    table.play(f"add Ada hp=10/30\n{time}")
    assert table.hp("Ada") == 10 + 2 * nights


@pytest.mark.parametrize(
    "start", ["add Ada hp=10/30", "rules wound-tables\nadd Ada\n" + "do Ada add-wound type=slash row=1\n" * 2]
)
def test_44_a_night_that_comes_too_soon_says_so(table, start):
    told = table.play(f"{start}\nrest 8h\nwait 7h\nrest 8h")
    assert "another 1 hour" in told.why("too-soon")
    assert "16 hours" in told.assumption("too-soon")


def test_44_the_gap_between_nights_is_a_house_rule(table):
    table.adopt("house.hours_between_nights = 9")
    table.play("add Ada hp=10/30\nrest 8h\nwait 1h\nrest 8h")
    assert table.hp("Ada") == 14


def test_45_time_afoot_with_a_scratch_is_not_time_out_of_bed(table):
    table.play("rules injury-bands\nadd Ada hp=100\nhit Ada 1\nwait 20h\nhit Ada 59\nrest 1d")
    assert table.hp("Ada") == 41


def test_46_an_hour_afoot_does_not_spoil_a_day_in_a_good_hospital(table):
    told = table.play(
        "rules old-school\nadd Ada hp=20\nhit Ada 5\nwait 1h\ndice 3 3\nrest 23h conditions=comfortable"
    )
    assert "CR 6" in told.why("healed")
    assert table.hp("Ada") == 16


@pytest.mark.parametrize("overrule", ["do Ada revive hp=-3", "set Ada hp=-3"])
@pytest.mark.parametrize("blow", [{"pierce": 15}, {"pierce": 9, "fire": 6}])
def test_47_an_overruled_death_leaves_the_blows_wound_and_bleed(table, overrule, blow):
    table.play("add Ada hp=4/20")
    mixed(table, options={"crit": "yes", "at": "torso"}, **blow)
    assert table.statuses("Ada") == {"dead"}
    table.play(f"hit Ada 10 slash\n{overrule}")
    assert (table.show("Ada", "hp", "bleeding", "stun"), levels(table)) == ((-3, 2, 1), [3])
    assert "downed" in table.statuses("Ada")
    table.play("do Ada add-status status=dead\ndo Ada revive hp=-3")
    assert (table.show("Ada", "bleeding"), levels(table)) == (2, [3])


@pytest.mark.parametrize(
    ("scene", "statuses"),
    [
        ("rules old-school\nadd Ada hp=10", {"incapacitated", "unconscious", "dying", "bleeding"}),
        ("rules injury-bands\nadd Ada hp=10", {"incapacitated", "stable"}),
    ],
)
def test_47_other_rule_sets_overrule_to_below_0_too(table, scene, statuses):
    table.play(f"{scene}\nhit Ada 30\ndo Ada revive hp=-3")
    assert (table.hp("Ada"), table.statuses("Ada")) == (-3, statuses)


def test_47_a_minion_who_is_spared_rolls_the_wound_once(table):
    table.play("rules wound-tables\nadd Ada hp=30 minion\nhit Ada 30 slash\ndice 6\ndo Ada revive")
    assert (levels(table), table.show("Ada", "bleeding")) == ([6], 2)
    # Venom 10 takes another 2d10+5, and so it is the wound that kills.
    table.play("add Bo hp=15 minion\ndice 10 5 5\nhit Bo 5 venom\ndo Bo revive")
    assert levels(table, "Bo") == [10]


@pytest.mark.parametrize(
    ("scene", "stat"),
    [("add Ada", "(con)"), ("rules injury-bands\nadd Ada", "(body)"), ("add Ada minion", "minion")],
)
def test_47_hp_at_which_they_would_still_be_dead_is_refused_by_its_stat(table, scene, stat):
    table.play(f"{scene}\nhit Ada 50")
    assert stat in table.refused("do Ada revive hp=-10")


def test_shock_is_treated_beside_an_open_bleed_only_while_someone_else_works_on_it(table):
    table.play("add Ada hp=2\nadd Bo hp=20\nadd Doc\nadd Cy\ndo Cy add-bleed\ndice 1\nhit Ada 7 pierce")
    treat, tend = "treat Ada treat-shock by=Doc total=15", "treat Ada stop-bleeding by=Bo total=1"
    table.play("treat Ada diagnose-shock by=Doc total=10")
    assert "alone with the bleeding" in table.refused(treat)
    for leaving in ("treat Cy stop-bleeding by=Bo total=1", "do Bo edit-stun points=2"):
        table.play(f"{tend}\n{leaving}")
        assert "alone with the bleeding" in table.refused(treat)
    assert "shock-eased" in table.play(f"do Bo remove-stun\n{tend}\n{treat}").kinds


def test_a_refusal_that_a_stat_would_lift_names_it(table):
    table.play("add Ada hp=13/20\nadd Doc")
    assert "kit=2" in table.refused("treat Ada first-aid by=Doc force")
    table.play("set Doc kit=2\ntreat Ada first-aid by=Doc total=10\nrules wound-levels\nhit Ada 11")
    assert "healing=0" in table.refused("treat Ada first-aid by=Doc total=20 force")
    table.play("set Doc healing=0\ntreat Ada first-aid by=Doc total=20")


@pytest.mark.parametrize(("nurse", "left"), [("add Doc healing=0", []), ("add Doc", [0])])
def test_only_a_trained_healer_speeds_natural_healing(table, nurse, left):
    table.play(f"rules wound-levels\nadd Ada\n{nurse}\nhit Ada 1\nrest 1d Ada nurse=Doc")
    assert levels(table) == left


def test_a_wound_settles_by_itself_after_two_passed_tests_at_one_level(table):
    table.play("rules wound-levels\nadd Ada survival=0\nhit Ada 12 margin=0")
    table.play("dice 5 5 10\nwait 1d\ndice 1 1 1\nwait 1d\ndice 5 5 10 10\nwait 1d")
    assert (levels(table), "unstable" in table.statuses("Ada")) == ([3], True)
    assert "2 passed tests" in table.play("dice 5 5 10 10\nwait 1d").assumption("stabilised")
    assert "held" not in table.play("wait 7d").kinds


def test_one_untreated_moderate_wound_kills_a_default_character_at_most_one_time_in_three(table):
    def reaches(total, penalty_dice):
        rolls = list(product(range(1, 11), repeat=2 + penalty_dice))
        return Fraction(sum(sum(sorted(faces)[:2]) + 4 >= total for faces in rolls), len(rolls))

    # By hand: 10 stays awake and 6 lives. Each minute out cold is 1 harder, with the wound's Penalty die.
    wakes, still_out = 0, 1
    for minute in range(1, 20):
        wakes += still_out * reaches(10 + minute, 1)
        still_out *= reaches(6 + minute, 1) - reaches(10 + minute, 1)
    awake, out = reaches(10, 0), reaches(6, 0) - reaches(10, 0)
    # It ends in death unless two tests running are passed at Moderate, Serious or Critical.
    worsens = prod(1 - reaches(10, dice) ** 2 for dice in (1, 2, 3))
    by_hand = 1 - (awake + out * wakes) * (1 - worsens)

    table.play("rules wound-levels\nadd Up\nadd Out\nhit Up 12 margin=0\nhit Out 12 margin=-1")
    up, down = (Fraction(each["dead"]) for each in table.play("odds Up days=8\nodds Out days=8").results)
    played = 1 - awake * (1 - up) - out * (1 - down)
    # Healing outright on day 4 spares a very few.
    assert played == pytest.approx(by_hand, abs=0.001)
    assert round(float(played), 2) == 0.19
    assert played <= Fraction(1, 3)


@pytest.mark.parametrize(("faces", "afflictions"), [("6 6", 0), ("6 5", 1)])
def test_a_speed_test_avoids_an_inhaled_dose(table, faces, afflictions):
    table.play("rules wound-levels\nadd Ada speed=2")
    assert "not inhaled" in table.refused("expose Ada wyrms-tear dodge=14")
    table.adopt('afflictions.wyrms-tear.delivery = "inhalation"')
    table.play(f"dice {faces}\nexpose Ada wyrms-tear dodge=14")
    assert sum("Delivery: inhalation" in each.detail for each in table.findings("ada")) == afflictions
    assert len(table.show("Ada", "afflictions")) == afflictions


def test_the_game_systems_ongoing_damage_is_no_hit_and_breaks_nothing_off(table):
    table.play(WORK["first aid"][0])
    for victim in ("ada", "doc"):
        table.perform(Hit(victim, 1, periodic=True))
    assert "dressed" in table.play("wait 5m").kinds


@pytest.mark.parametrize(
    "stabilised",
    [
        "add Ada hp=-6/20\nheal Ada 0 magic\ndice 20",
        "rules injury-bands\nadd Ada hp=9/100 first-aid=60\ntreat Ada first-aid total=1 force",
        "rules old-school\nadd Ada hp=-2/20\ndo Ada stop-bleeding",
    ],
)
def test_the_game_systems_ongoing_damage_starts_the_dying_again(table, stabilised):
    table.play(stabilised)
    assert "dying" not in table.statuses("Ada")
    table.perform(Hit("ada", 1, periodic=True))
    assert "dying" in table.statuses("Ada")
