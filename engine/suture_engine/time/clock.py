"""How time passes for a patient.

What a bleed has cost is its rate times the rounds that the GM saw pass for that patient while it was open.

The campaign has one clock, in seconds. At any moment a patient is in one of two states:

- **Held**, by a fight. Only that fight's turns charge them (`turns.py`), and the clock passes them by.
  Someone in two fights is held by the one that they joined last. Someone whose token is gone, or is marked
  defeated, is passed by in the same way, with no turns.
- **Free.** They follow the clock, and `played_to` is the time up to which they have been played.

A free patient need not be played each time that the clock moves. `due` is the next time at which something
happens to them. Until then time only runs their timers down, with no dice and no events, and that can be done
whenever they are next read. So a goblin with a scratch costs nothing while a fight goes on elsewhere.

Invariants, between commands:

1. Every free patient's `due` is later than the clock, or None. `move_clock` plays whoever would break this.
2. A free patient whom a working set returns stands at the clock, or ahead of it after a rest of their own.
3. A patient's `fights` are those whose order lists them, and that are live or have them marked defeated.
4. Nobody is caught up: someone whom a fight lets go starts again from the clock.

A command says only what was done, never who was affected, and nothing here looks at the journal. So playing a
command again after an undo gives what play would have given.
"""

from collections.abc import Mapping
from functools import partial
from typing import TypedDict, Unpack

from suture_engine.model.copying import evolve
from suture_engine.model.records import CLOCK_KEY, Patient, patient_key
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.context import Rest
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import PatientReader, RuleRunner

from .skips import Skip


class Holds(TypedDict, total=False):
    """The fields of a patient that keep them from following the clock."""

    fights: tuple[str, ...]
    absent: bool
    defeated: bool


def reader_at_clock(rules: AnyRuleSet, records: WorkingSet) -> PatientReader:
    """From now on the working set brings each free patient up to the clock as it reads them."""
    reader = PatientReader(rules, records)
    records.on_reading = partial(_as_of_now, reader)
    return reader


def move_clock(
    runner: RuleRunner,
    until: int,
    rests: Mapping[str, Rest] | None = None,
    *,
    spare_party: bool = False,
    charges: bool = True,
) -> Skip:
    """Plays the free patients for whom something falls due. The clock stops where the returned skip did."""
    records = runner.records

    def played_to(patient: str) -> int | None:
        record = records.find_patient(patient)
        return record.played_to if record and record.is_free else None

    # Those already in the working set may have changed since their `due` was stored.
    patients = dict.fromkeys((*records.due_by(until), *(each.id for each in records.patients_read())))
    skip = Skip(runner, patients, records.clock().now, rests, played_to)
    if charges:
        skip.play_until(until, spare_party=spare_party)
    else:
        skip.pass_over(until)
    note_progress(records, skip)
    records.put(CLOCK_KEY, evolve(records.clock(), now=skip.now))
    return skip


def note_progress(records: WorkingSet, skip: Skip) -> None:
    for patient, time in skip.played_to().items():
        records.put(patient_key(patient), evolve(records.patient(patient), played_to=time))


def rejoin_clock(records: WorkingSet, patient: str) -> None:
    """Play has moved on from any rest of their own, so whatever the clock does next is new time for them."""
    record = records.find_patient(patient)
    if record and record.is_free and record.played_to > records.clock().now:
        records.put(patient_key(patient), evolve(record, played_to=records.clock().now))


def rejoin_all(records: WorkingSet) -> None:
    """Before time that cannot be the host's clock catching up with its rests."""
    for patient in (clock := records.clock()).ahead:
        rejoin_clock(records, patient)
    records.put(CLOCK_KEY, evolve(clock, ahead=()))


def pass_by(records: WorkingSet, patient: str, until: int) -> None:
    """The time up to then costs them nothing."""
    if (record := records.find_patient(patient)) and record.is_free:
        records.put(patient_key(patient), evolve(record, played_to=until))


def set_holds(records: WorkingSet, patient: Patient, **holds: Unpack[Holds]) -> None:
    changed = evolve(patient, **holds)
    if changed.is_free and not patient.is_free:
        changed = evolve(changed, played_to=records.clock().now)
    records.put(patient_key(patient.id), changed)


def note_what_is_due(reader: PatientReader) -> None:
    """As a command ends, for everyone whom it read."""
    for patient in reader.records.patients_read():
        seconds = _until_noticeable(reader, patient) if patient.is_free else None
        due = None if seconds is None else patient.played_to + seconds
        if due != patient.due:
            reader.records.put(patient_key(patient.id), evolve(patient, due=due))


def _until_noticeable(reader: PatientReader, patient: Patient) -> int | None:
    """Rule sets take many rounds of a bleed or days of healing in one step, but a sheet has to show each."""
    if reader.is_dead(patient):
        return None
    rules, view = reader.rules, reader.view(patient)
    if rules.hit_points and rules.drain(view):
        return 1
    return min(filter(None, (rules.until_due(view), rules.until_hp_change(view))), default=None)


def _as_of_now(reader: PatientReader, patient: Patient) -> Patient:
    if not patient.is_free or patient.played_to >= (now := reader.records.clock().now):
        return patient
    if patient.due is None:
        return evolve(patient, played_to=now)
    if patient.due <= now:
        # Only `move_clock` may roll their dice and tell their story.
        return patient
    return evolve(patient, state=reader.after_quiet_time(patient, now - patient.played_to), played_to=now)
