"""A game system's own Undo and Apply."""

import pytest
from attrs import evolve

from suture_engine.model.commands import Part
from suture_kernel.protocol import syncing
from tests.bridge.foundry import gm_report, place, post_cards
from tests.bridge.journal import kinds

WITH_HP = ("bleed-stun", "injury-bands", "wound-tables", "old-school")
STAB = {"application": "stab", "damage": 10, "parts": (Part("piercing", 10),)}


@pytest.fixture
def ann(table):
    return place(table, "ann", 40)


@pytest.mark.parametrize("host", ["host", "host dying"])
@pytest.mark.parametrize("rules", WITH_HP)
def test_an_undo_takes_out_the_hit_and_returns_nothing_twice(seeded, rules, host):
    seeded.play(f"rules {rules}\n{host}")
    ann = place(seeded, "ann", 12, max_hp=40, temp=2)
    before = seeded.show("Ann")
    ann.land(ann.damaging(16, id="a", piercing=16))
    for _ in range(2):
        ann.land(ann.undoing("a", 12, temp=2))
        assert (ann.settle(), ann.temp, seeded.show("Ann")) == ((12, 12), 2, before)


def test_33_hits_of_one_size_are_told_apart_also_after_the_fight(table, ann):
    table.play("combat Ann")
    ann.land(ann.damaging(5, id="stab", piercing=5))
    ann.land(ann.damaging(5, id="flame", fire=5))
    ann.land(ann.undoing("stab", 5))
    assert (ann.settle(), table.show("Ann", "bleeding", "stun")) == ((35, 35), (0, 1))
    table.play("end")
    ann.land(ann.undoing("flame", 5))
    assert (ann.settle(), table.show("Ann", "bleeding", "stun")) == ((40, 40), (0, 0))


def test_33_undoing_a_heal_leaves_them_dying_again(table, ann):
    table.play("dice 20\nhit Ann 46")
    ann.settle()
    ann.land(ann.healing(10, id="cure"))
    assert ann.settle() == (4, 4)
    ann.land(ann.undoing("cure", -10))
    assert (ann.settle(), "dying" in table.show("Ann", "statuses")) == ((0, -6), True)


def test_an_undo_after_our_own_gives_nothing_more(table):
    ann = place(table, "ann", 20, max_hp=40)
    ann.land(ann.damaging(4, id="a"))
    table.play("undo")
    ann.settle()
    ann.land(ann.undoing("a", 4))
    assert ann.settle() == (20, 20)


@pytest.mark.parametrize(
    ("between", "id", "why"),
    [("wait 1s", "stab", "time has been skipped since"), ("", "unknown", "Suture has no step to go with it")],
)
def test_an_undo_that_cannot_be_carried_out_moves_hp_and_says_so(table, ann, between, id, why):
    ann.land(ann.damaging(10, id="stab", piercing=10))
    table.play(between)
    post_cards(table)
    ann.land(ann.undoing(id, 10))
    (card,) = post_cards(table)
    assert (ann.settle(), table.show("Ann", "bleeding"), card["public"]) == ((40, 40), 2, None)
    assert why in gm_report(table, card)["story"]["passages"][0]["text"]


def test_a_rest_whose_time_was_not_played_is_named_as_what_is_in_the_way(table, ann):
    table.play("set Ann medicine=-9")
    ann.land(ann.damaging(10, id="stab", piercing=10))
    ann.land(ann.resting(8 * 3600))
    post_cards(table)
    ann.land(ann.undoing("stab", 10))
    (card,) = post_cards(table)
    assert "someone has rested since" in gm_report(table, card)["story"]["passages"][0]["text"]


def test_after_that_apply_moves_hp_and_adds_no_second_bleed(table, ann):
    ann.land(ann.damaging(10, id="stab", piercing=10))
    table.play("wait 1s")
    ann.land(ann.restoring(40, undoes_damage=True, **STAB))
    ann.land(ann.restoring(30, **STAB))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((30, 30), 2)


