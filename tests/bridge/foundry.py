"""A model of what the module sees and does: sheets with absolute writes, a tracker, and the outbox."""

from itertools import count

from attrs import define, evolve

from suture_bridge.kernel import requests
from suture_bridge.table.readings import Reading, Write
from suture_engine.core.records import Combatant
from tests.playing import Table


@define
class Actor:
    """Making a write and landing it are apart, so that two can start from the same value."""

    table: Table
    id: str
    hp: int
    max_hp: int | None
    party: bool = True
    hidden: bool = False
    clamps: bool = True
    write: Write | None = None
    stamp: Write | None = None
    _ids = count(1)

    def reading(self, *, fresh=False):
        name = self.id.title()
        return Reading(
            self.id, name, self.party, self.hidden, self.hp, self.max_hp, self.write, self.stamp, fresh
        )

    def report(self, *, fresh=False):
        return self.table.send(requests.Report(readings=(self.reading(fresh=fresh),)))

    def typing(self, value):
        return self._new_write(), value

    def damaging(self, amount):
        return evolve(self._new_write(), damage=amount), self.hp - amount

    def delivery(self):
        (delivery,) = self.table.send(requests.Outbox((self.id,))).reply["deliveries"]
        return delivery

    def delivering(self, delivery=None):
        delivery = delivery or self.delivery()
        value = self.hp + delivery["delta"]
        return evolve(self._new_write(), revision=delivery["revision"], new=value), value

    def land(self, update, *, reported=True):
        self.write, value = update
        self.hp = max(0, value) if self.clamps else value
        if self.write.revision:
            self.stamp = self.write
        return self.report(fresh=True) if reported else None

    def settle(self):
        """Returns what the sheet shows, and the true HP."""
        self.report()
        if self.delivery()["delta"]:
            self.land(self.delivering())
        assert self.delivery()["delta"] == 0
        return self.hp, self.table.hp(self.id)

    def _new_write(self):
        return Write(f"write-{next(self._ids)}", self.write.id if self.write else "", self.hp)


def place(table, id, hp, **traits):
    actor = Actor(table, id, hp, **{"max_hp": hp, **traits})
    actor.report()
    return actor


def turn(table, round, current, order, direction=1, *, moved=True, combat="fight"):
    members = tuple(Combatant(patient, patient) for patient in order.split())
    return table.send(requests.Turn(combat, round, current, members, direction, moved))


def post_cards(table):
    """The cards that are due, which then count as posted."""
    cards = table.send(requests.Outbox(())).reply["cards"]
    table.send(requests.Report(posted={card["id"]: card["version"] for card in cards}))
    return cards


def gm_report(table, card):
    return table.send(requests.Cards((card["id"],))).reply["reports"][card["id"]]
