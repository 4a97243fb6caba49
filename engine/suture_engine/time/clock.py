"""The clock, and the free patients who follow it. The package's opening has the theory."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import TypedDict, Unpack

from suture_engine.model.copying import evolve
from suture_engine.model.dice import Roller, ask_a_person
from suture_engine.model.records import CLOCK_KEY, Patient
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.context import Rest
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import PatientReader, RuleRunner

from .skips import Halts, Skip


class Holds(TypedDict, total=False):
    """The fields of a patient that keep them from following the clock."""

    fights: tuple[str, ...]
    absent: bool
    defeated: bool


def reader_at_clock(rules: AnyRuleSet, records: WorkingSet) -> PatientReader:
    """From now on the working set brings each free patient up to the clock as it reads them."""
    records.on_reading = partial(_as_of_now, rules)
    return PatientReader(rules, records)


def move_clock(
    runner: RuleRunner,
    until: int,
    rests: Mapping[str, Rest] | None = None,
    *,
    spare_party: bool = False,
    may_drop: Collection[str] = (),
    charges: bool = True,
    halts: Halts | None = None,
) -> Skip:
    """Plays the free patients for whom something falls due. The clock stops where the returned skip did.

    Without `charges` the time goes by, and costs nobody anything.
    """
    records = runner.records

    def played_to(patient: str) -> int | None:
        record = records.find_patient(patient)
        return record.played_to if record and record.is_free else None

    # Those who rest come first, so that whom a nurse turns to does not depend on the skip's length.
    patients = dict.fromkeys((*(rests or ()), *reached_by_clock(records, until)))
    if charges:
        runner.end_lapsed_work(each for each in patients if played_to(each) is not None)
    skip = Skip(runner, patients, records.clock().now, rests, played_to)
    skip.may_drop = may_drop
    if charges:
        skip.play_until(until, spare_party=spare_party, halts=halts)
    else:
        skip.now = until
    note_progress(records, skip)
    records.put(CLOCK_KEY, evolve(records.clock(), now=skip.now))
    return skip


def reached_by_clock(records: WorkingSet, until: int) -> tuple[str, ...]:
    """Those for whom something may fall due by then. Some may be listed twice, or not be free."""
    # Those already in the working set may have changed since their `due` was stored.
    return (*records.due_by(until), *(each.id for each in records.patients_read()))


def note_progress(records: WorkingSet, skip: Skip) -> None:
    for patient, time in skip.played_to().items():
        pass_by(records, patient, time)


def rejoin_clock(records: WorkingSet, patient: str) -> None:
    """Puts someone whom a rest took ahead back on the clock, so that its next move is new time for them."""
    record = records.find_patient(patient)
    if record and record.is_free and record.played_to > records.clock().now:
        pass_by(records, patient, records.clock().now)


def rejoin_all(records: WorkingSet) -> None:
    """Puts everyone whom a rest took ahead back on the clock, since the coming time is not that rest's."""
    clock = records.clock()
    if clock.ahead:
        for patient in clock.ahead:
            rejoin_clock(records, patient)
        records.put(CLOCK_KEY, evolve(clock, ahead=()))


def pass_by(records: WorkingSet, patient: str, until: int) -> None:
    """The time up to then costs them nothing."""
    if (record := records.find_patient(patient)) and record.is_free:
        records.put_patient(evolve(record, played_to=until))


def set_holds(records: WorkingSet, patient: Patient, **holds: Unpack[Holds]) -> None:
    """Changes what holds a patient. One who is set free starts from the clock."""
    changed = evolve(patient, **holds)
    if changed.is_free and not patient.is_free:
        changed = evolve(changed, played_to=records.clock().now)
    records.put_patient(changed)


def note_what_is_due(reader: PatientReader) -> None:
    """Sets `due` for everyone whom a command read, as it ends."""
    for patient in reader.records.patients_read():
        seconds = _until_noticeable(reader, patient) if patient.is_free else None
        due = None if seconds is None else patient.played_to + seconds
        if due != patient.due:
            reader.records.put_patient(evolve(patient, due=due))


def _until_noticeable(reader: PatientReader, patient: Patient) -> int | None:
    """Seconds to their next change. A rule set may play many HP changes at once, but a sheet shows each."""
    if reader.is_dead(patient):
        return None
    rules, view = reader.rules, reader.view(patient)
    if (rules.hit_points and rules.drain(view)) or reader.lapsed_healers(patient):
        return 1
    due, change = rules.until_due(view), rules.until_hp_change(view)
    return min(due, change) if due and change else due or change or None


def _as_of_now(rules: AnyRuleSet, records: WorkingSet, patient: Patient) -> Patient:
    if not patient.is_free:
        return patient
    now = records.clock().now
    if patient.played_to >= now:
        return patient
    if patient.due is None:
        return evolve(patient, played_to=now)
    if patient.due <= now:
        # Only `move_clock` may roll their dice and tell their events.
        return patient
    # Nothing falls due in this time, so no die is rolled.
    context = RuleRunner(rules, records, Roller(ask_a_person)).context(patient.id)
    state = rules.pass_time(patient.state, now - patient.played_to, context)
    return evolve(patient, state=state, played_to=now)
