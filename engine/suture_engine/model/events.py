"""What happened, why, and who may know."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from attrs import frozen

from .courses import Course
from .dice import Roll
from .names import sentences


class Audience(StrEnum):
    """Who may read an event."""

    TABLE = "table"
    """The GM and the players."""
    GM = "gm"
    SECRET = "secret"
    """For the GM alone, and players must not learn even that something happened."""


@frozen(slots=False)
class Reason:
    """Why an event happened."""

    rule: str
    steps: tuple[str, ...] = ()
    """The arithmetic, a sentence a step."""
    assumption: str | None = None
    """Set where the result rests on something that the rulebook lacks and we supply."""

    def plus(self, *steps: object, assumption: str | None = None) -> "Reason":
        """A step may be any unchanging value, such as a `Check`. It is put into words only if it is read."""
        assumption = sentences(self.assumption, assumption) if assumption else self.assumption
        return Reason(self.rule, vars(self)["steps"] + steps, assumption)


# Everything reads the field through this, so comparing, printing and storing a reason all see plain text.
Reason.steps = property(lambda reason: tuple(map(str, vars(reason)["steps"])))  # type: ignore[assignment]


def because(rule: str, *steps: Any, assumption: str | None = None) -> Reason:
    """A reason, as a rule writes one. Its steps are as for `Reason.plus`."""
    return Reason(rule, steps, assumption)


@frozen(slots=False)
class Event:
    """One thing that happened. `kind` is an id to match on, and `text` a sentence to read."""

    patient: str | None
    """None for what concerns everyone."""
    kind: str
    text: str
    reason: Reason
    audience: Audience = Audience.TABLE
    dice: tuple[Roll, ...] = ()
    hp: tuple[int, int] | None = None
    """Before and after. Kept out of `text`, because not every viewer may see it."""
    others: tuple[str, ...] = ()
    """Other patients whom the text or the reason names."""
    is_detail: bool = False
    """If so it is no news, and a summary leaves it to the reasons."""
    course: Course = ()
    is_routine: bool = False
    """Its kind is a big moment (`looks.py`), but this one is too slight, or only a reminder."""


def hp_span(events: Iterable[Event]) -> tuple[int, int] | None:
    """One patient's HP before the first of those events, and after the last. None if none has any."""
    changes = [event.hp for event in events if event.hp]
    return (changes[0][0], changes[-1][1]) if changes else None
