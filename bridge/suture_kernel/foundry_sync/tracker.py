"""Following a combat tracker forwards and backwards, whether it is Foundry's or our own.

A move is a rewind only if the round falls, or the tracker says that it went back. A rewind undoes the turn
changes since the tracker last stood where it now does. Hits and treatments made meanwhile are played again,
and one that no longer applies waits for its turn (`put_off.py`).
"""

from collections.abc import Iterable
from itertools import takewhile

from attrs import evolve

from suture_engine.model.commands import ChangeRoster, ChangeTurn, EndCombat
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.records import Combat, Position, combat_key
from suture_engine.play import building

from ..errors import UndoBlocked
from ..history.campaign import Campaign
from ..storage.entries import Entry, EntryStatus
from . import postponed
from .world_clock import note_turn


def follow_host(
    campaign: Campaign, turn: ChangeTurn, direction: int, *, moved: bool, time_delta: int
) -> None:
    """`moved` is false when only the roster changed. `time_delta` is what that click added to world time."""
    combat, to = campaign.reader().records.find_combat(turn.combat), turn.to
    if combat is None:
        if to.round and moved:
            note_turn(campaign, time_delta, missed=turn.missed)
            _move(campaign, turn)
        return
    position = combat.position
    if to.round and to.order != position.order:
        # A step apart from any turn, so that no rewind takes it back.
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


def end_hosted(campaign: Campaign, combat_id: str) -> None:
    if campaign.reader().records.find_combat(combat_id):
        campaign.perform(EndCombat(combat_id), bookkeeping=True)
        postponed.forget(campaign, combat_id)


def start_own(campaign: Campaign, patients: list[str]) -> None:
    running = next((combat for combat in campaign.store.combats() if not combat.hosted), None)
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


def _own(campaign: Campaign) -> Combat:
    combats = campaign.store.combats()
    if own := next((combat for combat in combats if not combat.hosted), None):
        return own
    if combats:
        raise Refused("This combat is run from Foundry's tracker.")
    raise Refused("No combat is running. Start one with: combat NAME NAME…")


def _rewind(campaign: Campaign, combat: Combat, turn: ChangeTurn) -> None:
    beyond = _turns_beyond(campaign.journal.turns_in_force(combat.id), combat.position, turn.to)
    lapsed_earlier = len(campaign.changes.lapsed)
    rewound = campaign.rewrite({entry.seq: EntryStatus.UNDONE for entry in beyond})
    if beyond and turn.to.round and _place(_where(campaign, combat)) != _place(turn.to):
        is_earlier_round = turn.to.round < combat.position.round
        _keep_what_led_up(campaign, beyond[-1], turn.to, is_earlier_round=is_earlier_round)
        # Someone who has joined since owes that round only if it had charged them as a bystander.
        if is_earlier_round and not _has_charged(beyond[-1], turn.to.patient):
            turn = evolve(turn, waived=turn.waived or _turn_of(beyond[-1]).to.index(turn.to.current) is None)
    postponed.put_off_lapsed(campaign, combat.id, beyond, campaign.changes.lapsed[lapsed_earlier:])
    if not turn.hosted or _place(_where(campaign, combat)) != _place(turn.to):
        _move(campaign, turn, rewound=rewound)


def _keep_what_led_up(campaign: Campaign, undone: Entry, to: Position, *, is_earlier_round: bool) -> None:
    """One entry can start a fight and span many turns. What came before `to` stays where it was.

    So no later wound pays for it, and the fight has held its members all along.
    """
    spanning = _turn_of(undone)
    before = undone.before[combat_key(spanning.combat)]
    from_round = before.position.round if isinstance(before, Combat) else 0
    is_unseen_past = spanning.to.round > 1 and not from_round
    is_one_turn = from_round == spanning.to.round and not spanning.missed
    waived = (spanning.waived and not is_one_turn) or is_unseen_past
    has_had_turn = (is_earlier_round or spanning.missed or waived) and spanning.to.index(
        to.current
    ) is not None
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


def _where(campaign: Campaign, combat: Combat) -> Position:
    """Where the history now has it."""
    record = campaign.reader().records.find_combat(combat.id)
    return record.position if record else Position(0, None, ())


def _turns_beyond(history: Iterable[Entry], at: Position, to: Position) -> list[Entry]:
    """Newest first, as `history` is."""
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
    campaign: Campaign,
    turn: ChangeTurn,
    *,
    rewound: dict[int, EntryStatus] | None = None,
    root: int | None = None,
) -> None:
    combat = campaign.reader().records.find_combat(turn.combat)
    from_round, to = combat.position.round if combat else 0, turn.to
    seen_before = list(campaign.journal.undone_turns(turn.combat, from_round))
    recorded = [roll for entry in seen_before for roll in entry.rolls]
    waiting = postponed.waiting_in(campaign, turn.combat) if seen_before else ()
    stop = None
    # A move into a later round stops on the way, so that each step falls in its own round.
    for step in sorted(waiting, key=lambda step: step.round):
        if from_round <= step.round < to.round and postponed.is_waiting(campaign, step):
            place = Position(step.round, None if to.index(step.current) is None else step.current, to.order)
            if place != stop:
                campaign.perform(evolve(turn, to=place, missed=True, notices=()), recorded=recorded)
            stop = place
            postponed.resume(campaign, turn.combat, step)
    campaign.perform(turn, recorded=recorded, rewound=rewound, root=root)
    above = to.order[: max(0, to.index(to.current) or 0)] if turn.missed else ()
    for step in waiting:
        if step.round == to.round and step.current in (to.current, *(member.id for member in above)):
            postponed.resume(campaign, turn.combat, step)


def _turn_of(entry: Entry) -> ChangeTurn:
    assert isinstance(entry.command, ChangeTurn)
    return entry.command


def _place(position: Position) -> tuple[int, str | None]:
    return position.round, position.current


def _blocked_notices(blocked: UndoBlocked) -> tuple[Event, ...]:
    text = f"The turn was not undone: {blocked.obstacle} since. Edit the chart if needed"
    reason = Reason("Undo", ("An undo never reaches across a skip, a combat's end or a corrected HP.",))
    return tuple(Event(patient, "blocked", text, reason, Audience.GM) for patient in sorted(blocked.patients))
