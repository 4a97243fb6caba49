"""A model of what the module sees and does: sheets with absolute writes, a tracker, and the outbox."""

from itertools import count

from attrs import define

from suture_engine.model.commands import Part
from suture_engine.model.records import Combatant
from suture_kernel.foundry_sync.snapshots import ActorSnapshot, Write
from suture_kernel.protocol import requests, syncing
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
    temp: int = 0
    ally: bool = False
    defeated: bool = False
    _ids = count(1)

    def reading(self, *, fresh=False, origin=None):
        name = self.id.title()
        seen = (self.hp, self.max_hp, self.write, self.stamp, fresh)
        traits = {"temp": self.temp, "ally": self.ally, "defeated": self.defeated}
        return ActorSnapshot(self.id, name, self.party, self.hidden, *seen, **traits, origin=origin)

    def report(self, *, fresh=False, skip=False, origin=None):
        return self.table.send(
            syncing.Report(readings=(self.reading(fresh=fresh, origin=origin),), skip=skip)
        )

    def typing(self, value):
        return self._update(value)

    def damaging(self, amount, *, critical=False, periodic=False, id="", **types):
        absorbed, parts = min(amount, self.temp), tuple(Part(*each) for each in types.items())
        cause = {
            "damage": amount,
            "parts": parts,
            "critical": critical,
            "periodic": periodic,
            "application": id,
        }
        return self._update(self.hp - amount + absorbed, temp=-absorbed, **cause)

    def typing_temp(self, value):
        return self._update(self.hp, temp=value - self.temp, keeps_hp=True)

    def healing(self, amount, id=""):
        return self._update(min(self.max_hp, self.hp + amount), healing=amount, application=id)

    def undoing(self, id, hp, temp=0):
        """As pf2e does it: what the sheet lost is added to what it has now."""
        return self._update(self.hp + hp, undoes_damage=True, application=id, temp=temp)

    def restoring(self, hp, temp=0, **cause):
        """As Midi-QOL's card does it: the sheet is set to numbers that were worked out earlier."""
        return self._update(hp, stale=True, temp=temp - self.temp, **cause)

    def bookkeeping(self, value):
        return self._update(value, bookkeeping=True)

    def resting(self, seconds, *, heals=0):
        return self._update(min(self.max_hp, self.hp + heals), rest=seconds)

    def delivery(self):
        (delivery,) = self.table.send(syncing.Outbox((self.id,))).reply["deliveries"]
        return delivery

    def delivering(self, delivery=None):
        delivery = delivery or self.delivery()
        value, temp = self.hp + delivery["delta"], max(-self.temp, delivery["temp_delta"])
        ours = {"revision": delivery["revision"], "foretold": delivery.get("foretold", False)}
        return self._update(value, new=value, temp=temp, **ours)

    def land(self, update, *, reported=True, skip=False):
        self.write, value, temp = update
        # Foundry leaves out what the author did not change.
        if self.write.temp:
            self.temp = temp
        if not self.write.keeps_hp:
            self.hp = max(0, value) if self.clamps else value
        if self.write.revision:
            self.stamp = self.write
        return self.report(fresh=True, skip=skip) if reported else None

    def settle(self):
        """Returns what the sheet shows, and the true HP."""
        self.report()
        if self._is_owed():
            self.land(self.delivering())
        assert not self._is_owed()
        return self.hp, self.table.hp(self.id)

    def _is_owed(self):
        delivery = self.delivery()
        return delivery["delta"] or delivery["temp_delta"]

    def _update(self, hp, **details):
        after = self.write.id if self.write else ""
        write = Write(f"write-{next(self._ids)}", after, self.hp, old_max=self.max_hp, **details)
        return write, hp, self.temp + write.temp


def place(table, id, hp, **traits):
    actor = Actor(table, id, hp, **{"max_hp": hp, **traits})
    actor.report()
    return actor


def turn(table, round, current, order, direction=1, *, moved=True, combat="fight", **more):
    members = tuple(Combatant(patient, patient) for patient in order.split())
    return table.send(syncing.Turn(combat, round, current, members, direction, moved, **more))


def post_cards(table):
    """The cards that are due, which then count as posted."""
    cards = table.send(syncing.Outbox(())).reply["cards"]
    table.send(syncing.Report(posted={card["id"]: card["version"] for card in cards}))
    return cards


def public_steps(*cards):
    """What players read on them: a step, or those of a round's lines that were posted with it."""
    return [step for card in cards if card["public"] for step in card["lines"] or [card["public"]]]


def gm_reports(table, card):
    return table.send(requests.Cards((card["id"],))).reply["reports"][card["id"]]


def gm_report(table, card):
    (report,) = gm_reports(table, card)
    return report


def player_chart(table, patient, healer=None):
    request = requests.PlayerChart(patient, healer or patient, owner=healer is None)
    return table.send(request).reply["chart"]
