"""The chance of each total of some dice."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb

from suture_engine.model.dice import Tally

from .budget import TooLarge

MOST_TERMS = 2_000_000
HIGHEST_EXPLODING_TOTAL = 200
MOST_EXPLODING_TERMS = 4096


def span(tally: Tally) -> tuple[int, int | None]:
    """The least total, and one more than the greatest if there is any."""
    return tally.kept, None if tally.explodes else tally.kept * tally.dice.sides + 1


@lru_cache(maxsize=4096)
def chance_below(tally: Tally, total: int | None) -> Fraction:
    """None stands for no limit."""
    if total is None:
        return Fraction(1)
    if tally.explodes:
        return _exploding_below(tally.dice.count, tally.dice.sides, total)
    count, sides = tally.dice.count, tally.dice.sides
    return Fraction(total - 1 if count == 1 else _ways_below(count, sides, tally.kept)[total], sides**count)


@lru_cache(maxsize=64)
def _ways_below(count: int, sides: int, kept: int) -> list[int]:
    """Deals the faces out in rising order, so the first `kept` dice dealt are the lowest."""
    if (count * sides) ** 2 * kept > MOST_TERMS:
        raise TooLarge
    dealing, ways = Counter({(0, 0): 1}), [0] * (kept * sides + 1)
    for face in range(1, sides + 1):
        dealt: Counter[tuple[int, int]] = Counter()
        for (done, total), before in dealing.items():
            for more in range(count - done + 1):
                after, choices = total + face * min(more, kept - done), before * comb(count - done, more)
                if done + more < kept:
                    dealt[done + more, after] += choices
                else:
                    ways[after] += choices * (sides - face) ** (count - done - more)
        dealing = dealt
    return [0, *accumulate(ways)]


def _exploding_below(count: int, sides: int, limit: int) -> Fraction:
    if count * limit > MOST_EXPLODING_TERMS:
        raise TooLarge
    return sum((_exploding_exactly(count, sides, total) for total in range(count, limit)), Fraction(0))


@lru_cache(maxsize=2 * MOST_EXPLODING_TERMS)
def _exploding_exactly(count: int, sides: int, total: int) -> Fraction:
    if not count or total < count:
        return Fraction(count == total)
    stops = sum(
        _exploding_exactly(count - 1, sides, total - face) for face in range(1, min(sides, total + 1))
    )
    return (stops + _exploding_exactly(count, sides, total - sides)) / sides
