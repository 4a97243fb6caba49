"""What the rules remember of one character."""

from attrs import frozen

from suture_engine.model.dice import Formula
from suture_engine.rules import context, contract

from .tables import Tables


@frozen(slots=False)
class Day:
    """A patient's own day, which starts when they are first hurt."""

    elapsed: int = 0
    left_bed: bool = False
    """The GM has said so, which spoils the day however it is spent."""
    seconds_up: int = 0
    """Spent out of bed while in a band that needs one."""
    medicine_tried: bool = False
    medicine_owed: Formula | None = None
    nursed: bool = False


@frozen(slots=False)
class Stun:
    lost: int = 0
    carried: int = 0
    """Stun Points lost that have not yet added up to an HP."""
    rested: int = 0


@frozen(slots=False)
class Body:
    hp: int
    max_hp: int
    dead: bool = False
    stabilised: bool = False
    hold: int | None = None
    """Seconds left of the hold at 1 HP. It stays at 0 once run out, until HP moves."""
    since_decline: int = 0
    since_injury: int = 0
    aided: bool = False
    """Whether First Aid has raised the daily healing."""
    day: Day = Day()
    stun: Stun = Stun()

    @property
    def is_hurt(self) -> bool:
        return self.hp < self.max_hp

    @property
    def sp(self) -> int:
        return self.max_hp - self.stun.lost


View = context.View[Body, Tables]
Context = context.Context[Body, Tables]
Care = contract.Care[Body, Tables]
