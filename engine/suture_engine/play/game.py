"""A campaign kept in memory: its records, its dice, and commands played on them."""

from random import Random

from suture_engine.model.commands import Admit, Command, PatchUp, Wait
from suture_engine.model.dice import Roll, Roller, RollRequest, SuppliedFaces, random_faces
from suture_engine.model.errors import Refused
from suture_engine.model.events import Event
from suture_engine.model.names import fold, unknown
from suture_engine.model.records import (
    CAMPAIGN_KEY,
    CLOCK_KEY,
    MOST_PATIENTS,
    CampaignRecord,
    Clock,
    Combat,
    Images,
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
_COMBAT_KEY = combat_key(COMBAT)


class _Records(dict[str, Record | None]):
    """Every record at one moment. It is never changed, so whoever holds it has a snapshot.

    The dictionary itself has only those written lately, so that a command copies few. They join `older`,
    which snapshots share, once copying them each time costs more than copying everything now and then.
    """

    older: Images = {}  # noqa: RUF012 (never changed)

    def __missing__(self, key: str) -> Record | None:
        return self.older.get(key)

    def whole(self) -> Images:
        return {**self.older, **self}

    def plus(self, written: Images) -> "_Records":
        records = _Records({**self, **written})
        records.older = self.older
        if len(records) ** 2 > len(self.older) + 1000:
            records.older = records.whole()
            records.clear()
        return records


Snapshot = tuple[_Records, dict[str, str]]
"""A game's records, and its patients' ids."""


class Game:
    """A patient's id is their name, so that events can be read without a look-up."""

    def __init__(self, rules: AnyRuleSet, seed: int | None, *, auto_roll: bool) -> None:
        self.rules = rules
        self._generator = _Generator(seed)
        self.faces = SuppliedFaces(random_faces(self._generator) if auto_roll else _refuse_to_roll)
        self._records = _Records({CAMPAIGN_KEY: CampaignRecord(rules.id), CLOCK_KEY: Clock()})
        self._ids: dict[str, str] = {}
        """Each patient's id, by their folded name."""
        self._foreseen: tuple[Roll, ...] = ()

    @property
    def records(self) -> Images:
        """Another object after each command."""
        return self._records

    @property
    def dice_used(self) -> int:
        """A count that rises with each die that a command rolls."""
        return self._generator.draws - len(self.faces.waiting)

    def snapshot(self) -> Snapshot:
        return self._records, self._ids.copy()

    def restore(self, snapshot: Snapshot) -> None:
        self._records, self._ids = snapshot[0], snapshot[1].copy()

    @property
    def campaign(self) -> CampaignRecord:
        return self._records[CAMPAIGN_KEY]  # type: ignore[return-value]

    @property
    def combat(self) -> Combat | None:
        return self._records[_COMBAT_KEY]  # type: ignore[return-value]

    @property
    def patients(self) -> list[Patient]:
        """Oldest first."""
        return [record for record in self._records.whole().values() if isinstance(record, Patient)]

    def reader(self) -> PatientReader:
        return reader_at_clock(self.rules, WorkingSet(self._records.__getitem__))

    def fights(self, patient: str) -> bool:
        return self.combat is not None and patient in self.combat.position.patients

    def named(self, name: str) -> str | None:
        return name if self._records[patient_key(name)] else self._ids.get(fold(name))

    def find(self, name: str) -> str:
        if patient := self.named(name):
            return patient
        raise unknown("patient", name, (each.name for each in self.patients))

    def all_or_nothing(self) -> "_Attempt":
        """A block that raises changes nothing. The dice go back too, so that it shifts no later roll."""
        return _Attempt(self)

    def perform(self, *commands: Command) -> Events:
        events: Events = ()
        with _Attempt(self):
            for command in commands:
                events += self._play(command, Roller(self.faces))
                if isinstance(command, Admit):
                    if len(self._ids) >= MOST_PATIENTS:
                        raise Refused(f"A table may have at most {MOST_PATIENTS:,} patients.")
                    self._ids[fold(command.name)] = command.patient
        return events

    def pass_time(self, command: Wait | PatchUp) -> Events:
        roller = Roller(self.faces, self._foreseen)
        with _Attempt(self):
            events = self._play(command, roller)
        # A skip that stopped has looked one step ahead. Going on must meet the same dice.
        self._foreseen = roller.rolls if any(event.kind == STOPPED for event in events) else ()
        return events

    def _play(self, command: Command, roller: Roller) -> Events:
        records = WorkingSet(self._records.__getitem__, self._due_by)
        _, events = play(command, records, roller, self.campaign, lambda campaign: self.rules)
        self._records = self._records.plus(records.after)
        return events

    def _due_by(self, time: int) -> list[str]:
        return [each.id for each in self.patients if each.due is not None and each.due <= time]


class _Attempt:
    def __init__(self, game: Game) -> None:
        self._game, self._before = game, (game._records, game._generator.draws, game.faces.waiting.copy())

    def __enter__(self) -> None:
        pass

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            game = self._game
            game._records, draws, game.faces.waiting = self._before
            game._generator.rewind(draws)


class _Generator(Random):
    """Counts its draws, and goes back by drawing again. Saving its state is slow, and seldom needed."""

    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self._seed, self.draws = seed, 0

    def getrandbits(self, bits: int, /) -> int:
        """Any number of bits up to 32, which is enough for every die, uses up the same."""
        self.draws += 1
        return super().getrandbits(bits)

    def rewind(self, draws: int) -> None:
        if draws < self.draws:
            self.seed(self._seed)
            self.draws = 0
            while self.draws < draws:
                self.getrandbits(1)


def _refuse_to_roll(request: RollRequest) -> tuple[int, ...]:
    raise Refused(f"No face was supplied for a {request.dice} ({request.purpose}).")
