"""Ann has become a wolf, and has been hurt while she waited. Turning back adds her chart to the wolf's."""

from contextlib import closing, contextmanager

import pytest
from attrs import evolve

from suture_engine.model.commands import Hit, Rename, Transfer
from suture_engine.model.dice import Roller
from suture_engine.model.working_set import WorkingSet
from suture_engine.play.run import play
from suture_kernel.history.campaign import Campaign
from suture_kernel.storage.database import transaction
from tests.bridge.journal import step
from tests.playing import Table

EITHER_HP = pytest.mark.parametrize("keeps_hp", [True, False])
INJURIES = {
    "bleed-stun": "hit {} 15 slash crit at=head embedded=sword",
    "injury-bands": "hit {} 13 sp",
    "old-school": "hit {0} 3\ndo {0} edit stun=9",
    "wound-tables": "dice 6\nhit {} 15 slash",
    "wound-levels": "hit {0} 13 margin=20\nexpose {0} rotters-disease",
}


@contextmanager
def campaign(table):
    kernel = table.kernel
    with transaction(kernel._database):
        yield Campaign(kernel._database, kernel._codec, table.dice)


def shapes(table, rules="bleed-stun", stats=""):
    hp = ("", "") if rules == "wound-levels" else ("hp=40", "hp=30")
    table.play(f"rules {rules}\nadd Ann {hp[0]} {stats}\nadd Wolf {hp[1]} {stats}\nadd Doc")


def turn_back(table, keeps_hp=False, joins=True):
    """What is left of the form is then called Skin."""
    with campaign(table) as kept:
        entry = kept.perform(Transfer("wolf", "ann", keeps_hp=keeps_hp, joins=joins), bookkeeping=True)
        kept.perform(Rename("wolf", "Skin"), bookkeeping=True)
        kept.perform(Rename("ann", "Ann"), bookkeeping=True)
    return entry


def record(table, patient="ann"):
    with campaign(table) as kept:
        return kept.patient(patient)


def undo(table, root):
    with campaign(table) as kept:
        kept.undo(root)


def bleeds(table):
    return [(each["id"], each["rate"], each["state"]) for each in table.show("Ann", "bleeds")]


def levels(table):
    return [each["level"] for each in table.show("Ann", "wounds")]


# Every rule set.


@pytest.mark.parametrize("rules", INJURIES)
def test_a_clean_form_leaves_the_waiting_chart_as_it_was(table, rules):
    shapes(table, rules)
    table.play(INJURIES[rules].format("Ann"))
    before = record(table).state
    entry = turn_back(table)
    assert (record(table).state, entry.events, entry.rolls) == (before, (), ())


@EITHER_HP
@pytest.mark.parametrize("rules", INJURIES)
def test_a_clean_original_adds_nothing(rules, keeps_hp):
    states = []
    for joins in (True, False):
        with closing(Table()) as table:
            shapes(table, rules)
            table.play(INJURIES[rules].format("Wolf"))
            turn_back(table, keeps_hp, joins)
            states.append(record(table).state)
    assert states[0] == states[1]


@EITHER_HP
@pytest.mark.parametrize("rules", ["bleed-stun", "injury-bands", "old-school", "wound-tables"])
def test_a_death_goes_with_the_hp_at_which_it_came(table, rules, keeps_hp):
    shapes(table, rules)
    table.play("set Ann minion=yes\nhit Ann 40\nhit Wolf 2")
    entry = turn_back(table, keeps_hp)
    state = record(table).state
    assert (state.hp, state.dead, entry.events) == ((28, False, ()) if keeps_hp else (0, True, ()))


def test_rules_that_cannot_join_charts_replace_the_waiting_one(table):
    shapes(table)
    table.play("hit Ann 10 pierce\nhit Wolf 5 slash")
    with campaign(table) as kept:
        records, rules = WorkingSet(kept.store.load), evolve(kept.rules, join_charts=None)
        play(Transfer("wolf", "ann", joins=True), records, Roller(table.dice), kept.record, lambda _: rules)
    assert records.patient("ann").state.bleeding == 1


def test_hits_that_wait_for_a_type_still_do(table):
    shapes(table)
    with campaign(table) as kept:
        kept.perform(Hit("ann", 10, open_as="hers"))
        kept.perform(Hit("wolf", 5, open_as="its"))
    turn_back(table)
    assert [each.id for each in record(table).open_hits] == ["its", "hers"]


