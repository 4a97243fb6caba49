"""Following those who rest or travel, to tell each one's course and what lies ahead of them.

Each time that a skip has played someone, it shows them to the watch, which notes their phase if that has
changed. So a course is what really happened, and looking changes no record and rolls no die of the command's.

Each patient has two courses. The GM's is of their true state. The table's is of the state that the players
know (`RuleSet.as_known`), so that someone who is incubating a disease reads just as if they were well.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from suture_engine.model.chart import Vitality
from suture_engine.model.commands import Command, RestAlone, RestOrder, Wait
from suture_engine.model.copying import evolve
from suture_engine.model.courses import COURSE, Course, Phase, Stretch
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.records import Patient
from suture_engine.model.vocabulary import read_options
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.context import Rest
from suture_engine.rules.runner import PatientReader, RuleRunner
from suture_engine.time.clock import reader_at_clock
from suture_engine.time.outlook import outlook

from .nurses import plan_nurses

MOST_FOLLOWED = 12
MOST_STRETCHES = 24
METHOD = Reason(
    "Rest",
    (
        "Fit means that rest has nothing left to mend.",
        "The time to go is for resting on, in the same conditions and with the same nurse.",
    ),
)


class _Change(NamedTuple):
    time: int
    phase: Phase
    statuses: tuple[str, ...]


class Watch:
    """For one command."""

    def __init__(self, command: Wait | RestAlone) -> None:
        if isinstance(command, RestAlone):
            command = Wait(command.seconds, resting=(RestOrder(command.patient, command.nurse),))
        self._orders, self._conditions, self._travels = command.resting, command.conditions, command.travels
        self._changes: dict[str, dict[Audience, list[_Change]]] = {
            order.patient: {} for order in self._orders[:MOST_FOLLOWED]
        }

    @classmethod
    def over(cls, command: Command) -> "Watch | None":
        """None unless it is a rest or a journey."""
        return cls(command) if isinstance(command, Wait | RestAlone) and command.resting else None

    def note(self, reader: PatientReader, patient: Patient, time: int, is_resting: bool) -> None:
        """They are like this from that time on."""
        noted = self._changes.get(patient.id)
        # The patching up before a rest is no part of it.
        if noted is None or not (noted or is_resting or self._travels):
            return
        change = _Change(time, *_phase(reader, patient))
        for audience, version in _versions(reader, patient):
            changes = noted.setdefault(audience, [])
            # An instant that would have dropped someone is taken back.
            while changes and changes[-1].time >= time:
                changes.pop()
            if version is not patient:
                change = _Change(time, *_phase(reader, version))
            if not changes or changes[-1][1:] != change[1:]:
                changes.append(change)

    def events(self, runner: RuleRunner) -> Iterator[Event]:
        """Once the command has been played."""
        reader = reader_at_clock(runner.rules, WorkingSet(runner.records.get))
        nurses = {order.patient: order.nurse for order in self._orders}
        if self._travels:
            nurses = {**plan_nurses(reader, nurses)}
        for patient in (reader.records.patient(id) for id, noted in self._changes.items() if noted):
            self.note(reader, patient, patient.played_to, is_resting=False)
            rest, ahead = self._further_rest(reader, patient, nurses.get(patient.id)), ""
            for audience, version in _versions(reader, patient):
                changes = self._changes[patient.id][audience]
                # Players hear nothing of a rest or a journey that stops before it has begun.
                is_stalled = audience is Audience.TABLE and changes[0].time == patient.played_to
                if is_stalled or changes[0].phase is Phase.DEAD:
                    continue
                if audience is Audience.TABLE and any(reader.rules.showing(version.state)):
                    # How long it lasts would say which it is.
                    ahead = "Dead" if reader.is_dead(patient) else "Still unwell"
                elif not ahead or version is not patient:
                    ahead = _ahead(reader, version, rest)
                course = _course(changes, patient.played_to)
                yield Event(patient.id, COURSE, ahead, METHOD, audience, is_detail=True, course=course)

    def _further_rest(self, reader: PatientReader, patient: Patient, nurse: str | None) -> Rest:
        vocabulary = reader.rules.vocabulary
        began, ended = patient.last_rest or (0, 0)
        elapsed = ended - began if ended == patient.played_to else 0
        conditions = read_options(vocabulary.rest_fields, self._conditions)
        return Rest(elapsed, conditions, nurse, vocabulary.sleep_seconds)


def _versions(reader: PatientReader, patient: Patient) -> Iterator[tuple[Audience, Patient]]:
    """Who reads which. Where there is nothing to hide, it is the same object for both."""
    yield Audience.GM, patient
    if reader.rules.as_known:
        known = reader.rules.as_known(patient.state)
        # Whoever is near may be hidden.
        hides = patient.near or known != patient.state
        yield Audience.TABLE, evolve(patient, state=known, near=()) if hides else patient


def _phase(reader: PatientReader, patient: Patient) -> tuple[Phase, tuple[str, ...]]:
    rules, view = reader.rules, reader.view(patient)
    vitality = rules.vitality(patient.state)
    if vitality is Vitality.DEAD:
        return Phase.DEAD, ()
    shown = tuple(status.label for status in rules.statuses(view) if status.icon)
    if vitality is Vitality.DOWN or rules.drain(view):
        return Phase.DANGER, shown
    if rules.is_fit(view) and not _lacks_hp(reader, patient):
        return Phase.FIT, ()
    return Phase.HURT if shown else Phase.MENDING, shown


def _lacks_hp(reader: PatientReader, patient: Patient) -> bool:
    """Asked of someone whom rest mends no further, so those HP are the game system's to give back."""
    health = reader.shown_health(patient)
    return bool(health and health.hp < health.max_hp)


def _ahead(reader: PatientReader, patient: Patient, rest: Rest) -> str:
    if reader.is_dead(patient):
        return "Dead"
    if reader.drain(patient):
        return "Still in danger"
    if not reader.rules.is_fit(reader.view(patient)):
        return outlook(reader, patient, rest)
    if reader.rules.vitality(patient.state) is Vitality.DOWN:
        return "Still down"
    return "Only HP to regain" if _lacks_hp(reader, patient) else "Fit"


def _course(changes: list[_Change], end: int) -> Course:
    """Where there are too many changes to draw, the briefest go to the stretch before them."""
    lengths = [later.time - each.time for each, later in pairwise(changes)]
    longest = sorted(range(1, len(lengths)), key=lambda index: -lengths[index])[: MOST_STRETCHES - 2]
    kept = [changes[index] for index in sorted({0, *longest, len(changes) - 1})]
    ends = [*(each.time for each in kept[1:]), end]
    return tuple(
        Stretch(until - each.time, each.phase, each.statuses) for each, until in zip(kept, ends, strict=True)
    )
