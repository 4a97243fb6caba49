"""Treatments and chart actions that Previous Turn has left with nothing to work on.

A second try at shock may now fall in the same round as the first, or a rewound tick may have been what
knocked someone over. Such a step is put off to the turn that it was made in. When the tracker is there
again, it is played once more, with its dice and on its card.
"""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve, frozen

from suture_engine.model.commands import Act, ChangeTurn, Expose, Treat
from suture_engine.model.errors import Refused
from suture_engine.model.events import Reason

from ..errors import UndoBlocked
from ..history.campaign import Campaign
from ..storage.entries import Entry, EntryStatus

WAITING = "Taken back with its turn. It is played again when the tracker is back there"
LAPSED = "No longer applies"


@frozen
class PutOff:
    root: int
    round: int
    current: str | None
    """The combatant whose turn it was."""


def put_off_lapsed(campaign: Campaign, combat: str, turns: Sequence[Entry], lapsed: Sequence[Entry]) -> None:
    """`turns` have just been rewound, newest first, and `lapsed` by that."""
    steps = {each.root: each for each in waiting_in(campaign, combat)}
    for entry in lapsed:
        turn = next((each.command for each in turns if each.seq < entry.seq), None)
        if isinstance(turn, ChangeTurn) and isinstance(entry.command, Treat | Act | Expose):
            steps[entry.root] = PutOff(entry.root, turn.to.round, turn.to.current)
    if steps:
        campaign.remember(_memo(combat), tuple(steps[root] for root in sorted(steps)))
    for root in steps:
        if waiting := _lapsed_entry(campaign, root):
            _say(campaign, waiting, WAITING, waiting.events[0].reason)


def waiting_in(campaign: Campaign, combat: str) -> tuple[PutOff, ...]:
    """Oldest first. One that has been played again stays listed, since that turn may yet be undone."""
    return campaign.recall(_memo(combat), tuple[PutOff, ...]) or ()


def is_waiting(campaign: Campaign, step: PutOff) -> bool:
    return _lapsed_entry(campaign, step.root) is not None


def resume(campaign: Campaign, combat: str, step: PutOff) -> None:
    lapsed = _lapsed_entry(campaign, step.root)
    if lapsed is None:
        return
    try:
        if obstacle := next(iter(campaign.journal.obstacles_after(lapsed.seq)), None):
            raise Refused(f"Since it was made, {obstacle[1]}.")
        campaign.perform_again(lapsed)
    except Refused as refusal:
        campaign.remember(_memo(combat), tuple(each for each in waiting_in(campaign, combat) if each != step))
        _say(campaign, lapsed, LAPSED, Reason("Undo", ("Its turn came again.", str(refusal))))
        return
    with suppress(UndoBlocked):
        campaign.rewrite({lapsed.seq: EntryStatus.UNDONE})
    campaign.journal.save(evolve(campaign.journal.get(lapsed.seq), events=()))


def forget(campaign: Campaign, combat: str) -> None:
    for step in waiting_in(campaign, combat):
        if waiting := _lapsed_entry(campaign, step.root):
            _say(campaign, waiting, LAPSED, Reason("Undo", ("The combat ended before its turn came again.",)))
    campaign.remember(_memo(combat), None)


def _lapsed_entry(campaign: Campaign, root: int) -> Entry | None:
    return next((entry for entry in campaign.journal.step(root) if entry.has_lapsed), None)


def _say(campaign: Campaign, entry: Entry, text: str, reason: Reason) -> None:
    events = (evolve(entry.events[0], text=text, reason=reason),)
    if events != entry.events:
        campaign.journal.save(evolve(entry, events=events))
        campaign.changes.roots.add(entry.root)


def _memo(combat: str) -> str:
    return f"put off in {combat}"
