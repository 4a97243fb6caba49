"""A patient's *course*: how they fared through a rest or a journey, stretch by stretch."""

from enum import StrEnum

from attrs import frozen

COURSE = "course"
"""The kind of the event that carries one. Its text says what lies ahead, such as "13 days to go"."""


class Phase(StrEnum):
    DANGER = "danger"
    """Down, or getting worse by the round."""
    HURT = "hurt"
    """With something that shows on their token."""
    MENDING = "mending"
    FIT = "fit"
    DEAD = "dead"


@frozen
class Stretch:
    seconds: int
    phase: Phase
    statuses: tuple[str, ...] = ()
    """Their labels."""


Course = tuple[Stretch, ...]
"""In order. The last is how they are at the end, and may last no time."""
