"""Foreseeing that a skip has too much falling due, without playing it.

A sample of its patients are each played alone, on dice that are not the campaign's. One who is still going
when their trial ends is taken to keep that pace, until their HP would be full or gone. Whenever it is in
doubt a forecast errs low, since the skip itself still counts its ticks, and only refuses later.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

from attrs import frozen

from suture_engine.model.chart import Health

SAMPLE = 24
SHORT_TRIAL = 100
LONG_TRIAL = 2500
"""In ticks. One patient has the long trial, to show that a pace which looks steady really lasts."""
MARGIN = 1.02


@frozen
class Trial:
    """One patient, played alone."""

    times: Sequence[int]
    """Of each tick."""
    health: Sequence[Health | None]
    """After each tick."""
    goes_on: bool
    """Whether it was cut short."""
    stopped_at: int | None = None
    """When they were about to drop or die, if that stopped it."""

    @property
    def falls_at(self) -> int | None:
        if self.goes_on and self._hp_gained < 0:
            return self.times[-1] + int(self._ticks_left * self._seconds_a_tick)
        return self.stopped_at

    def ticks_by(self, time: int) -> float:
        ticks = bisect_right(self.times, time)
        if not self.goes_on or ticks < len(self.times):
            return ticks
        return ticks + min((time - self.times[-1]) / self._seconds_a_tick, self._ticks_left)

    @property
    def _half(self) -> int:
        """The pace is that of the latter half, when whatever was acute has passed."""
        return len(self.times) // 2

    @property
    def _seconds_a_tick(self) -> float:
        return (self.times[-1] - self.times[-1 - self._half]) / self._half

    @property
    def _hp_gained(self) -> int:
        first, last = self.health[-1 - self._half], self.health[-1]
        return last.hp - first.hp if first and last else 0

    @property
    def _ticks_left(self) -> float:
        last, gained = self.health[-1], self._hp_gained
        if not last or not gained:
            return float("inf")
        hp_left = last.max_hp - last.hp if gained > 0 else abs(last.hp)
        return hp_left * self._half / abs(gained)


def time_of_excess(
    patients: Sequence[str],
    party: Sequence[str],
    try_alone: Callable[[str, int], Trial],
    span: range,
    ticks_left: int,
) -> int | None:
    """About when the ticks would run out, or None unless they surely would within `span`.

    `party` are those of the patients who can stop the skip, the likeliest first. `try_alone` plays one for up
    to so many ticks.
    """
    sample = Random(0).sample(patients, min(SAMPLE, len(patients)))
    trials = {patient: try_alone(patient, SHORT_TRIAL) for patient in sample}

    def at_least(time: int) -> float:
        ticks = [trials[patient].ticks_by(time) for patient in sample]
        if not (unseen := len(patients) - len(sample)):
            return sum(ticks)
        return sum(ticks) + unseen * max(0, fmean(ticks) - 3 * stdev(ticks) / sqrt(len(ticks)))

    def is_too_much() -> bool:
        falls = filter(None, (trials[patient].falls_at for patient in party if patient in trials))
        return at_least(min((span.stop, *falls))) > ticks_left * MARGIN

    if not is_too_much():
        return None
    trials |= {
        patient: try_alone(patient, SHORT_TRIAL) for patient in party[:SAMPLE] if patient not in trials
    }
    busiest = max(sample, key=lambda patient: trials[patient].ticks_by(span.stop))
    if trials[busiest].goes_on:
        foreseen, trials[busiest] = trials[busiest], try_alone(busiest, LONG_TRIAL)
        if trials[busiest].ticks_by(span.stop) < foreseen.ticks_by(span.stop) * 0.9:
            return None
    if not is_too_much():
        return None

    def likely(time: int) -> float:
        return len(patients) * fmean(trials[patient].ticks_by(time) for patient in sample)

    return span.start + bisect_right(span, float(ticks_left), key=likely)
