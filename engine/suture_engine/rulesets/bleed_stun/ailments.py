"""The shape of a disease or poison in tables.toml (rulebook: Poisons & Disease)."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache

from attrs import Factory, frozen

from suture_engine.model.durations import parse_duration
from suture_engine.model.names import label
from suture_engine.rules.tables import ZERO, Natural, Positive

TWO = Positive(2)


class Kind(StrEnum):
    DISEASE = "disease"
    POISON = "poison"


class Return(StrEnum):
    """How HP lost to Fatigue or wasting comes back."""

    SLEEP = "sleep"
    NIGHTLY = "nightly"
    DAILY = "daily"


@frozen
class Stage:
    name: str
    edge: Mapping[str, int] = Factory(dict)
    notes: tuple[str, ...] = ()
    repeats: bool | None = None
    damage: Natural = ZERO
    wasting: Natural = ZERO
    fatigue: Natural = ZERO
    lasting_fatigue: Natural = ZERO
    counters: Mapping[str, Natural] = Factory(dict)
    bleeding: Natural = ZERO
    stay_awake_dl: int | None = None
    complex_action_dl: int | None = None
    healing_reduction: Natural = ZERO
    halves_magic: bool = False
    keeps_fatigue: bool = False
    speed_loss: Natural = ZERO
    slowed_by_fatigue: bool = False
    halves_speed: bool = False
    most_speed: Natural | None = None
    most_actions: Natural | None = None
    no_combined_actions: bool = False
    paralyses: bool = False

    @property
    def costs_hp(self) -> bool:
        return bool(self.damage or self.wasting or self.fatigue or self.lasting_fatigue)


@frozen
class AfterStage:
    returns: Return = Return.SLEEP
    edge: Mapping[str, int] = Factory(dict)
    lasts: str = "1h"


@frozen
class Ailment:
    severity: int
    stages: Mapping[str, Stage]
    name: str = ""
    kind: Kind = Kind.DISEASE
    onset: str = "1d"
    interval: str = "1d"
    transmission: str = ""
    recoveries: Positive = TWO
    consecutive: bool = False
    needs_magic: bool = False
    stacks: bool = False
    remits: bool = False
    resistance: Mapping[str, int] = Factory(dict)
    after: AfterStage = AfterStage()

    def stage(self, number: int) -> Stage:
        return self.stages[str(number)]

    def repeats(self, stage: Stage) -> bool:
        return self.kind is Kind.DISEASE if stage.repeats is None else stage.repeats


@lru_cache(maxsize=256)
def span(text: str, round_seconds: int) -> int:
    """Seconds in `1 round`, `10m` or `12 hours`. Cached, since a long skip asks at every step."""
    return parse_duration(text, round_seconds)


def title(id: str, ailment: Ailment) -> str:
    return ailment.name or label(id).title()
