"""Which blow a write of ours takes back or brings back, where it carries a sheet across 0.

A game system marks a foe as defeated when its own damage fells them. The mark should go with that blow, and
come back with it and with nothing else. A blow here is a hit that came from the sheet, named by its entry.

An orc bleeds to 3, a blow kills him, and Previous Turn gives him the blood back, so that he stands again.
Next Turn then fells him by bleeding. That fall is still the blow's, since the turn had first been played
before it.
"""

from collections.abc import Iterator
from itertools import islice

from suture_engine.model.commands import ChangeTurn, Hit
from suture_engine.model.records import Combat, combat_key, patient_key

from ..storage.entries import Entry
from ..storage.journal import Journal

FURTHEST_BACK = 100
"""In entries. Nobody takes back a blow from before that, and a hero's history is long."""


def blow_behind(journal: Journal, patient: str, shown: int, hp: int) -> int:
    """For a write that takes their sheet from `shown` to `hp`. 0 for none."""
    if (shown > 0) == (hp > 0):
        return 0
    history = islice(journal.eventful_entries(patient_key(patient)), FURTHEST_BACK)
    if hp > 0:
        return _latest_blow(history, patient)
    history_in_force = (entry for entry in history if entry.is_live)
    for entry in history_in_force:
        if _is_blow(entry, patient):
            return entry.seq
        if any(each.patient == patient and each.hp and each.hp[0] > 0 >= each.hp[1] for each in entry.events):
            blow = _latest_blow(history_in_force, patient)
            return blow if any(seq < blow for seq in _played_before(journal, entry)) else 0
    return 0


def _latest_blow(history: Iterator[Entry], patient: str) -> int:
    return next((entry.seq for entry in history if _is_blow(entry, patient)), 0)


def _is_blow(entry: Entry, patient: str) -> bool:
    hit = entry.command
    return isinstance(hit, Hit) and hit.patient == patient and bool(hit.on_sheet)


def _played_before(journal: Journal, entry: Entry) -> Iterator[int]:
    """If it is a turn change, the rewound ones that had gone on from the same place."""
    turn = entry.command
    combat = entry.before.get(combat_key(turn.combat)) if isinstance(turn, ChangeTurn) else None
    if not isinstance(combat, Combat):
        return
    at = combat.position
    for undone in journal.undone_turns(combat.id, at.round):
        if isinstance(was := undone.command, ChangeTurn) and (
            was.to.round > at.round or (at.index(was.to.current) or 0) > (at.index(at.current) or 0)
        ):
            yield undone.seq
