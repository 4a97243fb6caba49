"""Several trackers at once: everyone is charged for the time that the clock moved, and for no other."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suture_bridge.kernel import requests
from suture_engine.core.records import Combatant
from tests.bridge.foundry import place, turn
from tests.playing import Table

NAMES = ("ann", "bob", "cat", "dan")
ROUND = 6


class Fights:
    """Everyone loses 1 HP a round: as their turn starts, or in `old-school`, as the round ends."""

    def __init__(self, table, ruleset="bleed-stun"):
        self.table, self.rounds, self.orders = table, {}, {}
        table.play(f"rules {ruleset}")
        for name in NAMES:
            place(table, name, 1000)
            table.play(f"hit {name} 5 slash" if ruleset == "bleed-stun" else f"set {name} hp=-1")
        self._hp = self.hp()

    def play(self, fight, order=None, rounds=1):
        """Whole rounds, up to the last turn. A new order takes effect as the first of them starts."""
        order = self.orders[fight] = order or self.orders[fight]
        for _ in range(rounds):
            number = self.rounds[fight] = self.rounds.get(fight, 0) + 1
            for current in order.split():
                turn(self.table, number, current, order, combat=fight)

    def end(self, fight):
        self.table.send(requests.EndCombat(fight))
        self.rounds.pop(fight, None)

    def hp(self):
        return {name: self.table.hp(name) for name in NAMES}

    def lost(self):
        return {name: self._hp[name] - hp for name, hp in self.hp().items()}

    def rounds_on_the_clock(self):
        return self.table.send(requests.KernelInfo()).reply["clock"] // ROUND


@pytest.fixture
def fights(table):
    return Fights(table)


def test_someone_in_two_fights_that_are_out_of_step_pays_for_each_round_once(fights):
    fights.play("hall", "ann bob")
    fights.play("yard", "ann cat")
    opened = fights.lost()["ann"]
    fights.play("hall", rounds=2)
    fights.play("yard", rounds=2)
    assert (fights.lost(), fights.rounds_on_the_clock()) == (
        {"ann": opened + 2, "bob": 3, "cat": 3, "dan": 2},
        2,
    )


def test_a_round_that_two_fights_share_ends_once(table):
    fights = Fights(table, "old-school")
    for _ in range(3):
        fights.play("hall", "ann bob")
        fights.play("yard", "ann cat")
    assert fights.lost() == dict.fromkeys(NAMES, 2)


def test_whoever_goes_on_to_a_fight_that_is_behind_does_not_pay_for_its_rounds_again(fights):
    fights.play("yard", "cat")
    fights.play("hall", "ann", rounds=3)
    fights.end("hall")
    fights.play("yard", "cat ann dan", rounds=3)
    assert fights.lost() == {"ann": 4, "bob": 3, "cat": 4, "dan": 3}


def test_fights_may_take_turns_three_rounds_at_a_time(fights):
    fights.play("yard", "cat")
    fights.play("hall", "ann", rounds=4)
    assert fights.lost()["cat"] == 1
    fights.play("yard", rounds=3)
    assert (fights.lost()["cat"], fights.rounds_on_the_clock()) == (4, 3)


def test_an_abandoned_encounter_freezes_nobody_and_goes_on_from_the_clock(fights):
    fights.play("yard", "cat")
    fights.play("hall", "ann", rounds=7)
    assert (fights.lost()["cat"], fights.rounds_on_the_clock()) == (1 + 6, 6)
    fights.end("hall")
    fights.play("yard")
    assert (fights.lost()["cat"], fights.rounds_on_the_clock()) == (1 + 7, 7)


def test_previous_turn_takes_back_the_round_in_which_an_encounter_was_left_behind(fights, table):
    fights.play("yard", "cat")
    fights.play("hall", "ann", rounds=5)
    assert fights.lost()["cat"] == 1 + 4
    turn(table, 4, "ann", "ann", -1, combat="hall")
    assert fights.lost()["cat"] == 1
    turn(table, 5, "ann", "ann", combat="hall")
    assert fights.lost()["cat"] == 1 + 4


def test_going_back_in_one_fight_lets_nobody_off_a_round_that_another_has_reached(fights, table):
    for _ in range(2):
        fights.play("hall", "ann")
        fights.play("yard", "cat")
    turn(table, 1, "ann", "ann", -1, combat="hall")
    assert (fights.lost(), fights.rounds_on_the_clock()) == ({"ann": 1, "bob": 1, "cat": 2, "dan": 1}, 1)
    turn(table, 1, "cat", "cat", -1, combat="yard")
    assert (fights.lost(), fights.rounds_on_the_clock()) == ({"ann": 1, "bob": 0, "cat": 1, "dan": 0}, 0)


def test_the_defeated_of_an_abandoned_encounter_are_left_alone(fights, table):
    order = (Combatant("cat", "cat"), Combatant("dan", "dan", defeated=True))
    table.send(requests.Turn("yard", 1, "cat", order, 1, True))
    fights.play("hall", "ann", rounds=7)
    assert (fights.lost()["cat"], fights.lost()["dan"]) == (1 + 6, 0)


def test_a_skip_that_catches_someone_up_still_stops_before_they_drop(fights, table):
    fights.play("yard", "cat")
    table.play("set cat hp=2")
    fights.play("hall", "ann", rounds=4)
    told = table.play("dice 10 10\nwait 1m")
    assert (table.hp("cat"), told.kinds.count("skip-stopped")) == (1, 1)


@pytest.mark.parametrize("ruleset", ["bleed-stun", "old-school"])
@pytest.mark.parametrize("caught_up_by", ["the next round", "a skip", "the old fight's end", "a new fight"])
def test_catching_up_charges_no_wound_for_rounds_before_it_was_taken(table, ruleset, caught_up_by):
    fights = Fights(table, ruleset)
    place(table, "eve", 1000)
    fights.play("yard", "eve")
    fights.play("hall", "ann", rounds=3)
    table.play("hit eve 5 slash" if ruleset == "bleed-stun" else "set eve hp=-1")
    hurt = table.hp("eve")
    fights.play("hall")
    if caught_up_by == "the next round":
        fights.play("hall")
    elif caught_up_by == "a skip":
        table.play("wait 6s")
    elif caught_up_by == "the old fight's end":
        fights.end("yard")
        fights.play("hall")
    else:
        fights.end("hall")
        fights.play("roof", "eve", rounds=1 if ruleset == "bleed-stun" else 2)
    assert hurt - table.hp("eve") == 2


def test_a_wound_taken_in_a_fight_that_is_behind_ticks_on_its_turns(fights, table):
    place(table, "eve", 1000)
    fights.play("yard", "eve")
    fights.play("hall", "ann", rounds=3)
    table.play("hit eve 5 slash")
    fights.play("yard", rounds=2)
    assert table.hp("eve") == 1000 - 5 - 2


a_fight = st.sampled_from(["hall", "yard", "roof"])
an_order = st.lists(st.sampled_from(NAMES), min_size=1, max_size=3, unique=True).map(" ".join)
a_move = st.one_of(
    st.tuples(st.just("play"), a_fight, an_order, st.integers(1, 3)),
    st.tuples(st.just("play on"), a_fight, an_order, st.integers(1, 5)),
    st.tuples(st.just("end"), a_fight),
    st.tuples(st.just("wait"), st.integers(1, 5)),
)


@pytest.mark.parametrize("ruleset", ["bleed-stun", "old-school"])
@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(st.lists(a_move, min_size=4, max_size=10))
def test_however_fights_interleave_everyone_pays_for_what_the_clock_moved(ruleset, moves):
    """A fight's first turns come before its clock has moved, so each is one tick more."""
    with closing(Table()) as table:
        fights, first_turns = Fights(table, ruleset), dict.fromkeys(NAMES, 0)
        for move in moves:
            match move:
                case "end", fight:
                    fights.end(fight)
                case "wait", rounds:
                    table.play(f"wait {rounds * ROUND}s")
                case kind, fight, order, rounds:
                    if fight not in fights.rounds:
                        first_turns |= {
                            name: first_turns[name] + 1 for name in order.split() if ruleset == "bleed-stun"
                        }
                    elif kind == "play on" or fights.rounds[fight] == 1:
                        order = None
                    fights.play(fight, order, rounds)
            clock = fights.rounds_on_the_clock()
            assert all(-3 <= lost - first_turns[name] - clock <= 0 for name, lost in fights.lost().items())
        for fight in list(fights.rounds):
            fights.end(fight)
        assert fights.lost() == {name: first_turns[name] + clock for name in NAMES}


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(st.tuples(an_order, an_order), st.lists(st.sampled_from([0, 1]), min_size=15, max_size=40))
def test_fights_that_interleave_turn_by_turn_charge_each_shared_round_once(orders, clicks):
    with closing(Table()) as table:
        fights, turns = Fights(table), [0, 0]
        for fight in (0, 1, *clicks):
            order = orders[fight].split()
            rounds, index = divmod(turns[fight], len(order))
            turn(table, rounds + 1, order[index], orders[fight], combat=str(fight))
            turns[fight] += 1
        clock = fights.rounds_on_the_clock()
        for name, lost in fights.lost().items():
            first_turns = sum(name in order for order in orders)
            # Three rounds of lag, and in each fight a turn that has not come yet.
            assert clock - 3 - first_turns <= lost - first_turns <= clock


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(
    st.lists(st.tuples(st.sampled_from(["ann", "cat"]), st.sampled_from([1, 1, -1])), min_size=8, max_size=30)
)
def test_bystanders_pay_for_what_is_on_the_clock_however_fights_go_back_and_forth(clicks):
    with closing(Table()) as table:
        fights, rounds = Fights(table), {"ann": 0, "cat": 0}
        for fighter, direction in (("ann", 1), ("cat", 1), *clicks):
            rounds[fighter] = max(1, rounds[fighter] + direction)
            turn(table, rounds[fighter], fighter, fighter, direction, combat=fighter)
            assert fights.lost()["dan"] == fights.rounds_on_the_clock()
