"""A calendar that runs by itself, and whose nights are not as long as the game system's rests."""

import pytest

from suture_engine.model.durations import DAY, HOUR, MINUTE
from suture_kernel.protocol import requests, syncing
from tests.bridge.foundry import gm_report, place, post_cards, turn
from tests.bridge.journal import chart

NIGHT = 8 * HOUR
PARTY = ("ann", "bob", "cat")


class Calendar:
    def __init__(self, table):
        self.table, self.time, self.cards = table, 0, {}
        self.move(0)

    def move(self, seconds, times=1):
        for _ in range(times):
            self.time += seconds
            self.table.send(syncing.WorldTime(self.time, 6))
            self.cards |= {card["id"]: card for card in post_cards(self.table)}

    def texts(self):
        stories = (gm_report(self.table, card)["story"] for card in self.cards.values())
        return [" ".join(passage["text"] for passage in story["passages"]) for story in stories]

    def owed(self):
        return self.table.send(requests.Overview()).reply["overview"]["owed"]

    def clock(self):
        return self.table.send(requests.KernelInfo()).reply["clock"]


@pytest.fixture
def calendar(table):
    return Calendar(table)


def cut(table, name, hp, **traits):
    """Leaves them on `hp`, bleeding 1 a round."""
    place(table, name, hp + 5, **traits)
    table.play(f"hit {name} 5 slash")
    post_cards(table)


