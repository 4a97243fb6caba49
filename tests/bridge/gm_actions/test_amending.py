"""Changing a past hit. In `bleed-stun`, every 5 slashing or piercing is a step: 10 pierce bleeds 2."""

from random import Random

import pytest
from attrs import evolve

from suture_engine.model.errors import Refused
from suture_engine.model.records import HostRules
from suture_kernel.errors import UndoBlocked
from suture_kernel.foundry_sync.snapshots import Origin, Succession
from suture_kernel.protocol import requests, syncing
from suture_kernel.protocol.lookups import Journal
from suture_kernel.protocol.requests import AmendHit
from suture_kernel.storage.entries import Preferences
from tests.bridge.foundry import Actor, gm_report, place, player_chart, post_cards, turn
from tests.bridge.journal import chart, kinds, latest_root, records, step
from tests.playing import Table
from tests.telling import no_dice


@pytest.fixture
def ann(table):
    return place(table, "ann", 30)


@pytest.fixture
def bob(table):
    return place(table, "bob", 30)


def rounds(table, *numbers, order="ann bob"):
    for number in numbers:
        for current in order.split():
            turn(table, number, current, order)


def strike(actor, update):
    actor.land(update)
    return latest_root(actor.table, actor.id)


def report_of(table, root):
    (found,) = (each for each in journal(table) if each["root"] == root)
    return found


def journal(table):
    return table.send(Journal(steps=200)).reply["reports"]


def test_59_a_type_chosen_two_turns_late_has_bled_for_both(table, ann, bob):
    root = strike(ann, ann.typing(20))
    rounds(table, 1, 2)
    table.send(requests.CompleteHit(root, "pierce"))
    assert ann.settle() == (16, 16)
    assert not report_of(table, root)["story"]["changed"]
    table.play("undo")
    assert (ann.settle(), report_of(table, root)["wants_type"]) == ((20, 20), True)


@pytest.mark.parametrize(
    ("between", "obstacle"),
    [
        (lambda table: table.send(syncing.EndCombat("fight")), "the combat has ended"),
        (lambda table: table.play("wait 1m"), "time has been skipped"),
        (lambda table: table.send(requests.SetHp("ann", 19)), "HP has been corrected by hand"),
    ],
)
def test_past_an_obstacle_a_hit_stands_and_a_late_type_starts_from_now(table, ann, bob, between, obstacle):
    root = strike(ann, ann.typing(20))
    rounds(table, 1, 2)
    between(table)
    before, hp = records(table), table.hp("Ann")
    with pytest.raises(UndoBlocked, match=f"cannot be changed: {obstacle} since. Edit the chart"):
        table.send(AmendHit(root, "ann", 5, "slash"))
    assert records(table) == before
    table.send(requests.CompleteHit(root, "pierce"))
    assert table.show("Ann", "hp", "bleeding") == (hp, 2)
    report = report_of(table, root)
    assert f"start from now, because {obstacle}" in report["story"]["passages"][0]["text"]
    assert report["amendment"] is None


def test_a_type_that_started_late_becomes_part_of_a_later_amendment(table, ann, bob):
    root = strike(ann, ann.typing(20))
    rounds(table, 1)
    table.send(requests.SetHp("ann", 19))
    correction = latest_root(table, "ann")
    table.send(requests.CompleteHit(root, "pierce"))
    table.send(requests.Undo(correction))
    assert report_of(table, root)["hits"][0]["types"] == ["pierce"]
    table.send(AmendHit(root, "ann", 5, keep_types=True))
    assert table.show("Ann", "hp", "bleeding") == (24, 1)
    assert kinds(report_of(table, root)["story"]) == ["hit", "bleed"]
    table.play("undo")
    assert table.show("Ann", "hp", "bleeding") == (20, 2)


def test_a_correction_of_the_new_victim_or_a_change_of_rules_is_in_the_way_too(table, ann, bob):
    root = step(table, "hit Ann 5 slash")
    table.send(requests.SetHp("bob", 12))
    with pytest.raises(UndoBlocked, match="corrected by hand"):
        table.send(AmendHit(root, "bob", 5, "slash"))
    table.play("rules old-school")
    with pytest.raises(UndoBlocked, match="the rules have changed"):
        table.send(AmendHit(root, "ann", 4, "slash", {"crit": "yes"}))