@EITHER_HP
def test_the_effects_of_a_fatal_blow_are_kept_only_for_the_dead(table, keeps_hp):
    shapes(table)
    table.play("hit Ann 60 pierce")
    turn_back(table, keeps_hp)
    assert [each.amount for each in record(table).fatal_blows] == ([] if keeps_hp else [60])


# Bleeding and Stun.


@pytest.mark.parametrize(("keeps_hp", "account"), [(True, (24, 30, 5, 1)), (False, (28, 40, 10, 2))])
def test_both_bleeds_run_and_blood_loss_goes_with_the_hp(table, keeps_hp, account):
    shapes(table)
    table.play("hit Ann 10 pierce crit at=head embedded=arrow\nhit Wolf 5 slash\nwait 6s")
    assert turn_back(table, keeps_hp).events == ()
    assert table.show("Ann", "hp", "max_hp", "injury", "blood_loss") == account
    assert bleeds(table) == [(1, 1, "open"), (2, 2, "open")]
    wounds, embedded, scars = table.show("Ann", "wounds", "embedded", "scars")
    assert ([each["id"] for each in (*wounds, *embedded)], levels(table), scars) == ([2, 2], [2], ["head"])


def test_stun_adds_up_and_floors_them_at_their_speed(table):
    shapes(table, stats="speed=4")
    table.play("hit Ann 10 force\nhit Wolf 10 force")
    turn_back(table)
    assert (table.show("Ann", "stun"), "prone" in table.statuses("Ann")) == (4, True)


def test_one_illness_runs_once_from_the_further_stage_and_an_incubation_stays_secret(table):
    shapes(table)
    table.play("expose Ann cholera total=30\nwait 12h\nexpose Ann grave-rot total=30")
    table.play("expose Wolf dysentery total=30\nexpose Wolf cholera total=30")
    assert turn_back(table).events == ()
    illnesses = [(each.number, each.id, each.stage) for each in record(table).state.illnesses]
    assert illnesses == [(1, "dysentery", 0), (2, "cholera", 1), (3, "grave-rot", 0)]
    assert table.show("Ann", "counters") == {"starvation": 1}


def test_pressure_on_the_waiting_shape_is_kept_up(table):
    shapes(table)
    table.play("hit Ann 10 pierce\ntreat Ann stop-bleeding by=Doc total=14\nwait 30s\nhit Wolf 5 slash")
    turn_back(table)
    assert (bleeds(table), record(table, "doc").attending) == ([(1, 1, "open"), (2, 2, "held")], ("ann",))
    table.play("wait 30s force")
    assert bleeds(table)[1] == (2, 2, "clotted")


@EITHER_HP
def test_first_aid_goes_on_only_for_the_hp_that_are_kept(table, keeps_hp):
    shapes(table)
    table.play("set Doc kit=5\nhit Ann 4\ntreat Ann first-aid by=Doc total=20")
    turn_back(table, keeps_hp)
    work, attending = record(table).state.work, record(table, "doc").attending
    assert (len(work), attending) == ((0, ()) if keeps_hp else (1, ("ann",)))


@EITHER_HP
@pytest.mark.parametrize("undone", range(5))
def test_undoing_a_hit_takes_only_its_bleed_and_a_treatment_stays(table, keeps_hp, undone):
    """The wolf has had more wounds than Ann, and each of hers has a number that it has used."""
    shapes(table)
    hits = ["Wolf 5 slash", "Wolf 5 slash", "Wolf 5 slash", "Ann 5 slash", "Ann 10 pierce"]
    roots = [step(table, f"hit {hit}") for hit in hits]
    turn_back(table, keeps_hp)
    table.play("treat Ann stop-bleeding wound=5 by=Doc total=14")
    whole = [*((number, 1, "open") for number in range(1, 5)), (5, 2, "held")]
    assert bleeds(table) == whole
    undo(table, roots[undone])
    assert bleeds(table) == whole[:undone] + whole[undone + 1 :]
    table.play("redo")
    assert bleeds(table) == whole


def test_a_wound_that_a_changed_hit_now_makes_takes_nobodys_number(table):
    shapes(table)
    table.play("hit Wolf 5 slash\nhit Wolf 5 slash")
    untyped = step(table, "hit Ann 5")
    table.play("hit Ann 10 pierce")
    turn_back(table)
    table.play("treat Ann stop-bleeding wound=3 by=Doc total=14")
    with campaign(table) as kept:
        entry = kept.journal.get(untyped)
        kept.amend(evolve(entry, command=evolve(entry.command, damage_type="slash")))
    *kept, (number, *new) = bleeds(table)
    assert (kept, new) == ([(1, 1, "open"), (2, 1, "open"), (3, 2, "held")], [1, "open"])
    assert number > 3


