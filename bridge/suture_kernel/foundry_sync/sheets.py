"""Taking in snapshots of actors, and the outbox of what their sheets are owed.

The outbox is not a queue. It is the gap between what a sheet should show and what it last showed. Ann's sheet
shows 14 and she has bled to 12, so she is owed -2. If someone else's write erases ours, the gap opens again
by itself. Each of our writes stamps a revision on the actor in the same update, so no gap is closed twice.
"""

from collections.abc import Iterable

from attrs import frozen

from suture_engine.model.chart import Health, Impairment, Status
from suture_engine.model.commands import Admit, Hit, Identify, Leave, Return
from suture_engine.model.copying import evolve
from suture_engine.model.records import CAMPAIGN_KEY, patient_key
from suture_engine.model.vocabulary import LONGEST_TEXT

from ..history.campaign import Campaign
from ..storage.sheets import SheetSync
from . import succession, temp_hp, visibility
from .hp_sync import HpSync, as_shown
from .snapshots import ActorSnapshot
from .system_rests import rest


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
    """Within how many metres their snapshots should say who is near; 0 for not at all."""
    after: str
    """The latest write that the delta allows for."""


def take(campaign: Campaign, snapshot: ActorSnapshot, *, in_order: bool, waived: bool = False) -> None:
    """Bring the patient into line with a snapshot, admitting them if they are new.

    Only the lease holder's snapshots come `in_order`. Anyone else's can admit, and no more.
    """
    # A turn brings a snapshot of every combatant, and nearly all are as they were on the last.
    before, old_news = _situation(campaign, snapshot, waived), campaign.sheets.old_news
    if old_news.get(snapshot.patient) == before or (not in_order and campaign.sheets.get(snapshot.patient)):
        return
    _follow(campaign, snapshot, waived=waived)
    if _situation(campaign, snapshot, waived) == before and not snapshot.origin:
        old_news[snapshot.patient] = before


def archive(campaign: Campaign, patients: Iterable[str]) -> None:
    """Their actors or tokens have been deleted."""
    for patient in patients:
        sheet = campaign.sheets.get(patient)
        if sheet and not sheet.archived:
            _save(campaign, patient, evolve(sheet, archived=True))
            campaign.perform(Leave(patient), bookkeeping=True)


def deliveries(campaign: Campaign, patients: Iterable[str]) -> list[Delivery]:
    reader, found = campaign.reader(), []
    for patient_id in patients:
        sheet = campaign.sheets.get(patient_id)
        if sheet is None or sheet.archived:
            continue
        patient = reader.records.patient(patient_id)
        view, health = reader.view(patient), None if sheet.detached else reader.health(patient)
        latest = campaign.journal.latest_eventful(patient_key(patient_id))
        cause = latest.command if latest and latest.is_live else None
        delivery = Delivery(
            patient_id,
            delta=as_shown(health.hp, sheet.shown) - sheet.shown if health else 0,
            temp_delta=sheet.temp_spent - patient.temp_spent if health else 0,
            struck=isinstance(cause, Hit) and cause.on_sheet is None,
            revision=sheet.revision + 1,
            impairment=Impairment() if reader.is_dead(patient) else reader.rules.impairment(view),
            statuses=tuple(status for status in reader.rules.statuses(view) if status.icon),
            reach=reader.rules.reach(view),
            after=sheet.writes[-1],
        )
        found.append(delivery)
    return found


def _situation(campaign: Campaign, snapshot: ActorSnapshot, waived: bool) -> object:
    """All that following a snapshot depends on, unless it names an origin."""
    patient, load = snapshot.patient, campaign.store.load
    return snapshot, waived, campaign.sheets.get(patient), load(patient_key(patient)), load(CAMPAIGN_KEY)


