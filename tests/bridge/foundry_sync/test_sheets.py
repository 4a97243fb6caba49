from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suture_engine.model.errors import Refused
from suture_kernel.protocol import requests, syncing
from suture_kernel.storage import record_store
from tests.bridge.foundry import Actor, gm_report, place, post_cards
from tests.bridge.journal import chart, kinds
from tests.playing import Table


@pytest.fixture
def ann(table):
    return place(table, "ann", 20)


@pytest.fixture
def ticked(table, ann):
    """On 10 HP and bleeding 2, with one tick waiting in the outbox."""
    table.play("hit Ann 10 pierce")
    ann.settle()
    table.play("combat Ann")
    return ann


def history(table):
    return [kinds(report["story"])[0] for report in reversed(chart(table, "ann")["history"])]


@pytest.mark.parametrize("between", ["combat Ann", "wait 1m", "hit Ann 0 fire", "set Ann con=12"])
def test_a_typed_drop_is_a_hit_and_a_later_rise_is_a_correction(table, ann, between):
    ann.land(ann.typing(13))
    assert ann.settle() == (13, 13)
    table.play(between)
    ann.land(ann.typing(18))
    assert ann.settle() == (18, 18)
    assert (history(table)[0], history(table)[-1]) == ("hit", "edit")


@pytest.mark.parametrize("slip", [2, 0])
def test_40_a_slip_that_is_typed_over_at_once_is_one_hit_and_can_still_be_given_a_type(seeded, slip):
    ann = place(seeded, "ann", 30)
    ann.land(ann.typing(slip))
    ann.land(ann.typing(22))
    report = gm_report(seeded, *post_cards(seeded))
    assert (ann.settle(), history(seeded), seeded.show("Ann", "statuses")) == ((22, 22), ["hit"], [])
    seeded.send(requests.CompleteHit(report["root"], "slash"))
    # 8 slashing is one step of 5: a bleed of 1.
    assert (ann.settle(), seeded.show("Ann", "bleeding")) == ((22, 22), 1)
    seeded.send(requests.Undo(report["root"]))
    assert ann.settle() == (30, 30)


def test_a_slip_that_is_typed_right_back_is_undone(table, ann):
    ann.land(ann.typing(2))
    ann.land(ann.typing(20))
    assert (ann.settle(), gm_report(table, *post_cards(table))["story"]["undone"]) == ((20, 20), True)


def test_a_rise_does_not_shrink_a_hit_whose_type_is_known(table, ann):
    ann.land(ann.damaging(10, piercing=10))
    ann.land(ann.typing(18))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((18, 18), 2)


def test_40_damage_that_the_sheet_cannot_show_gets_a_card_with_undo(table, ann):
    table.play("dice 20 20\nhit Ann 25")
    ann.settle()
    post_cards(table)
    ann.land(ann.damaging(2))
    assert (ann.settle(), gm_report(table, *post_cards(table))["can_undo"]) == ((0, -7), True)


def test_our_own_write_is_not_taken_for_a_hit(table, ann):
    table.play("hit Ann 4")
    assert ann.delivery()["delta"] == -4
    assert ann.settle() == (16, 16)
    assert history(table) == ["hit"]


def test_the_write_that_introduces_an_actor_counts_as_a_hit(table):
    ann = Actor(table, "ann", 20, 20)
    ann.land(ann.typing(13))
    assert (ann.settle(), history(table)) == ((13, 13), ["hit"])


def test_overkill_shows_on_the_chart_and_undo_returns_only_what_was_lost(table):
    ann = place(table, "ann", 3)
    table.play("dice 20")
    ann.land(ann.damaging(7))
    assert ann.settle() == (0, -4)
    table.play("undo")
    assert ann.settle() == (3, 3)


def test_damage_at_0_counts_though_the_sheet_cannot_move(table, ann):
    table.play("dice 20\nhit Ann 21")
    assert ann.settle() == (0, -1)
    ann.land(ann.damaging(2))
    assert ann.settle() == (0, -3)


def test_healing_counts_from_true_hp_but_a_typed_value_stands(table, ann):
    table.play("dice 20\nhit Ann 24\nheal Ann 3")
    assert ann.settle() == (0, -1)
    ann.land(ann.typing(5))
    assert ann.settle() == (5, 5)


def test_a_sheet_that_was_typed_below_0_is_followed_there(table):
    ann = place(table, "ann", 5, clamps=False)
    table.play("dice 20")
    ann.land(ann.typing(-1))
    table.play("hit Ann 2")
    assert ann.settle() == (-3, -3)


def test_typing_0_over_a_value_below_0_stands(table):
    ann = place(table, "ann", 5, clamps=False)
    table.play("dice 20")
    ann.land(ann.typing(-3))
    ann.land(ann.typing(0))
    assert ann.settle() == (0, 0)