def test_amendments_are_taken_back_one_at_a_time_before_any_later_step(table, ann, bob):
    root = step(table, "hit Ann 10 pierce")
    rounds(table, 1, 2)
    table.play("heal Ann 1")
    table.send(AmendHit(root, "ann", 5, "slash"))
    table.send(AmendHit(root, "bob", 10, "pierce"))
    seen = [(ann.settle()[0], bob.settle()[0])]
    for line in ("undo", "undo", "redo", "redo"):
        table.play(line)
        seen.append((ann.settle()[0], bob.settle()[0]))
    assert seen == [(30, 16), (24, 30), (17, 30), (24, 30), (30, 16)]


def test_undoing_the_hit_takes_its_amendments_along_and_redo_brings_them_back(table, ann, bob):
    table.play("hit Bob 1")
    root = step(table, "hit Ann 10 pierce")
    table.send(AmendHit(root, "ann", 5, "slash"))
    table.send(requests.Undo(root))
    with pytest.raises(Refused, match="has been undone"):
        table.send(AmendHit(root, "ann", 6))
    table.send(requests.Redo(root))
    assert table.show("Ann", "hp", "bleeding") == (25, 1)
    table.send(requests.Undo(root))
    table.play("undo")
    assert (table.hp("Ann"), table.hp("Bob")) == (30, 30)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"amount": -1}, "Damage must be a whole number"),
        ({"damage_type": "peirce"}, "Did you mean 'pierce'"),
        ({"patient": "nobody"}, "Unknown patient"),
        ({"options": {"at": "tail"}}, "body part"),
        ({"options": {"removal-dl": "12"}}, "needs an embedded object"),
        ({"root": 1}, "not a hit"),
        ({"root": 999}, "not a hit"),
    ],
)
def test_a_refused_amendment_names_its_cause_and_changes_nothing(table, ann, bob, change, cause):
    root = step(table, "hit Ann 10 pierce")
    rounds(table, 1)
    before = records(table), journal(table)
    with pytest.raises(Refused, match=cause):
        table.send(evolve(AmendHit(root, "ann", 5, "slash"), **change))
    assert (records(table), journal(table)) == before


def test_the_card_shows_the_hit_as_amended_and_no_other_card_is_made(table, ann):
    root = step(table, "hit Ann 10 piercing")
    (card,) = post_cards(table)
    assert gm_report(table, card)["hits"][0]["types"] == ["pierce"]
    table.send(AmendHit(root, "ann", 5, "slash", {"crit": "yes", "at": "left-leg"}))
    (changed,) = post_cards(table)
    assert (changed["id"], changed["public"]["changed"]) == (card["id"], True)
    assert changed["public"]["passages"][0]["text"].startswith("Takes 5 critical slash.")
    assert chart(table, "ann")["history"][0]["story"]["passages"][0]["text"] == (
        "The hit of 10 pierce is now 5 slash (critical, body part left leg)."
    )
    table.send(requests.Undo(gm_report(table, card)["amendment"]))
    assert post_cards(table)[0]["public"] == card["public"]


@pytest.mark.parametrize("traits", [{"party": False}, {"hidden": True}])
def test_a_public_card_keeps_nothing_of_a_victim_whom_players_may_not_read_about(table, ann, traits):
    place(table, "lurker", 30, **traits)
    root = step(table, "hit Ann 10 pierce")
    post_cards(table)
    table.send(AmendHit(root, "lurker", 10, "pierce"))
    cards = post_cards(table)
    assert cards
    assert all(card["public"] is None for card in cards)
    assert "urker" not in str(player_chart(table, "ann"))


def test_a_hit_moved_off_a_hidden_token_does_not_tell_the_new_victims_player_of_it(table, ann):
    place(table, "lurker", 30, hidden=True)
    table.send(AmendHit(step(table, "hit Lurker 10 pierce"), "ann", 10, "pierce"))
    seen = str((post_cards(table), player_chart(table, "ann")))
    assert "Takes 10 pierce" in seen
    assert "urker" not in seen


def test_a_wound_that_comes_late_leaves_later_wounds_their_numbers_and_their_treatments(table, ann, bob):
    root = strike(ann, ann.typing(20))
    table.play("hit Ann 5 slash\ntreat Ann stop-bleeding by=Bob total=20")
    table.send(requests.CompleteHit(root, "pierce"))
    assert table.show("Ann", "bleeding") == 2
    table.play("undo")
    assert table.show("Ann", "bleeding") == 0


