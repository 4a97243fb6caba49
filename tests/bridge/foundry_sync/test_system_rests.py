"""Rests taken with the game system's buttons, one character at a time."""

from contextlib import closing

import pytest
from attrs import evolve

from suture_engine.model.durations import DAY, HOUR
from suture_kernel.protocol import requests, syncing
from tests.bridge.foundry import gm_report, place, post_cards, turn
from tests.playing import Table

NAMES = ("ann", "bob", "cat", "dan")
SHORT, LONG = HOUR, 8 * HOUR
# How many have rested by the time that the clock moves.
any_order = pytest.mark.parametrize("clock_after", [0, 2, 4, None])


class Camp:
    """Four characters on 10 of 20 HP."""

    def __init__(self, table, hp=10, max_hp=20):
        self.table, self.time = table, 0
        self.party = [place(table, name, hp, max_hp=max_hp) for name in NAMES]
        self.move_clock(0)

    def move_clock(self, seconds):
        self.time += seconds
        self.table.send(syncing.WorldTime(self.time))
        self.hp()

    def rest(self, seconds, clock_after, heals=0):
        """Returns the cards that were made, each posted as soon as it was due."""
        post_cards(self.table)
        cards = {}
        for rested in range(len(NAMES) + 1):
            if rested == clock_after:
                self.move_clock(seconds)
            for actor in self.party[rested : rested + 1]:
                actor.land(actor.resting(seconds, heals=heals))
            cards |= {card["id"]: card for card in post_cards(self.table)}
        return list(cards.values())

    def hp(self):
        settled = [actor.settle() for actor in self.party]
        assert all(shown == true for shown, true in settled)
        return [true for _, true in settled]

    def clock(self):
        return self.table.send(requests.KernelInfo()).reply["clock"]


@any_order
@pytest.mark.parametrize(
    ("host", "seconds", "heals", "hp"),
    [
        ("host", LONG, 10, 12),
        ("host", SHORT, 3, 10),
        ("host rest", LONG, 10, 20),
        ("host rest", SHORT, 3, 13),
    ],
)
def test_a_rest_heals_by_one_set_of_rules_once(table, clock_after, host, seconds, heals, hp):
    table.play(host)
    camp = Camp(table)
    cards = camp.rest(seconds, clock_after, heals)
    assert (camp.hp(), camp.clock()) == ([hp] * 4, 0 if clock_after is None else seconds)
    assert (len(cards), table.send(syncing.Outbox(())).reply["clock"]) == (int(hp == 12), None)


@any_order
def test_two_nights_a_day_apart_both_count(table, clock_after):
    camp = Camp(table)
    camp.rest(LONG, clock_after)
    table.play("wait 16h")
    camp.move_clock(16 * HOUR)
    camp.rest(LONG, clock_after)
    assert camp.hp() == [14] * 4


@pytest.mark.parametrize("clock_after", [0, 2, 4])
def test_three_rests_in_a_row_are_a_whole_day_and_a_fourth_starts_the_next(table, clock_after):
    camp = Camp(table)
    for _ in range(4):
        camp.rest(LONG, clock_after)
    assert (camp.hp(), camp.clock()) == ([14] * 4, 4 * LONG)


@any_order
@pytest.mark.parametrize(("host", "heals"), [("host", 0), ("host rest", 7)])
def test_a_hopeless_bleed_waits_for_the_gm_and_then_runs_through_a_rest_once(table, clock_after, host, heals):
    table.play(host)
    camp = Camp(table, 2000, 2000)
    table.play("".join(f"set {name} medicine=-9\n" for name in NAMES) + "hit Ann 7 slash")
    camp.hp()
    (card,) = camp.rest(SHORT, clock_after, heals)
    told = gm_report(table, card)
    assert "The rest's time was not played: Bleeding 1 a round." in str(told)
    assert camp.hp() == [2000 - 7 + heals, 2000, 2000, 2000]
    if clock_after is not None:
        assert told["owed"]
        table.play("owed play")
        assert camp.hp() == [2000 - 7 + heals - 600, 2000, 2000, 2000]


def test_the_systems_button_after_the_gms_own_rest_is_the_same_rest(table):
    camp = Camp(table)
    table.play("rest 8h")
    camp.move_clock(LONG)
    camp.rest(LONG, None)
    assert camp.hp() == [12] * 4