def _follow(campaign: Campaign, snapshot: ActorSnapshot, *, waived: bool) -> None:
    stored = campaign.sheets.get(snapshot.patient)
    known = _inherit(campaign, snapshot, stored) or stored or _admit(campaign, snapshot)
    patient = campaign.patient(snapshot.patient)
    temp_left, newest = temp_hp.true_temp(known, patient), campaign.journal.last_seq()
    if patient.absent:
        campaign.perform(Return(patient.id), bookkeeping=True)
    _identify(campaign, snapshot)
    if snapshot.hp is None or not campaign.rules.hit_points:
        sheet = _without_hp(campaign, known, snapshot, waived=waived)
    else:
        sync = HpSync(campaign, snapshot, snapshot.hp, waived=waived)
        sheet = sync.reattach(known) if known.detached else sync.follow(known)
    sheet = evolve(sheet, hidden=snapshot.hidden, ally=snapshot.ally, party=snapshot.party)
    sheet = evolve(sheet, temp=snapshot.temp, inherited=snapshot.inherited, archived=False)
    if (snapshot.temp or known.temp or known.temp_spent) and (stored or snapshot.origin):
        sheet = temp_hp.note_change(known, sheet, temp_left, newest)
    if sheet != stored:
        if stored:
            visibility.note_change(campaign, patient.id, stored, sheet)
        _save(campaign, patient.id, sheet)


def _without_hp(campaign: Campaign, sheet: SheetSync, snapshot: ActorSnapshot, *, waived: bool) -> SheetSync:
    """Of all that a write can say, only a rest means anything to rules without HP."""
    write = snapshot.write
    if write and write.id not in sheet.writes:
        if write.rest and snapshot.fresh and not waived:
            rest(campaign, snapshot.patient, write.rest)
        sheet = evolve(sheet, writes=(write.id,))
    return evolve(sheet, detached=True)


def _inherit(campaign: Campaign, snapshot: ActorSnapshot, stored: SheetSync | None) -> SheetSync | None:
    """Where the actor carries on from another, give it that one's injuries. Returns its sheet."""
    origin = succession.origin_of(campaign, snapshot, stored)
    source = origin and campaign.sheets.get(origin.patient)
    if not (origin and source):
        return None
    if not stored:
        campaign.store.check_room_for_patient()
    left_behind, sheet = succession.hand_over(campaign, snapshot, origin, source, stored)
    if left_behind != source:
        _save(campaign, origin.patient, left_behind)
    return sheet


def _admit(campaign: Campaign, snapshot: ActorSnapshot) -> SheetSync:
    """If a write has just brought them to our notice, they are admitted as they were before it."""
    campaign.store.check_room_for_patient()
    write = snapshot.write
    if write and snapshot.fresh and not write.revision:
        hp, maximum, seen = write.old, write.old_max or snapshot.max_hp, write.after
    else:
        hp, maximum, seen = snapshot.hp or 0, snapshot.max_hp, snapshot.write_id
    health, name = None if snapshot.hp is None else Health(hp, max(1, maximum or hp)), _name(snapshot)
    admission = Admit(
        snapshot.patient, name, snapshot.party, health, kind=snapshot.kind, sheet=snapshot.sheet
    )
    campaign.perform(admission, bookkeeping=True)
    return SheetSync(hp, snapshot.revision, (seen,), snapshot.hidden)


def _identify(campaign: Campaign, snapshot: ActorSnapshot) -> None:
    patient = campaign.patient(snapshot.patient)
    near = patient.near if snapshot.near is None else snapshot.near
    seen = (_name(snapshot), snapshot.party, snapshot.kind, near, snapshot.sheet, snapshot.defeated)
    if seen != (patient.name, patient.party, patient.kind, patient.near, patient.sheet, patient.defeated):
        campaign.perform(Identify(patient.id, *seen), bookkeeping=True)


def _save(campaign: Campaign, patient: str, sheet: SheetSync) -> None:
    campaign.sheets.save(patient, sheet)
    campaign.changes.patients.add(patient)


def _name(snapshot: ActorSnapshot) -> str:
    return snapshot.name.strip()[:LONGEST_TEXT] or "Unnamed"
