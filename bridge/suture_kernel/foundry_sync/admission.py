"""Making an actor a patient, keeping up with who they are, and letting them go."""

from collections.abc import Iterable, Mapping

from suture_engine.model.chart import Health
from suture_engine.model.commands import Admit, Identify, Leave
from suture_engine.model.copying import evolve
from suture_engine.model.vocabulary import LONGEST_TEXT

from ..history.campaign import Campaign
from ..storage.side_tables import SheetSync
from . import kits
from .snapshots import ActorSnapshot


def admit(campaign: Campaign, snapshot: ActorSnapshot) -> SheetSync:
    """If a write has just brought them to our notice, they are admitted as they were before it."""
    campaign.store.check_room_for_patient()
    write = snapshot.write
    if write and snapshot.fresh and not write.revision:
        hp, maximum, seen = write.old, write.old_max or snapshot.max_hp, write.after
    else:
        hp, maximum, seen = snapshot.hp or 0, snapshot.max_hp, snapshot.write_id
    health, name = None if snapshot.hp is None else Health(hp, max(1, maximum or hp)), _name(snapshot)
    admission = Admit(
        snapshot.patient, name, snapshot.party, health, kind=snapshot.kind, sheet=kits.facts_of(snapshot)
    )
    campaign.perform(admission, bookkeeping=True)
    return SheetSync(hp, snapshot.revision, (seen,), snapshot.hidden)


def identify(campaign: Campaign, snapshot: ActorSnapshot, facts: Mapping[str, int]) -> None:
    patient = campaign.patient(snapshot.patient)
    near = patient.near if snapshot.near is None else snapshot.near
    seen = (_name(snapshot), snapshot.party, snapshot.kind, near, facts, snapshot.defeated)
    if seen != (patient.name, patient.party, patient.kind, patient.near, patient.sheet, patient.defeated):
        campaign.perform(Identify(patient.id, *seen), bookkeeping=True)


def mark(campaign: Campaign, patient: str, *, defeated: bool) -> None:
    """Take Foundry's defeated status alone, if they are a patient."""
    known = campaign.patient(patient) if campaign.sheets.get(patient) else None
    if known and known.defeated != defeated:
        identity = (known.name, known.party, known.kind, known.near, known.sheet)
        campaign.perform(Identify(patient, *identity, defeated), bookkeeping=True)


def archive(campaign: Campaign, patients: Iterable[str]) -> None:
    """Their actors or tokens have been deleted."""
    for patient in patients:
        sheet = campaign.sheets.get(patient)
        if sheet and not sheet.archived:
            campaign.save_sheet(patient, evolve(sheet, archived=True))
            campaign.perform(Leave(patient), bookkeeping=True)


def _name(snapshot: ActorSnapshot) -> str:
    return snapshot.name.strip()[:LONGEST_TEXT] or "Unnamed"
