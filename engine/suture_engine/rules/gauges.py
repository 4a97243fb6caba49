"""Numbers that a rule set offers to sheets, in game systems for which Suture has no adapter.

The GM picks an attribute for each one that they want, and their sheet's formulas can then use it. Every
browser receives a sheet, so a gauge must give away nothing that the patient's player may not know.
"""

from collections.abc import Callable
from typing import Generic

from attrs import frozen

from .context import S, T, View

WANTS_GAUGES = "gauges"
"""An entry of a patient's `sheet`, in a world where the GM has picked any. Otherwise none are worked out."""


@frozen
class Gauge(Generic[S, T]):
    """A gauge `ID` that comes with a `max-ID` is a pool, which players also spend and regain on the sheet."""

    id: str
    label: str
    read: Callable[[View[S, T]], int]
