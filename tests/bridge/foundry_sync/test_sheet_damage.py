"""Damage and healing as a game system reports them, and temporary HP."""

from itertools import permutations

import pytest

from suture_engine.model.errors import Refused
from suture_kernel.protocol import requests
from tests.bridge.foundry import gm_report, place, post_cards
from tests.bridge.journal import chart, kinds

WITH_HP = ("bleed-stun", "injury-bands", "wound-tables", "old-school")
every_way = pytest.mark.parametrize(
    "rules", [f"rules {rules}\n{host}" for rules in WITH_HP for host in ("host", "host dying")]
)


@pytest.fixture
def ann(table):
    return place(table, "ann", 40)


def marks(table):
    return [wound["level"] for wound in table.show("Ann", "wounds")]


@every_way
@pytest.mark.parametrize(("temp", "hp", "temp_left"), [(0, 34, 0), (4, 38, 0), (9, 40, 3)])
@pytest.mark.parametrize("entered_by_gm", [False, True])
def test_temporary_hp_go_first_and_undo_returns_them_once(table, rules, temp, hp, temp_left, entered_by_gm):
    table.play(rules)
    ann = place(table, "ann", 40, temp=temp)
    if entered_by_gm:
        table.play("hit Ann 6")
    else:
        ann.land(ann.damaging(6, fire=4, acid=2))
    assert (ann.settle(), ann.temp) == ((hp, hp), temp_left)
    table.play("undo")
    assert (ann.settle(), ann.settle(), ann.temp) == ((40, 40), (40, 40), temp)
    table.play("redo")
    assert (ann.settle(), ann.temp) == ((hp, hp), temp_left)


@pytest.mark.parametrize("rules", WITH_HP)
@pytest.mark.parametrize(("host", "true_hp"), [("host", (-2, -3)), ("host dying", (0, 0))])
def test_overkill_and_hits_at_0_count_unless_dying_is_the_systems(seeded, rules, host, true_hp):
    seeded.play(f"rules {rules}\n{host}")
    ann = place(seeded, "ann", 3, max_hp=40, temp=2)
    ann.land(ann.damaging(7, fire=7))
    assert ann.settle() == (0, true_hp[0])
    ann.land(ann.damaging(1, fire=1))
    assert ann.settle() == (0, true_hp[1])
    seeded.play("undo\nundo")
    assert (ann.settle(), ann.temp) == ((3, 3), 2)


@pytest.mark.parametrize("rules", WITH_HP)
@pytest.mark.parametrize(("host", "hp"), [("host", 2), ("host dying", 5)])
def test_reported_healing_counts_from_true_hp(seeded, rules, host, hp):
    seeded.play(f"rules {rules}\n{host}")
    ann = place(seeded, "ann", 3, max_hp=40)
    ann.land(ann.damaging(6))
    ann.land(ann.healing(5))
    assert ann.settle() == (hp, hp)


def test_a_mixed_blow_counts_whole_as_its_largest_known_type(table, ann):
    # 22 is four steps of pierce: B, B, S, B.
    ann.land(ann.damaging(22, piercing=6, pierce=4, fire=5, glitter=7))
    assert (ann.settle(), table.show("Ann", "bleeding", "stun")) == ((18, 18), (3, 1))
    assert not gm_report(table, *post_cards(table))["wants_type"]


def test_under_wound_tables_only_a_part_that_reaches_the_threshold_wounds(table):
    table.play("rules wound-tables")
    ann = place(table, "ann", 30)
    table.play("dice 3")
    ann.land(ann.damaging(19, slashing=10, fire=9))
    assert (ann.settle(), len(table.show("Ann", "wounds"))) == ((11, 11), 1)


def test_a_hit_that_is_wholly_absorbed_still_bleeds_and_the_bleed_passes_temporary_hp_by(table):
    ann = place(table, "ann", 40, temp=15)
    ann.land(ann.damaging(10, piercing=10))
    table.play("combat Ann")
    assert (ann.settle(), ann.temp) == ((38, 38), 5)