@pytest.mark.parametrize("written", [True, False])
@pytest.mark.parametrize("rules", ["bleed-stun", "injury-bands", "wound-tables", "old-school"])
def test_35_hp_that_go_with_the_maximum_are_no_hit(table, rules, written):
    table.play(f"rules {rules}")
    ann = place(table, "ann", 45)
    post_cards(table)
    unhurt = table.show("Ann", "statuses")
    update, ann.max_hp = ann.typing(20), 20
    if written:
        ann.land(update)
    else:
        ann.hp = 20
    assert (ann.settle(), table.show("Ann", "max_hp", "statuses"), post_cards(table)) == (
        (20, 20),
        (20, unhurt),
        [],
    )
    assert "hit" not in history(table)


def test_a_hit_that_follows_an_unreported_new_maximum_is_still_a_hit(table):
    ann = place(table, "ann", 45)
    ann.hp = ann.max_hp = 20
    ann.land(ann.typing(13))
    assert (ann.settle(), gm_report(table, *post_cards(table))["story"]["passages"][0]["hp"]) == (
        (13, 13),
        [20, 13],
    )


@pytest.mark.parametrize(("new_max", "hp"), [(10, 10), (6, 6)])
def test_a_blow_that_also_cuts_the_maximum_counts_once(table, ann, new_max, hp):
    update, ann.max_hp = ann.damaging(10, piercing=10), new_max
    ann.land((update[0], hp, 0))
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((hp, hp), 2)


@pytest.mark.parametrize(("change", "hp"), [(5, 25), (-5, 15)])
def test_undo_reaches_across_hp_that_moved_with_the_maximum(table, ann, change, hp):
    table.play("hit Ann 4")
    ann.settle()
    update, ann.max_hp = ann.typing(16 + change), 20 + change
    ann.land(update)
    table.play("undo")
    assert ann.settle() == (hp, hp)


def test_a_write_that_the_sheet_does_not_take_is_no_hit_and_is_not_tried_for_ever(table, ticked):
    write, _, temp = ticked.delivering()
    ticked.land((write, 10, temp))
    assert (ticked.delivery()["delta"], table.hp("Ann")) == (0, 10)
    assert history(table) == ["hit", "blood-loss", "edit"]


@pytest.mark.parametrize("tick_lands_first", [True, False])
def test_a_hit_that_collides_with_a_tick_counts_once_and_so_does_the_tick(table, ticked, tick_lands_first):
    updates = [ticked.delivering(), ticked.typing(7)]
    for update in updates if tick_lands_first else reversed(updates):
        ticked.land(update)
    assert ticked.settle() == (5, 5)
    assert history(table) == ["hit", "blood-loss", "hit"]


@pytest.mark.parametrize("reported", [True, False])
def test_our_write_being_stopped_at_0_is_no_correction(table, ticked, reported):
    delivery = ticked.delivery()
    table.play("dice 20")
    ticked.land(ticked.typing(1))
    ticked.land(ticked.delivering(delivery), reported=reported)
    ticked.land(ticked.damaging(1))
    assert ticked.settle() == (0, -2)


def test_two_hits_that_collide_both_count(ann):
    for update in [ann.typing(17), ann.typing(16)]:
        ann.land(update)
    assert ann.settle() == (13, 13)


def test_writes_made_while_nobody_reported_are_caught_up_and_the_tick_is_kept(ticked):
    for value in (9, 7, 6):
        ticked.land(ticked.typing(value), reported=False)
    assert ticked.settle() == (4, 4)


def test_a_change_that_carries_no_write_is_followed(ann):
    ann.hp = 11
    assert ann.settle() == (11, 11)


def test_a_reload_between_our_write_and_its_report_does_not_repeat_it(table, ticked):
    ticked.land(ticked.delivering(), reported=False)
    assert ticked.settle() == (8, 8)
    assert history(table) == ["hit", "blood-loss"]


@pytest.mark.parametrize("collides", [True, False])
def test_our_unreported_write_is_found_by_its_stamp_under_a_later_hit(ticked, collides):
    early = ticked.damaging(3)
    ticked.land(ticked.delivering(), reported=False)
    ticked.land(early if collides else ticked.damaging(3), reported=False)
    assert ticked.settle() == (5, 5)


def test_a_repeated_reading_changes_nothing(table, ann):
    table.play("dice 20")
    ann.land(ann.damaging(22))
    assert ann.report(fresh=True).broadcast is None
    assert ann.settle() == (0, -2)


def test_only_the_lease_holders_reading_moves_hp(table, ann):
    ann.hp = 4
    table.send(requests.Chart("ann", readings=(ann.reading(),)), holds_lease=False)
    assert table.hp("Ann") == 20