def test_32_the_hit_goes_and_returns_once_each_on_one_card(table):
    ann = place(table, "ann", 40, temp=3)
    ann.land(ann.damaging(10, id="stab", piercing=10))
    cards = {card["id"] for card in post_cards(table)}
    for _ in range(2):
        ann.land(ann.restoring(40, temp=3, undoes_damage=True, **STAB))
        assert (ann.settle(), ann.temp, table.show("Ann", "bleeding")) == ((40, 40), 3, 0)
    for _ in range(2):
        ann.land(ann.restoring(33, **STAB))
        assert (ann.settle(), ann.temp, table.show("Ann", "bleeding")) == ((33, 33), 0, 2)
    assert {card["id"] for card in post_cards(table)} == cards


def test_old_numbers_from_a_card_erase_nothing_that_came_since(table, ann):
    ann.land(ann.damaging(10, id="stab", piercing=10))
    ann.land(ann.damaging(3, id="burn", fire=3))
    ann.land(ann.restoring(40, undoes_damage=True, **STAB))
    assert ann.settle() == (37, 37)
    ann.land(ann.damaging(2, id="scald", fire=2))
    ann.land(ann.restoring(30, **STAB))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((25, 25), 2)


def test_damage_that_waited_on_its_card_counts_from_the_hp_of_now(table):
    ann = place(table, "ann", 40, temp=6)
    ann.land(ann.damaging(2, fire=2))
    ann.land(ann.restoring(36, **STAB))
    assert (ann.settle(), ann.temp, table.show("Ann", "bleeding")) == ((34, 34), 0, 2)


def test_a_hit_that_the_gm_chose_to_skip_is_not_played_by_its_apply(table, ann):
    ann.land(ann.damaging(10, id="stab", piercing=10), skip=True)
    ann.land(ann.restoring(30, **STAB))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((30, 30), 0)


def test_a_blow_that_cut_the_maximum_goes_and_returns_with_it(table, ann):
    for update, maximum, bleeding in (
        (lambda: ann.damaging(10, id="stab", piercing=10), 30, 2),
        (lambda: ann.restoring(40, undoes_damage=True, **STAB), 40, 0),
        (lambda: ann.restoring(30, **STAB), 30, 2),
    ):
        written, ann.max_hp = update(), maximum
        ann.land(written)
        assert (ann.settle(), table.show("Ann", "bleeding")) == ((maximum, maximum), bleeding)


CURE = {"application": "cure", "healing": 10}


@pytest.mark.parametrize(("then", "now"), [(0, 8), (8, 0), (5, 2)])
def test_the_buttons_of_a_healing_leave_temporary_hp_as_they_are_now(table, then, now):
    ann = place(table, "ann", 20, max_hp=40, temp=then)
    ann.land(ann.healing(10, id="cure"))
    ann.land(ann.typing_temp(now))
    ann.land(ann.restoring(20, temp=then, undoes_damage=True, **CURE))
    assert (ann.settle(), ann.temp) == ((20, 20), now)
    ann.land(ann.restoring(30, temp=then, **CURE))
    assert (ann.settle(), ann.temp) == ((30, 30), now)


def test_temporary_hp_that_came_with_a_healing_go_and_return_with_it(table):
    ann = place(table, "ann", 20, max_hp=40, temp=2)
    for _ in range(2):
        ann.land(ann.restoring(30, temp=6, grants=6, **CURE))
        assert (ann.settle(), ann.temp) == ((30, 30), 6)
        ann.land(ann.restoring(20, temp=2, undoes_damage=True, **CURE))
        assert (ann.settle(), ann.temp) == ((20, 20), 2)


BURN = {"application": "burn", "damage": 6, "parts": (Part("fire", 6),)}


def test_across_a_correction_an_undo_takes_what_a_capped_healing_gave(table):
    ann = place(table, "ann", 30)
    table.play("hit Ann 4\ncombat Ann\nhit Ann 10 pierce\nnext\nnext\nnext")
    assert ann.settle() == (10, 10)
    # The 6 that were lost as blood do not heal.
    ann.land(ann.healing(30, id="cure"))
    assert ann.settle() == (24, 24)
    ann.land(ann.typing(25))
    ann.land(ann.undoing("cure", -20))
    assert ann.settle() == (11, 11)


def test_across_a_correction_each_button_moves_only_its_own_hit_and_only_once(table):
    ann = place(table, "ann", 30)
    ann.land(ann.damaging(6, id="burn", fire=6))
    ann.land(ann.damaging(10, id="blaze", fire=10))
    ann.land(ann.typing(16))
    for shown, undoes, hp in 2 * (2 * [(30, True, 22)] + 2 * [(24, False, 16)]):
        ann.land(ann.restoring(shown, undoes_damage=undoes, **BURN))
        assert ann.settle() == (hp, hp)