@pytest.mark.parametrize("temp", [0, 3, 20])
@pytest.mark.parametrize("types", [{}, {"slashing": 10}, {"slashing": 10, "fire": 1}])
def test_a_critical_wounds_once_by_its_whole_amount(table, temp, types):
    ann = place(table, "ann", 40, temp=temp)
    table.play("dice 2")
    ann.land(ann.damaging(11, critical=True, **types))
    assert marks(table) == [2]


def test_a_gms_options_hold_when_temporary_hp_take_the_hit(table):
    place(table, "ann", 40, temp=20)
    assert "embedded" in table.play("hit Ann 3 pierce embedded=arrow").kinds
    assert "wound" in table.play("hit Ann 5 crit at=head").kinds
    assert "Did you mean 'pierce'" in table.refused("hit Ann 3 peirce")


def test_two_of_the_gms_hits_cannot_spend_the_same_temporary_hp(table):
    ann = place(table, "ann", 40, temp=5)
    table.play("hit Ann 4\nhit Ann 4")
    assert (ann.settle(), ann.temp) == ((37, 37), 0)


@pytest.mark.parametrize(
    ("writes", "hp", "temp"),
    [
        ("ours:4 hit:4", 37, 0),
        ("ours:2 hit:1", 40, 2),
        ("hit:4 hit:3", 38, 0),
        ("ours:4 hit:4 hit:7", 30, 0),
        ("ours:4 typed:10", 40, 6),
        ("hit:4 typed:10", 40, 6),
        ("ours:4 typed:0", 40, 0),
        ("typed:8 typed:12 typed:9", 40, 12),
    ],
)
def test_writes_to_5_temporary_hp_that_collide_all_count_in_any_order(table, writes, hp, temp):
    for number, order in enumerate(permutations(writes.split())):
        actor, updates = place(table, f"actor{number}", 40, temp=5), []
        for kind, amount in (each.split(":") for each in order):
            if kind == "ours":
                table.play(f"hit {actor.id} {amount}")
                updates.append(actor.delivering())
            else:
                updates.append((actor.damaging if kind == "hit" else actor.typing_temp)(int(amount)))
        for update in updates:
            actor.land(update)
        assert (order, actor.settle(), actor.temp) == (order, (hp, hp), temp)


@pytest.mark.parametrize("ours_is", ["in the outbox", "erased unreported", "written unreported"])
def test_a_systems_hit_cannot_spend_the_temporary_hp_that_ours_has(table, ours_is):
    ann = place(table, "ann", 40, temp=5)
    table.play("hit Ann 4")
    early = ann.damaging(4)
    if ours_is != "in the outbox":
        ann.land(ann.delivering(), reported=False)
    ann.land(ann.damaging(4) if ours_is == "written unreported" else early)
    assert (ann.settle(), ann.temp) == ((37, 37), 0)
    table.play("undo\nundo")
    assert (ann.settle(), ann.temp) == ((40, 40), 5)


def test_temporary_hp_that_vanish_before_they_are_taken_cost_no_later_ones(table):
    ann = place(table, "ann", 40, temp=5)
    table.play("hit Ann 4")
    ann.temp = 1
    assert (ann.settle(), ann.temp) == ((40, 40), 0)
    ann.temp = 8
    assert (ann.settle(), ann.temp) == ((40, 40), 8)


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.parametrize(
    ("first", "hit", "grant", "larger"), [(5, 12, 8, 8), (10, 12, 4, 10), (8, 3, 6, 8), (8, 3, 9, 9)]
)
def test_temporary_hp_given_back_do_not_add_to_a_later_grant(table, first, hit, grant, larger, told):
    ann = place(table, "ann", 40, temp=first)
    ann.land(ann.damaging(hit, fire=hit))
    if told:
        ann.land(ann.typing_temp(grant))
    else:
        ann.temp = grant
    struck = ann.settle()
    table.play("undo")
    assert (ann.settle(), ann.temp) == ((40, 40), larger)
    table.play("redo")
    assert (ann.settle(), ann.temp) == (struck, grant)


