"""Foundry's world time: what moves the clock, what is owed, and what moves Foundry's in return."""

import pytest

from suture_engine.model.durations import DAY, HOUR, MINUTE
from suture_engine.model.errors import Refused
from suture_kernel.protocol import requests, syncing
from tests.bridge.foundry import gm_report, place, post_cards, turn

START = 1000


def world_time(table, since_start, longest_combat_step=6):
    return table.send(syncing.WorldTime(START + since_start, longest_combat_step))


def clock(table):
    return table.send(requests.KernelInfo()).reply["clock"]


def owed(table):
    return table.send(requests.Overview()).reply["overview"]["owed"]


def move_due(table):
    return table.send(syncing.Outbox(())).reply["clock"]


@pytest.fixture
def ann(table):
    ann = place(table, "ann", 500)
    world_time(table, 0)
    return ann


@pytest.fixture
def bleeding(table, ann):
    table.play("hit Ann 5 slash")
    post_cards(table)


def test_the_first_sight_of_the_worlds_time_passes_none(table, ann):
    assert clock(table) == 0


def test_a_jump_passes_when_nobody_is_in_danger_and_is_not_sent_back(table, ann):
    world_time(table, 3 * HOUR)
    assert (clock(table), owed(table), move_due(table), post_cards(table)) == (3 * HOUR, None, None, [])


def test_a_jump_over_30_days_is_owed(table, ann):
    world_time(table, 30 * DAY)
    world_time(table, 60 * DAY + 1)
    assert (clock(table), owed(table)) == (30 * DAY, "30d 1s")


def test_putting_a_mistyped_date_right_cancels_the_debt_and_rewinds_nothing(table, ann):
    world_time(table, HOUR)
    world_time(table, 365 * DAY)
    world_time(table, 0)
    assert (clock(table), owed(table)) == (HOUR, None)


@pytest.mark.usefixtures("bleeding")
def test_a_jump_that_would_charge_a_bleed_is_owed_on_one_private_card(table):
    world_time(table, 10 * MINUTE)
    world_time(table, 12 * MINUTE)
    (card,) = post_cards(table)
    assert (table.hp("Ann"), card["public"], gm_report(table, card)["owed"]) == (495, None, "12 minutes")

    table.play("owed play")
    assert (table.hp("Ann"), owed(table), move_due(table)) == (495 - 120, None, None)
    table.play("undo")
    assert (table.hp("Ann"), owed(table)) == (495, "12m")
    table.play("owed drop")
    assert (table.hp("Ann"), owed(table), clock(table)) == (495, None, 0)
    with pytest.raises(Refused, match="No time is owed"):
        table.send(requests.Owed(play=True))


@pytest.mark.usefixtures("bleeding")
def test_what_a_stopped_skip_did_not_play_stays_owed(table):
    world_time(table, HOUR)
    table.play("dice 10\nowed play")
    # 495 HP last 495 rounds of 6 s, and the skip stops a second short of that.
    assert (table.hp("Ann"), clock(table), owed(table)) == (1, 2969, "10m 31s")


@pytest.mark.usefixtures("bleeding")
def test_a_ticking_clock_charges_each_round_and_does_not_stand_in_an_undos_way(table):
    for second in range(1, 14):
        world_time(table, second)
    assert (table.hp("Ann"), owed(table)) == (493, None)
    hit = table.send(requests.Chart("ann")).reply["chart"]["history"][-1]
    table.send(requests.Undo(hit["root"]))
    assert (table.hp("Ann"), clock(table)) == (500, 13)


@pytest.mark.usefixtures("bleeding")
@pytest.mark.parametrize("time_first", [True, False])
def test_a_round_that_also_moves_the_worlds_time_is_one_tick(table, time_first):
    turn(table, 1, "ann", "ann")
    for number in (2, 3):
        arrivals = [
            lambda n=number: world_time(table, 6 * (n - 1)),
            lambda n=number: turn(table, n, "ann", "ann"),
        ]
        for arrive in arrivals if time_first else reversed(arrivals):
            arrive()
    table.send(syncing.EndCombat("fight"))
    world_time(table, 13)
    assert (table.hp("Ann"), clock(table), owed(table)) == (492, 13, None)


def test_an_abandoned_encounter_stops_neither_jumps_nor_a_ticking_clock(table, ann):
    turn(table, 1, "ann", "ann")
    world_time(table, HOUR)
    assert clock(table) == HOUR
    for second in range(10, 70, 10):
        world_time(table, HOUR + second)
    assert clock(table) == HOUR + MINUTE


def test_a_skip_and_its_undo_move_the_worlds_clock_and_count_once(table, ann):
    table.play("rest 8h")
    assert move_due(table) == {"start": START, "seconds": 8 * HOUR}
    world_time(table, 8 * HOUR)
    assert (clock(table), move_due(table)) == (8 * HOUR, None)

    table.play("undo")
    assert move_due(table) == {"start": START + 8 * HOUR, "seconds": -8 * HOUR}
    world_time(table, 0)
    assert (clock(table), move_due(table)) == (0, None)


def test_time_reaches_someone_on_whom_only_a_change_of_rules_lets_it_act(table):
    table.play("host rest\nadd Ann hp=10/20\nhost\nwait 1d")
    assert table.hp("Ann") == 11


def test_the_gms_own_move_is_not_taken_for_ours(table, ann):
    table.play("rest 8h")
    world_time(table, HOUR)
    assert (clock(table), move_due(table)) == (9 * HOUR, {"start": START + HOUR, "seconds": 8 * HOUR})


@pytest.mark.parametrize(("meanwhile", "hours"), [("wait 1h", 2), ("undo", 0)])
def test_our_own_move_is_never_played_although_more_has_happened_since(table, ann, meanwhile, hours):
    table.play(f"wait 1h\n{meanwhile}")
    for _ in range(2):
        table.send(syncing.WorldTime(START + HOUR, 6, ours=HOUR))
    rest_of_it = {"start": START + HOUR, "seconds": (hours - 1) * HOUR}
    assert (clock(table), move_due(table)) == (hours * HOUR, rest_of_it)


def test_a_calendars_tick_beside_our_own_move_is_played_alone(table, ann):
    table.play("wait 8h")
    table.send(syncing.WorldTime(START + 8 * HOUR + 1, 6, ours=8 * HOUR))
    assert (clock(table), move_due(table)) == (8 * HOUR + 1, None)