@pytest.mark.parametrize("away", [("ann", 10, "fire"), ("bob", 10, "pierce")])
def test_a_wound_that_comes_back_has_its_own_number_again(table, ann, bob, away):
    root = step(table, "hit Ann 10 pierce crit at=torso")
    table.send(AmendHit(root, *away))
    table.play("hit Ann 5 slash crit at=left-leg\ntreat Ann stop-bleeding by=Bob total=20")
    table.send(requests.Undo(report_of(table, root)["amendment"]))
    wounds, bleeding = table.show("Ann", "wounds", "bleeding")
    assert ([(wound["id"], wound["level"]) for wound in wounds], bleeding) == ([(1, 2), (2, 1)], 2)


def test_a_treatment_follows_its_wound_through_a_change_of_amount(table, ann, bob):
    root = step(table, "hit Ann 10 pierce")
    table.play("hit Ann 5 slash\ntreat Ann stop-bleeding wound=1 by=Bob total=20")
    for amount, bleeding in ((5, 1), (2, 1), (10, 1)):
        table.send(AmendHit(root, "ann", amount, "pierce"))
        assert table.show("Ann", "bleeding") == bleeding


# The same dice. A test's table fails on any roll that it did not supply.


def test_the_place_of_a_critical_goes_to_a_victim_with_temporary_hp(table, ann, bob):
    bob.land(bob.typing_temp(3))
    table.play("dice 3")
    root = step(table, "hit Ann 10 slash crit")
    wounds = table.show("Ann", "wounds")
    table.send(AmendHit(root, "bob", 10, "pierce", {"crit": "yes"}))
    assert (table.show("Ann", "wounds"), table.show("Bob", "wounds")) == ([], wounds)


def test_a_wound_table_shows_the_same_row_for_another_type_and_victim():
    with Table("rules wound-tables\nadd Ann hp=30\nadd Bob hp=30\ndice 1") as table:
        root = step(table, "hit Ann 15 slashing")
        table.send(AmendHit(root, "bob", 16, "piercing"))
        assert table.show("Ann", "hp", "wounds") == (30, [])
        assert [wound["level"] for wound in table.show("Bob", "wounds")] == [1]


@pytest.mark.parametrize(
    "rules", ["bleed-stun", "injury-bands", "wound-levels", "wound-tables", "old-school"]
)
@pytest.mark.parametrize("seed", range(4))
def test_in_every_rule_set_a_moved_hit_is_the_hit_that_they_would_have_taken(rules, seed):
    stats, amount = ("", 7) if rules == "wound-levels" else ("hp=20", 13)
    start = f"rules {rules}\nadd Ann {stats}\nadd Bob {stats}"
    with Table(start, seed=seed) as direct, Table(start, seed=seed) as table:
        direct.play(f"hit Bob {amount} piercing")
        root = step(table, f"hit Ann {amount} piercing")
        table.dice.otherwise = no_dice
        table.send(AmendHit(root, "bob", amount, "piercing"))
        assert [table.show(name) for name in ("Ann", "Bob")] == [direct.show(name) for name in ("Ann", "Bob")]


@pytest.mark.parametrize(
    "rules", ["bleed-stun", "injury-bands", "wound-levels", "wound-tables", "old-school"]
)
@pytest.mark.parametrize("seed", range(4))
def test_in_every_rule_set_changing_a_hit_there_and_back_leaves_the_fight_as_it_was(rules, seed):
    stats, amount = ("", 7) if rules == "wound-levels" else ("hp=20", 13)
    with Table(f"rules {rules}\nadd Ann {stats}\nadd Bob {stats}\ncombat Bob Ann", seed=seed) as table:
        root = step(table, f"hit Ann {amount} piercing")
        table.play(f"next\nnext\nhit Ann {amount - 3} slashing\nhit Bob {amount} slashing" + "\nnext" * 4)
        played = table.show("Ann"), table.show("Bob")
        table.send(AmendHit(root, "bob", 2, "slashing"))
        assert table.show("Ann") != played[0]
        table.dice.otherwise = no_dice
        table.send(AmendHit(root, "ann", amount, "piercing"))
        assert (table.show("Ann"), table.show("Bob")) == played


def test_a_save_that_an_amendment_calls_for_is_handed_to_the_player(table, ann):
    table.send(syncing.Configure(HostRules(), Preferences(players_roll_saves=True)))
    root = step(table, "hit Ann 3")
    table.send(AmendHit(root, "ann", 31))
    (save,) = report_of(table, root)["story"]["saves"]
    table.send(requests.AnswerSave("ann", save["key"], 30))
    assert (table.hp("Ann"), report_of(table, root)["story"]["saves"]) == (-1, [])


# Sheets