def test_each_undone_hit_gives_back_to_the_lot_that_it_took_from(table):
    ann = place(table, "ann", 40, temp=5)
    ann.land(ann.damaging(12, id="first", fire=12))
    ann.land(ann.typing_temp(8))
    ann.land(ann.damaging(3, id="second", fire=3))
    ann.land(ann.undoing("first", 7, temp=5))
    assert (ann.settle(), ann.temp) == ((40, 40), 5)
    ann.land(ann.undoing("second", 0, temp=3))
    assert (ann.settle(), ann.temp) == ((40, 40), 8)


def test_a_critical_that_is_told_twice_wounds_once(seeded):
    ann = place(seeded, "ann", 40)
    ann.land(ann.damaging(10, critical=True))
    root = gm_report(seeded, *post_cards(seeded))["root"]
    seeded.send(requests.CompleteHit(root, "pierce", {"crit": "yes"}))
    assert (marks(seeded), seeded.show("Ann", "bleeding")) == ([2], 2)


@every_way
def test_the_systems_ongoing_damage_costs_hp_and_is_no_blow(seeded, rules):
    seeded.play(rules)
    ann = place(seeded, "ann", 40, temp=2)
    ann.land(ann.damaging(24, periodic=True, id="burning"))
    shown = seeded.show("Ann")
    assert (ann.settle(), ann.temp, shown.get("wounds", []), "stunned" in shown["statuses"]) == (
        (18, 18),
        0,
        [],
        False,
    )
    assert not chart(seeded, "ann")["history"][0]["wants_type"]
    ann.land(ann.undoing("burning", 22, temp=2))
    assert (ann.settle(), ann.temp) == ((40, 40), 2)


@pytest.mark.parametrize("tick_lands_first", [True, False])
def test_a_typed_hit_that_collides_with_a_tick_counts_once(table, ann, tick_lands_first):
    ann.land(ann.damaging(10, piercing=10))
    table.play("combat Ann")
    ann.temp = 2
    updates = [ann.delivering(), ann.damaging(5, slashing=5)]
    for update in updates if tick_lands_first else reversed(updates):
        ann.land(update)
    assert (ann.settle(), ann.temp, table.show("Ann", "bleeding")) == ((25, 25), 0, 3)


def test_a_skipped_hit_leaves_the_sheet_as_it_is_and_nothing_follows(table):
    ann = place(table, "ann", 40, temp=3)
    ann.land(ann.damaging(13, critical=True, piercing=13), skip=True)
    assert (ann.settle(), ann.temp, table.show("Ann", "bleeding"), post_cards(table)) == ((30, 30), 0, 0, [])
    assert [kinds(report["story"]) for report in chart(table, "ann")["history"]] == [["edit"]]


def test_a_hit_on_several_is_one_card_and_one_undo(table, ann):
    bob = place(table, "bob", 20, temp=2)
    table.send(requests.Hit("ann", 5, "slash", others=("bob", "ann")))
    (card,) = post_cards(table)
    assert [passage["name"] for passage in card["public"]["passages"]] == ["Ann", "Bob"]
    assert (ann.settle(), bob.settle()) == ((35, 35), (17, 17))
    table.play("undo")
    assert (ann.settle(), bob.settle(), bob.temp) == ((40, 40), (20, 20), 2)


def test_a_hit_on_several_with_one_unknown_hits_nobody(table, ann):
    with pytest.raises(Refused, match="Unknown patient"):
        table.send(requests.Hit("ann", 5, others=("nobody",)))
    assert table.hp("Ann") == 40


def test_stun_points_are_not_absorbed_by_temporary_hp(table):
    table.play("rules injury-bands")
    ann = place(table, "ann", 40, temp=9)
    table.play("hit Ann 4 sp")
    assert (ann.settle(), ann.temp) == ((40, 40), 9)