@pytest.mark.parametrize("writes_since", [1, 2])
def test_a_sheet_that_is_ahead_of_an_older_campaign_stands(table, ann, writes_since):
    table.play("hit Ann 4 fire")
    ann.settle()
    for revision in range(2, 2 + writes_since):
        ann.land(ann.delivering({"delta": -3, "temp_delta": 0, "revision": revision}), reported=False)
    assert ann.settle() == (16 - 3 * writes_since,) * 2


@pytest.mark.parametrize("meanwhile", ["undo", "heal Ann 9"])
def test_a_write_that_was_never_reported_is_given_back_if_its_hit_has_gone(table, ann, meanwhile):
    table.play("hit Ann 4 fire")
    ann.land(ann.delivering(), reported=False)
    table.play(meanwhile)
    assert ann.settle() == (20, 20)


def test_a_deleted_token_is_left_out_of_time_and_comes_back_as_it_was(table, ann):
    table.play("hit Ann 10 pierce")
    ann.settle()
    table.send(syncing.Report(gone=("ann",)))
    table.play("wait 1m")
    assert table.send(syncing.Outbox(("ann",))).reply["deliveries"] == []
    assert (ann.settle(), table.show("Ann", "bleeding")) == ((10, 10), 2)


amounts = st.integers(1, 9)
moments = st.tuples(
    st.one_of(st.just(0), amounts),
    st.lists(st.one_of(amounts, st.just("deliver")), max_size=3, unique=True),
    st.booleans(),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(moments, min_size=2, max_size=8), st.sampled_from([40, 400]))
def test_sheet_and_daemon_agree_and_every_loss_counts_once(moments, start):
    """In a moment the daemon may charge a loss, and then several writes start from the same value."""
    with closing(Table(seed=1)) as table:
        ann, expected = place(table, "ann", start), start
        for charged, writers, reloading in moments:
            if charged:
                table.play(f"hit Ann {charged}")
            updates = [ann.delivering() if each == "deliver" else ann.damaging(each) for each in writers]
            for update in updates:
                # An unreported hit that is also erased leaves no trace, so only a last write goes unreported.
                ann.land(update, reported=not (reloading and update is updates[-1]))
            ann.report()
            expected -= charged + sum(each for each in writers if each != "deliver")
        assert ann.settle() == (max(0, expected), expected)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(
    st.sampled_from(["bleed-stun", "injury-bands", "wound-tables", "old-school"]),
    st.booleans(),
    st.lists(
        st.tuples(st.sampled_from(["gm", "system", "collide", "heal", "shield"]), amounts, st.booleans()),
        min_size=3,
        max_size=10,
    ),
)
def test_temporary_hp_healing_and_undo_each_count_once(rules, host_dying, happenings):
    with closing(Table(f"rules {rules}\nhost {'dying' * host_dying}", seed=1)) as table:
        ann, hp, temp = place(table, "ann", 300, max_hp=400, temp=6), 300, 6
        for number, (what, amount, taken_back) in enumerate(happenings):
            absorbed, id = min(amount, temp), f"hit {number}"
            if what == "shield":
                ann.settle()
                ann.temp = temp = amount
                ann.report()
            elif what == "heal":
                ann.land(ann.healing(amount))
                hp += amount
            elif what == "gm":
                table.play(f"hit Ann {amount}")
            else:
                if ann.delivery()["temp_delta"] > 0 or (taken_back and what == "system"):
                    # A hit cannot take temporary HP that are still to be given back.
                    ann.settle()
                ours = [ann.delivering()] if what == "collide" else []
                for update in [*ours, ann.damaging(amount, id=id, fire=amount - 1, acid=1)]:
                    ann.land(update)
            if what in ("shield", "heal"):
                continue
            if not taken_back:
                hp, temp = hp - amount + absorbed, temp - absorbed
            elif what == "system":
                ann.land(ann.undoing(id, amount - absorbed, absorbed))
            else:
                table.play("undo")
        assert (ann.settle(), ann.temp) == ((hp, hp), temp)


def test_the_limit_on_patients_holds_for_tokens_too(table, ann, monkeypatch):
    monkeypatch.setattr(record_store, "MOST_PATIENTS", 2)
    place(table, "Bob", 9)
    with pytest.raises(Refused, match="at most 2 patients"):
        place(table, "Cy", 9)


def test_41_pressure_ends_when_the_healers_token_is_deleted(table, ann):
    place(table, "bob", 9)
    table.play("hit Ann 10 pierce\ntreat Ann stop-bleeding by=Bob total=20")
    post_cards(table)
    table.send(syncing.Report(gone=("bob",)))
    assert (table.show("Ann", "bleeding"), len(post_cards(table))) == (2, 1)
