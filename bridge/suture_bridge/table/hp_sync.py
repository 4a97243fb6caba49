"""Bringing the daemon's HP into line with what was written on a sheet.

The sheet is the truth, but it cannot hold HP below 0, and its writes are absolute, so two at once
erase one another. Each write therefore carries an id, the id of the write that its author last saw, and
the value that its author started from. That tells a collision from a write that we merely missed.
"""

from attrs import evolve

from suture_engine.core.chart import Health
from suture_engine.core.commands import Correct, Hit
from suture_engine.core.vocabulary import LARGEST_NUMBER

from ..record.campaign import Campaign
from .readings import Reading, Sheet, Write

REMEMBERED_WRITES = 16


def as_shown(hp: int, sheet_value: int) -> int:
    """A sheet goes below 0 only once a person has shown that it can."""
    return hp if sheet_value < 0 else max(hp, 0)


class HpSync:
    def __init__(self, campaign: Campaign, reading: Reading, hp: int) -> None:
        self._campaign, self._reading, self._hp = campaign, reading, hp
        self._drops_are_hits = True

    def reattach(self, sheet: Sheet) -> Sheet:
        """Take the sheet as it stands: nothing that happened to it meanwhile was a hit under these rules."""
        reading, health = self._reading, self._health()
        hp = None if as_shown(health.hp, self._hp) == self._hp else self._hp
        max_hp = max(1, reading.max_hp or self._hp)
        if hp is not None or max_hp != health.max_hp:
            self._campaign.perform(Correct(reading.patient, hp, max_hp), bookkeeping=True)
        revision = max(sheet.revision, reading.stamp.revision if reading.stamp else 0)
        writes = (reading.write.id if reading.write else "",)
        return evolve(sheet, shown=self._hp, revision=revision, writes=writes, detached=False)

    def follow(self, sheet: Sheet) -> Sheet:
        reading, stamp = self._reading, self._reading.stamp
        self._follow_maximum()
        if stamp and stamp.revision > sheet.revision + 1:
            # The sheet has outlived our record of it, as after restoring the daemon's files.
            sheet = evolve(sheet, revision=stamp.revision, writes=(*sheet.writes, stamp.id))
        unseen_stamp = stamp if stamp and stamp.revision > sheet.revision else None
        for write in (unseen_stamp, reading.write):
            if write is None or write.id in sheet.writes:
                continue
            if write.after not in sheet.writes[:-1]:
                self._moved(sheet.shown, write.old)
            if not write.revision:
                self._moved(write.old, self._hp, write.damage)
            elif reading.fresh and write == reading.write:
                # If the game system changed what we wrote, nobody was hit.
                self._drops_are_hits = False
            sheet = evolve(
                sheet,
                shown=self._landed(write) if write.revision else self._hp,
                revision=max(sheet.revision, write.revision),
                writes=(*sheet.writes, write.id)[-REMEMBERED_WRITES:],
            )
        self._moved(sheet.shown, self._hp)
        return evolve(sheet, shown=self._hp)

    def _follow_maximum(self) -> None:
        old = self._health().max_hp
        # A bar without a maximum has the highest value that it has been seen to hold.
        new = max(1, self._reading.max_hp or max(old, self._hp))
        if new != old:
            self._campaign.perform(Correct(self._reading.patient, max_hp=new), bookkeeping=True)
            self._drops_are_hits = False

    def _moved(self, old: int, new: int, damage: int = 0) -> None:
        """Someone moved the sheet. A drop is a hit with no type yet, and a rise is a correction."""
        overkill = new == 0 and damage > max(old, 0)
        if old == new and not overkill:
            return
        campaign, patient, hp = self._campaign, self._reading.patient, self._health().hp
        if overkill:
            target = hp - damage
        elif old == 0:
            # The sheet was hiding whatever lay below 0, and the new value replaces that too.
            target = new
        else:
            target = hp + new - old
        if 0 < hp - target <= LARGEST_NUMBER and self._drops_are_hits:
            campaign.perform(Hit(patient, hp - target, open_as=str(campaign.journal.last_seq() + 1)))
        elif target != hp:
            campaign.perform(Correct(patient, hp=target))

    def _landed(self, ours: Write) -> int:
        """A hit can slip in between a delivery and its write, which a sheet may then stop at 0."""
        latest = self._reading.write
        seen_next = latest.old if latest and latest.id != ours.id else self._hp
        return 0 if ours.new < 0 and seen_next == 0 else ours.new

    def _health(self) -> Health:
        ward = self._campaign.ward()
        health = ward.health(ward.ledger.patient(self._reading.patient))
        assert health
        return health
