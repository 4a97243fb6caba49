"""Letting time pass, at the GM's word or with Foundry's world time.

A move of the host's clock that we did not ask for is one of three things:

- A fight's own, while one is live. Its turns charge that time, so the move is put by, and the next turn drops
  it. Ten minutes with no turn count as a jump. If that is owed, the next turn still drops it.
- A step of a running calendar, of up to a minute. It is played at once, and an undo may cross it. Steps that
  have nothing new to say share a card.
- A jump. It is played as a skip, unless it is very long or someone is at risk: then it is owed.

Foundry moves its clock just before it says that a round has begun. For a fight that had lapsed, that move has
been played as a step by the time that the turn arrives, and is taken back.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from suture_engine.model.commands import Cause, Owe, RestOrder, Wait
from suture_engine.model.durations import DAY, MINUTE
from suture_engine.model.errors import Refused
from suture_engine.model.names import count
from suture_engine.model.records import CLOCK_KEY
from suture_engine.time.skips import STOPPED

from ..errors import UndoBlocked
from ..history.campaign import Campaign
from ..storage.entries import Entry, EntryStatus
from .system_rests import regroup, root_for_jump, time_reached

LONGEST_STEP = MINUTE
LONGEST_UNASKED_JUMP = 30 * DAY
LONGEST_COMBAT_PAUSE = 10 * MINUTE
LONGEST_ON_ONE_CARD = 10 * MINUTE
MOST_NAMED = 6


@frozen
class HostClock:
    seen: int
    followed: int
    """How much of our own skips the host's clock has been moved by."""
    last_move: int = 0
    """Its latest move, if no turn has been taken since."""
    announced: int = 0
    """Time that turns have said they moved it by, and that has not arrived yet."""
    since_turn: int = 0
    """A live fight's own time since its last turn."""
    owed_by_fight: int = 0
    """The part of the time owed that has passed since a live fight's last turn."""


@frozen
class ClockMove:
    """To be made only if the host's clock still stands at `start`."""

    start: int
    seconds: int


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
) -> Entry:
    command = Wait(seconds, force, cause, resting, conditions or {}, is_skip)
    earlier = campaign.journal.latest_of_kind(Wait)
    # A skip that stopped has looked one step ahead. Going on must meet the same dice.
    return campaign.perform(
        command, recorded=earlier.rolls if earlier and _stopped(earlier) else (), root=root
    )


def settle_owed(campaign: Campaign, *, play: bool, force: bool = False) -> None:
    owed = campaign.clock.owed
    if not owed:
        raise Refused("No time is owed.")
    if play:
        wait(campaign, owed, force=force, cause=Cause.DEBT)
    else:
        campaign.perform(Owe(-owed))


def follow_host(campaign: Campaign, time: int, longest_combat_step: int, *, skip: bool = False) -> None:
    """`longest_combat_step` is the most that one click in a running combat can move the host's clock."""
    clock = campaign.clock
    host = _load(campaign) or HostClock(time, clock.host_advance)
    # The GM may have settled the debt since.
    host = evolve(host, owed_by_fight=min(host.owed_by_fight, clock.owed))
    jump, ours = time - host.seen, clock.host_advance - host.followed
    if jump and jump == ours:
        # Told by its size, because Foundry may drop the tag that we put on it.
        host = evolve(host, followed=clock.host_advance)
    elif jump > host.announced and not skip:
        jump -= host.announced
        host = (
            _pass_in_fight(campaign, host, jump, longest_combat_step)
            if clock.live
            else _pass(campaign, host, jump)
        )
    elif -jump > longest_combat_step and clock.owed:
        # Most likely a mistyped date being put right.
        campaign.perform(Owe(jump), bookkeeping=True)
    if time != host.seen:
        host = evolve(host, seen=time, last_move=0 if host.announced else jump, announced=0)
    _save(campaign, evolve(host, owed_by_fight=min(host.owed_by_fight, campaign.clock.owed)))


def note_turn(campaign: Campaign, time_delta: int, *, missed: bool) -> None:
    """Call before a turn is played. Whatever the host's clock did since the last one was the fight's time."""
    host, clock = _load(campaign), campaign.clock
    if host is None:
        return
    if clock.live and (let_off := min(host.owed_by_fight, clock.owed)):
        campaign.perform(Owe(-let_off), bookkeeping=True)
    # The time of turns that were missed is reported after them.
    has_arrived = time_delta == host.last_move and not missed
    if has_arrived and time_delta > 0 and not clock.live:
        _take_back(campaign, time_delta)
    _save(
        campaign,
        HostClock(
            host.seen, host.followed, announced=0 if has_arrived else host.announced + max(0, time_delta)
        ),
    )


def share_card(campaign: Campaign, step: Entry) -> None:
    """A calendar's step that has nothing new to say joins the one before it."""
    if step.events and _is_more_of_the_same(step, told := _told_before(campaign, step.seq)):
        regroup(campaign, step, told[0].root)


def forget_host(campaign: Campaign) -> None:
    campaign.remember("host clock", None)


def move_due(campaign: Campaign) -> ClockMove | None:
    host = _load(campaign)
    seconds = campaign.clock.host_advance - host.followed if host else 0
    return ClockMove(host.seen, seconds) if host and seconds else None


