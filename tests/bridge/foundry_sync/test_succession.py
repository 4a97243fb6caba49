"""Injuries follow the creature from one actor to another."""

import pytest
from attrs import evolve

from suture_engine.model.records import Combatant
from suture_engine.rules.contract import RuleSet
from suture_kernel.foundry_sync.snapshots import Origin, Passage, Succession
from suture_kernel.protocol import requests, syncing
from tests.bridge.foundry import Actor, gm_report, place, post_cards, turn
from tests.bridge.journal import chart, kinds


@pytest.fixture
def ann(table):
    """On 20 of 30, bleeding 2."""
    ann = place(table, "ann", 30)
    ann.land(ann.damaging(10, id="stab", piercing=10))
    return ann


def become(old, id, hp=None, max_hp=None, **origin):
    new = Actor(old.table, id, hp or old.hp, max_hp or old.max_hp)
    new.report(origin=Origin(old.id, **origin))
    if not origin.get("how"):
        old.table.send(syncing.Report(gone=(old.id,)))
    return new


@pytest.mark.parametrize("told", [True, False])
def test_36_the_bleed_follows_a_form_with_the_same_hp_both_ways(table, ann, told):
    bear = become(ann, "bear", shares_hp=True)
    turn(table, 1, "bear", "bear")
    assert bear.settle() == (18, 18)
    if told:
        ann.report(origin=Origin("bear", shares_hp=True))
    table.send(syncing.Report(gone=("bear",)))
    ann.report()
    turn(table, 2, "ann", "ann")
    # The game system hands back the HP that the form had, which the tick has overtaken.
    ann.land(ann.restoring(18))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((16, 16), 2)


def test_36_a_form_with_hp_of_its_own_bleeds_those_and_the_old_hp_wait(table, ann):
    post_cards(table)
    bear = become(ann, "bear", 34, 34)
    assert (bear.settle(), post_cards(table)) == ((34, 34), [])
    turn(table, 1, "bear", "bear")
    assert bear.settle() == (32, 32)
    ann.report(origin=Origin("bear"))
    assert (ann.settle(), table.show("Ann", "max_hp", "bleeding")) == ((20, 20), (30, 2))
    ann.land(ann.undoing("stab", 10))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((30, 30), 0)


def test_36_blood_that_a_form_loses_from_its_own_hp_is_not_missing_from_the_original(table, ann):
    wolf = become(ann, "wolf", 11, 11)
    table.play("wait 6s")
    assert (wolf.settle(), table.show("Wolf", "blood_loss")) == ((9, 9), 2)
    ann.report(origin=Origin("wolf"))
    ann.land(ann.healing(20))
    assert ann.settle() == (30, 30)


@pytest.mark.parametrize("how", [Succession.BECAME, Succession.LINKED])
def test_36_the_originals_blood_loss_waits_with_its_hp(table, ann, how):
    table.play("wait 18s")
    assert ann.settle() == (14, 14)
    wolf = Actor(table, "wolf", 5, 11)
    wolf.report(origin=Origin("ann", how))
    wolf.land(wolf.healing(6))
    assert wolf.settle() == (11, 11)
    ann.report(origin=Origin("wolf", how))
    ann.land(ann.healing(20))
    assert (ann.settle(), table.show("Ann", "blood_loss", "bleeding")) == ((24, 24), (6, 2))


def test_a_change_of_actor_in_the_middle_of_a_turn_charges_nothing_and_the_turn_still_ends(table):
    ann, _ = place(table, "ann", 30), place(table, "bob", 9)
    ann.land(ann.damaging(10, piercing=10))
    ann.land(ann.damaging(5, fire=5))
    table.send(syncing.Turn("fight", 1, "a", order("ann")))
    ann.settle()
    bear = become(ann, "bear")
    table.send(syncing.Turn("fight", 1, "b", order("bear"), 1))
    assert (bear.settle(), table.show("Bear", "stun")) == ((13, 13), 0)
    table.send(syncing.Turn("fight", 2, "a", order("bear"), 1))
    assert bear.settle() == (11, 11)
    for round, current in ((1, "b"), (1, "a"), (0, None)):
        table.send(syncing.Turn("fight", round, current, order("bear"), -1))
    assert (bear.settle(), table.show("Bear", "stun")) == ((15, 15), 1)


