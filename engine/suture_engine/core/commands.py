"""Everything that can be done to a campaign.

A command holds all that it needs besides the records it reads, so that it can be played again.
"""

from collections.abc import Mapping
from enum import StrEnum

from attrs import Factory, frozen

from .chart import Health
from .events import Event
from .records import Combat


@frozen
class ChooseRules:
    ruleset: str


@frozen
class Admit:
    patient: str
    name: str
    party: bool = True
    health: Health | None = None
    stats: Mapping[str, int] = Factory(dict)


@frozen
class Identify:
    patient: str
    name: str
    party: bool


@frozen
class SetStats:
    patient: str
    stats: Mapping[str, int]


@frozen
class Correct:
    """Numbers that a person typed. They stand as they are."""

    patient: str
    hp: int | None = None
    max_hp: int | None = None


@frozen
class Hit:
    patient: str
    amount: int
    damage_type: str | None = None
    options: Mapping[str, str] = Factory(dict)
    open_as: str | None = None
    """Set where the type may still come: the id by which `CompleteHit` finds this hit."""


@frozen
class CompleteHit:
    patient: str
    hit: str
    damage_type: str | None
    options: Mapping[str, str] = Factory(dict)


@frozen
class Heal:
    patient: str
    amount: int
    options: Mapping[str, str] = Factory(dict)


@frozen
class Treat:
    patient: str
    treatment: str
    healer: str | None = None
    assistant: str | None = None
    wound: int | None = None
    total: int | None = None
    assistant_total: int | None = None


@frozen
class Act:
    patient: str
    action: str
    wound: int | None = None


class Phase(StrEnum):
    START_TURN = "start"
    END_TURN = "end"
    FOLLOW_CLOCK = "clock"


@frozen
class Step:
    patient: str
    phase: Phase
    round: int
    seconds: int = 0


@frozen
class ChangeTurn:
    """Made by `turns.plan_turn`."""

    combat: Combat
    steps: tuple[Step, ...]
    notices: tuple[Event, ...] = ()


@frozen
class EndCombat:
    combat: str


@frozen
class Wait:
    start: int
    seconds: int
    patients: tuple[str, ...]
    force: bool = False


Command = (
    ChooseRules
    | Admit
    | Identify
    | SetStats
    | Correct
    | Hit
    | CompleteHit
    | Heal
    | Treat
    | Act
    | ChangeTurn
    | EndCombat
    | Wait
)
