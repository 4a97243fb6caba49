"""Following a combat tracker forwards and backwards, whether it is Foundry's or our own.

A *place* is a round and whose turn it is. A move to another place is a *rewind* if the round falls, or if the
tracker says that it went back. Any other move is a turn change, which the engine plays.

A rewind undoes the turn changes since the tracker last stood where it now does. Ann's turn begins and she
bleeds 2. Bob hits her for 5, and the GM clicks Previous Turn. She gets the 2 back, and the hit stands, since
it was no part of the turn change. Next Turn then takes the same 2 again.

These always hold:

- Going back and forward again changes nothing. An undone turn keeps its dice for when it comes again.
- Foundry's tracker is always followed. Where a rewind is blocked, the turn stays charged, and a card says so.
- A change of who is in the combat is an entry of its own, which no rewind takes back.

A rewind may leave a treatment or a chart action with nothing to work on. A second try at shock may now fall
in the same round as the first, or the rewound bleeding may have been what knocked someone over. Such a step
is *put off* to the turn that it was made in. When the tracker is there again, it is played once more, with
its dice and on its card.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile

from attrs import evolve, frozen

from suture_engine.model.commands import Act, ChangeRoster, ChangeTurn, EndCombat, Expose, Treat
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.records import Combat, Position, combat_key
from suture_engine.play import building

from ..errors import UndoBlocked
from ..history.campaign import Campaign
from ..storage.entries import Entry, EntryStatus, Statuses
from . import aftermath
from .world_clock import note_turn

WAITING = "Taken back with its turn. It is played again when the tracker is back there"
LAPSED = "No longer applies"


@frozen
class PutOff:
    """A step that waits for its turn to come again."""

    root: int
    round: int
    current: str | None
    """The combatant whose turn it was."""


def follow_host(
    campaign: Campaign, turn: ChangeTurn, direction: int, *, moved: bool, time_delta: int
) -> None:
    """Follow Foundry's tracker to where `turn` says that it stands.

    `moved` is false when only the roster changed. `time_delta` is what that click added to world time.
    """
    combat, to = campaign.find_combat(turn.combat), turn.to
    if combat is None:
        if to.round and moved:
            note_turn(campaign, time_delta, missed=turn.missed)
            _move(campaign, turn)
        return
    position = combat.position
    if to.round and to.order != position.order:
        campaign.perform(ChangeRoster(combat.id, to.order), bookkeeping=True)
    # While Foundry re-sorts, its turn index can point at anyone. Only a departure passes the turn on.
    if _place(position) == _place(to) or (not moved and to.index(position.current) is not None):
        return
    note_turn(campaign, time_delta, missed=turn.missed)
    if to.round > position.round or (to.round == position.round and direction >= 0):
        _move(campaign, turn)
        return
    try:
        _rewind(campaign, combat, turn)
    except UndoBlocked as blocked:
        # The tracker has gone back whatever we say. The turn stays charged, so it will not tick twice.
        _move(campaign, evolve(turn, notices=_blocked_notices(blocked)))


def end_hosted(campaign: Campaign, combat: str) -> None:
    if not campaign.find_combat(combat):
        return
    campaign.perform(aftermath.ending(campaign, combat), bookkeeping=True)
    for step in waiting_in(campaign, combat):
        _say(campaign, step.root, LAPSED, Reason("Undo", ("The combat ended before its turn came again.",)))
    campaign.remember(_memo(combat), None)


def start_own(campaign: Campaign, patients: list[str]) -> None:
    running = own_combat(campaign)
    root = campaign.perform(EndCombat(running.id)).root if running else None
    _move(campaign, building.first_turn(f"own-{campaign.journal.last_seq()}", patients), root=root)


def step_own(campaign: Campaign, direction: int) -> None:
    combat = _own(campaign)
    turn = building.adjacent_turn(combat, direction)
    if direction > 0:
        _move(campaign, turn)
    else:
        _rewind(campaign, combat, turn)


def end_own(campaign: Campaign) -> None:
    campaign.perform(EndCombat(_own(campaign).id))


def leave_own(campaign: Campaign, patient: str) -> int | None:
    """Takes them off our own tracker, and passes the turn on if it was theirs. Returns the step, if any."""
    combat = own_combat(campaign)
    if combat is None or patient not in combat.position.patients:
        return None
    order = tuple(each for each in combat.position.order if each.patient != patient)
    if not order:
        return campaign.perform(EndCombat(combat.id)).root
    root = campaign.perform(ChangeRoster(combat.id, order)).root
    if combat.position.patient == patient:
        turn = building.adjacent_turn(combat, 1)
        _move(campaign, evolve(turn, to=evolve(turn.to, order=order)), root=root)
    return root


def own_combat(campaign: Campaign) -> Combat | None:
    return next((combat for combat in campaign.store.combats() if not combat.hosted), None)


def _own(campaign: Campaign) -> Combat:
    if combat := own_combat(campaign):
        return combat
    if campaign.store.combats():
        raise Refused("This combat is run from Foundry's tracker.")
    raise Refused("No combat is running. Start one with: combat NAME NAME…")


def _rewind(campaign: Campaign, combat: Combat, turn: ChangeTurn) -> None:
    beyond = _turns_beyond(campaign.journal.turns_in_force(combat.id), combat.position, turn.to)
    lapsed_earlier = len(campaign.changes.lapsed)
    rewound = campaign.rewrite({entry.seq: EntryStatus.UNDONE for entry in beyond})
    if beyond and turn.to.round and not _stands_at(campaign, turn):
        is_earlier_round = turn.to.round < combat.position.round
        _keep_what_led_up(campaign, beyond[-1], turn.to, is_earlier_round=is_earlier_round)
        # Someone who has joined since owes that round only if it had charged them as a bystander.
        if is_earlier_round and not _has_charged(beyond[-1], turn.to.patient):
            turn = evolve(turn, waived=turn.waived or _turn_of(beyond[-1]).to.index(turn.to.current) is None)
    _put_off_lapsed(campaign, combat.id, beyond, campaign.changes.lapsed[lapsed_earlier:])
    if not turn.hosted or not _stands_at(campaign, turn):
        _move(campaign, turn, rewound=rewound)


def _keep_what_led_up(campaign: Campaign, undone: Entry, to: Position, *, is_earlier_round: bool) -> None:
    """Shorten an undone turn change to end at `to`, and put it back.

    One entry can start a fight and span many turns. What came before `to` stays where it was in the journal,
    so no later wound pays for it, and the fight has held its members all along.
    """
    spanning = _turn_of(undone)
    before = undone.before[combat_key(spanning.combat)]
    from_round = before.position.round if isinstance(before, Combat) else 0
    is_unseen_past = spanning.to.round > 1 and not from_round
    is_one_turn = from_round == spanning.to.round and not spanning.missed
    waived = (spanning.waived and not is_one_turn) or is_unseen_past
    is_member = spanning.to.index(to.current) is not None
    has_had_turn = is_member and (is_earlier_round or spanning.missed or waived)
    reached = Position(to.round, to.current if has_had_turn else None, spanning.to.order)
    shorter = evolve(spanning, to=reached, waived=waived, notices=())
    if undone.rolls:
        # The rest of it is kept as an undone turn, for its dice.
        seq = campaign.journal.last_seq() + 1
        campaign.journal.save(Entry(seq, seq, spanning, undone.rolls, (), {}, {}, EntryStatus.UNDONE))
    campaign.journal.save(evolve(undone, command=shorter, standing=EntryStatus.UNDONE))
    campaign.rewrite({undone.seq: undone.standing})


def _has_charged(turn: Entry, patient: str | None) -> bool:
    return turn.is_live and any(each.patient == patient and each.hp for each in turn.events)


def _stands_at(campaign: Campaign, turn: ChangeTurn) -> bool:
    """Whether the history, as it now is, leaves the combat at the turn's place."""
    combat = campaign.find_combat(turn.combat)
    return (_place(combat.position) if combat else (0, None)) == _place(turn.to)


