"""Adding, changing and removing patients who have no sheet. Each is one step, which Undo takes back."""

from collections.abc import Iterable
from itertools import chain, count

from attrs import evolve

from suture_engine.model.chart import Health
from suture_engine.model.commands import Admit, Command, Remove, Rename
from suture_engine.model.errors import Refused
from suture_engine.model.names import spelling
from suture_engine.model.records import Patient, patient_key
from suture_engine.play import building
from suture_engine.play.patients import check_name

from ..foundry_sync import tracker
from ..gm_actions import examples
from ..history.campaign import Campaign

EXAMPLES = {examples.PATIENT: ("Vincent", 14), examples.HEALER: ("Brawn", 20)}
"""By role, a name and HP."""


def add_patient(campaign: Campaign, name: str, max_hp: int | None) -> str:
    """Returns their id."""
    name = _free_name(campaign, name)
    campaign.store.check_room_for_patient()
    patient = _new_id(campaign, name)
    campaign.perform(building.add(campaign.rules, patient, name, None, max_hp, {}, namesake=None))
    return patient


def add_examples(campaign: Campaign, roles: Iterable[str], root: int | None = None) -> None:
    for role in roles:
        usual, hp = EXAMPLES[role]
        numbered = chain([usual], (f"{usual} {number}" for number in count(2)))
        name = next(each for each in numbered if not campaign.store.named(each))
        patient = _new_id(campaign, name)
        examples.cast(campaign, patient, role)
        admit = Admit(patient, name, health=Health(hp, hp), stats=examples.example_stats(campaign, patient))
        root = campaign.perform(admit, root=root).root


def edit_patient(campaign: Campaign, patient: str, name: str, hp: int | None, max_hp: int | None) -> None:
    """What is None, or as it was, is left alone."""
    record = _without_sheet(campaign, patient)
    name, root = _free_name(campaign, name, own=record.id), None
    changes: list[Command] = [] if name == record.name else [Rename(record.id, name)]
    reader = campaign.reader()
    if old := reader.shown_health(reader.records.patient(record.id)):
        new = evolve(old, hp=old.hp if hp is None else hp, max_hp=old.max_hp if max_hp is None else max_hp)
        if new.hp > new.max_hp and new != old:
            raise Refused(f"HP cannot be above their maximum of {new.max_hp}. Lower HP, or raise Maximum HP.")
        hp, max_hp = (None if new.hp == old.hp else hp), (None if new.max_hp == old.max_hp else max_hp)
    for change in (*changes, *building.edits(record.id, hp, max_hp, {})):
        root = campaign.perform(change, root=root).root


def remove_patient(campaign: Campaign, patient: str) -> int:
    """Returns the step."""
    record = _without_sheet(campaign, patient)
    return campaign.perform(Remove(record.id), root=tracker.leave_own(campaign, record.id)).root


def _without_sheet(campaign: Campaign, patient: str) -> Patient:
    record = campaign.patient(patient)
    if campaign.sheets.get(record.id):
        raise Refused(f"{record.name} comes from Foundry. Change or delete their actor there.")
    return record


def _free_name(campaign: Campaign, typed: str, own: str | None = None) -> str:
    name = typed.strip()
    check_name(name)
    for other in (each for each in campaign.store.named(name) if each != own):
        raise Refused(f"There is already a patient called {campaign.patient(other).name}. Type another name.")
    return name


def _new_id(campaign: Campaign, name: str) -> str:
    """One that nobody has had, so that a newcomer never takes on the history of someone who was removed."""
    ids = chain([spelling(name)], (f"{spelling(name)}-{number}" for number in count(2)))
    return next(each for each in ids if not campaign.journal.next_touching(patient_key(each), 0))
