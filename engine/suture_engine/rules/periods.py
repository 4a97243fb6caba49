"""Things that come round again and again, counted as the seconds since the last time.

A GM may shorten a period below what has already elapsed. It then falls due once, a second later.
"""

from collections.abc import Iterable, Mapping

from attrs import Factory, frozen

NEVER = 10**12
"""Seconds, for a timer that is not to run out."""


@frozen
class TimeSpent:
    """How a day or an interval has been spent so far, for rules that go by most of it."""

    total: int = 0
    seconds: Mapping[str, int] = Factory(dict)
    """For how much of the total each circumstance held."""

    def plus(self, seconds: int, circumstances: Iterable[str]) -> "TimeSpent":
        added = {name: self.seconds.get(name, 0) + seconds for name in circumstances}
        return TimeSpent(self.total + seconds, dict(sorted({**self.seconds, **added}.items())))

    @property
    def mostly(self) -> set[str]:
        return {name for name, seconds in self.seconds.items() if is_most(seconds, self.total)}


def is_most(part: int, whole: int) -> bool:
    return 2 * part > whole


def until_next(elapsed: int, period: int) -> int:
    """Seconds until it next falls due."""
    return max(1, period - elapsed)


def advance(elapsed: int, period: int, seconds: int) -> tuple[int, int]:
    """How many times it falls due within `seconds`, and what has then elapsed since the last."""
    first = until_next(elapsed, period)
    if seconds < first:
        return 0, elapsed + seconds
    more, elapsed = divmod(seconds - first, period)
    return 1 + more, elapsed
