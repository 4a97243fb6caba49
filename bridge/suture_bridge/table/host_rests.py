"""Rests taken with the game system's own buttons.

They arrive one character at a time, and the world's clock may move before them, after them or not at
all. Whichever it does, a rest and its time count once.
"""

from attrs import evolve

from suture_engine.core.commands import Cause, ChangeTurn, Correct, Hit, RestOrder, Wait
from suture_engine.core.durations import DAY

from ..errors import UndoBlocked
from ..record.campaign import Campaign
from ..record.entries import Entry, Standing
from .readings import Write

LONGEST_REST = 30 * DAY


def take_rest(campaign: Campaign, patient: str, write: Write, new: int, hp: int) -> None:
    """`new` is what the sheet now shows, and `hp` what we had."""
    if campaign.rules.host.rest:
        target = hp if new == write.old else new if write.old == 0 else hp + new - write.old
    else:
        # Leaving our HP where it was puts the difference in the outbox.
        target = hp - write.regained
    if target != hp:
        campaign.perform(Correct(patient, hp=target), bookkeeping=True)
    rest(campaign, patient, write.rest)


def rest(campaign: Campaign, patient: str, seconds: int) -> None:
    seconds, order = max(0, min(seconds, LONGEST_REST)), RestOrder(patient)
    latest = _latest_skip_with_nothing_since(campaign)
    earlier = latest.command if latest else None
    root = None
    if latest and isinstance(earlier, Wait) and earlier.seconds == seconds:
        group = [
            entry.command for entry in campaign.journal.group(latest.root) if entry.standing is Standing.LIVE
        ]
        first_time = not any(isinstance(each, Wait) and order in each.resting for each in group)
        if first_time and earlier.cause is Cause.HOST_CLOCK and _join(campaign, latest, earlier, order):
            return
        root = latest.root if first_time and earlier.cause is Cause.HOST_REST else None
    lead = campaign.clock - campaign.record.settled
    campaign.perform(Wait(seconds, (patient,), lead, cause=Cause.HOST_REST, resting=(order,)), root=root)


def _join(campaign: Campaign, entry: Entry, passed: Wait, order: RestOrder) -> bool:
    """The clock has already moved by just this long: that time was their rest."""
    try:
        campaign.rewrite({entry.seq: Standing.UNDONE})
    except UndoBlocked:
        return False
    wanted = {*passed.patients, order.patient}
    patients = tuple(patient for patient in campaign.store.every_patient() if patient in wanted)
    again = evolve(passed, patients=patients, resting=(*passed.resting, order))
    campaign.perform(again, recorded=entry.rolls, root=entry.root)
    return True


def _latest_skip_with_nothing_since(campaign: Campaign) -> Entry | None:
    skip = campaign.journal.latest_of_kind(Wait)
    if skip is None or skip.standing is not Standing.LIVE:
        return None
    others = (campaign.journal.latest_of_kind(kind) for kind in (Hit, ChangeTurn))
    return None if any(other and other.seq > skip.seq for other in others) else skip
