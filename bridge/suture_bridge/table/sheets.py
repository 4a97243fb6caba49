"""Keeping Foundry's sheets and the daemon's HP in step.

The sheet is the truth, but it cannot hold HP below 0, and its writes are absolute, so two at once
erase one another. Each write therefore carries an id, the id of the write that its author last saw, and
the value that its author started from. That tells a collision from a write that we merely missed.

The outbox is not a queue. It is the gap between what a sheet should show and what it last showed, so
an erased tick reappears in it by itself. A revision, stamped on the actor in the same update, keeps
the gap from being closed twice.
"""

from collections.abc import Iterable

from attrs import evolve, frozen

from suture_engine.core.chart import Health, Status
from suture_engine.core.commands import Admit, Correct, Hit, Identify
from suture_engine.core.records import Patient
from suture_engine.core.vocabulary import LARGEST_NUMBER, LONGEST_TEXT

from ..record.campaign import Campaign

REMEMBERED_WRITES = 16


@frozen
class Write:
    id: str
    after: str
    old: int
    revision: int = 0
    """Above 0 on Suture's own writes."""
    new: int = 0
    """Only on our own: what another client writes may still be cleaned by the game system."""
    damage: int = 0
    """The whole amount, where the author knew it and the sheet stopped at 0."""


@frozen
class Reading:
    """An actor as the browser sees it at one moment."""

    patient: str
    name: str
    party: bool
    hidden: bool
    hp: int
    max_hp: int | None = None
    write: Write | None = None
    """The latest write by anyone."""
    stamp: Write | None = None
    """Our latest."""
    fresh: bool = False
    """Taken as `write` arrived."""


@frozen
class Sheet:
    shown: int
    revision: int
    writes: tuple[str, ...]
    hidden: bool
    archived: bool = False


@frozen
class Delivery:
    """What the lease holder should bring one actor to."""

    patient: str
    delta: int
    revision: int
    statuses: tuple[Status, ...]


