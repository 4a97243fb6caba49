"""Cost follows what happened. It is counted here, and timed by benchmarks/cost."""

from collections import Counter
from itertools import count

import pytest

from suture_kernel.foundry_sync.snapshots import ActorSnapshot
from suture_kernel.history.replay import Replay
from suture_kernel.protocol import requests, syncing
from suture_kernel.storage.codec import Codec
from tests.bridge.foundry import player_chart, post_cards, turn
from tests.playing import Table

SCRATCHES = {"bleed-stun": 3, "injury-bands": 3, "wound-levels": 4, "wound-tables": 3, "old-school": 3}


class World(Table):
    """Ann and Bob, and goblins on old maps who have each taken a scratch."""

    def __init__(self, goblins, rules="bleed-stun"):
        super().__init__(f"rules {rules}", seed=1)
        self.database = self.kernel._database
        self.goblins = [f"goblin{number}" for number in range(goblins)]
        heroes = [ActorSnapshot(name.lower(), name, True, False, 900, 900) for name in ("Ann", "Bob")]
        others = [ActorSnapshot(each, each, False, False, 20, 20, kind="goblin") for each in self.goblins]
        self.send(syncing.Report(readings=(*heroes, *others)))
        self.hit(self.goblins, SCRATCHES[rules])

    def hit(self, patients, blow):
        self.send(requests.Execute("\n".join(f"hit {each} {blow}" for each in patients)))
        post_cards(self)

    def fight(self, rounds):
        self.hit(["ann", "bob"], "10 pierce")
        for number in range(1, rounds + 1):
            turn(self, number, "ann", "ann bob")
            turn(self, number, "bob", "ann bob")

    def stored(self):
        return len(self.database.serialize())

    def latest_root(self):
        return self.database.execute("SELECT max(root) FROM entries").fetchone()[0]

    def latest_skip(self):
        return self.send(requests.Overview()).reply["overview"]["latest_skip"]

    def cost(self, work):
        """Patients decoded, entries decoded, records that a replay looked at, and SQLite's own steps."""
        counts = Counter()
        # So that nothing is remembered from before, not even the reader of patients.
        self.database.cache.clear()
        with pytest.MonkeyPatch.context() as patch:
            for owner, name, what in (
                (Codec, "_read_patient", "patients"),
                (Codec, "_read_entry", "entries"),
                (Replay, "_load", "looks"),
            ):
                patch.setattr(owner, name, counting(getattr(owner, name), counts, what))
            patch.setattr(self.kernel, "_codec", Codec(self.kernel._codec.rulesets))
            self.database.set_progress_handler(lambda: counts.update(steps=1), 1)
            work()
            self.database.set_progress_handler(None, 1)
        return counts


def counting(function, counts, what):
    def counted(*arguments, **named):
        counts[what] += 1
        return function(*arguments, **named)

    return counted


def assert_as_cheap(ours, theirs):
    assert ours["patients"]
    assert ours.pop("steps") <= theirs.pop("steps") + 50
    assert ours == theirs


def test_64_scratched_goblins_add_nothing_to_a_new_round_or_to_previous_turn():
    def measure(world):
        world.fight(rounds=1)
        forward = world.cost(lambda: turn(world, 2, "ann", "ann bob"))
        back = world.cost(lambda: turn(world, 1, "bob", "ann bob", -1))
        before, hp = world.stored(), world.hp("Ann")
        for number in range(2, 22):
            turn(world, number, "ann", "ann bob")
            turn(world, number, "bob", "ann bob")
        assert world.hp("Ann") == hp - 20 * 2
        assert world.stored() - before <= 40 * 3000
        return forward, back

    for crowded, empty in zip(measure(World(400)), measure(World(0)), strict=True):
        assert_as_cheap(crowded, empty)


@pytest.mark.parametrize("rules", SCRATCHES)
def test_a_new_round_reads_no_bystander_under_any_rules(rules):
    def measure(world):
        turn(world, 1, "ann", "ann")
        return world.cost(lambda: turn(world, 2, "ann", "ann"))

    assert_as_cheap(measure(World(30, rules)), measure(World(0, rules)))


def test_previous_turn_costs_no_more_late_in_a_long_fight():
    def measure(rounds):
        world = World(0)
        world.fight(rounds)
        return world.cost(lambda: turn(world, rounds, "ann", "ann bob", -1))

    assert_as_cheap(measure(100), measure(3))


def test_an_hour_of_a_running_calendar_stores_next_to_nothing():
    world = World(40)
    before = world.stored()
    for time in range(0, 3601, 6):
        world.send(syncing.WorldTime(time))
    assert world.send(requests.KernelInfo()).reply["clock"] == 3600
    assert world.stored() - before <= 50_000


@pytest.mark.parametrize(
    ("step", "has_sequel"),
    [
        (requests.Execute("rest 1d"), True),
        (requests.SetKind("goblin", "Goblin", {"con": 3}), True),
        (requests.ChooseRules("old-school"), False),
    ],
    ids=["rest", "kind", "rules"],
)
def test_an_undo_is_linear_in_its_patients_and_what_came_after(step, has_sequel):
    def measure(goblins):
        world, times = World(goblins), count(0, 6)
        world.send(step)
        root = world.latest_root()
        for goblin in world.goblins[::2] if has_sequel else ():
            world.hit([goblin], 1)
            world.send(syncing.WorldTime(next(times)))
        return world.cost(lambda: world.send(requests.Undo(root)))

    few, many = measure(10), measure(100)
    assert many["looks"] >= 100
    assert all(many[what] <= 12 * few[what] for what in many), (few, many)


@pytest.mark.parametrize(
    "look",
    [World.latest_skip, lambda world: world.send(requests.Chart("ann")), lambda w: player_chart(w, "ann")],
    ids=["party window", "chart", "player's chart"],
)
def test_looking_at_the_party_after_a_rest_costs_no_more_with_more_npcs(look):
    def measure(goblins):
        world = World(goblins)
        world.play("rest 365d")
        return world.cost(lambda: look(world))

    assert_as_cheap(measure(180), measure(60))


def test_a_crowds_rest_tells_of_the_party_and_the_fallen_first_and_counts_the_others():
    world = World(100)
    world.hit(world.goblins[-3:], "10 pierce")
    (step,) = world.play("rest 30d").replies[0]["steps"]
    assert all("dead" in world.statuses(each) for each in world.goblins[-3:])
    told = {each["patient"]: each["text"] for each in step["story"]["passages"]}
    assert told.keys() >= {"ann", "bob", *world.goblins[-3:]}
    assert (len(told), told[None]) == (1 + 2 + 20, "30 days of rest. Not listed: 80 others.")
    assert world.latest_skip()["story"] == step["story"]


def test_the_fallen_who_are_not_listed_are_counted():
    world = World(60)
    world.hit(world.goblins[:25], "10 pierce")
    assert "Not listed: 40 others, of whom 5 died" in world.play("rest 30d").texts


def test_someone_left_out_of_a_crowds_card_has_their_part_on_their_chart_and_in_its_undo():
    world, last = World(60), "goblin59"
    assert last not in {line["name"] for line in world.play("rest 30d").lines}
    rest = world.send(requests.Chart(last)).reply["chart"]["history"][0]
    assert [each["hp"] for each in rest["story"]["passages"] if each["patient"] == last] == [[17, 20]]
    world.send(requests.Undo(rest["root"]))
    assert (world.hp(last), world.latest_skip()["can_redo"]) == (17, True)
