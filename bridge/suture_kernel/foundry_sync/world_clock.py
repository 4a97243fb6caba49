"""Letting time pass, at the GM's word or with Foundry's world time.

Two clocks have to agree: the campaign's, and the host's, which is Foundry's world time. No second may be
played twice. When the GM skips an hour in Suture, the outbox moves the host's clock by an hour, and the
module says so as it reports that move. Any other move forwards is one of three things:

- A fight's own, while one is live. Its turns charge that time, so the move is put by, and the next turn drops
  it. Ten minutes with no turn count as a jump. If that is owed, the next turn still drops it.
- A *tick* of a running calendar, of up to a minute. It is played at once, and an undo may cross it. Ticks
  that have nothing new to say share a card.
- A *jump*. It is played as a skip, unless it is very long or someone is at risk. Then it is *owed*, until the
  GM chooses to play or drop it. Ann is bleeding and the calendar jumps a day: she is left alone, and a card
  asks.

A move backwards plays nothing, and at most lessens what is owed.

Foundry moves its clock just before it says that a round has begun. For a fight that was suspended, that move
has been played as a tick by the time that the turn arrives, and is taken back.
"""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve, frozen

from suture_engine.model.commands import Cause, Owe, PatchUp, Wait
from suture_engine.model.durations import DAY, MINUTE
from suture_engine.model.errors import Refused
from suture_engine.model.names import count, listed
from suture_engine.model.records import CLOCK_KEY
from suture_engine.time.skips import STOPPED

from ..errors import UndoBlocked
from ..history.campaign import Campaign
from ..storage.entries import Entry, EntryStatus
from .system_rests import regroup, root_for_jump, time_reached

MEMO = "host clock"
LONGEST_TICK = MINUTE
LONGEST_UNASKED_JUMP = 30 * DAY
LONGEST_COMBAT_PAUSE = 10 * MINUTE
LONGEST_ON_ONE_CARD = 10 * MINUTE
MOST_NAMED = 6


@frozen
class HostClock:
    """What we remember of the host's clock."""

    seen: int
    """Where it last stood."""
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
    """A move of the host's clock that the outbox asks for, if that still stands at `start`."""

    start: int
    seconds: int


def wait(campaign: Campaign, command: Wait | PatchUp, root: int | None = None) -> Entry:
    earlier = campaign.journal.latest_of_kind(Wait, PatchUp)
    # A skip that stopped has looked a little ahead. Going on must meet the same dice.
    recorded = earlier.rolls if earlier and has_stopped(earlier) else ()
    return campaign.perform(command, recorded=recorded, root=root)


def settle_owed(campaign: Campaign, *, play: bool, force: bool = False) -> None:
    owed = campaign.clock.owed
    if not owed:
        raise Refused("No time is owed. To let more pass, press Rest or Travel.")
    if play:
        wait(campaign, Wait(owed, force, Cause.DEBT))
    else:
        campaign.perform(Owe(-owed))


def follow_host(
    campaign: Campaign, time: int, longest_click: int, ours: int = 0, *, waived: bool = False
) -> None:
    """`longest_click` is the most that one click in a running combat can move the host's clock.

    `ours` is the part of the move that the module made for the outbox.
    """
    clock = campaign.clock
    host = campaign.recall(MEMO, HostClock) or HostClock(time, clock.host_advance)
    # The GM may have settled the debt since.
    host = evolve(host, owed_by_fight=min(host.owed_by_fight, clock.owed))
    jump = time - host.seen
    if not ours and jump == clock.host_advance - host.followed:
        # The tab that made the move was closed before it could say so.
        ours = jump
    if jump:
        host, jump = evolve(host, followed=host.followed + ours), jump - ours
    if jump > host.announced and not waived:
        jump -= host.announced
        host = (
            _pass_in_fight(campaign, host, jump, longest_click) if clock.live else _pass(campaign, host, jump)
        )
    elif -jump > longest_click and clock.owed:
        # Most likely a mistyped date being put right.
        campaign.perform(Owe(jump), bookkeeping=True)
    if time != host.seen:
        host = evolve(host, seen=time, last_move=0 if host.announced else jump, announced=0)
    _save(campaign, evolve(host, owed_by_fight=min(host.owed_by_fight, campaign.clock.owed)))


def is_ahead(campaign: Campaign, time: int) -> bool:
    """Whether that is later than the host's clock last stood."""
    host = campaign.recall(MEMO, HostClock)
    return host is not None and time > host.seen


def note_turn(campaign: Campaign, time_delta: int, *, missed: bool) -> None:
    """Call before a turn is played. Whatever the host's clock did since the last one was the fight's time."""
    host, clock = campaign.recall(MEMO, HostClock), campaign.clock
    if host is None:
        return
    if clock.live and (let_off := min(host.owed_by_fight, clock.owed)):
        campaign.perform(Owe(-let_off), bookkeeping=True)
    # The time of turns that were missed is reported after them.
    has_arrived = time_delta == host.last_move and not missed
    if has_arrived and time_delta > 0 and not clock.live:
        _take_back(campaign, time_delta)
    announced = 0 if has_arrived else host.announced + max(0, time_delta)
    _save(campaign, HostClock(host.seen, host.followed, announced=announced))