def test_an_undo_that_only_moved_hp_can_be_undone_and_pressed_again(table):
    ann = place(table, "ann", 30, temp=2)
    ann.land(ann.damaging(6, id="burn", fire=6))
    table.play("wait 1s")
    for _ in range(2):
        ann.land(ann.restoring(30, temp=2, undoes_damage=True, **BURN))
        assert (ann.settle(), ann.temp) == ((30, 30), 2)
        table.play("undo")
        assert (ann.settle(), ann.temp) == ((26, 26), 0)


@pytest.mark.parametrize(("grant", "larger"), [(8, 8), (3, 5)])
def test_across_a_correction_the_larger_lot_of_temporary_hp_stands(table, grant, larger):
    ann = place(table, "ann", 20, max_hp=30, temp=5)
    ann.land(ann.damaging(12, id="burn", fire=12))
    ann.land(ann.typing(15))
    ann.land(ann.typing_temp(grant))
    ann.land(ann.undoing("burn", 7, temp=5))
    assert (ann.settle(), ann.temp) == ((22, 22), larger)


def test_the_undo_of_a_card_that_was_never_applied_changes_nothing(table):
    ann = place(table, "ann", 9, max_hp=30, temp=1)
    ann.land(ann.damaging(3))
    ann.land(ann.restoring(9, temp=1, undoes_damage=True, **BURN))
    assert (ann.settle(), ann.temp) == ((7, 7), 0)
    ann.land(ann.restoring(4, **BURN))
    assert ann.settle() == (1, 1)


def test_the_undo_of_a_skipped_hit_gives_back_only_what_it_took(table):
    ann = place(table, "ann", 30, temp=2)
    ann.land(ann.damaging(6, id="burn", fire=6), skip=True)
    ann.land(ann.damaging(10, fire=10))
    for _ in range(2):
        ann.land(ann.restoring(30, temp=2, undoes_damage=True, **BURN))
        assert (ann.settle(), ann.temp) == ((20, 20), 2)


def test_an_undo_that_the_gm_chose_to_skip_is_not_given_again(table):
    ann = place(table, "ann", 20, max_hp=30)
    ann.land(ann.damaging(6, id="burn", fire=6))
    ann.land(ann.restoring(20, undoes_damage=True, **BURN), skip=True)
    ann.land(ann.restoring(20, undoes_damage=True, **BURN))
    assert ann.settle() == (20, 20)
    ann.land(ann.restoring(14, **BURN))
    assert ann.settle() == (14, 14)


@pytest.mark.parametrize(("grant", "after_one", "after_both"), [(5, 6, 10), (8, 8, 10), (12, 12, 12)])
def test_across_a_correction_two_undos_give_back_to_the_same_replaced_lot(
    table, grant, after_one, after_both
):
    ann = place(table, "ann", 20, max_hp=30, temp=10)
    for id in "ab":
        ann.land(ann.damaging(4, id=id, fire=4))
    ann.land(ann.typing(22))
    ann.land(ann.typing_temp(grant))
    for id, undoes, temp in 2 * [
        ("a", True, after_one),
        ("b", True, after_both),
        ("a", False, after_one),
        ("b", False, grant),
    ]:
        ann.land(ann.restoring(20, temp=6, application=id, damage=4, undoes_damage=undoes))
        assert (ann.settle(), ann.temp) == ((22, 22), temp)


def test_across_a_correction_an_undo_does_not_refill_a_newer_lot(table):
    ann = place(table, "ann", 20, max_hp=30, temp=7)
    ann.land(ann.damaging(7, id="burn", fire=7))
    ann.land(ann.typing(22))
    ann.land(ann.typing_temp(8))
    ann.land(ann.damaging(3, fire=3))
    ann.land(ann.undoing("burn", 0, temp=7))
    assert (ann.settle(), ann.temp) == ((22, 22), 5)


def test_a_healings_first_apply_brings_back_no_spent_temporary_hp(table):
    ann = place(table, "ann", 20, max_hp=30, temp=8)
    ann.land(ann.damaging(8, fire=8))
    ann.land(ann.restoring(25, temp=8, healing=5, application="late"))
    assert (ann.settle(), ann.temp) == ((25, 25), 0)


