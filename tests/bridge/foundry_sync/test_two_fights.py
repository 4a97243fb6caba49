"""Several trackers at once: a fight holds its members, and everyone else follows the furthest."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suture_kernel.protocol import requests, syncing
from tests.bridge.foundry import place, turn
from tests.bridge.journal import chart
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
        self.table.send(syncing.EndCombat(fight))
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


def test_whoever_goes_on_to_a_fight_that_is_behind_pays_for_its_turns(fights):
    fights.play("yard", "cat")
    fights.play("hall", "ann", rounds=3)
    fights.end("hall")
    turn(fights.table, 1, "ann", "cat ann", combat="yard")
    fights.play("yard", "cat ann", rounds=3)
    assert fights.lost() == {"ann": 3 + 4, "bob": 3, "cat": 4, "dan": 3}


def test_a_fight_holds_its_members_however_far_another_goes_and_the_chart_says_so(fights, table):
    def waits(name):
        findings = (each for section in chart(table, name)["sections"] for each in section["findings"])
        return any(each["text"] == "Waiting on another fight" for each in findings)

    fights.play("yard", "cat")
    fights.play("hall", "ann", rounds=30)
    assert (fights.lost()["cat"], fights.rounds_on_the_clock()) == (1, 29)
    assert [waits(name) for name in ("cat", "ann", "bob")] == [True, False, False]
    fights.end("yard")
    fights.play("hall")
    assert (fights.lost()["cat"], waits("cat")) == (2, False)


@pytest.mark.parametrize("edits", [0, 1, 49, 50, 120])
def test_56_she_pays_for_her_own_turns_whatever_else_is_done(fights, table, edits):
    fights.play("yard", "cat", rounds=2)
    fights.play("hall", "ann", rounds=4)
    for number in range(edits):
        table.play(f"set cat speed={number % 3 + 4}" if number else "do cat add-scar at=head")
    turn(table, 5, "ann", "ann", combat="hall")
    turn(table, 4, "ann", "ann", -1, combat="hall")
    fights.end("hall")
    fights.end("yard")
    # The yard moved the clock by one round, and the hall by three more.
    assert fights.lost() == {"ann": 1 + 4, "bob": 4, "cat": 2, "dan": 4}


def test_going_back_in_one_fight_lets_nobody_off_a_round_that_another_has_reached(fights, table):
    for _ in range(2):
        fights.play("hall", "ann")
        fights.play("yard", "cat")
    turn(table, 1, "ann", "ann", -1, combat="hall")
    assert (fights.lost(), fights.rounds_on_the_clock()) == ({"ann": 1, "bob": 1, "cat": 2, "dan": 1}, 1)
    turn(table, 1, "cat", "cat", -1, combat="yard")
    assert (fights.lost(), fights.rounds_on_the_clock()) == ({"ann": 1, "bob": 0, "cat": 1, "dan": 0}, 0)


def test_a_skip_stops_before_the_member_of_a_fight_drops(fights, table):
    fights.play("yard", "cat")
    table.play("set cat hp=2")
    fights.play("hall", "ann", rounds=4)
    told = table.play("dice 10 10\nwait 1m")
    assert (table.hp("cat"), told.kinds.count("skip-stopped")) == (1, 1)


@pytest.mark.parametrize("ruleset", ["bleed-stun", "old-school"])
@pytest.mark.parametrize("let_go_by", ["a skip", "its end", "leaving it"])
def test_nobody_is_caught_up_as_a_fight_lets_go(table, ruleset, let_go_by):
    fights = Fights(table, ruleset)
    fights.play("yard", "cat dan")
    fights.play("hall", "ann", rounds=5)
    before = table.hp("cat")
    if let_go_by == "its end":
        fights.end("yard")
    if let_go_by == "leaving it":
        turn(table, 1, "dan", "dan", 0, moved=False, combat="yard")
    if let_go_by == "a skip":
        table.play("wait 6s")
    else:
        fights.play("hall")
    assert before - table.hp("cat") == 1


def test_a_wound_taken_in_a_fight_that_is_behind_ticks_on_its_turns(fights, table):
    place(table, "eve", 1000)
    fights.play("yard", "eve")
    fights.play("hall", "ann", rounds=3)
    table.play("hit eve 5 slash")
    fights.play("yard", rounds=2)
    assert table.hp("eve") == 1000 - 5 - 2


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
