"""The actors of a Foundry world, and the outbox of what they are owed.

The outbox is not a queue. It is the gap between what a sheet should show and what it last showed, so
an erased tick reappears in it by itself. A revision, stamped on the actor in the same update, keeps
the gap from being closed twice.
"""

from collections.abc import Iterable

from attrs import frozen

from suture_engine.model.chart import Health, Impairment, Status
from suture_engine.model.commands import Admit, Hit, Identify, Leave, Return
from suture_engine.model.copying import evolve
from suture_engine.model.records import patient_key
from suture_engine.model.vocabulary import LONGEST_TEXT

from ..history.campaign import Campaign
from ..storage.sheets import SheetSync
from . import succession, visibility
from .hp_sync import HpSync, as_shown, true_temp
from .snapshots import ActorSnapshot
from .system_rests import rest
from .temp_hp import Spare, note_change, spare_at


@frozen
class Delivery:
    """What the lease holder should bring one actor to."""

    patient: str
    delta: int
    temp_delta: int
    struck: bool
    """Whether the delta is a hit's, which a game system may want to treat as one."""
    revision: int
    impairment: Impairment
    statuses: tuple[Status, ...]
    reach: int
    """Within how many metres their readings should say who is near; 0 for not at all."""
    after: str
    """The latest write that the delta allows for."""