class Sheets:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def get(self, patient: str) -> Sheet | None:
        row = self._campaign.database.execute(
            "SELECT data FROM sheets WHERE patient = ?", (patient,)
        ).fetchone()
        return self._campaign.codec.unpack(row[0], Sheet) if row else None

    def present(self) -> list[str]:
        return [
            row[0] for row in self._campaign.database.execute("SELECT patient FROM sheets WHERE NOT archived")
        ]

    def archive(self, patients: Iterable[str]) -> None:
        for patient in patients:
            if (sheet := self.get(patient)) and not sheet.archived:
                self._save(patient, evolve(sheet, archived=True))

    def take(self, reading: Reading, *, in_order: bool) -> None:
        """Only the lease holder's readings come `in_order`. Anyone else's can admit, and no more."""
        stored = self.get(reading.patient)
        if stored and not in_order:
            return
        sheet = stored or self._admit(reading)
        patient = self._campaign.ward().ledger.patient(reading.patient)
        if (patient.name, patient.party) != (_name(reading), reading.party):
            self._campaign.perform(
                Identify(patient.id, _name(reading), reading.party, patient.kind, patient.near),
                bookkeeping=True,
            )
        if self._campaign.rules.hit_points:
            sheet = self._follow(reading, sheet)
        sheet = evolve(sheet, hidden=reading.hidden, archived=False)
        if sheet != stored:
            self._save(reading.patient, sheet)

    def deliveries(self, patients: Iterable[str]) -> list[Delivery]:
        ward = self._campaign.ward()
        found = []
        for patient_id in patients:
            sheet = self.get(patient_id)
            if sheet and not sheet.archived:
                patient = ward.ledger.patient(patient_id)
                statuses = tuple(status for status in ward.rules.statuses(ward.view(patient)) if status.icon)
                found.append(Delivery(patient_id, self._gap(patient, sheet), sheet.revision + 1, statuses))
        return found

    def _gap(self, patient: Patient, sheet: Sheet) -> int:
        hit_points = self._campaign.rules.hit_points
        if hit_points is None:
            return 0
        hp = hit_points.read(patient.state).hp
        # A sheet goes below 0 only once a person has shown that it can.
        return (hp if sheet.shown < 0 else max(hp, 0)) - sheet.shown

    def _admit(self, reading: Reading) -> Sheet:
        write = reading.write
        if write and reading.fresh and not write.revision:
            hp, seen = write.old, write.after
        else:
            hp, seen = reading.hp, write.id if write else ""
        health = Health(hp, max(1, reading.max_hp or hp)) if self._campaign.rules.hit_points else None
        self._campaign.perform(
            Admit(reading.patient, _name(reading), reading.party, health), bookkeeping=True
        )
        return Sheet(hp, reading.stamp.revision if reading.stamp else 0, (seen,), reading.hidden)

    def _follow(self, reading: Reading, sheet: Sheet) -> Sheet:
        old_max = self._health(reading.patient).max_hp
        # A bar without a maximum has the highest value that it has been seen to hold.
        max_hp = max(1, reading.max_hp or max(old_max, reading.hp))
        resized = max_hp != old_max
        if resized:
            self._campaign.perform(Correct(reading.patient, max_hp=max_hp), bookkeeping=True)

        def typed(old: int, new: int, damage: int = 0) -> None:
            self._typed(reading.patient, old, new, damage, resized=resized)

        stamp = reading.stamp
        if stamp and stamp.revision > sheet.revision + 1:
            # The sheet has outlived our record of it, as after restoring the daemon's files.
            sheet = evolve(sheet, revision=stamp.revision, writes=(*sheet.writes, stamp.id))
        unseen_stamp = stamp if stamp and stamp.revision > sheet.revision else None
        for write in (unseen_stamp, reading.write):
            if write is None or write.id in sheet.writes:
                continue
            if write.after not in sheet.writes[:-1]:
                typed(sheet.shown, write.old)
            if not write.revision:
                typed(write.old, reading.hp, write.damage)
            sheet = evolve(
                sheet,
                shown=_landed(write, reading) if write.revision else reading.hp,
                revision=max(sheet.revision, write.revision),
                writes=(*sheet.writes, write.id)[-REMEMBERED_WRITES:],
            )
        typed(sheet.shown, reading.hp)
        return evolve(sheet, shown=reading.hp)

    def _typed(self, patient: str, old: int, new: int, damage: int, *, resized: bool) -> None:
        """Someone moved the sheet. A drop is a hit with no type yet, and a rise is a correction."""
        overkill = new == 0 and damage > max(old, 0)
        if old == new and not overkill:
            return
        hp = self._health(patient).hp
        if overkill:
            target = hp - damage
        elif old == 0:
            # The sheet was hiding whatever lay below 0, and the new value replaces that too.
            target = new
        else:
            target = hp + new - old
        if 0 < hp - target <= LARGEST_NUMBER and not resized:
            self._campaign.perform(
                Hit(patient, hp - target, open_as=str(self._campaign.journal.last_seq() + 1))
            )
        elif target != hp:
            self._campaign.perform(Correct(patient, hp=target))

    def _health(self, patient: str) -> Health:
        ward = self._campaign.ward()
        assert ward.rules.hit_points
        return ward.rules.hit_points.read(ward.ledger.patient(patient).state)

    def _save(self, patient: str, sheet: Sheet) -> None:
        values = (patient, sheet.archived, self._campaign.codec.pack(sheet))
        self._campaign.database.execute("INSERT OR REPLACE INTO sheets VALUES (?, ?, ?)", values)
        self._campaign.changes.patients.add(patient)


def _landed(ours: Write, reading: Reading) -> int:
    """A hit can slip in between a delivery and its write, which a sheet may then stop at 0."""
    seen_next = reading.write.old if reading.write and reading.write.id != ours.id else reading.hp
    return 0 if ours.new < 0 and seen_next == 0 else ours.new


def _name(reading: Reading) -> str:
    return reading.name.strip()[:LONGEST_TEXT] or "Unnamed"
