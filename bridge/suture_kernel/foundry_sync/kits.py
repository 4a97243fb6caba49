"""Keeping a healer's kit item in step with what the rules have spent. Read `model/kits.py` first.

We remember how much of the patient's `kit_spent` the sheet has lost (`SheetSync.kit_taken`). The difference
is in the outbox. Each of our writes stamps the item with a revision and the new count, in the same update, so
no gap is closed twice. Any other change to the item is someone's edit, and stands.
"""

from collections.abc import Mapping

from attrs import frozen

from suture_engine.model.copying import evolve
from suture_engine.model.kits import ENDLESS, KIT
from suture_engine.model.records import Patient

from ..storage.side_tables import SheetSync
from .snapshots import ActorSnapshot


@frozen
class KitDelivery:
    delta: int
    """Uses to give back, or below 0, to take."""
    revision: int
    taken: int
    """This and `revision` are for the stamp."""


def follow(sheet: SheetSync, snapshot: ActorSnapshot, patient: Patient, *, is_new: bool) -> SheetSync:
    """Takes in any write of ours that the snapshot shows. An actor that `is_new` to them owes nothing."""
    kit, spent = snapshot.kit, patient.kit_spent
    revision, taken = sheet.kit_revision, sheet.kit_taken
    if kit is None or kit.uses is None:
        taken = spent
    elif is_new or KIT not in patient.sheet or kit.revision > revision + 1:
        # In the last case the item has outlived our record of it, as after restoring the daemon's files.
        revision, taken = max(revision, kit.revision), spent
    else:
        if kit.revision > revision:
            revision, taken = kit.revision, kit.taken
        # Uses that went some other way first are not taken out of the next kit.
        taken = max(taken, spent - max(0, kit.uses))
    is_same = (revision, taken) == (sheet.kit_revision, sheet.kit_taken)
    return sheet if is_same else evolve(sheet, kit_revision=revision, kit_taken=taken)


def facts_of(snapshot: ActorSnapshot, taken: int = 0) -> Mapping[str, int]:
    """All that the patient's `sheet` is to hold, once `taken` uses have come off their kit."""
    if (kit := snapshot.kit) is None:
        return snapshot.sheet
    return {**snapshot.sheet, KIT: ENDLESS if kit.uses is None else max(0, kit.uses) + taken}


def delivery(sheet: SheetSync, patient: Patient) -> KitDelivery | None:
    delta = sheet.kit_taken - patient.kit_spent
    is_owed = delta and patient.sheet.get(KIT, ENDLESS) < ENDLESS
    return KitDelivery(delta, sheet.kit_revision + 1, patient.kit_spent) if is_owed else None
