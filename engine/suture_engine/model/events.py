"""What happened, why, and who may know."""

from enum import StrEnum

from attrs import frozen

from .dice import Roll
from .names import sentences


class Audience(StrEnum):
    TABLE = "table"
    GM = "gm"
    SECRET = "secret"
    """For the GM alone, and players must not learn even that something happened."""


@frozen(slots=False)
class Reason:
    rule: str
    steps: tuple[str, ...] = ()
    """The arithmetic, a sentence a step."""
    assumption: str | None = None
    """Set where the result rests on something that the rulebook lacks and we supply."""

    def plus(self, *steps: str, assumption: str | None = None) -> "Reason":
        return Reason(self.rule, self.steps + steps, sentences(self.assumption, assumption))


@frozen(slots=False)
class Event:
    patient: str | None
    """None for what concerns the whole table."""
    kind: str
    text: str
    reason: Reason
    audience: Audience = Audience.TABLE
    dice: tuple[Roll, ...] = ()
    hp: tuple[int, int] | None = None
    """Before and after. Kept out of `text`, because not every viewer may see it."""
    others: tuple[str, ...] = ()
    """Other patients whom the text or the reason names."""