@any_order
@pytest.mark.parametrize("host", ["host", "host rest"])
@pytest.mark.parametrize("seconds", [LONG, 7 * 24 * HOUR])
def test_a_disease_runs_as_in_the_gms_own_rest(clock_after, host, seconds):
    def outcome(rest):
        with closing(Table(host)) as table:
            table.dice.otherwise = lambda request: (request.dice.sides // 2,) * request.dice.count
            camp = Camp(table, 200, 400)
            table.play("do Ann add-affliction affliction=cholera stage=1")
            rest(camp)
            return camp.hp(), table.show("Ann")

    def by_the_system(camp):
        assert len(camp.rest(seconds, clock_after)) <= 1

    assert outcome(by_the_system) == outcome(lambda camp: camp.table.play(f"rest {seconds}s"))


@any_order
def test_what_the_time_cost_is_charged_once_beside_the_systems_healing(table, clock_after):
    table.play("rules injury-bands\nhost rest")
    table.dice.otherwise = lambda request: (5,) * request.dice.count
    camp = Camp(table, 150, 1000)
    camp.rest(SHORT, clock_after, heals=20)
    assert camp.hp() == [150 + 20] * 4
    table.play("rest 1h" if clock_after is None else "owed play")
    assert camp.hp() == [150 + 20 - 5] * 4


@pytest.mark.parametrize("disease", ["bubonic-plague", "grave-rot"])
def test_a_toll_beside_the_systems_healing_is_the_same_whenever_the_clock_moves(disease):
    def hp(clock_after):
        with closing(Table("host rest")) as table:
            table.dice.otherwise = lambda request: (1,) * request.dice.count
            camp = Camp(table, 200, 400)
            table.play(f"do Ann add-affliction affliction={disease} stage=2")
            camp.rest(2 * 24 * HOUR, clock_after, heals=20)
            return camp.hp()

    assert hp(0) == hp(4) == hp(None)


@pytest.mark.parametrize("host", ["host", "host rest"])
@pytest.mark.parametrize("one_by_one", [True, False])
def test_healing_that_is_written_before_its_rest_does_not_make_the_time_count_twice(host, one_by_one):
    def outcome(*, clock_first):
        with closing(Table(host)) as table:
            table.dice.otherwise = lambda request: (1,) * request.dice.count
            camp = Camp(table, 200, 400)
            for name in NAMES:
                table.play(f"do {name} add-affliction affliction=bubonic-plague stage=2")
            camp.hp()
            if clock_first:
                camp.move_clock(2 * DAY)
            for group in [[actor] for actor in camp.party] if one_by_one else [camp.party]:
                for actor in group:
                    actor.land(actor.typing(actor.hp + 20))
                for actor in group:
                    actor.land(actor.resting(2 * DAY))
            if not clock_first:
                camp.move_clock(2 * DAY)
            return camp.hp(), camp.clock(), table.show("Ann")

    assert outcome(clock_first=True) == outcome(clock_first=False)


def test_what_was_done_between_the_clock_and_a_rest_still_comes_after_the_time(table):
    table.dice.otherwise = lambda request: (1,) * request.dice.count
    table.play("host rest")
    camp = Camp(table, 400, 400)
    ann, bob = camp.party[:2]
    for name in ("Ann", "Bob"):
        table.play(f"do {name} add-affliction affliction=bubonic-plague stage=2")
    turn(table, 3, "bob", "bob")
    turn(table, 4, "bob", "bob")
    camp.move_clock(2 * DAY)
    table.send(syncing.EndCombat("fight"))
    bob.land(bob.typing(bob.hp + 1))
    table.play("heal Bob 1 magic")
    (ann_before, bob_before, *_), clock = camp.hp(), camp.clock()
    ann.land(ann.resting(2 * DAY))
    assert (table.hp("Bob"), camp.clock()) == (bob_before, clock)
    assert ann_before <= table.hp("Ann") < 400


def test_a_refill_stops_at_the_maximum_with_healing_still_in_the_outbox(table):
    table.play("host rest")
    ann = place(table, "ann", 10, max_hp=20)
    table.play("heal Ann 4")
    ann.land(ann.resting(LONG, heals=10))
    assert ann.settle() == (20, 20)


def test_the_gms_own_wait_can_be_the_time_of_a_rest(table):
    camp = Camp(table)
    table.play("wait 8h")
    camp.rest(LONG, None)
    assert (camp.hp(), camp.clock()) == ([12] * 4, LONG)
    assert table.send(syncing.Outbox(())).reply["clock"] == {"start": 0, "seconds": LONG}


def test_a_clock_that_ticks_between_rests_does_not_split_their_card(table):
    camp = Camp(table)
    for actor in camp.party:
        actor.land(actor.resting(LONG))
        camp.move_clock(6)
    assert len(post_cards(table)) == 1


def test_a_new_bleed_runs_though_the_clock_never_followed_the_rest(table):
    camp = Camp(table, 20, 20)
    camp.rest(LONG, None)
    table.play("hit Ann 5 slash")
    camp.move_clock(6)
    assert camp.hp()[0] == 14


@any_order
def test_one_undo_takes_back_everyones_rest(table, clock_after):
    camp = Camp(table)
    camp.rest(LONG, clock_after)
    table.play("undo")
    assert (camp.hp(), camp.clock()) == ([10] * 4, 0)


def test_a_skipped_rest_leaves_the_sheet_as_it_is(table):
    ann = place(table, "ann", 10, max_hp=20)
    ann.land(ann.resting(LONG, heals=5), skip=True)
    assert (ann.settle(), post_cards(table)) == ((15, 15), [])


def test_rules_without_hp_take_a_rest_once_and_leave_the_bar_alone(table):
    table.play("rules wound-levels")
    ann = place(table, "ann", 30)
    first = ann.land(ann.resting(LONG))
    assert [step["story"]["title"] for step in first.reply["steps"]] == ["Rest"]
    assert (ann.report(fresh=True).broadcast, ann.delivery()["delta"]) == (None, 0)


@pytest.mark.parametrize(("heals", "hp"), [(3, 13), (12, 20)])
def test_a_rests_healing_is_played_again_on_the_hp_that_an_undo_leaves(table, heals, hp):
    table.play("host rest")
    ann = place(table, "ann", 10, max_hp=20)
    ann.land(ann.damaging(4, id="burn", fire=4))
    table.play("rest 8h")
    ann.land(ann.resting(LONG, heals=heals))
    assert ann.settle() == (6 + heals, 6 + heals)
    table.play("undo")
    ann.land(ann.undoing("burn", 4))
    assert ann.settle() == (hp, hp)


def test_a_long_rest_that_filled_the_bar_still_does_once_the_clock_catches_up(seeded):
    """It is first played inside the day that has just passed, with first aid, and then moved after it."""
    seeded.play("rules bleed-stun preset=heroic\nhost dying rest")
    ann, _ = place(seeded, "ann", 40), place(seeded, "bo", 60)
    seeded.send(syncing.WorldTime(0))
    seeded.play("set Bo medicine=30 kit=10\nhit Ann 20 pierce\ncombat Ann\nend")
    seeded.play("treat Ann stop-bleeding by=Bo total=40")
    seeded.send(syncing.WorldTime(DAY))
    assert ann.settle() == (18, 18)
    ann.land(ann.resting(LONG, heals=40))
    assert ann.settle() == (40, 40)
    seeded.send(syncing.WorldTime(DAY + LONG))
    assert (ann.settle(), seeded.show("Ann", "blood_loss")) == ((40, 40), 0)


def test_a_night_that_filled_the_bar_heals_no_more_than_a_night_of_a_larger_hit(table):
    table.play("host rest")
    ann = place(table, "ann", 60)
    ann.land(ann.damaging(4, fire=4))
    root = table.send(requests.Chart("ann")).reply["chart"]["history"][0]["root"]
    ann.land(ann.resting(LONG, heals=10), reported=False)
    table.send(syncing.Report(readings=(evolve(ann.reading(fresh=True), sheet={"night-hp": 10}),)))
    assert ann.settle() == (60, 60)
    table.play("undo")
    table.send(requests.AmendHit(root, "ann", 40, "fire"))
    assert ann.settle() == (30, 30)