def order(first):
    return (Combatant("a", first), Combatant("b", "bob"))


def test_a_move_that_is_told_twice_happens_once(table, ann):
    moved = Actor(table, "moved", ann.hp, ann.max_hp)
    for _ in range(2):
        moved.report(origin=Origin("ann"))
    table.send(syncing.Report(gone=("ann",)))
    assert (moved.settle(), table.show("Moved", "bleeding")) == ((20, 20), 2)


def test_hp_below_0_and_what_is_still_in_the_outbox_go_along(table, ann):
    table.play("dice 20\nhit Ann 23")
    assert become(ann, "moved").settle() == (0, -3)


def test_the_history_and_a_waiting_type_go_along(table):
    ann = place(table, "ann", 30)
    ann.land(ann.typing(20))
    moved = become(ann, "moved")
    report = gm_report(table, *post_cards(table))
    table.send(requests.CompleteHit(report["root"], "pierce"))
    assert (table.show("Moved", "bleeding"), kinds(chart(table, "moved")["history"][1]["story"])[0]) == (
        2,
        "hit",
    )
    table.send(requests.Undo(report["root"]))
    assert (moved.settle(), table.show("Moved", "bleeding")) == ((30, 30), 0)


@pytest.mark.parametrize("who", ["ann", "bob"])
def test_pressure_is_kept_when_healer_or_patient_moves(table, ann, who):
    actors = {"ann": ann, "bob": place(table, "bob", 9)}
    table.play("treat Ann stop-bleeding by=Bob total=20")
    become(actors[who], "moved")
    patient, healer = ("Moved", "Bob") if who == "ann" else ("Ann", "Moved")
    assert table.show(patient, "bleeding") == 0
    table.play(f"hit {healer} 50")
    assert table.show(patient, "bleeding") == 2


def test_a_copy_starts_with_the_injuries_and_goes_its_own_way(table, ann):
    place(table, "bob", 9)
    table.play("treat Ann stop-bleeding by=Bob total=20")
    twin = become(ann, "twin", how=Succession.COPIED)
    assert (table.show("Ann", "bleeding"), table.show("Twin", "bleeding")) == (0, 2)
    ann.land(ann.undoing("stab", 10))
    assert (ann.settle(), twin.settle(), table.show("Twin", "bleeding")) == ((30, 30), (20, 20), 2)


def test_a_copy_that_turns_out_to_replace_the_original_takes_its_history(table, ann):
    twin = become(ann, "twin", how=Succession.COPIED)
    twin.report(origin=Origin("ann"))
    table.play("undo")
    assert twin.settle() == (30, 30)


def test_an_actor_that_is_left_behind_bleeds_no_more_and_gets_the_creature_back(table, ann):
    token = Actor(table, "token", 20, 30)
    token.report(origin=Origin("ann", Succession.LINKED))
    table.play("wait 6s")
    assert (ann.settle(), token.settle()) == ((20, 20), (18, 18))
    ann.report(origin=Origin("token", Succession.LINKED))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((20, 20), 2)


def test_an_actor_with_injuries_of_its_own_keeps_them(table, ann):
    place(table, "token", 30)
    ann.report(origin=Origin("token", Succession.LINKED))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((20, 20), 2)


@pytest.mark.parametrize(
    "rules", ["bleed-stun", "injury-bands", "wound-levels", "wound-tables", "old-school"]
)
@pytest.mark.parametrize("how", Succession)
def test_the_whole_chart_goes_along_in_every_rule_set(seeded, rules, how):
    seeded.play(f"rules {rules}")
    ann = place(seeded, "ann", 30)
    seeded.play("hit Ann 3" if rules == "wound-levels" else "hit Ann 20 slashing")
    before = seeded.show("Ann")
    evolve(ann, id="bear", write=None, stamp=None).report(origin=Origin("ann", how))
    assert seeded.show("Bear") == before | {"id": "bear", "name": "Bear"}


def change_in_place(actor, hp):
    """As an unlinked token takes a form with HP of its own."""
    write, *numbers = actor.bookkeeping(hp)
    actor.max_hp = hp
    actor.land((evolve(write, new_form=True), *numbers))


def turn_back(form, hp, max_hp, **origin):
    return become(form, "heir", hp, max_hp, turns_back=True, **origin)


