"""Rests taken with the game system's own buttons.

They arrive one character at a time, and the world's clock may jump before them, after them or not at all,
by their length or by another. Whichever it does, a rest and its time count once, and are one step.

A rest plays its patient alone, ahead of the clock, and the clock then passes over what they have been played
through. So a rest has to come first. If the clock has just jumped, the jumps are taken out and played again
after it, and the rest is the last of their time: a calendar's night ends in the morning.

Say that the calendar jumps 8 hours, and then Ann's long rest arrives. The jump is undone, Ann rests for
8 hours, and the jump is played again with the same dice. Everyone else has had 8 waking hours, she has had
8 of rest, and one Undo takes back both.

If she is bleeding or the like, the party's healers first do what is urgent for her, in the same step. A jump
that was held back is played as soon as such care has left nobody in danger.
"""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from suture_engine.model import commands
from suture_engine.model.commands import Cause, Correct, Owe, RestAlone, RestOrder, Wait
from suture_engine.model.durations import DAY, MINUTE
from suture_engine.model.records import CLOCK_KEY, Clock
from suture_engine.model.vocabulary import LARGEST_NUMBER
from suture_engine.play.nurses import plan_nurses
from suture_engine.play.travel import NIGHT_HP

from ..errors import UndoBlocked
from ..history.campaign import Campaign
from ..storage.entries import Entry, EntryStatus
from .aftermath import anyone_in_danger, care_before_rest, party_of
from .snapshots import Write

LONGEST_REST = 30 * DAY
LONGEST_WAIT_FOR_REST = 10 * MINUTE
"""How far a calendar may run on from a jump, for a rest of another length still to be that jump's."""
ALL_HP = 2 * LARGEST_NUMBER
"""Healing that fills any bar, from any depth."""
SIGNS_OF_PLAY = (commands.Hit, commands.ChangeTurn, commands.Treat, commands.Expose)


def take_rest(campaign: Campaign, patient: str, write: Write, new: int) -> None:
    """Play the rest that a write names, with its healing. `new` is the HP that the sheet now shows."""

    def follow_sheet(corrected_by: int) -> None:
        record = campaign.patient(patient)
        health = campaign.reader().health(record)
        assert health
        if not campaign.rules.host.rest or new == write.old:
            # Under the rule set's rest our HP stay where they were, which puts the difference in the outbox.
            healed = corrected_by
        elif new >= health.max_hp:
            # A full bar hides how much more the rest could heal, but a sheet may say what a night does.
            night = record.sheet.get(NIGHT_HP, 0)
            healed = corrected_by + night if write.old > 0 and night >= new - write.old else ALL_HP
        else:
            healed = new - health.hp if write.old == 0 else corrected_by + new - write.old
        # Also where it heals nothing now, since the time before it may yet be played otherwise.
        if healed:
            campaign.perform(Correct(patient, new, healed=healed), bookkeeping=True)

    rest(campaign, patient, write.rest, follow_sheet)


def rest(
    campaign: Campaign, patient: str, seconds: int, begin: Callable[[int], None] = lambda _: None
) -> None:
    """Play a rest. `begin` is called once, to apply the game system's healing.

    That may be before time that has already passed. It is then given what corrections have added to the
    patient's HP since, and has to add that again.
    """

    def heal_and_patch_up(root: int | None, corrected_by: int = 0) -> Entry | None:
        # In this order, since healing makes an open wound bleed again that had stopped at 0 HP.
        begin(corrected_by)
        care = care_before_rest(campaign, patient)
        return campaign.perform(care, root=root) if care else None

    seconds = max(0, min(seconds, LONGEST_REST))
    latest = _latest_time(campaign)
    step = _waits(campaign, latest) if latest else []
    taken = [wait for wait in step if _rests(wait, patient)]
    if any(_covers(campaign, wait, seconds) for wait in taken):
        # The GM has given them this rest from the party window, and the sheet is only catching up.
        heal_and_patch_up(None)
        return
    is_played = latest and isinstance(latest.command, Wait | RestAlone)
    passed = _time_passed_for(campaign, patient, seconds) if is_played else []
    if passed and _rest_in_time_passed(
        campaign, passed, patient, seconds, partial(heal_and_patch_up, passed[0].root)
    ):
        return
    joins = not taken and all(isinstance(wait, RestAlone) for wait in step)
    root = latest.root if latest and joins else None
    cared = heal_and_patch_up(root)
    rested = RestAlone(patient, seconds, nurse=_nurse_of(campaign, patient))
    campaign.perform(rested, root=cared.root if cared else root)
    if cared:
        _play_jump_held_back(campaign, cared.root, seconds)