def _turns_beyond(history: Iterable[Entry], at: Position, to: Position) -> list[Entry]:
    """The turn changes that a rewind from `at` to `to` takes out. Newest first, as `history` is."""
    since: list[Entry] = []
    for entry in history:
        visited = _turn_of(entry).to
        if _place(visited) == _place(to):
            return since
        if visited.round < to.round:
            break
        since.append(entry)
    # It never stood there.
    if to.round < at.round:
        return list(takewhile(lambda entry: _turn_of(entry).to.round > to.round, since))
    return list(takewhile(lambda entry: _place(_turn_of(entry).to) == _place(at), since))


def _move(
    campaign: Campaign, turn: ChangeTurn, rewound: Statuses | None = None, root: int | None = None
) -> None:
    """Play a turn change, with the dice of any that were rewound, and whatever was put off until then."""
    combat = campaign.find_combat(turn.combat)
    from_round, to = combat.position.round if combat else 0, turn.to
    seen_before = list(campaign.journal.undone_turns(turn.combat, from_round))
    recorded = [roll for entry in seen_before for roll in entry.rolls]
    waiting = waiting_in(campaign, turn.combat) if seen_before else ()
    stop = None
    # A move into a later round stops on the way, so that each step falls in its own round.
    for step in sorted(waiting, key=lambda step: step.round):
        if from_round <= step.round < to.round and _lapsed_entry(campaign, step.root):
            place = Position(step.round, None if to.index(step.current) is None else step.current, to.order)
            if place != stop:
                campaign.perform(evolve(turn, to=place, missed=True, notices=()), recorded=recorded)
            stop = place
            _resume(campaign, turn.combat, step)
    campaign.perform(turn, recorded=recorded, rewound=rewound, root=root)
    above = to.order[: max(0, to.index(to.current) or 0)] if turn.missed else ()
    for step in waiting:
        if step.round == to.round and step.current in (to.current, *(member.id for member in above)):
            _resume(campaign, turn.combat, step)