def test_hp_that_wait_for_a_token_to_turn_back_get_a_refund_made_meanwhile(table, ann):
    turn(table, 1, "ann", "ann")
    assert ann.settle() == (18, 18)
    change_in_place(ann, 11)
    ann.land(ann.damaging(3, fire=3))
    turn(table, 0, None, "ann", -1)
    assert ann.settle() == (8, 8)
    assert turn_back(ann, 18, 30).settle() == (20, 20)


def test_a_token_turns_back_to_its_first_hp_after_two_forms_and_a_move(table, ann):
    change_in_place(ann, 11)
    ann.land(ann.damaging(3, id="burn", fire=3))
    change_in_place(ann, 34)
    heir = turn_back(become(ann, "moved"), 20, 30)
    heir.land(heir.restoring(20, application="burn", undoes_damage=True))
    assert heir.settle() == (20, 20)
    heir.land(heir.undoing("stab", 10))
    assert (heir.settle(), table.show("Heir", "bleeding")) == ((30, 30), 0)


def test_a_copy_of_a_form_does_not_take_the_hp_that_wait_for_the_original(table, ann):
    change_in_place(ann, 11)
    twin = become(become(ann, "twin", how=Succession.COPIED), "other", 20, 30, turns_back=True)
    heir = turn_back(ann, 20, 30)
    heir.land(heir.undoing("stab", 10))
    assert (heir.settle(), twin.settle()) == ((30, 30), (20, 20))


@pytest.mark.parametrize("in_place", [True, False])
def test_a_forms_own_hp_do_not_pay_for_a_healing_that_is_taken_from_the_original(table, ann, in_place):
    ann.land(ann.healing(6))
    form = ann if in_place else become(ann, "wolf", 11, 11)
    if in_place:
        change_in_place(ann, 11)
    table.play("undo")
    assert form.settle() == (11, 11)


@pytest.mark.parametrize(("own_temp", "temp"), [(True, 0), (False, 8)])
def test_undo_gives_temporary_hp_back_unless_they_ended_with_the_form(table, ann, own_temp, temp):
    ann.land(ann.typing_temp(8))
    ann.land(ann.damaging(8, fire=8))
    heir = turn_back(ann, 20, 30, shares_hp=True, own_temp=own_temp)
    table.play("undo")
    assert (heir.settle(), heir.temp) == ((20, 20), temp)


def test_the_originals_temporary_hp_outlast_a_form_that_had_none(table):
    ann = place(table, "ann", 30, temp=8)
    ann.land(ann.damaging(8, fire=8))
    become(ann, "wolf", 11, 11, own_temp=True)
    ann.report(origin=Origin("wolf", turns_back=True, own_temp=True))
    table.play("undo")
    assert (ann.settle(), ann.temp) == ((30, 30), 8)


@pytest.mark.parametrize(("in_place", "in_form"), [(True, 11), (False, 30)])
def test_a_cards_undo_that_can_only_move_hp_gives_them_to_whoever_has_them_now(table, ann, in_place, in_form):
    table.play("do Ann remove-bleed wound=1\nwait 1h")
    ann.settle()
    form = ann if in_place else become(ann, "bear", shares_hp=True)
    if in_place:
        change_in_place(ann, 11)
    form.land(form.restoring(form.hp, application="stab", undoes_damage=True))
    assert form.settle() == (in_form, in_form)
    heir = turn_back(form, 20 if in_place else 30, 30, shares_hp=not in_place)
    assert heir.settle() == (30, 30)


def test_a_cards_write_to_an_actor_that_was_left_behind_makes_no_second_patient(table, ann):
    become(ann, "bear", shares_hp=True)
    ann.land(ann.restoring(30, application="stab", undoes_damage=True))
    assert table.send(syncing.Roster()).reply["patients"] == ["bear"]


def leaving(actor, id, new_hp, **origin):
    """The passage that a browser notes as the creature leaves that actor."""
    sheet = (actor.hp, actor.max_hp, actor.temp, actor.write, actor.stamp)
    return Passage(id, Origin(actor.id, **origin), *sheet, new_hp=new_hp)


def report_trail(actor, *trail):
    actor.table.send(syncing.Report(readings=(evolve(actor.reading(), trail=trail),)))