def test_temporary_hp_go_back_to_the_old_victim_and_are_taken_from_the_new(table, ann, bob):
    ann.land(ann.typing_temp(4))
    bob.land(bob.typing_temp(7))
    root = strike(ann, ann.damaging(10, piercing=10))
    table.send(AmendHit(root, "bob", 10, keep_types=True))
    assert (ann.settle(), ann.temp, bob.settle(), bob.temp) == ((30, 30), 4, (27, 27), 0)
    assert table.show("Bob", "bleeding") == 2
    table.play("undo")
    assert (ann.settle(), ann.temp, bob.settle(), bob.temp) == ((24, 24), 0, (30, 30), 7)


@pytest.mark.parametrize(
    ("temp_since", "amount", "hp", "temp"),
    [
        ((), 2, 30, 6),
        ((), 7, 30, 1),
        ((), 11, 27, 0),
        # They have run out, or some have, or a new lot has taken their place.
        ((0,), 11, 27, 0),
        ((0,), 2, 30, 0),
        ((2,), 7, 30, 1),
        ((9,), 11, 27, 9),
        ((9,), 2, 30, 9),
    ],
)
def test_a_new_amount_meets_the_temporary_hp_of_its_own_time(table, ann, temp_since, amount, hp, temp):
    ann.land(ann.typing_temp(8))
    root = strike(ann, ann.damaging(4, fire=4))
    for value in temp_since:
        ann.land(ann.typing_temp(value))
    table.send(AmendHit(root, "ann", amount))
    assert (ann.settle(), ann.temp) == ((hp, hp), temp)


def test_temporary_hp_gained_since_spare_a_new_victim_nothing(table, ann, bob):
    root = step(table, "hit Ann 4")
    bob.land(bob.typing_temp(9))
    table.send(AmendHit(root, "bob", 4))
    assert (bob.settle(), bob.temp) == ((26, 26), 9)


def test_hp_that_were_typed_past_temporary_hp_still_pass_them(table, ann):
    ann.land(ann.typing_temp(8))
    table.send(AmendHit(strike(ann, ann.typing(26)), "ann", 6))
    assert (ann.settle(), ann.temp) == ((24, 24), 8)


def test_overkill_and_a_death_go_with_the_amount(seeded):
    ann = place(seeded, "ann", 30)
    root = strike(ann, ann.damaging(120, fire=120))
    assert "dead" in seeded.statuses("Ann")
    seeded.send(AmendHit(root, "ann", 32))
    assert (ann.settle(), "dead" in seeded.statuses("Ann")) == ((0, -2), False)
    seeded.send(AmendHit(root, "ann", 12))
    assert ann.settle() == (18, 18)


def test_the_game_systems_undo_and_apply_move_the_hit_as_amended(table, ann, bob):
    root = strike(ann, ann.damaging(10, id="stab", piercing=10))
    table.send(AmendHit(root, "bob", 5, keep_types=True))
    assert (ann.settle(), bob.settle()) == ((30, 30), (25, 25))
    ann.land(ann.undoing("stab", 10))
    assert (ann.settle(), bob.settle(), table.show("Bob", "bleeding")) == ((30, 30), (30, 30), 0)
    ann.land(ann.restoring(20, application="stab", damage=10))
    assert (ann.settle(), bob.settle(), table.show("Bob", "bleeding")) == ((30, 30), (25, 25), 1)


def test_several_types_share_a_new_amount_as_they_did_the_old():
    with Table("rules wound-tables") as table:
        ann = place(table, "ann", 90)
        root = strike(ann, ann.damaging(8, slashing=6, fire=2))
        assert report_of(table, root)["hits"][0]["types"] == ["slash", "burn"]
        table.play("dice 1")
        table.send(AmendHit(root, "ann", 41, keep_types=True))
        # 30 slashing reaches the threshold, which is a third of the maximum. 11 fire does not.
        (wound,) = table.show("Ann", "wounds")
        assert (wound["level"], ann.settle()) == (1, (49, 49))
        assert "on the Slash table" in str(report_of(table, root)["story"])


def test_a_sheet_typed_back_up_is_no_slip_of_a_hit_that_was_ever_amended(table, ann):
    root = strike(ann, ann.typing(20))
    table.send(AmendHit(root, "ann", 12))
    table.play("undo")
    ann.settle()
    ann.land(ann.typing(22))
    assert (ann.settle(), report_of(table, root)["hits"][0]["amount"]) == ((22, 22), 10)


# Victims