class Sheets:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.get = campaign.sheets.get

    def present(self) -> list[str]:
        return list(self._campaign.sheets.present())

    def archive(self, patients: Iterable[str]) -> None:
        for patient in patients:
            if (sheet := self.get(patient)) and not sheet.archived:
                self._save(patient, evolve(sheet, archived=True))
                self._campaign.perform(Leave(patient), bookkeeping=True)

    def take(self, snapshot: ActorSnapshot, *, in_order: bool, skip: bool = False) -> None:
        """Only the lease holder's readings come `in_order`. Anyone else's can admit, and no more."""
        stored = self.get(snapshot.patient)
        if stored and not in_order:
            return
        sheet = known = self._inherit(snapshot, stored) or stored or self._admit(snapshot)
        has_temp = (snapshot.temp or known.temp or known.temp_spent) and (stored or snapshot.origin)
        left = true_temp(known, self._campaign.patient(snapshot.patient)) if has_temp else 0
        newest = self._campaign.journal.last_seq() if has_temp else 0
        if self._campaign.patient(snapshot.patient).absent:
            self._campaign.perform(Return(snapshot.patient), bookkeeping=True)
        self._identify(snapshot)
        if snapshot.hp is None or not self._campaign.rules.hit_points:
            sheet = self._without_hp(sheet, snapshot, skip=skip)
        else:
            sync = HpSync(self._campaign, snapshot, snapshot.hp, skip=skip)
            sheet = sync.reattach(sheet) if sheet.detached else sync.follow(sheet)
        sheet = evolve(
            sheet,
            hidden=snapshot.hidden,
            ally=snapshot.ally,
            party=snapshot.party,
            temp=snapshot.temp,
            archived=False,
            inherited=snapshot.inherited,
        )
        if has_temp:
            sheet = note_change(known, sheet, left, newest)
        if sheet != stored:
            if stored:
                visibility.note_change(self._campaign, snapshot.patient, stored, sheet)
            self._save(snapshot.patient, sheet)

    def temp_hp(self, patient: str) -> int:
        sheet = self.get(patient)
        return true_temp(sheet, self._campaign.patient(patient)) if sheet and not sheet.detached else 0

    def spare_temp_hp(self, patient: str, seq: int) -> Spare:
        sheet = self.get(patient)
        return spare_at(sheet, self.temp_hp(patient), seq) if sheet and not sheet.detached else Spare()

    def revisions(self) -> dict[str, int]:
        """The stamp that each actor must at least have, unless the world has gone back in time."""
        sheets = self._campaign.sheets.present()
        return {patient: sheet.revision for patient, sheet in sheets.items() if not sheet.detached}

    def latest_writes(self) -> dict[str, str]:
        """The id of the last write that we know of, by which a tab can count those that it missed."""
        sheets = self._campaign.sheets.present()
        return {patient: sheet.writes[-1] for patient, sheet in sheets.items()}

    def deliveries(self, patients: Iterable[str]) -> list[Delivery]:
        reader, found = self._campaign.reader(), []
        for patient_id in patients:
            sheet = self.get(patient_id)
            if sheet is None or sheet.archived:
                continue
            patient = reader.records.patient(patient_id)
            view, health = reader.view(patient), reader.health(patient)
            followed = health and not sheet.detached
            delivery = Delivery(
                patient_id,
                delta=as_shown(health.hp, sheet.shown) - sheet.shown if health and followed else 0,
                temp_delta=sheet.temp_spent - patient.temp_spent if followed else 0,
                struck=self._was_just_struck(patient_id),
                revision=sheet.revision + 1,
                impairment=Impairment() if reader.is_dead(patient) else reader.rules.impairment(view),
                statuses=tuple(status for status in reader.rules.statuses(view) if status.icon),
                reach=reader.rules.reach(view),
                after=sheet.writes[-1],
            )
            found.append(delivery)
        return found

    def _was_just_struck(self, patient: str) -> bool:
        latest = self._campaign.journal.latest_eventful(patient_key(patient))
        hit = latest.command if latest and latest.is_live else None
        return isinstance(hit, Hit) and hit.on_sheet is None

    def _without_hp(self, sheet: SheetSync, snapshot: ActorSnapshot, *, skip: bool) -> SheetSync:
        """Of all that a write can say, only a rest means anything to rules without HP."""
        write = snapshot.write
        if write and write.id not in sheet.writes:
            if write.rest and snapshot.fresh and not skip:
                rest(self._campaign, snapshot.patient, write.rest)
            sheet = evolve(sheet, writes=(write.id,))
        return evolve(sheet, detached=True)

    def _inherit(self, snapshot: ActorSnapshot, stored: SheetSync | None) -> SheetSync | None:
        """Where the actor carries on from another, give it that one's injuries. Returns its sheet."""
        origin = succession.origin_of(self._campaign, snapshot, stored)
        source = origin and self.get(origin.patient)
        if not (origin and source):
            return None
        if not stored:
            self._campaign.store.check_room_for_patient()
        left_behind, sheet = succession.hand_over(self._campaign, snapshot, origin, source, stored)
        if left_behind != source:
            self._save(origin.patient, left_behind)
        return sheet

    def _admit(self, snapshot: ActorSnapshot) -> SheetSync:
        self._campaign.store.check_room_for_patient()
        write = snapshot.write
        if write and snapshot.fresh and not write.revision:
            hp, maximum, seen = write.old, write.old_max or snapshot.max_hp, write.after
        else:
            hp, maximum, seen = snapshot.hp or 0, snapshot.max_hp, write.id if write else ""
        health = None if snapshot.hp is None else Health(hp, max(1, maximum or hp))
        admission = Admit(
            snapshot.patient,
            _name(snapshot),
            snapshot.party,
            health,
            kind=snapshot.kind,
            sheet=snapshot.sheet,
        )
        self._campaign.perform(admission, bookkeeping=True)
        return SheetSync(hp, snapshot.stamp.revision if snapshot.stamp else 0, (seen,), snapshot.hidden)

    def _identify(self, snapshot: ActorSnapshot) -> None:
        patient = self._campaign.patient(snapshot.patient)
        near = patient.near if snapshot.near is None else snapshot.near
        seen = (_name(snapshot), snapshot.party, snapshot.kind, near, snapshot.sheet, snapshot.defeated)
        if seen != (patient.name, patient.party, patient.kind, patient.near, patient.sheet, patient.defeated):
            self._campaign.perform(Identify(patient.id, *seen), bookkeeping=True)

    def _save(self, patient: str, sheet: SheetSync) -> None:
        self._campaign.sheets.save(patient, sheet)
        self._campaign.changes.patients.add(patient)


def _name(snapshot: ActorSnapshot) -> str:
    return snapshot.name.strip()[:LONGEST_TEXT] or "Unnamed"