def test_a_trail_is_followed_once_however_often_it_is_told(table, ann):
    ann.land(ann.damaging(5, piercing=5), reported=False)
    wolf, heir = Actor(table, "wolf", 11, 11), Actor(table, "heir", 15, 30)
    wolf.land(wolf.damaging(5, piercing=5), reported=False)
    trail = leaving(ann, "in", 11), leaving(wolf, "out", 15, turns_back=True)
    for _ in range(2):
        report_trail(heir, *trail)
        assert (heir.settle(), table.show("Heir", "bleeding")) == ((15, 15), 4)
    assert table.send(syncing.Roster()).reply["patients"] == ["heir"]


@pytest.mark.parametrize("shares_hp", [False, True])
def test_turning_back_from_a_form_that_left_no_trail_wipes_no_injury(table, ann, shares_hp):
    bear = place(table, "bear", 20 if shares_hp else 34, max_hp=30 if shares_hp else 34)
    report_trail(
        ann, evolve(leaving(bear, "out", 20, turns_back=True, shares_hp=shares_hp), after=ann.write.id)
    )
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((20, 20), 2)
    assert table.send(syncing.Roster()).reply["patients"] == ["ann"]


def test_a_form_that_is_a_patient_already_is_not_begun_again(table):
    place(table, "ann", 30)
    bear = place(table, "bear", 30)
    bear.land(bear.damaging(10, piercing=10))
    bear.land(bear.damaging(5, piercing=5))
    inferred = Passage("bear", Origin("ann", shares_hp=True), 30, 30, new_hp=30, untagged=True)
    report_trail(bear, inferred)
    assert (bear.settle(), table.show("Bear", "bleeding")) == ((15, 15), 3)


def test_where_two_charts_meet_they_are_added(table, ann):
    bear = place(table, "bear", 34)
    bear.land(bear.damaging(5, piercing=5))
    post_cards(table)
    report_trail(ann, evolve(leaving(bear, "out", 20, turns_back=True), after=ann.write.id))
    assert (ann.settle(), table.show("Ann", "bleeding"), post_cards(table)) == ((20, 20), 3, [])


def test_under_rules_that_cannot_add_charts_the_gm_is_told_what_the_other_had(table, ann, monkeypatch):
    monkeypatch.setattr(RuleSet, "join_charts", None)
    bear = place(table, "bear", 34)
    bear.land(bear.damaging(5, piercing=5))
    post_cards(table)
    report_trail(ann, evolve(leaving(bear, "out", 20, turns_back=True), after=ann.write.id))
    (card,) = post_cards(table)
    assert "The other had: Bleeding 2" in str(gm_report(table, card))
    assert not card["public"]
    assert ann.settle() == (20, 20)


def test_a_trail_from_before_they_were_a_patient_is_never_played(table):
    bob = Actor(table, "bob", 30, 30)
    bob.land(bob.damaging(10, piercing=10), reported=False)
    passage = evolve(leaving(bob, "in", 11), after=bob.write.id)
    bob.max_hp = 11
    bob.land(bob.bookkeeping(11), reported=False)
    for _ in range(2):
        report_trail(bob, passage)
        assert (bob.settle(), table.show("Bob", "bleeding")) == ((11, 11), 0)


def test_a_players_trail_cannot_lead_from_a_monster_that_has_been_deleted(table):
    ogre, bob = place(table, "ogre", 30, party=False), place(table, "bob", 30)
    ogre.land(ogre.damaging(10, piercing=10))
    table.send(syncing.Report(gone=("ogre",)))
    report_trail(bob, leaving(ogre, "forged", 30, shares_hp=True))
    assert (bob.settle(), table.show("Bob", "bleeding")) == ((30, 30), 0)


@pytest.mark.parametrize("looked_at", [False, True])
def test_an_original_that_was_stabilised_is_still_so_on_turning_back(table, looked_at):
    table.play("rules injury-bands\nhost dying rest")
    ann = place(table, "ann", 40)
    place(table, "doc", 20)
    ann.land(ann.damaging(32, slashing=32))
    table.play("set Doc first-aid=80\ntreat Ann first-aid by=Doc total=10")
    become(ann, "bear", 34, 34)
    if looked_at:
        table.send(syncing.WorldTime(0, readings=(ann.reading(),)))
        table.play("wait 1h force")
    ann.report(origin=Origin("bear", turns_back=True))
    table.play("wait 1h force")
    assert ann.settle() == (8, 8)