@pytest.fixture
def fireball(table, ann, bob):
    place(table, "cat", 30)
    table.send(requests.Hit("ann", 4, others=("bob",)))
    return latest_root(table, "ann")


@pytest.mark.parametrize(
    ("patient", "more", "left"),
    [
        ("bob", {}, [26, 28, 30]),
        ("cat", {"instead_of": "ann"}, [30, 26, 28]),
        ("ann", {"everyone": True}, [28, 28, 30]),
    ],
)
def test_a_step_that_hit_several_changes_for_one_or_for_all(table, fireball, patient, more, left):
    table.send(AmendHit(fireball, patient, 2, **more))
    assert [table.hp(name) for name in ("Ann", "Bob", "Cat")] == left
    table.play("undo")
    assert [table.hp(name) for name in ("Ann", "Bob", "Cat")] == [26, 26, 30]


def test_in_a_step_that_hit_several_it_must_be_clear_whose_hit_moves(table, fireball):
    with pytest.raises(Refused, match="Say which of them"):
        table.send(AmendHit(fireball, "cat", 2))
    with pytest.raises(Refused, match="already hit Bob"):
        table.send(AmendHit(fireball, "bob", 2, instead_of="ann"))


def test_someone_who_was_not_yet_a_patient_takes_the_hit_from_its_own_time(table, ann, bob):
    rounds(table, 1)
    root = step(table, "hit Ann 10 pierce")
    rounds(table, 2, 3)
    cat = Actor(table, "cat", 25, 30)
    table.send(AmendHit(root, "cat", 10, "pierce", readings=(cat.reading(),)))
    assert (ann.settle(), cat.settle()) == ((30, 30), (11, 11))
    assert "lapsed" not in [kind for each in journal(table) for kind in kinds(each["story"])]
    table.play("undo")
    assert (ann.settle(), cat.settle()) == ((16, 16), (25, 25))
    table.play("redo")
    table.send(requests.Undo(root))
    assert (ann.settle(), cat.settle()) == ((30, 30), (25, 25))


def become(old, id, **origin):
    new = Actor(old.table, id, old.hp, old.max_hp)
    new.report(origin=Origin(old.id, **origin))
    return new


def test_old_and_new_victims_are_known_by_the_forms_that_they_have_now(table, ann, bob):
    root = strike(ann, ann.damaging(10, piercing=10))
    bear, wolf = become(ann, "bear"), become(bob, "wolf")
    assert report_of(table, root)["hits"][0]["patient"] == "bear"
    table.send(AmendHit(root, "bear", 5, "pierce"))
    assert (bear.settle(), table.show("Bear", "bleeding")) == ((25, 25), 1)
    table.send(AmendHit(root, "wolf", 5, "pierce", instead_of="ann"))
    assert (bear.settle(), wolf.settle(), table.show("Wolf", "bleeding")) == ((30, 30), (25, 25), 1)


def test_a_copy_made_since_was_not_there_to_be_hit(table, ann, bob):
    root = step(table, "hit Ann 4")
    become(bob, "twin", how=Succession.COPIED)
    with pytest.raises(Refused, match="Twin is a copy that was made after"):
        table.send(AmendHit(root, "twin", 4))


@pytest.mark.parametrize(
    "rules", ["bleed-stun", "injury-bands", "wound-levels", "wound-tables", "old-school"]
)
@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_amendments_is_taken_back_exactly_and_no_two_wounds_share_a_number(rules, seed):
    random, names = Random(seed), ("ann", "bob", "cat")
    stats, most = ("", 8) if rules == "wound-levels" else ("hp=30", 16)
    start = "\n".join((f"rules {rules}", *(f"add {name} {stats}" for name in names), "combat ann bob"))

    def any_hit():
        return random.choice(names), random.randint(1, most), random.choice(("piercing", "slashing", "fire"))

    with Table(start, seed=seed) as table:
        roots, earlier = [], []
        for _ in range(6):
            roots.append(step(table, "hit {} {} {}".format(*any_hit())))
            table.play("next\n" * random.randrange(3))
        for _ in range(5):
            earlier.append([table.show(name) for name in names])
            options = {"crit": "yes"} if rules == "bleed-stun" else {}
            table.send(AmendHit(random.choice(roots), *any_hit(), options))
            for name in names:
                ids = [wound["id"] for wound in table.show(name).get("wounds", ())]
                assert len(set(ids)) == len(ids)
        table.dice.otherwise = no_dice
        for charts in reversed(earlier):
            table.play("undo")
            assert [table.show(name) for name in names] == charts