def root_for_jump(campaign: Campaign, seconds: int) -> int | None:
    """Call before a jump of the host's clock. Returns the root of the rests that it is catching up with."""
    latest = _latest_time(campaign)
    if latest is None or not isinstance(latest.command, Wait | RestAlone):
        return None
    only_rests = all(isinstance(wait, RestAlone) for wait in _waits(campaign, latest))
    return latest.root if only_rests or _move_rests_to_now(campaign, latest.root, seconds) else None


def regroup(campaign: Campaign, entry: Entry, root: int) -> None:
    """Make an entry part of another step, as if it had been performed there."""
    changes, moved = campaign.changes, evolve(entry, root=root)
    campaign.journal.save(moved)
    changes.new_entries = [*(each for each in changes.new_entries if each.seq != entry.seq), moved]
    changes.roots = (changes.roots - {entry.seq}) | {root}


def time_reached(wait: Entry) -> int:
    clock = wait.after[CLOCK_KEY]
    assert isinstance(clock, Clock)
    return clock.now


def _nurse_of(campaign: Campaign, patient: str) -> str | None:
    """As printed, only one whom the GM has chosen, since no form shows a suggestion before this rest."""
    suggests = campaign.rules.preset is not None
    return plan_nurses(campaign.reader(), party_of(campaign), suggests=suggests).get(patient)


def _covers(campaign: Campaign, wait: Wait | RestAlone, seconds: int) -> bool:
    """Whether it is the GM's own rest of at least that long, or a journey that ended with a night."""
    if not isinstance(wait, Wait) or wait.cause is not Cause.GM or wait.seconds < seconds:
        return False
    journey, night = campaign.clock.journey, campaign.rules.vocabulary.sleep_seconds
    return not wait.travels or bool(journey and not journey.day and seconds <= night)


def _play_jump_held_back(campaign: Campaign, root: int, rest_seconds: int) -> None:
    """Plays a jump that this step of rests left owing, once nobody is in danger."""
    owed = campaign.clock.owed
    is_owing = any(isinstance(each.command, Owe) for each in campaign.journal.live(root))
    if is_owing and 0 < owed <= max(rest_seconds, DAY) and not anyone_in_danger(campaign):
        campaign.perform(Wait(owed, cause=Cause.DEBT), root=root)


def _latest_time(campaign: Campaign) -> Entry | None:
    """The latest skip or new debt, if nothing has been played since."""
    skip, debt = campaign.journal.latest_skip(), campaign.journal.latest_of_kind(Owe)
    found = filter(None, (skip, debt if campaign.clock.owed else None))
    latest = max(found, key=lambda entry: entry.seq, default=None)
    return latest if latest and latest.seq > campaign.journal.latest_seq(*SIGNS_OF_PLAY) else None


def _waits(campaign: Campaign, entry: Entry) -> list[Wait | RestAlone]:
    """The time that the entry's step has let pass."""
    live = campaign.journal.live(entry.root)
    return [each.command for each in live if isinstance(each.command, Wait | RestAlone)]


def _rests(wait: Wait | RestAlone, patient: str) -> bool:
    if isinstance(wait, RestAlone):
        return wait.resting and wait.patient == patient
    return any(order.patient == patient for order in wait.resting)


def _time_passed_for(campaign: Campaign, patient: str, seconds: int) -> list[Entry]:
    """The latest skips, oldest first, as far back as this rest could have been going on in them."""
    found: list[Entry] = []
    wanted, (_, rested_until) = seconds, campaign.patient(patient).last_rest or (0, 0)
    since_play = campaign.journal.obstacles_after(campaign.journal.latest_seq(*SIGNS_OF_PLAY))
    for skip in map(campaign.journal.get, sorted(dict(since_play), reverse=True)):
        passed = skip.command
        if wanted <= 0 or not isinstance(passed, Wait):
            break
        has_rested = any(_rests(each, patient) for each in _waits(campaign, skip))
        if has_rested or time_reached(skip) <= rested_until:
            break
        if passed.cause is Cause.GM:
            # The GM said that it was no rest. Only its being just as long says otherwise.
            return found or ([skip] if passed.seconds == seconds else [])
        is_stale = campaign.clock.now - time_reached(skip) > seconds - wanted + LONGEST_WAIT_FOR_REST
        if is_stale and passed.seconds != wanted:
            break
        found.insert(0, skip)
        wanted -= passed.seconds
    return found


