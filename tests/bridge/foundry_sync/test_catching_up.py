"""What no tab reported is played in the order that it happened."""

import random
from contextlib import closing

import pytest
from attrs import define, evolve, field

from suture_engine.model.records import Combatant
from suture_kernel.foundry_sync.catching_up import Present, Tracker
from suture_kernel.foundry_sync.snapshots import Occasion, Place, Sighting
from suture_kernel.protocol import syncing
from tests.bridge.foundry import place, turn
from tests.playing import Table

NIGHT = 8 * 60 * 60


@define
class Absence:
    """The documents of a world that plays on with no tab reporting."""

    table: Table
    actors: list
    order: list = field(factory=list)
    round: int = 1
    current: str | None = None
    world_time: int = 0
    earlier: dict = field(factory=dict)
    writes: int = 0

    def land(self, actor, update, **occasion):
        write, *numbers = update
        if actor.write and not actor.write.revision:
            self.earlier.setdefault(actor.id, []).append(
                Sighting(actor.write, actor.hp, actor.max_hp, actor.temp)
            )
        self.writes += 1
        places = (Place("fight", self.round, self.current, tuple(self.order)),) if self.order else ()
        when = evolve(Occasion(self.world_time, places, self.writes), **occasion)
        actor.land((evolve(write, when=when), *numbers), reported=False)

    def next_turn(self):
        rounds, index = divmod(self.order.index(self.current) + 1, len(self.order))
        self.round, self.current = self.round + rounds, self.order[index]
        self.world_time += 6 * rounds

    def end(self):
        sheets = [
            evolve(each.reading(), earlier=tuple(self.earlier.get(each.id, ()))) for each in self.actors
        ]
        members = tuple(Combatant(each, each) for each in self.order)
        trackers = (Tracker("fight", self.round, self.current, members),) if members else ()
        return self.table.send(syncing.CatchUp(Present(tuple(sheets), trackers, self.world_time, 6)))


def fight(table, *names, hp=60):
    actors = [place(table, name, hp) for name in names]
    table.send(syncing.WorldTime(0))
    turn(table, 1, names[0], " ".join(names))
    return Absence(table, actors, list(names), current=names[0]), *actors


def test_told_twice_it_is_played_once(table):
    away, ann, _ = fight(table, "ann", "bob")
    for _ in range(20):
        away.land(ann, ann.damaging(1, fire=1))
    away.land(ann, ann.damaging(10, piercing=10))
    for _ in range(4):
        away.next_turn()
    away.end()
    assert away.end().broadcast is None
    assert ann.settle() == (26, 26)


def test_an_occasion_cannot_move_a_tracker_or_the_clock_past_the_present(table):
    away, ann, bob = fight(table, "ann", "bob")
    bob.land(bob.damaging(10, piercing=10))
    away.land(ann, ann.damaging(1, fire=1), places=(Place("fight", 50, "bob"),), world_time=NIGHT)
    away.next_turn()
    away.end()
    assert bob.settle() == (48, 48)
    assert "No time is owed" in table.refused("owed play")


def test_a_wound_from_the_turn_of_someone_who_has_left_pays_nothing_for_that_round(table):
    away, _, ann = fight(table, "bob", "ann")
    away.land(ann, ann.damaging(10, piercing=10), places=(Place("fight", 1, "goblin"),))
    for _ in range(3):
        away.next_turn()
    away.end()
    assert ann.settle() == (48, 48)


def test_a_wound_pays_for_the_time_after_it_and_not_for_the_time_before(table):
    ann = place(table, "ann", 60)
    table.send(syncing.WorldTime(0))
    away = Absence(table, [ann], world_time=30)
    away.land(ann, ann.damaging(10, piercing=10))
    away.world_time += 12
    away.end()
    assert ann.settle() == (46, 46)


def test_a_rest_counts_under_rules_without_hp(table):
    table.play("rules wound-levels")
    ann = place(table, "ann", 30)
    away = Absence(table, [ann])
    away.land(ann, ann.resting(NIGHT))
    away.land(ann, ann.typing(20))
    assert [step["story"]["title"] for step in away.end().reply["steps"]] == ["Rest"]


@pytest.mark.parametrize("seed", range(25))
def test_it_ends_as_it_would_have_with_every_event_reported(seed):
    def play(*, is_reported):
        with closing(Table(seed=seed)) as table:
            chance = random.Random(seed)
            away, *actors = fight(table, "ann", "bob", "eve", hp=400)
            for number in range(30):
                actor, amount = chance.choice(actors), chance.randint(1, 14)
                update = chance.choice(
                    [
                        None,
                        None,
                        actor.damaging(amount, id=f"hit {number}", piercing=amount),
                        actor.damaging(amount, slashing=amount),
                        actor.healing(amount),
                        actor.typing_temp(amount),
                        actor.typing(actor.hp - amount),
                    ]
                )
                if update:
                    actor.land(update) if is_reported else away.land(actor, update)
                    continue
                away.next_turn()
                if is_reported:
                    turn(table, away.round, away.current, " ".join(away.order), world_time=away.world_time)
            away.end()
            turn(table, away.round, away.current, " ".join(away.order), 0, missed=True)
            return [(each.settle(), each.temp, table.show(each.id.title())) for each in actors]

    assert play(is_reported=False) == play(is_reported=True)
