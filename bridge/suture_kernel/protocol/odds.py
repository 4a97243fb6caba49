"""Odds as a client receives them. The process that works them out loads no other message."""

from typing import Annotated

from attrs import frozen

from suture_engine.odds.question import Unit


@frozen
class OddsSeries:
    """The odds under one course of treatment, at the end of each round, minute, hour or day."""

    label: str
    treatment: str | None
    dead: list[float]
    down: list[float]
    exact: bool
    error: float
    healer: str | None = None
    """Their name."""


@frozen
class OddsResult:
    id: str
    name: str
    unit: Unit
    steps: int
    dead: str | None
    """The exact chance, as `p/q`. Null where that is too large to work out."""
    estimate: float | None
    """Given, with its `error`, where `dead` is null."""
    error: float | None
    assumptions: list[str]
    series: list[OddsSeries]
    """The untreated one first."""


PendingOdds = Annotated[bytes, OddsResult]
"""A handler leaves a packed question, and the client gets its answer. See `odds_answers.py`."""