def _rest_in_time_passed(
    campaign: Campaign, skips: Sequence[Entry], patient: str, seconds: int, begin: Callable[[int], object]
) -> bool:
    """Take the skips out, and play them again with the rest in them. Returns False if that is blocked."""
    first, now = skips[0], campaign.clock.now
    later = [
        each for each in campaign.journal.since(first.seq) if each.is_live and _must_follow_time(each.command)
    ]
    taken_out = sorted((*skips, *later), key=lambda entry: entry.seq)
    try:
        campaign.rewrite({each.seq: EntryStatus.UNDONE for each in taken_out})
    except UndoBlocked:
        return False
    # Hit dice are written before the rest that they belong to.
    own = [each for each in later if isinstance(each.command, Correct) and each.command.patient == patient]
    edits = (event.hp for each in own for event in each.events if event.kind == "edit" and event.hp)
    corrected_by = sum(new - old for old, new in edits)
    assert isinstance(first.command, Wait)
    # Time of another length may have been travel, whose toll must not come after the rest's healing.
    heals_first = first.command.seconds == seconds
    if heals_first:
        begin(corrected_by)
    # The GM's own skip passes over nobody, so there the rest has to be part of it.
    joining = (RestOrder(patient, _nurse_of(campaign, patient)),) if first.command.cause is Cause.GM else ()
    if not joining:
        rolls = [roll for skip in skips for roll in skip.rolls]
        reader = campaign.reader()
        record = reader.records.patient(patient)
        before_rest = now - seconds - max(campaign.clock.now, record.played_to)
        if before_rest > 0 and not reader.drain(record):
            awake = RestAlone(patient, before_rest, resting=False, goes_on=True)
            campaign.perform(awake, recorded=rolls, root=first.root)
        nursed = RestAlone(patient, seconds, goes_on=True, nurse=_nurse_of(campaign, patient))
        campaign.perform(nursed, recorded=rolls, root=first.root)
    for entry in taken_out:
        command = entry.command
        if isinstance(command, Wait) and joining:
            resting = evolve(command, resting=(*command.resting, *joining))
            campaign.perform(resting, recorded=entry.rolls, root=first.root)
        elif isinstance(command, Wait):
            campaign.perform_again(evolve(entry, root=first.root))
        elif isinstance(command, Correct) and entry in own:
            if command.max_hp is not None:
                campaign.perform_again(evolve(entry, command=evolve(command, hp=None)))
        else:
            campaign.perform_again(entry)
    if not heals_first:
        begin(corrected_by)
    return True


def _move_rests_to_now(campaign: Campaign, root: int, seconds: int) -> bool:
    """If a jump of just their length follows a step's rests, the one before them was travel after all."""
    group = campaign.journal.step(root)
    live = [(e, e.command) for e in group if e.is_live and isinstance(e.command, Wait | RestAlone)]
    jumps = {entry.seq: wait.seconds for entry, wait in live if isinstance(wait, Wait)}
    rests = [(entry, wait) for entry, wait in live if isinstance(wait, RestAlone) and wait.resting]
    jump_came_first = isinstance(group[0].command, Wait)
    if not jump_came_first or seconds in jumps.values() or {wait.seconds for _, wait in rests} != {seconds}:
        return False
    try:
        # The jumps are named too, so that they are played again rather than stand in the way.
        campaign.rewrite({e.seq: EntryStatus.LIVE if e.seq in jumps else EntryStatus.UNDONE for e, _ in live})
    except UndoBlocked:
        return False
    for seq in jumps:
        regroup(campaign, campaign.journal.get(seq), min(jumps))
    for entry, wait in rests:
        campaign.perform_again(evolve(entry, command=RestAlone(wait.patient, seconds, nurse=wait.nurse)))
    return True


def _must_follow_time(command: commands.Command) -> bool:
    """Whether it would stop earlier time from being taken out, or would come out differently before it."""
    if isinstance(command, Correct):
        return command.hp is not None
    return isinstance(command, commands.Heal | commands.EndCombat)