@pytest.mark.parametrize("step", [1, 6, 20, 60])
def test_steps_are_played_as_they_come_on_one_card_and_an_undo_crosses_them(table, calendar, step):
    cut(table, "ann", 100)
    calendar.move(step, 3 * MINUTE // step)
    assert (table.hp("Ann"), calendar.owed(), len(calendar.cards)) == (70, None, 1)
    hit = table.send(requests.Chart("ann")).reply["chart"]["history"][-1]
    table.send(requests.Undo(hit["root"]))
    assert (table.hp("Ann"), calendar.clock()) == (105, 3 * MINUTE)


def test_a_running_clocks_timer_may_be_a_second_late(table, calendar):
    cut(table, "ann", 100)
    for step in (59, 60, 61):
        calendar.move(step)
    assert (table.hp("Ann"), calendar.owed()) == (70, None)


def test_a_step_that_brings_news_gets_a_card_of_its_own(table, calendar):
    cut(table, "ann", 100)
    calendar.move(MINUTE, 2)
    cut(table, "bob", 100)
    calendar.move(MINUTE, 2)
    assert (table.hp("Ann"), table.hp("Bob"), len(calendar.cards)) == (60, 80, 2)


def test_steps_stop_before_a_drop_and_then_wait_quietly(table, calendar):
    cut(table, "ann", 25)
    table.play("dice 10")
    calendar.move(MINUTE, 10)
    # The 25th round would end at 2m 30s.
    assert (table.hp("Ann"), calendar.clock(), calendar.owed()) == (1, 149, "7m 31s")
    assert ["about to drop" in text for text in calendar.texts()] == [False, True]


def test_steps_wait_quietly_before_a_diseases_last_toll_too(table, calendar):
    table.dice.otherwise = lambda request: (1,) * request.dice.count
    place(table, "ann", 1)
    table.play("do Ann add-affliction affliction=bubonic-plague stage=2\nwait 30d")
    stopped_at = calendar.clock()
    calendar.move(stopped_at)
    calendar.cards.clear()
    calendar.move(MINUTE, 5)
    assert (table.hp("Ann"), calendar.clock(), len(calendar.cards)) == (1, stopped_at, 1)


@pytest.mark.parametrize(("jump", "owed"), [(MINUTE + 1, "1m 1s"), (31 * DAY, "31d")])
def test_a_longer_jump_is_owed_and_names_the_party_members_at_risk(table, calendar, jump, owed):
    cut(table, "ann", 100)
    cut(table, "bob", 100)
    cut(table, "goblin", 100, party=False)
    place(table, "cat", 100)
    calendar.move(jump)
    (text,) = calendar.texts()
    assert (table.hp("Ann"), table.hp("Goblin"), calendar.owed()) == (100, 100, owed)
    assert "Ann and Bob are at risk" in text


def test_a_bleeding_stranger_holds_up_no_jump(table, calendar):
    cut(table, "goblin", 100, party=False)
    calendar.move(5 * MINUTE)
    assert (table.hp("Goblin"), calendar.owed()) == (50, None)


@pytest.mark.parametrize("step", [1, 60, 120])
def test_time_in_a_live_fight_is_the_fights_own(table, calendar, step):
    cut(table, "ann", 100)
    cut(table, "bystander", 100)
    for number in range(1, 8):
        turn(table, number, "ann", "ann")
        calendar.move(step, 2 * MINUTE // step)
    table.send(syncing.EndCombat("fight"))
    # Seven turns, and six rounds on the clock.
    assert (table.hp("Ann"), table.hp("Bystander"), calendar.owed()) == (93, 94, None)
    calendar.move(MINUTE)
    assert table.hp("Ann") == 83


@pytest.mark.parametrize("party", [True, False])
def test_a_slow_turn_is_owed_only_until_the_next(table, calendar, party):
    cut(table, "ann", 500, party=party)
    turn(table, 1, "ann", "ann")
    calendar.move(MINUTE, 9)
    assert calendar.owed() is None
    calendar.move(MINUTE, 3)
    assert (table.hp("Ann"), calendar.owed()) == (499, "12m")
    turn(table, 2, "ann", "ann")
    assert (table.hp("Ann"), calendar.owed()) == (498, None)


@pytest.mark.parametrize("time_first", [True, False])
def test_a_rounds_own_time_is_no_part_of_the_ten_minutes(table, calendar, time_first):
    cut(table, "gob", 500, party=False)
    place(table, "ann", 9)
    turn(table, 1, "ann", "ann")
    calendar.move(594)
    calendar.move(6, time_first)
    turn(table, 2, "ann", "ann", time_delta=6)
    calendar.move(6, not time_first)
    assert table.hp("Gob") == 499
    calendar.move(600)
    assert table.hp("Gob") == 399


def test_ending_a_fight_lets_off_nothing(table, calendar):
    cut(table, "ann", 500)
    turn(table, 1, "ann", "ann")
    calendar.move(NIGHT)
    table.send(syncing.EndCombat("fight"))
    assert (table.hp("Ann"), calendar.owed()) == (499, "8h")


def test_a_turn_lets_off_no_time_that_was_owed_before_the_fight(table, calendar):
    cut(table, "ann", 500)
    calendar.move(HOUR)
    turn(table, 1, "ann", "ann")
    calendar.move(MINUTE, 12)
    turn(table, 2, "ann", "ann")
    assert calendar.owed() == "1h"


def test_a_suspended_fight_lets_steps_through_until_its_next_turn(table, calendar):
    place(table, "ann", 105)
    turn(table, 1, "ann", "ann")
    calendar.move(HOUR)
    table.play("hit Ann 5 slash")
    calendar.move(MINUTE, 2)
    assert table.hp("Ann") == 80
    # The round's own time arrives before its turn.
    calendar.move(6)
    turn(table, 2, "ann", "ann", time_delta=6)
    calendar.move(MINUTE, 2)
    assert table.hp("Ann") == 79


@pytest.mark.parametrize("step", [1, 6, 60])
def test_57_an_encounter_that_was_never_ended_swallows_no_time(table, calendar, step):
    place(table, "ann", 105)
    turn(table, 1, "ann", "ann")
    calendar.move(7 * DAY)
    table.play("hit Ann 5 slash")
    calendar.move(step, MINUTE // step)
    assert (table.hp("Ann"), calendar.clock()) == (90, calendar.time)


def test_a_redo_plays_the_quiet_steps_that_it_makes_eventful(table, calendar):
    cut(table, "ann", 100)
    root = chart(table, "ann")["history"][0]["root"]
    table.play("undo")
    calendar.move(6, 10)
    table.send(requests.Redo(root))
    assert table.hp("Ann") == 90


@pytest.fixture
def party(table):
    return [place(table, name, 10, max_hp=40) for name in PARTY]


def rest(party, calendar, seconds, jump, clock_after, step=0):
    """The clock jumps once `clock_after` of them have rested, and steps after each rest."""
    for rested in range(len(party) + 1):
        if rested == clock_after:
            calendar.move(jump)
        for actor in party[rested : rested + 1]:
            actor.land(actor.resting(seconds))
            calendar.move(step)


def hp(party):
    return [actor.settle()[1] for actor in party]


any_order = pytest.mark.parametrize("clock_after", [0, 1, 3])


@any_order
@pytest.mark.parametrize("step", [0, MINUTE, 5 * MINUTE])
@pytest.mark.parametrize(
    ("seconds", "jump", "healed"),
    [(NIGHT, 6 * HOUR, 2), (NIGHT, NIGHT, 2), (NIGHT, 11 * HOUR, 2), (HOUR, 600, 0), (HOUR, 9 * HOUR, 0)],
)
def test_a_rest_and_its_time_count_once(table, calendar, party, seconds, jump, healed, clock_after, step):
    def stages():
        return [table.show(name)["afflictions"][0]["stage"] for name in PARTY]

    table.dice.otherwise = lambda request: (1,) * request.dice.count
    for name in PARTY:
        table.play(f"expose {name} cholera total=10")
    rest(party, calendar, seconds, jump, clock_after, step)
    assert (hp(party), calendar.clock()) == ([10 + healed] * 3, jump + 3 * step)
    # Cholera shows 12 hours after it was caught.
    calendar.move(12 * HOUR - MINUTE - calendar.time)
    assert stages() == [0] * 3
    calendar.move(MINUTE)
    assert stages() == [1] * 3


@any_order
@pytest.mark.parametrize("jump", [6 * HOUR, 11 * HOUR])
def test_they_are_one_card_and_one_undo(table, calendar, party, jump, clock_after):
    rest(party, calendar, NIGHT, jump, clock_after, MINUTE)
    assert len(calendar.cards) == 1
    table.play("undo")
    assert (hp(party), calendar.clock()) == ([10] * 3, 3 * MINUTE)


@pytest.mark.parametrize(
    ("day", "night", "clock_after"), [(16, 8, 0), (16, 8, 1), (16, 8, 3), (14, 10, 0), (18, 6, 0), (8, 16, 0)]
)
def test_a_days_travel_on_the_calendar_costs_no_night(table, calendar, party, day, night, clock_after):
    rest(party, calendar, NIGHT, night * HOUR, clock_after)
    for _ in range(2):
        calendar.move(day * HOUR)
        rest(party, calendar, NIGHT, night * HOUR, clock_after)
    assert (hp(party), calendar.clock()) == ([16] * 3, calendar.time)


@any_order
def test_undoing_a_rest_with_a_jump_of_its_own_leaves_the_days_travel(table, calendar, party, clock_after):
    calendar.move(10 * HOUR)
    rest(party, calendar, NIGHT, NIGHT, clock_after)
    assert (hp(party), len(calendar.cards)) == ([12] * 3, 1)
    table.play("undo")
    assert (hp(party), calendar.clock()) == ([10] * 3, 10 * HOUR)


def test_a_jump_for_each_rester_gives_each_one_night(table, calendar, party):
    for actor in party:
        calendar.move(7 * HOUR)
        actor.land(actor.resting(NIGHT))
    assert (hp(party), calendar.clock()) == ([12] * 3, 21 * HOUR)


def test_a_jump_that_the_calendar_has_long_run_on_from_is_not_a_rests(table, calendar, party):
    table.dice.otherwise = lambda request: (1,) * request.dice.count
    table.play("expose Ann cholera total=10")
    calendar.move(5 * HOUR)
    calendar.move(MINUTE, 20)
    rest(party, calendar, NIGHT, 0, None)
    assert table.show("Ann")["afflictions"][0]["stage"] == 1


def test_the_systems_button_after_a_longer_rest_of_the_gms_is_the_same_rest(table, calendar, party):
    table.play("rest 1d")
    calendar.move(DAY)
    rest(party, calendar, NIGHT, 0, None)
    assert hp(party) == [12] * 3


@pytest.mark.parametrize("clock_follows", [True, False])
def test_the_systems_rest_refills_what_the_travel_before_it_cost(table, calendar, clock_follows):
    table.dice.otherwise = lambda request: (1,) * request.dice.count
    table.play("host rest")
    party = [place(table, name, 400) for name in PARTY]
    for name in PARTY:
        table.play(f"do {name} add-affliction affliction=bubonic-plague stage=2")
    # The plague takes its toll once a day, so none falls in the night that follows.
    calendar.move(2 * DAY + HOUR)
    assert max(hp(party)) < 400
    for actor in party:
        actor.land(actor.resting(NIGHT, heals=400))
    calendar.move(NIGHT * clock_follows)
    assert hp(party) == [400] * 3


def test_after_idle_time_is_dropped_a_fight_has_its_ten_minutes_again(table, calendar):
    cut(table, "ann", 500)
    turn(table, 1, "ann", "ann")
    calendar.move(10 * MINUTE)
    table.send(requests.Owed(play=False))
    calendar.move(MINUTE, 9)
    assert calendar.owed() is None


def test_a_missed_round_takes_back_no_step_of_the_same_length(table, calendar):
    cut(table, "ann", 500)
    turn(table, 1, "ann", "ann")
    table.play("wait 12s")
    calendar.move(6)
    turn(table, 2, "ann", "ann", missed=True, time_delta=6)
    assert table.hp("Ann") == 500 - 1 - 2 - 1 - 1
