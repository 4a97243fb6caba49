"""The actors of a Foundry world, and the outbox of what they are owed.

The outbox is not a queue. It is the gap between what a sheet should show and what it last showed, so
an erased tick reappears in it by itself. A revision, stamped on the actor in the same update, keeps
the gap from being closed twice.
"""

from collections.abc import Iterable

from attrs import evolve, frozen

from suture_engine.core.chart import Health, Status
from suture_engine.core.commands import Admit, Identify
from suture_engine.core.vocabulary import LONGEST_TEXT

from ..record.campaign import Campaign
from .hp_sync import HpSync, as_shown
from .readings import Reading, Sheet


@frozen
class Delivery:
    """What the lease holder should bring one actor to."""

    patient: str
    delta: int
    revision: int
    statuses: tuple[Status, ...]
    reach: int
    """Within how many metres their readings should say who is near; 0 for not at all."""


class Sheets:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._database = campaign.database

    def get(self, patient: str) -> Sheet | None:
        row = self._database.execute(
            "SELECT data, detached FROM sheets WHERE patient = ?", (patient,)
        ).fetchone()
        return evolve(self._campaign.codec.unpack(row[0], Sheet), detached=bool(row[1])) if row else None

    def present(self) -> list[str]:
        return [row[0] for row in self._database.execute("SELECT patient FROM sheets WHERE NOT archived")]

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
        self._identify(reading)
        if reading.hp is None or not self._campaign.rules.hit_points:
            sheet = evolve(sheet, detached=True)
        else:
            sync = HpSync(self._campaign, reading, reading.hp)
            sheet = sync.reattach(sheet) if sheet.detached else sync.follow(sheet)
        sheet = evolve(sheet, hidden=reading.hidden, archived=False)
        if sheet != stored:
            self._save(reading.patient, sheet)

    def deliveries(self, patients: Iterable[str]) -> list[Delivery]:
        ward, found = self._campaign.ward(), []
        for patient_id in patients:
            sheet = self.get(patient_id)
            if sheet is None or sheet.archived:
                continue
            patient = ward.ledger.patient(patient_id)
            view, health = ward.view(patient), ward.health(patient)
            gap = as_shown(health.hp, sheet.shown) - sheet.shown if health and not sheet.detached else 0
            statuses = tuple(status for status in ward.rules.statuses(view) if status.icon)
            found.append(Delivery(patient_id, gap, sheet.revision + 1, statuses, ward.rules.reach(view)))
        return found

    def _admit(self, reading: Reading) -> Sheet:
        write = reading.write
        if write and reading.fresh and not write.revision:
            hp, seen = write.old, write.after
        else:
            hp, seen = reading.hp or 0, write.id if write else ""
        health = None if reading.hp is None else Health(hp, max(1, reading.max_hp or hp))
        admission = Admit(reading.patient, _name(reading), reading.party, health, kind=reading.kind)
        self._campaign.perform(admission, bookkeeping=True)
        return Sheet(hp, reading.stamp.revision if reading.stamp else 0, (seen,), reading.hidden)

    def _identify(self, reading: Reading) -> None:
        patient = self._campaign.ward().ledger.patient(reading.patient)
        near = patient.near if reading.near is None else reading.near
        seen = Identify(patient.id, _name(reading), reading.party, reading.kind, near)
        if seen != Identify(patient.id, patient.name, patient.party, patient.kind, patient.near):
            self._campaign.perform(seen, bookkeeping=True)

    def _save(self, patient: str, sheet: Sheet) -> None:
        values = (patient, sheet.archived, sheet.detached, self._campaign.codec.pack(sheet))
        self._database.execute("INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?)", values)
        self._campaign.changes.patients.add(patient)


def _name(reading: Reading) -> str:
    return reading.name.strip()[:LONGEST_TEXT] or "Unnamed"
