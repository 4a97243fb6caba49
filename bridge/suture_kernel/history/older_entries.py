"""Playing an entry again that an earlier Suture first played, by rules that have since changed.

An undo must move only what depends on the step that it takes out. So such an entry is played twice by today's
rules: in the new history, and as a control, in the recorded one. Wherever the two agree the undo has made no
difference, and what was recorded stands.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import evolve

from suture_engine.model.dice import PendingSave, RollRequest
from suture_engine.model.events import Event
from suture_engine.model.records import Patient, Record

from ..storage.entries import Entry

Load = Callable[[str], Record | None]
Told = TypeVar("Told", Event, PendingSave)


def any_faces(request: RollRequest) -> tuple[int, ...]:
    """For a roll that only the control makes, so that it uses up none that the GM supplied."""
    return (1,) * request.dice.count


def keep_what_is_unaffected(
    recorded: Entry, control: Entry, new: Entry, load: Load, load_recorded: Load
) -> Entry:
    """`load` gives a record just before the entry in the new history, and `load_recorded` in the old."""
    before, after, affected = {}, {}, set[str | None]()
    for key in {**recorded.after, **control.after, **new.after}:
        was, now = load_recorded(key), load(key)
        before[key], after[key] = now, new.after.get(key, now)
        if after[key] == control.after.get(key, was):
            after[key] = recorded.after.get(key, was)
        elif isinstance(patient := after[key] or was, Patient):
            affected.add(patient.id)
    said, says = _by_patient(control.events), _by_patient(new.events)
    affected |= {patient for patient in said | says if said.get(patient) != says.get(patient)}
    events = _merged(recorded.events, new.events, affected)
    pending = _merged(recorded.pending, new.pending, affected)
    return evolve(new, before=before, after=after, events=events, pending=pending)


def _merged(recorded: Sequence[Told], new: Sequence[Told], affected: set[str | None]) -> tuple[Told, ...]:
    if not affected:
        return tuple(recorded)
    kept, fresh = _by_patient(recorded), _by_patient(new)
    return tuple(each for who in kept | fresh for each in (fresh if who in affected else kept).get(who, ()))


def _by_patient(told: Sequence[Told]) -> dict[str | None, list[Told]]:
    found: dict[str | None, list[Told]] = {}
    for each in told:
        found.setdefault(each.patient, []).append(each)
    return found
