"""Letting time pass for a whole campaign: waiting, resting, and time that is owed."""

from collections import Counter

from suture_engine.model.commands import Cause, Owe, RestAlone, Wait
from suture_engine.model.copying import evolve
from suture_engine.model.durations import DAY, format_duration, parse_duration, say_duration
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.names import count
from suture_engine.model.records import CLOCK_KEY
from suture_engine.model.vocabulary import read_options
from suture_engine.rules.context import Rest
from suture_engine.rules.runner import RuleRunner

from .clock import move_clock, note_progress, rejoin_all, rejoin_clock
from .skips import Halts, Skip
from .turns import suspend

LONGEST_SKIP = 36_525 * DAY
BY_THE_CLOCK = Reason("Time", ("Outside combat, rounds follow the clock.",))


def check_length(seconds: int) -> None:
    if not 0 <= seconds <= LONGEST_SKIP:
        raise Refused("A skip may last 100 years at most. Choose a shorter time.")


def wait(runner: RuleRunner, command: Wait, halts: Halts | None = None) -> None:
    check_length(command.seconds)
    records = runner.records
    start = records.clock().now
    if command.is_skip:
        suspend(records, records.clock().live)
    if command.cause is Cause.GM:
        rejoin_all(records)
    rests = _begin_rests(runner, command, start)
    skip = move_clock(runner, start + command.seconds, rests, spare_party=not command.force, halts=halts)
    passed = skip.now - start

    for patient, rest in rests.items():
        record = records.patient(patient)
        runner.store(evolve(record, last_rest=(start - rest.elapsed, skip.now)))
        if not runner.is_dead(record):
            runner.events.append(_fitness(patient, skip.fit_since(patient), start))
    if command.is_skip or passed < command.seconds:
        runner.events.insert(0, time_passed(passed, command.seconds, _how(command), BY_THE_CLOCK))
    # What the host's clock has run through, and we have not, stays owed.
    owing = {Cause.GM: 0, Cause.HOST_CLOCK: command.seconds - passed, Cause.DEBT: -passed}[command.cause]
    clock, ours = records.clock(), passed if command.cause is Cause.GM else 0
    records.put(
        CLOCK_KEY, evolve(clock, owed=max(0, clock.owed + owing), host_advance=clock.host_advance + ours)
    )


def rest_alone(runner: RuleRunner, command: RestAlone) -> None:
    records, patient = runner.records, command.patient
    runner.end_lapsed_work((patient,))
    if command.resting and (drain := runner.drain(records.patient(patient))):
        # A player's click on Rest must not bleed their character dry before the GM has had a word.
        reason = Reason("Time", ("Treat them, then let them rest from the party window.",))
        text = f"The rest's time was not played: {drain}"
        runner.events.append(Event(patient, "warning", text, reason, Audience.GM))
        return
    suspend(records, records.patient(patient).fights)
    if not _takes_part(runner, patient):
        return
    if not command.goes_on:
        rejoin_clock(records, patient)
    start = records.patient(patient).played_to
    vocabulary = runner.rules.vocabulary
    rest = Rest(0, read_options(vocabulary.rest_fields, {}), command.nurse, vocabulary.sleep_seconds)
    skip = Skip(runner, [patient], start, {patient: rest} if command.resting else {})
    skip.play_until(start + command.seconds, spare_party=True)
    note_progress(records, skip)
    if command.resting:
        runner.store(evolve(records.patient(patient), last_rest=(start, skip.now)))
    runner.events.insert(0, time_passed(skip.now - start, command.seconds, _how(command), BY_THE_CLOCK))
    clock = records.clock()
    records.put(CLOCK_KEY, evolve(clock, ahead=tuple(dict.fromkeys((*clock.ahead, patient)))))


def owe(runner: RuleRunner, command: Owe) -> None:
    clock = runner.records.clock()
    runner.records.put(CLOCK_KEY, evolve(clock, owed=max(0, clock.owed + command.seconds)))
    if command.why and not clock.owed:
        jumped, why = say_duration(command.seconds), command.why.removesuffix(".")
        text = f"The world's clock jumped {jumped}. Nothing has been applied. {why}"
        reason = Reason("Time", ("Treat whoever needs it, then play the time or drop it.",))
        runner.events.append(Event(None, "owed", text, reason, Audience.GM))


def _takes_part(runner: RuleRunner, patient: str) -> bool:
    """Whether they can rest. The defeated cannot, and the GM is told so of a party member."""
    record = runner.records.patient(patient)
    if (record.fights or record.defeated) and runner.in_party(record) and not runner.is_dead(record):
        reason = Reason("Time", ("Time leaves the defeated alone. Unmark them to let it pass.",))
        runner.events.append(Event(patient, "warning", "Did not rest: marked defeated", reason, Audience.GM))
    return record.is_free


def _begin_rests(runner: RuleRunner, command: Wait, start: int) -> dict[str, Rest]:
    conditions = read_options(runner.rules.vocabulary.rest_fields, command.conditions)
    if not command.resting:
        return {}
    _check_nurses(runner, command)
    rests, sleep = {}, runner.rules.vocabulary.sleep_seconds
    for order in (each for each in command.resting if _takes_part(runner, each.patient)):
        began, ended = runner.records.patient(order.patient).last_rest or (start, start)
        # Back-to-back rests are one rest.
        rests[order.patient] = Rest(start - began if ended == start else 0, conditions, order.nurse, sleep)
    return rests


def _check_nurses(runner: RuleRunner, command: Wait) -> None:
    vocabulary = runner.rules.vocabulary
    for nurse_id, patients in Counter(order.nurse for order in command.resting if order.nurse).items():
        nurse, most = runner.records.patient(nurse_id), vocabulary.patients_per_nurse
        if vocabulary.nursing is None:
            raise Refused(f"{runner.rules.title} has no rule for nursing.")
        if hindrance := runner.hindrance(nurse):
            raise Refused(f"{nurse.name} is {hindrance}, and cannot nurse anyone. Choose another nurse.")
        if most is not None and patients > most:
            raise Refused(f"{nurse.name} can nurse only {count(most, 'patient')} at a time. Share them out.")


def _fitness(patient: str, fit_since: int | None, start: int) -> Event:
    if fit_since is None:
        kind, text = "unfit", "Not fit yet"
    else:
        took = fit_since - start
        kind, text = "fit", f"Fit after {say_duration(took)}" if took else "Fit"
    return Event(
        patient, kind, text, Reason("Rest", ("Fit means that rest has nothing left to mend.",)), Audience.GM
    )


def _how(command: Wait | RestAlone) -> str:
    return "of rest" if command.resting else "passed"


def time_passed(seconds: int, wanted: int, how: str, reason: Reason) -> Event:
    """Such as "8 hours of rest". Its reason has the exact time, where the rounding loses any."""
    said, exact = say_duration(seconds), format_duration(seconds)
    if seconds >= wanted:
        text = f"{said} {how}"
    elif not seconds:
        text = "No time has passed"
    elif said == say_duration(wanted):
        text = f"Nearly {said} {how}"
    else:
        text = f"{said} {how}, out of {say_duration(wanted)}"
    if parse_duration(said) != seconds:
        reason = reason.plus(f"Exactly {exact}.")
    return Event(None, "time", text, reason, Audience.GM)