WARD = {"application": "ward", "grants": 6, "temp_only": True}


def test_a_card_of_temporary_hp_alone_gives_them_once_and_takes_only_its_own(table):
    ann = place(table, "ann", 20, max_hp=30, temp=2)
    for update, temp in (
        (lambda: ann.restoring(20, temp=6, **WARD), 6),
        (lambda: ann.restoring(20, temp=2, undoes_damage=True, **WARD), 2),
        (lambda: ann.restoring(20, temp=6, **WARD), 6),
        (lambda: ann.damaging(6, fire=6), 0),
        (lambda: ann.restoring(20, temp=6, **WARD), 0),
        (lambda: ann.restoring(20, temp=2, undoes_damage=True, **WARD), 0),
        (lambda: ann.typing_temp(6), 6),
        (lambda: ann.restoring(20, temp=6, **WARD), 6),
        (lambda: ann.restoring(20, temp=2, undoes_damage=True, **WARD), 6),
    ):
        ann.land(update())
        assert (ann.settle(), ann.temp) == ((20, 20), temp)


def test_a_card_that_hurts_and_grants_does_both_in_that_order(table):
    ann = place(table, "ann", 20, max_hp=30, temp=7)
    for _ in range(2):
        ann.land(ann.restoring(20, temp=4, grants=4, **BURN))
        assert (ann.settle(), ann.temp) == ((20, 20), 4)
        ann.land(ann.restoring(20, temp=7, grants=4, undoes_damage=True, **BURN))
        assert (ann.settle(), ann.temp) == ((20, 20), 7)


@pytest.mark.parametrize("base", [18, 0, 36])
def test_an_unseen_edit_of_the_base_actor_is_no_part_of_the_next_write(table, base):
    wolf = place(table, "wolf", 30, max_hp=40)
    table.send(syncing.Report(readings=(evolve(wolf.reading(), inherited=True),)))
    wolf.hp = base
    for hp in (base + 2, base + 4):
        write, *numbers = wolf.healing(2)
        wolf.land((evolve(write, inherited_hp=base), *numbers))
        assert wolf.settle() == (hp, hp)
    table.play("undo\nundo")
    told = [kind for card in post_cards(table) for kind in kinds(gm_report(table, card)["story"])]
    assert (table.hp("wolf"), "hit" in told) == (base, False)


@pytest.mark.parametrize("order", ["ab", "ba"])
@pytest.mark.parametrize(("grant", "larger"), [(5, 10), (8, 10), (12, 12)])
def test_undos_on_both_sides_of_a_correction_give_back_to_the_same_replaced_lot(table, order, grant, larger):
    ann = place(table, "ann", 20, max_hp=30, temp=10)
    ann.land(ann.damaging(4, id="a", fire=4))
    ann.land(ann.typing(22))
    ann.land(ann.damaging(4, id="b", fire=4))
    ann.land(ann.typing_temp(grant))
    for id in order:
        ann.land(ann.undoing(id, 0, temp=4))
        ann.settle()
    assert (ann.settle(), ann.temp) == ((22, 22), larger)


def test_a_lot_that_went_with_its_card_keeps_nothing_from_an_earlier_undo(table):
    ann = place(table, "ann", 20, max_hp=30, temp=8)
    ann.land(ann.damaging(6, id="burn", fire=6))
    ann.land(ann.restoring(20, temp=6, **WARD))
    ann.land(ann.restoring(20, temp=2, undoes_damage=True, **WARD))
    ann.land(ann.undoing("burn", 0, temp=6))
    assert (ann.settle(), ann.temp) == ((20, 20), 8)


def test_across_a_correction_apply_takes_from_hp_what_temporary_hp_no_longer_absorb(table):
    ann = place(table, "ann", 20, max_hp=30, temp=6)
    ann.land(ann.damaging(6, id="burn", fire=6))
    ann.land(ann.typing(22))
    ann.land(ann.undoing("burn", 0, temp=6))
    ann.land(ann.damaging(4, fire=4))
    ann.land(ann.restoring(20, **BURN))
    assert (ann.settle(), ann.temp) == ((18, 18), 0)
    ann.land(ann.restoring(20, temp=6, undoes_damage=True, **BURN))
    assert (ann.settle(), ann.temp) == ((22, 22), 2)