def share_card(campaign: Campaign, tick: Entry) -> None:
    """A tick that says only what the ticks just before it said joins their step."""
    if not tick.events or tick.pending or has_stopped(tick):
        return
    earlier = _eventful_step_before(campaign, tick.seq)
    if not earlier or not all(entry.is_live and entry.is_calendar_tick for entry in earlier):
        return
    said = {(event.patient, event.kind) for entry in earlier for event in entry.events}
    is_recent = time_reached(tick) - time_reached(earlier[0]) < LONGEST_ON_ONE_CARD
    if is_recent and all((event.patient, event.kind) in said for event in tick.events):
        regroup(campaign, tick, earlier[0].root)


def forget_host(campaign: Campaign) -> None:
    campaign.remember(MEMO, None)


def move_due(campaign: Campaign) -> ClockMove | None:
    host = campaign.recall(MEMO, HostClock)
    seconds = campaign.clock.host_advance - host.followed if host else 0
    return ClockMove(host.seen, seconds) if host and seconds else None


def _pass_in_fight(campaign: Campaign, host: HostClock, jump: int, longest_click: int) -> HostClock:
    seconds, clock = host.since_turn + jump, campaign.clock
    # A move that is no longer than a click's may be the next round's, whose turn is about to arrive.
    idle = host.since_turn if jump <= longest_click else seconds
    if not host.owed_by_fight and idle < LONGEST_COMBAT_PAUSE:
        return evolve(host, since_turn=seconds)
    # It may be only a slow turn, and then a goblin's bleed must no more be played than a hero's.
    fights = (combat.position for combat in campaign.store.combats() if combat.id in clock.live)
    members = [patient for fight in fights for patient in fight.patients]
    root = root_for_jump(campaign, jump) if jump > LONGEST_TICK else None
    if host.owed_by_fight:
        campaign.perform(Owe(seconds), root=root, bookkeeping=True)
    else:
        _jump(campaign, seconds, root, members)
    return evolve(host, since_turn=0, owed_by_fight=host.owed_by_fight + campaign.clock.owed - clock.owed)


def _pass(campaign: Campaign, host: HostClock, jump: int) -> HostClock:
    # A calendar counts seconds on one timer and commits them on another, so one can slip into the next tick.
    if jump <= LONGEST_TICK + (1 if 0 < host.last_move <= LONGEST_TICK + 1 else 0):
        _tick(campaign, jump)
    else:
        _jump(campaign, jump, root_for_jump(campaign, jump))
    return HostClock(host.seen, host.followed)


def _take_back(campaign: Campaign, seconds: int) -> None:
    """Take back the last `seconds` that the host's clock has moved by, whether they were played or owed."""
    played = campaign.journal.latest_of_kind(Wait)
    if campaign.journal.latest_seq(Owe) > (played.seq if played else 0):
        campaign.perform(Owe(-seconds), bookkeeping=True)
    elif played and isinstance(played.command, Wait) and played.command.cause is Cause.HOST_CLOCK:
        left = played.command.seconds - seconds
        with suppress(UndoBlocked):
            if left > 0:
                campaign.amend(evolve(played, command=evolve(played.command, seconds=left)))
            else:
                campaign.rewrite({played.seq: EntryStatus.UNDONE})


def _jump(campaign: Campaign, seconds: int, root: int | None, members: Sequence[str] = ()) -> None:
    why = _reason_to_ask(campaign, seconds, members)
    if why:
        campaign.perform(Owe(seconds, why), root=root, bookkeeping=True)
    else:
        wait(campaign, Wait(seconds, cause=Cause.HOST_CLOCK), root)


def _tick(campaign: Campaign, seconds: int) -> None:
    # Once time has stopped short of a drop, ticks join the debt rather than say so again and again.
    if campaign.clock.owed and any(map(has_stopped, _eventful_step_before(campaign, None))):
        campaign.perform(Owe(seconds), bookkeeping=True)
    elif not _lengthen_quiet_tick(campaign, seconds):
        share_card(campaign, wait(campaign, Wait(seconds, cause=Cause.HOST_CLOCK, is_skip=False)))


def _eventful_step_before(campaign: Campaign, seq: int | None) -> list[Entry]:
    journal = campaign.journal
    return [entry for root in journal.eventful_roots(seq, 1) for entry in journal.step(root)]


def _lengthen_quiet_tick(campaign: Campaign, seconds: int) -> bool:
    """Ticks that reach nobody are one entry, however long the calendar runs. Returns whether this is."""
    last, clock = campaign.journal.latest_of_kind(Wait), campaign.clock
    if (
        last is None
        or last.seq != campaign.journal.last_seq()
        or not (last.is_live and last.is_calendar_tick)
    ):
        return False
    if set(last.before) != {CLOCK_KEY} or campaign.store.due_by(clock.now + seconds):
        return False
    assert isinstance(last.command, Wait)
    campaign.amend(evolve(last, command=evolve(last.command, seconds=last.command.seconds + seconds)))
    return True


def has_stopped(entry: Entry) -> bool:
    """Whether its time stopped short, before someone would have dropped."""
    return any(event.kind == STOPPED for event in entry.events)


def _reason_to_ask(campaign: Campaign, seconds: int, members: Sequence[str]) -> str | None:
    """Why a jump is not played without asking, if it is not."""
    names = _at_risk(campaign, members)
    if not names:
        return "Over 30 days may be a slip" if seconds > LONGEST_UNASKED_JUMP else None
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [count(len(names) - MOST_NAMED + 1, "other")]
    return f"{listed(names)} {'are' if names[1:] else 'is'} at risk"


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


def _save(campaign: Campaign, host: HostClock) -> None:
    if host != campaign.recall(MEMO, HostClock):
        campaign.remember(MEMO, host)
        campaign.changes.clock |= move_due(campaign) is not None
