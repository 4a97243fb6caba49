"""Bringing the daemon's HP into line with what was written on a sheet.

The sheet is the truth, but it cannot hold HP below 0, and its writes are absolute, so two at once
erase one another. Each write therefore carries an id, the id of the write that its author last saw, and
the value that its author started from. That tells a collision from a write that we merely missed.
Temporary HP are kept right in the same way.
"""

from suture_engine.core.chart import Health
from suture_engine.core.commands import Correct, Hit
from suture_engine.core.copying import evolve
from suture_engine.core.records import Patient
from suture_engine.core.vocabulary import LARGEST_NUMBER

from ..record.campaign import Campaign
from . import host_damage, host_rests
from .readings import Reading, Sheet, Write

REMEMBERED_WRITES = 16


def as_shown(hp: int, sheet_value: int) -> int:
    """A sheet goes below 0 only once a person has shown that it can."""
    return hp if sheet_value < 0 else max(hp, 0)


def true_temp(sheet: Sheet, patient: Patient) -> int:
    """Temporary HP, with whatever the outbox still has to take or give back."""
    return max(0, sheet.temp + sheet.temp_spent - patient.temp_spent)


class HpSync:
    def __init__(self, campaign: Campaign, reading: Reading, hp: int, *, skip: bool) -> None:
        """With `skip`, the sheet's numbers stand and no rule follows from how they came about."""
        self._campaign, self._reading, self._hp = campaign, reading, hp
        self._skip = skip
        self._drops_are_hits = not skip

    def reattach(self, sheet: Sheet) -> Sheet:
        """Take the sheet as it stands: nothing that happened to it meanwhile was a hit under these rules."""
        reading, health = self._reading, self._health()
        hp = None if as_shown(health.hp, self._hp) == self._hp else self._hp
        max_hp = max(1, reading.max_hp or self._hp)
        if hp is not None or max_hp != health.max_hp:
            self._campaign.perform(Correct(reading.patient, hp, max_hp), bookkeeping=True)
        return evolve(
            sheet,
            shown=self._hp,
            revision=reading.stamp.revision if reading.stamp else 0,
            writes=(reading.write.id if reading.write else "",),
            temp_spent=self._patient().temp_spent,
            detached=False,
        )

    def follow(self, sheet: Sheet) -> Sheet:
        reading, stamp = self._reading, self._reading.stamp
        self._follow_maximum()
        if stamp and stamp.revision > sheet.revision + 1:
            # The sheet has outlived our record of it, as after restoring the daemon's files.
            sheet = evolve(sheet, revision=stamp.revision, writes=(*sheet.writes, stamp.id))
        elif (stamp.revision if stamp else 0) < sheet.revision:
            # The actor has been imported over, flags and all.
            return self.reattach(sheet)
        unseen_stamp = stamp if stamp and stamp.revision > sheet.revision else None
        for write in (unseen_stamp, reading.write):
            if write and write.id not in sheet.writes:
                sheet = self._take(sheet, write)
        self._moved(sheet.shown, self._hp)
        # Temporary HP that went some other way first are not taken out of the next ones.
        temp_spent = max(sheet.temp_spent, self._patient().temp_spent - max(0, reading.temp))
        return evolve(sheet, shown=self._hp, temp_spent=temp_spent)

    def _take(self, sheet: Sheet, write: Write) -> Sheet:
        temp_shown = max(0, self._reading.temp if write == self._reading.write else sheet.temp + write.temp)
        temp_seen = temp_shown - write.temp
        collided = write.after in sheet.writes[:-1]
        if not collided:
            self._moved(sheet.shown, write.old)
            sheet = evolve(sheet, shown=write.old, temp=temp_seen)
        temp = true_temp(sheet, self._patient())
        if write.revision:
            sheet = self._take_ours(sheet, write)
        else:
            sheet = self._take_theirs(sheet, write, temp)
            if write.temp > 0 and not write.undoes_damage:
                # Two grants do not add up: the larger stands.
                temp = max(temp, min(temp, temp_seen) + write.temp)
            else:
                temp = max(0, temp + write.temp)
        return evolve(
            sheet,
            writes=(*sheet.writes, write.id)[-REMEMBERED_WRITES:],
            temp=temp_shown,
            # This puts any difference in the outbox.
            temp_spent=self._patient().temp_spent + temp - temp_shown,
        )

    def _take_ours(self, sheet: Sheet, write: Write) -> Sheet:
        latest = self._reading.write
        if self._reading.fresh and write == latest:
            # If the game system changed what we wrote, nobody was hit.
            self._drops_are_hits = False
        # A hit can slip in between a delivery and its write, which a sheet may then stop at 0.
        seen_next = latest.old if latest and latest.id != write.id else self._hp
        shown = 0 if write.new < 0 and seen_next == 0 else write.new
        return evolve(sheet, shown=shown, revision=max(sheet.revision, write.revision))

    def _take_theirs(self, sheet: Sheet, write: Write, temp: int) -> Sheet:
        campaign, patient = self._campaign, self._reading.patient
        new = write.old if write.keeps_hp and self._hp == sheet.shown else self._hp
        if write.rest and not self._skip:
            host_rests.take_rest(campaign, patient, write, new)
        elif self._skip or not host_damage.take(campaign, patient, write, new, temp):
            # Healing that is taken back is no hit.
            self._drops_are_hits &= not write.undoes_damage
            self._moved(write.old, new)
        return evolve(sheet, shown=self._hp)

    def _follow_maximum(self) -> None:
        old = self._health().max_hp
        # A bar without a maximum has the highest value that it has been seen to hold.
        new = max(1, self._reading.max_hp or max(old, self._hp))
        if new != old:
            self._campaign.perform(Correct(self._reading.patient, max_hp=new), bookkeeping=True)
            self._drops_are_hits = False

    def _moved(self, old: int, new: int) -> None:
        """Someone moved the sheet. A drop is a hit with no type yet, and a rise is a correction."""
        if old == new:
            return
        campaign, patient, hp = self._campaign, self._reading.patient, self._health().hp
        # At 0 the sheet was hiding whatever lay below, and the new value replaces that too.
        target = new if old == 0 else hp + new - old
        if 0 < hp - target <= LARGEST_NUMBER and self._drops_are_hits:
            campaign.perform(
                Hit(patient, hp - target, open_as=host_damage.new_hit_id(campaign), on_sheet=old - new)
            )
        elif target != hp:
            campaign.perform(Correct(patient, hp=target))

    def _patient(self) -> Patient:
        return self._campaign.patient(self._reading.patient)

    def _health(self) -> Health:
        hit_points = self._campaign.rules.hit_points
        assert hit_points
        return hit_points.read(self._patient().state)
