"""What the rules remember of one character."""

from attrs import Factory, frozen

from suture_engine.rules import context, contract
from suture_engine.rules.periods import TimeSpent

from .tables import Tables


@frozen(slots=False)
class Stun:
    cr: int
    resets: int = 0


@frozen
class Conditions:
    """A copy of the table's row, which a GM may later remove."""

    name: str
    cr: int


@frozen(slots=False)
class Day:
    """A patient's own day, which starts when they are first hurt."""

    elapsed: int = 0
    worst: Conditions | None = None
    """Set where the day's conditions are already decided, as by the GM."""
    spent: TimeSpent = Factory(TimeSpent)
    """By the conditions of each rest."""
    rests: tuple[Conditions, ...] = ()
    slept: bool = False
    care_bonus: int | None = None
    """None until a caregiver has tried."""
    nurse_asked: str | None = None


@frozen
class Charge:
    """A caregiver's one patient."""

    patient: str
    seconds_left: int


@frozen(slots=False)
class Body:
    hp: int
    max_hp: int
    dead: bool = False
    bleeding: bool = False
    stun: Stun | None = None
    since_reset: int = 0
    """Seconds since the last reset, counted only outside combat."""
    since_injury: int = 0
    bind_tried: bool = False
    day: Day = Day()
    charge: Charge | None = None

    @property
    def is_hurt(self) -> bool:
        return self.hp < self.max_hp

    @property
    def is_down(self) -> bool:
        return self.hp <= 0

    @property
    def awaits_reset(self) -> bool:
        return self.bleeding or self.stun is not None


View = context.View[Body, Tables]
Context = context.Context[Body, Tables]
Care = contract.Care[Body, Tables]
