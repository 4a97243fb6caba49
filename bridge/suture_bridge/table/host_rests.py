"""Rests taken with the game system's own buttons.

They arrive one character at a time, and the world's clock may move before them, after them or not at
all. Whichever it does, a rest and its time count once, and are one step.
"""

from collections.abc import Callable

from attrs import evolve

from suture_engine.core import commands
from suture_engine.core.commands import Cause, Correct, Owe, RestOrder, Wait
from suture_engine.core.durations import DAY

from ..errors import UndoBlocked
from ..record.campaign import Campaign
from ..record.entries import Entry, Standing
from .readings import Write

LONGEST_REST = 30 * DAY
SIGNS_OF_PLAY = (commands.Hit, commands.ChangeTurn, commands.Treat, commands.Expose)


def take_rest(campaign: Campaign, patient: str, write: Write, new: int) -> None:
    """`new` is what the sheet now shows."""

    def follow_sheet(corrected_by: int) -> None:
        ward, record = campaign.ward(), campaign.patient(patient)
        health, shown = ward.health(record), ward.shown_health(record)
        assert health
        assert shown
        hp = health.hp + corrected_by
        if not campaign.rules.host.rest:
            # Leaving our HP where it was puts the difference in the outbox.
            hp -= write.regained
        elif new != write.old:
            refills = write.old == 0 or new >= health.max_hp
            hp = new if refills else min(hp + new - write.old, health.max_hp)
        hp = min(hp, max(shown.max_hp, health.hp))
        if hp != health.hp:
            campaign.perform(Correct(patient, hp), bookkeeping=True)

    rest(campaign, patient, write.rest, follow_sheet)


def rest(
    campaign: Campaign, patient: str, seconds: int, begin: Callable[[int], None] = lambda corrected_by: None
) -> None:
    """`begin` is called as the rest starts, which may be before time that has already passed.

    It is then given what corrections have added to the patient's HP since, and has to add that again.
    """
    seconds, order = max(0, min(seconds, LONGEST_REST)), RestOrder(patient)
    latest = _same_time(campaign, seconds)
    waits = [each for each in _live_commands(campaign, latest) if isinstance(each, Wait)] if latest else []
    taken = [wait.cause for wait in waits if any(each.patient == patient for each in wait.resting)]
    latest = None if taken else latest
    if latest and _rest_in_time_passed(campaign, latest, order, begin):
        return
    begin(0)
    # If the GM has given them this rest from the party window, the sheet is only catching up.
    if Cause.GM not in taken:
        lead = campaign.clock - campaign.record.settled
        alone = Wait(seconds, (patient,), lead, cause=Cause.HOST_REST, resting=(order,))
        campaign.perform(alone, root=latest.root if latest else None)


def step_followed_by_clock(campaign: Campaign, seconds: int) -> int | None:
    """The root of the rests that a jump of the host's clock is catching up with, if it is."""
    latest = _same_time(campaign, seconds)
    if latest is None:
        return None
    live = _live_commands(campaign, latest)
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


def _live_commands(campaign: Campaign, entry: Entry) -> list[commands.Command]:
    return [each.command for each in campaign.journal.group(entry.root) if each.standing is Standing.LIVE]


def _rest_in_time_passed(
    campaign: Campaign, skip: Entry, order: RestOrder, begin: Callable[[int], None]
) -> bool:
    """The clock has already moved by just this long, so that time is played again as their rest."""
    passed, journal = skip.command, campaign.journal
    if not isinstance(passed, Wait) or passed.cause is Cause.HOST_REST:
        return False
    since = map(journal.get, range(skip.seq + 1, journal.last_seq() + 1))
    later = [each for each in since if each.standing is Standing.LIVE and _must_follow_time(each.command)]
    try:
        campaign.rewrite({each.seq: Standing.UNDONE for each in (skip, *later)})
    except UndoBlocked:
        return False
    # A game system may write a rest's healing before it says what that was for.
    own = [each for each in later if _corrects(each.command, order.patient)]
    edits = (event.hp for each in own for event in each.events if event.kind == "edit" and event.hp)
    begin(sum(new - old for old, new in edits))
    wanted = {*passed.patients, order.patient}
    patients = tuple(each for each in campaign.store.every_patient() if each in wanted)
    again = evolve(passed, patients=patients, resting=(*passed.resting, order))
    campaign.perform(again, recorded=skip.rolls, root=skip.root)
    for entry in later:
        command = entry.command
        if isinstance(command, Correct) and entry in own:
            if command.max_hp is None:
                continue
            command = evolve(command, hp=None)
        campaign.perform(command, recorded=entry.rolls, root=entry.root, bookkeeping=entry.bookkeeping)
    return True


def _must_follow_time(command: commands.Command) -> bool:
    """What would stop the time from being taken out, or would come out differently before it."""
    if isinstance(command, Correct):
        return command.hp is not None
    return isinstance(command, commands.Heal | commands.EndCombat)


def _corrects(command: commands.Command, patient: str) -> bool:
    return isinstance(command, Correct) and command.patient == patient