# Injury Bands.


@pytest.mark.parametrize(("keeps_hp", "left"), [(True, (27, 0)), (False, (37, 8))])
def test_lost_stun_points_add_up_to_the_maximum_and_cost_no_more_hp(table, keeps_hp, left):
    shapes(table, "injury-bands")
    table.play("hit Ann 15 sp\nhit Wolf 17 sp")
    turn_back(table, keeps_hp)
    assert table.show("Ann", "hp", "sp") == left


def test_someone_mauled_and_stabilised_stays_so(table):
    shapes(table, "injury-bands")
    table.play("set Doc first-aid=80\nhit Ann 32\ntreat Ann first-aid by=Doc total=10\nhit Wolf 2")
    assert turn_back(table).events == ()
    table.play("wait 2h")
    assert table.hp("Ann") == 8


# Old School.


def test_the_harder_stun_stands_and_bleeding_goes_on(table):
    shapes(table, "old-school")
    table.play("hit Ann 40\nheal Ann 5\ndo Ann edit stun=12\ndo Wolf edit stun=9")
    turn_back(table, keeps_hp=True)
    assert (table.show("Ann", "hp", "bleeding"), record(table).state.stun.cr) == ((30, 1), 12)


def test_someone_stabilised_at_0_hp_does_not_bleed_again(table):
    shapes(table, "old-school")
    table.play("hit Ann 40\ntreat Ann stabilize by=Doc total=9\ndo Wolf edit stun=9")
    turn_back(table)
    assert table.show("Ann", "hp", "bleeding", "stun") == (0, 0, 0)


# Wound Tables.


@pytest.mark.parametrize(("undone", "left"), [(0, [3, 6]), (1, [8, 6])])
def test_rolled_wounds_add_up_and_keep_their_bindings_through_an_undo(table, undone, left):
    shapes(table, "wound-tables")
    table.play("dice 8 3 6")
    roots = [step(table, f"hit {hit} slash") for hit in ("Wolf 10", "Ann 14", "Ann 14")]
    turn_back(table)
    assert table.show("Ann", "hp", "bleeding") == (12, 4 + 1 + 2)
    table.play("treat Ann bind wound=4 by=Doc")
    undo(table, roots[undone])
    assert (levels(table), table.show("Ann", "bleeding")) == (left, (1, 4)[undone])


@pytest.mark.parametrize(("stamina", "spent"), [(5, 4), (3, 3)])
def test_lost_pool_points_add_up_to_the_whole_pool(table, stamina, spent):
    shapes(table, "wound-tables", f"stamina={stamina}")
    table.play("dice 5 5\nhit Ann 14 slash\nhit Wolf 10 slash")
    turn_back(table)
    assert record(table).state.spent["stamina"] == spent


# Wound Levels.


def test_a_wound_with_no_room_rises_but_never_to_mortal(table):
    shapes(table, "wound-levels", "stamina=2 toughness=10")
    table.play("hit Wolf 12 margin=20\n" * 3 + "hit Wolf 14 margin=20")
    table.play("hit Ann 12 margin=20\nhit Ann 14 margin=20")
    assert turn_back(table).rolls == ()
    assert levels(table) == [2, 2, 2, 4, 3, 4]


def test_a_faint_and_a_disease_keep_to_their_wound_through_an_undo(table):
    shapes(table, "wound-levels", "toughness=10")
    table.play("hit Wolf 11")
    first = step(table, "hit Ann 10")
    table.play("hit Ann 13 margin=0\nexpose Ann rotters-disease")
    turn_back(table)
    table.play("treat Ann stabilize wound=4 by=Doc total=20")
    undo(table, first)
    body = record(table).state
    assert [(each.id, each.level, each.stable) for each in body.wounds] == [(1, 1, False), (4, 3, True)]
    assert (body.faint.wounds, [each.wound for each in body.afflictions]) == ((4,), [4])


def test_a_hazard_runs_once(table):
    shapes(table, "wound-levels")
    table.play("expose Ann creature-tentacle attack=18\nexpose Wolf creature-tentacle attack=14")
    turn_back(table)
    assert [each["target"] for each in table.show("Ann", "afflictions")] == [18]


def test_with_no_hp_a_death_on_either_chart_stands(table):
    shapes(table, "wound-levels", "toughness=10")
    table.play("hit Wolf 11\nhit Ann 13 margin=-1")
    turn_back(table, keeps_hp=True)
    assert (record(table).state.dead, levels(table)) == (True, [1, 3])
