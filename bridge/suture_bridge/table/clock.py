"""Letting time pass, at the GM's word or with Foundry's world time."""

from collections.abc import Mapping
from itertools import islice

from attrs import evolve, frozen

from suture_engine.core.commands import Act, Cause, ChangeTurn, Correct, Expose, Hit, Owe, RestOrder, Wait
from suture_engine.core.durations import DAY, MINUTE
from suture_engine.core.errors import Refused
from suture_engine.core.records import patient_key
from suture_engine.core.skips import STOPPED
from suture_engine.core.timeline import Surroundings

from ..record.campaign import Campaign
from ..record.entries import Standing
from .host_damage import MOST_ENTRIES_SEARCHED
from .host_rests import step_followed_by_clock

LONGEST_UNASKED_JUMP = 30 * DAY
LONGEST_COMBAT_PAUSE = 10 * MINUTE


@frozen
class HostClock:
    seen: int
    followed: int
    """How much of our own skips the host's clock has been moved by."""
    unplayed: int = 0
    """Small steps that have not yet added up to anything."""


@frozen
class ClockMove:
    """To be made only if the host's clock still stands at `start`."""

    start: int
    seconds: int


def surroundings(campaign: Campaign, combat_id: str | None = None) -> Surroundings:
    record, rules = campaign.record, campaign.rules
    return Surroundings(
        clock=campaign.clock,
        skipped_to=record.skipped_to,
        round_seconds=rules.vocabulary.round_seconds,
        other_combats=[other for other in campaign.store.combats() if other.id != combat_id],
        running_patients=campaign.store.running_patients,
        rounds_have_an_end=rules.end_round is not None,
        played_to=record.played_to,
        hurt_at=lambda patient: _hurt_at(campaign, patient),
    )


def _hurt_at(campaign: Campaign, patient: str) -> int:
    """Chart edits count too, since they can start a bleed. 0 if there is no such step lately."""
    journal = campaign.journal
    for entry in islice(journal.eventful_entries(patient_key(patient)), MOST_ENTRIES_SEARCHED):
        command, is_live = entry.command, entry.standing is Standing.LIVE
        if is_live and isinstance(command, Hit | Expose | Act | Correct) and command.patient == patient:
            turns = (each.command for each in journal.turns_after(entry.seq))
            moves = (turn.clock_moved for turn in turns if isinstance(turn, ChangeTurn))
            return next((move[0] for move in moves if move), campaign.clock)
    return 0


def wait(
    campaign: Campaign,
    seconds: int,
    *,
    force: bool = False,
    resting: tuple[RestOrder, ...] = (),
    conditions: Mapping[str, str] | None = None,
    cause: Cause = Cause.GM,
    is_skip: bool = True,
    root: int | None = None,
) -> None:
    patients = campaign.store.running_patients()
    if resting:
        wanted = {*patients, *(order.patient for order in resting)}
        patients = [patient for patient in campaign.store.every_patient() if patient in wanted]
    around = surroundings(campaign)
    lead, arrears = around.clock - campaign.record.settled, around.arrears(around.other_combats, ())
    command = Wait(seconds, tuple(patients), lead, force, cause, resting, conditions or {}, is_skip, arrears)
    earlier = campaign.journal.latest_of_kind(Wait)
    stopped = earlier and any(event.kind == STOPPED for event in earlier.events)
    # A skip that stopped has looked one step ahead. Going on must meet the same dice.
    campaign.perform(command, recorded=earlier.rolls if earlier and stopped else (), root=root)


def settle_owed(campaign: Campaign, *, play: bool, force: bool = False) -> None:
    owed = campaign.record.owed
    if not owed:
        raise Refused("No time is owed.")
    if play:
        wait(campaign, owed, force=force, cause=Cause.DEBT)
    else:
        campaign.perform(Owe(-owed))


def follow_host(campaign: Campaign, time: int, longest_combat_step: int, *, skip: bool = False) -> None:
    """`longest_combat_step` is the most that one click in a running combat can move the host's clock."""
    record = campaign.record
    host = _load(campaign) or HostClock(time, record.host_advance)
    jump, ours = time - host.seen, record.host_advance - host.followed
    host = evolve(host, seen=time)
    fighting = any(combat.hosted and combat.position.round for combat in campaign.store.combats())
    by_combat = fighting and abs(jump) <= max(campaign.rules.vocabulary.round_seconds, longest_combat_step)
    if jump and jump == ours:
        # Told by its size, because Foundry may drop the tag that we put on it.
        host = evolve(host, followed=record.host_advance)
    elif jump > 0 and not skip:
        host = evolve(host, unplayed=host.unplayed + jump)
        # A clock that goes on ticking with no turn taken means that the encounter was abandoned.
        abandoned = host.unplayed > max(LONGEST_COMBAT_PAUSE, 2 * longest_combat_step)
        if host.unplayed >= campaign.rules.vocabulary.round_seconds and (abandoned or not by_combat):
            _play_or_owe(campaign, host.unplayed, jump)
            host = evolve(host, unplayed=0)
    elif jump < 0 and record.owed and not by_combat:
        # Most likely a mistyped date being put right.
        campaign.perform(Owe(jump), bookkeeping=True)
    _save(campaign, host)


def note_turn(campaign: Campaign) -> None:
    """Rounds are driving the clock, so whatever the host's did meanwhile was the same time."""
    if (host := _load(campaign)) and host.unplayed:
        _save(campaign, evolve(host, unplayed=0))


def forget_host(campaign: Campaign) -> None:
    campaign.remember("host clock", None)


def move_due(campaign: Campaign) -> ClockMove | None:
    host = _load(campaign)
    seconds = campaign.record.host_advance - host.followed if host else 0
    return ClockMove(host.seen, seconds) if host and seconds else None


def _play_or_owe(campaign: Campaign, seconds: int, jump: int) -> None:
    round_seconds = campaign.rules.vocabulary.round_seconds
    ticking = jump <= round_seconds and seconds < 2 * round_seconds
    # While time is owed, a ticking clock joins the debt rather than get ahead of it.
    why = _reason_to_ask(campaign, seconds) if not ticking or campaign.record.owed else None
    root = None if ticking else step_followed_by_clock(campaign, jump)
    if why:
        campaign.perform(Owe(seconds, why), root=root, bookkeeping=True)
    else:
        wait(campaign, seconds, cause=Cause.HOST_CLOCK, is_skip=not ticking, root=root)


def _reason_to_ask(campaign: Campaign, seconds: int) -> str | None:
    if seconds > LONGEST_UNASKED_JUMP:
        return "A jump of over 30 days may be a slip, so it waits for you."
    if _is_anyone_draining(campaign):
        return "Someone is bleeding or failing. Treat whoever needs it, then play the time or drop it."
    return None


def _is_anyone_draining(campaign: Campaign) -> bool:
    ward = campaign.ward()
    return any(ward.drain(ward.ledger.patient(patient)) for patient in campaign.store.running_patients())


def _load(campaign: Campaign) -> HostClock | None:
    return campaign.recall("host clock", HostClock)


def _save(campaign: Campaign, host: HostClock) -> None:
    if host != _load(campaign):
        campaign.remember("host clock", host)
        campaign.changes.clock |= move_due(campaign) is not None
