"""Rests taken with the game system's own buttons.

They arrive one character at a time, and the world's clock may move before them, after them or not at
all. Whichever it does, a rest and its time count once, and are one step.
"""

from collections.abc import Callable

from attrs import evolve

from suture_engine.core.commands import Cause, ChangeTurn, Correct, Expose, Hit, Owe, RestOrder, Treat, Wait
from suture_engine.core.durations import DAY

from ..errors import UndoBlocked
from ..record.campaign import Campaign
from ..record.entries import Entry, Standing
from .readings import Write

LONGEST_REST = 30 * DAY
SIGNS_OF_PLAY = (Hit, ChangeTurn, Treat, Expose)


def take_rest(campaign: Campaign, patient: str, write: Write, new: int) -> None:
    """`new` is what the sheet now shows."""

    def follow_sheet() -> None:
        ward = campaign.ward()
        health = ward.health(ward.ledger.patient(patient))
        assert health
        cap = ward.shown_health(ward.ledger.patient(patient)) or health
        if not campaign.rules.host.rest:
            # Leaving our HP where it was puts the difference in the outbox.
            target = health.hp - write.regained
        elif new == write.old:
            return
        elif write.old == 0 or new >= health.max_hp:
            target = new
        else:
            target = min(health.hp + new - write.old, health.max_hp)
        target = min(target, max(cap.max_hp, health.hp))
        if target != health.hp:
            campaign.perform(Correct(patient, hp=target), bookkeeping=True)

    rest(campaign, patient, write.rest, follow_sheet)


def rest(campaign: Campaign, patient: str, seconds: int, begin: Callable[[], None] = lambda: None) -> None:
    """`begin` is called as the rest starts, which may be before time that has already passed."""
    seconds, order = max(0, min(seconds, LONGEST_REST)), RestOrder(patient)
    latest = _same_time(campaign, seconds)
    waits = _waits(campaign, latest) if latest else []
    taken = [wait.cause for wait in waits if any(each.patient == patient for each in wait.resting)]
    if Cause.GM in taken:
        # The GM has given them this rest from the party window, and the sheet is only catching up.
        begin()
        return
    latest = None if taken else latest
    passed = latest.command if latest else None
    if (
        latest
        and isinstance(passed, Wait)
        and passed.cause is not Cause.HOST_REST
        and _lift(campaign, latest)
    ):
        # The clock has already moved by just this long: that time was their rest.
        begin()
        wanted = {*passed.patients, patient}
        patients = tuple(each for each in campaign.store.every_patient() if each in wanted)
        again = evolve(passed, patients=patients, resting=(*passed.resting, order))
        campaign.perform(again, recorded=latest.rolls, root=latest.root)
        return
    begin()
    alone = Wait(
        seconds, (patient,), campaign.clock - campaign.record.settled, cause=Cause.HOST_REST, resting=(order,)
    )
    campaign.perform(alone, root=latest.root if latest else None)


def step_followed_by_clock(campaign: Campaign, seconds: int) -> int | None:
    """The root of the rests that a jump of the host's clock is catching up with, if it is."""
    latest = _same_time(campaign, seconds)
    if latest is None:
        return None
    live = [each.command for each in campaign.journal.group(latest.root) if each.standing is Standing.LIVE]
    only_rests = all(isinstance(each, Wait) and each.cause is Cause.HOST_REST for each in live)
    return latest.root if only_rests else None


def _same_time(campaign: Campaign, seconds: int) -> Entry | None:
    """The latest skip or debt, if it was just this long and nothing has been played since."""
    journal = campaign.journal
    found = filter(None, (journal.latest_skip(), journal.latest_of_kind(Owe)))
    latest = max(found, key=lambda entry: entry.seq, default=None)
    if latest is None or not isinstance(latest.command, Wait | Owe) or latest.command.seconds != seconds:
        return None
    others = (journal.latest_of_kind(kind) for kind in SIGNS_OF_PLAY)
    return None if any(other and other.seq > latest.seq for other in others) else latest


def _waits(campaign: Campaign, entry: Entry) -> list[Wait]:
    group = campaign.journal.group(entry.root)
    return [
        each.command for each in group if each.standing is Standing.LIVE and isinstance(each.command, Wait)
    ]


def _lift(campaign: Campaign, entry: Entry) -> bool:
    try:
        campaign.rewrite({entry.seq: Standing.UNDONE})
    except UndoBlocked:
        return False
    return True