def _pass_in_fight(campaign: Campaign, host: HostClock, jump: int, longest_combat_step: int) -> HostClock:
    seconds, clock = host.since_turn + jump, campaign.clock
    # A move that is no longer than a click's may be the next round's, whose turn is about to arrive.
    idle = host.since_turn if jump <= longest_combat_step else seconds
    if not host.owed_by_fight and idle < LONGEST_COMBAT_PAUSE:
        return evolve(host, since_turn=seconds)
    # It may be only a slow turn, and then a goblin's bleed must no more be played than a hero's.
    fights = (combat.position for combat in campaign.store.combats() if combat.id in clock.live)
    members = [patient for fight in fights for patient in fight.patients]
    root = root_for_jump(campaign, jump) if jump > LONGEST_STEP else None
    if host.owed_by_fight:
        campaign.perform(Owe(seconds), root=root, bookkeeping=True)
    else:
        _jump(campaign, seconds, root, members)
    return evolve(host, since_turn=0, owed_by_fight=host.owed_by_fight + campaign.clock.owed - clock.owed)


def _pass(campaign: Campaign, host: HostClock, jump: int) -> HostClock:
    # A calendar counts seconds on one timer and commits them on another, so one can slip into the next step.
    if jump <= LONGEST_STEP + (1 if 0 < host.last_move <= LONGEST_STEP + 1 else 0):
        _step(campaign, jump)
    else:
        _jump(campaign, jump, root_for_jump(campaign, jump))
    return HostClock(host.seen, host.followed)


def _take_back(campaign: Campaign, seconds: int) -> None:
    """The last of the time that the host's clock has moved by."""
    played, owed = campaign.journal.latest_of_kind(Wait), campaign.journal.latest_of_kind(Owe)
    if owed and owed.seq > (played.seq if played else 0):
        campaign.perform(Owe(-seconds), bookkeeping=True)
    elif played and isinstance(wait := played.command, Wait) and wait.cause is Cause.HOST_CLOCK:
        with suppress(UndoBlocked):
            if wait.seconds > seconds:
                campaign.amend(evolve(played, command=evolve(wait, seconds=wait.seconds - seconds)))
            else:
                campaign.rewrite({played.seq: EntryStatus.UNDONE})


def _jump(campaign: Campaign, seconds: int, root: int | None, members: Sequence[str] = ()) -> None:
    if why := _reason_to_ask(campaign, seconds, members):
        campaign.perform(Owe(seconds, why), root=root, bookkeeping=True)
    else:
        wait(campaign, seconds, cause=Cause.HOST_CLOCK, root=root)


def _step(campaign: Campaign, seconds: int) -> None:
    # Once time has stopped short of a drop, steps join the debt rather than say so again and again.
    if campaign.clock.owed and any(map(_stopped, _told_before(campaign, None))):
        campaign.perform(Owe(seconds), bookkeeping=True)
        return
    if _lengthen_quiet_step(campaign, seconds):
        return
    share_card(campaign, wait(campaign, seconds, cause=Cause.HOST_CLOCK, is_skip=False))


def _told_before(campaign: Campaign, seq: int | None) -> list[Entry]:
    journal = campaign.journal
    return [entry for root in journal.eventful_roots(seq, 1) for entry in journal.step(root)]


def _lengthen_quiet_step(campaign: Campaign, seconds: int) -> bool:
    """Steps that reach nobody are one entry, however long the calendar runs."""
    journal = campaign.journal
    last = journal.latest_of_kind(Wait)
    if last is None or last.seq != journal.last_seq() or not last.is_live:
        return False
    step = last.command
    assert isinstance(step, Wait)
    if step.is_skip or set(last.before) != {CLOCK_KEY} or campaign.store.due_by(campaign.clock.now + seconds):
        return False
    campaign.amend(evolve(last, command=evolve(step, seconds=step.seconds + seconds)))
    return True


def _is_more_of_the_same(step: Entry, told: Sequence[Entry]) -> bool:
    def is_step(entry: Entry) -> bool:
        return entry.is_live and isinstance(entry.command, Wait) and not entry.command.is_skip

    if step.pending or _stopped(step) or not told or not all(map(is_step, told)):
        return False
    said = {(event.patient, event.kind) for entry in told for event in entry.events}
    is_recent = time_reached(step) - time_reached(told[0]) < LONGEST_ON_ONE_CARD
    return is_recent and all((event.patient, event.kind) in said for event in step.events)


def _stopped(entry: Entry) -> bool:
    return any(event.kind == STOPPED for event in entry.events)


def _reason_to_ask(campaign: Campaign, seconds: int, members: Sequence[str]) -> str | None:
    if names := _at_risk(campaign, members):
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [count(len(names) - MOST_NAMED + 1, "other")]
        *others, last = names
        return f"{', '.join(others)} and {last} are at risk" if others else f"{last} is at risk"
    return "Over 30 days may be a slip" if seconds > LONGEST_UNASKED_JUMP else None


def _at_risk(campaign: Campaign, members: Sequence[str]) -> list[str]:
    """The names of those in the party, or among `members`, who have an open bleed or drain."""
    reader = campaign.reader()
    records = map(reader.records.patient, dict.fromkeys((*campaign.store.party_candidates(), *members)))
    # A jump leaves the defeated alone.
    begun = (combat.position for combat in campaign.store.combats() if combat.position.round)
    defeated = {patient for fight in begun for patient in fight.defeated}
    standing = (each for each in records if not (each.defeated or each.id in defeated))
    exposed = (each for each in standing if each.id in members or reader.in_party(each))
    return [each.name for each in exposed if reader.drain(each)]


def _load(campaign: Campaign) -> HostClock | None:
    return campaign.recall("host clock", HostClock)


def _save(campaign: Campaign, host: HostClock) -> None:
    if host != _load(campaign):
        campaign.remember("host clock", host)
        campaign.changes.clock |= move_due(campaign) is not None