def _turn_of(entry: Entry) -> ChangeTurn:
    assert isinstance(entry.command, ChangeTurn)
    return entry.command


def _place(position: Position) -> tuple[int, str | None]:
    return position.round, position.current


def _blocked_notices(blocked: UndoBlocked) -> tuple[Event, ...]:
    text = f"The turn was not undone: {blocked.obstacle} since. Edit the chart if needed"
    reason = Reason("Undo", ("An undo never reaches across a skip, a combat's end or a corrected HP.",))
    return tuple(Event(patient, "blocked", text, reason, Audience.GM) for patient in sorted(blocked.patients))


# Steps that are put off.


def _put_off_lapsed(campaign: Campaign, combat: str, turns: Sequence[Entry], lapsed: Sequence[Entry]) -> None:
    """`turns` have just been rewound, newest first, and `lapsed` by that."""
    steps = {each.root: each for each in waiting_in(campaign, combat)}
    for entry in lapsed:
        turn = next((each.command for each in turns if each.seq < entry.seq), None)
        if isinstance(turn, ChangeTurn) and isinstance(entry.command, Treat | Act | Expose):
            steps[entry.root] = PutOff(entry.root, turn.to.round, turn.to.current)
    if steps:
        campaign.remember(_memo(combat), tuple(steps[root] for root in sorted(steps)))
    for root in steps:
        _say(campaign, root, WAITING)


def waiting_in(campaign: Campaign, combat: str) -> tuple[PutOff, ...]:
    """Oldest first. One that has been played again stays listed, since that turn may yet be undone."""
    return campaign.recall(_memo(combat), tuple[PutOff, ...]) or ()


def _resume(campaign: Campaign, combat: str, step: PutOff) -> None:
    lapsed = _lapsed_entry(campaign, step.root)
    if lapsed is None:
        return
    try:
        for _, obstacle in campaign.journal.obstacles_after(lapsed.seq):
            raise Refused(f"Since it was made, {obstacle}.")
        campaign.perform_again(lapsed)
    except Refused as refusal:
        campaign.remember(_memo(combat), tuple(each for each in waiting_in(campaign, combat) if each != step))
        _say(campaign, step.root, LAPSED, Reason("Undo", ("Its turn came again.", str(refusal))))
        return
    with suppress(UndoBlocked):
        campaign.rewrite({lapsed.seq: EntryStatus.UNDONE})
    campaign.journal.save(evolve(campaign.journal.get(lapsed.seq), events=()))


def _lapsed_entry(campaign: Campaign, root: int) -> Entry | None:
    return next((entry for entry in campaign.journal.step(root) if entry.has_lapsed), None)


def _say(campaign: Campaign, root: int, text: str, reason: Reason | None = None) -> None:
    """Change what the card of a lapsed step says."""
    entry = _lapsed_entry(campaign, root)
    if entry is None:
        return
    events = (evolve(entry.events[0], text=text, reason=reason or entry.events[0].reason),)
    if events != entry.events:
        campaign.journal.save(evolve(entry, events=events))
        campaign.changes.roots.add(root)


def _memo(combat: str) -> str:
    return f"put off in {combat}"
