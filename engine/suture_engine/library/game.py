"""A campaign kept in memory: its records, its dice, and commands played on them."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from random import Random

from suture_engine.model.commands import Command, RestOrder, Wait
from suture_engine.model.dice import Roll, Roller, RollRequest, SuppliedFaces, random_faces
from suture_engine.model.errors import Refused
from suture_engine.model.events import Event
from suture_engine.model.names import fold, unknown
from suture_engine.model.records import (
    CAMPAIGN_KEY,
    CLOCK_KEY,
    CampaignRecord,
    Clock,
    Combat,
    Patient,
    Record,
    combat_key,
    patient_key,
)
from suture_engine.model.working_set import WorkingSet
from suture_engine.play.run import play
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import PatientReader
from suture_engine.time.clock import reader_at_clock
from suture_engine.time.skips import STOPPED

Events = tuple[Event, ...]

COMBAT = "own"


class Game:
    """A patient's id is their name, so that events can be read without a look-up."""

    def __init__(self, rules: AnyRuleSet, seed: int | None, *, auto_roll: bool) -> None:
        self.rules = rules
        self._generator = Random(seed)
        self.faces = SuppliedFaces(random_faces(self._generator) if auto_roll else _refuse_to_roll)
        # Replaced and never changed, so that whoever holds it has a snapshot.
        self._records: Mapping[str, Record | None] = {
            CAMPAIGN_KEY: CampaignRecord(rules.id),
            CLOCK_KEY: Clock(),
        }
        self._foreseen: tuple[Roll, ...] = ()

    @property
    def campaign(self) -> CampaignRecord:
        return WorkingSet(self._records.get).campaign()

    @property
    def combat(self) -> Combat | None:
        record = self._records.get(combat_key(COMBAT))
        return record if isinstance(record, Combat) else None

    @property
    def clock(self) -> int:
        return WorkingSet(self._records.get).clock().now

    @property
    def patients(self) -> list[Patient]:
        """Oldest first."""
        return [record for record in self._records.values() if isinstance(record, Patient)]

    def reader(self) -> PatientReader:
        return reader_at_clock(self.rules, WorkingSet(self._records.get))

    def fights(self, patient: str) -> bool:
        return self.combat is not None and patient in self.combat.position.patients

    def named(self, name: str) -> str | None:
        if patient_key(name) in self._records:
            return name
        return next((each.id for each in self.patients if fold(each.name) == fold(name)), None)

    def find(self, name: str) -> str:
        if patient := self.named(name):
            return patient
        raise unknown("patient", name, (each.name for each in self.patients))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """The dice go back too, so that a refusal does not shift every later roll."""
        records, waiting, generator = self._records, deque(self.faces.waiting), self._generator.getstate()
        try:
            yield
        except BaseException:
            self._records, self.faces.waiting = records, waiting
            self._generator.setstate(generator)
            raise

    def perform(self, *commands: Command) -> Events:
        with self.all_or_nothing():
            return tuple(event for command in commands for event in self._play(command, Roller(self.faces)))

    def pass_time(
        self, seconds: int, resting: tuple[RestOrder, ...], conditions: Mapping[str, str], *, force: bool
    ) -> Events:
        command = Wait(seconds, force, resting=resting, conditions=conditions)
        roller = Roller(self.faces, self._foreseen)
        with self.all_or_nothing():
            events = self._play(command, roller)
        # A skip that stopped has looked one step ahead. Going on must meet the same dice.
        self._foreseen = roller.rolls if any(event.kind == STOPPED for event in events) else ()
        return events

    def _play(self, command: Command, roller: Roller) -> Events:
        records = WorkingSet(self._records.get, self._due_by)
        _, events = play(command, records, roller, self.campaign, lambda campaign: self.rules)
        self._records = {**self._records, **records.after}
        return events

    def _due_by(self, time: int) -> list[str]:
        return [each.id for each in self.patients if each.due is not None and each.due <= time]


def _refuse_to_roll(request: RollRequest) -> tuple[int, ...]:
    raise Refused(f"No face was supplied for a {request.dice} ({request.purpose}).")
