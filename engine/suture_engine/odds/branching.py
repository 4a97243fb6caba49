"""Dice that fall every way, one run of a rule at a time.

A roll is not made. The rule gets an `Unknown`, and each thing that it asks about it splits the totals
still possible in two. The rule runs again for the other half, so it runs once for each outcome that it
can tell apart: twice for a check that passes or fails, whatever the die.

`BranchingRoller` keeps the path of halves that a run takes, a `_Draw` the totals still possible for one roll,
and `chance_below` gives the chance of those.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import accumulate
from math import comb
from operator import mul
from typing import SupportsIndex, cast

from suture_engine.model.dice import Dice, Roll, Roller, RollRequest, Tally, ask_a_person

MOST_TERMS = 2_000_000
HIGHEST_EXPLODING_TOTAL = 200
MOST_EXPLODING_TERMS = 4096


class TooLarge(Exception):
    """Not a failure: the odds have to be estimated."""


class BranchingRoller(Roller):
    """Gives unknowns in place of faces, and steers each run of a move down a path not yet taken."""

    def __init__(self) -> None:
        super().__init__(ask_a_person)
        self._path: list[bool] = []
        """At each split, whether this run takes the upper half."""
        self._depth = 0
        self._draws: list[_Draw] = []

    def roll(self, request: RollRequest) -> Roll:
        die = _one_die(int(request.dice.sides))
        return Roll(request.key, die.dice.sides, tuple([self._draw(die) for _ in range(request.dice.count)]))

    def stand_in(self, tally: Tally) -> int:
        # How many dice there are can itself depend on a roll.
        dice = Dice(int(tally.dice.count), int(tally.dice.sides))
        return self._draw(Tally(dice, int(tally.kept), tally.explodes))

    def _draw(self, tally: Tally) -> int:
        self._draws.append(draw := _Draw(tally, self._takes_upper_half))
        return cast(int, Unknown(draw))

    def chance(self) -> Fraction | int:
        """Of the run just made."""
        return reduce(mul, [draw.chance() for draw in self._draws]) if self._draws else 1

    def may_be_stored(self) -> bool:
        """Whether the records just numbered may hold an unknown. Numbering hashes all that they hold."""
        return any(draw.was_hashed for draw in self._draws)

    def next_branch(self) -> bool:
        """Makes ready for another run, if any is left."""
        while self._path and self._path[-1]:
            self._path.pop()
        if self._path:
            self._path[-1] = True
        self._depth, self._draws = 0, []
        return bool(self._path)

    def _takes_upper_half(self) -> bool:
        if self._depth == len(self._path):
            self._path.append(False)
        self._depth += 1
        return self._path[self._depth - 1]


class _Draw:
    """One roll, of which it is known so far that `low <= total < high`. `high` is None for no limit."""

    def __init__(self, tally: Tally, takes_upper_half: Callable[[], bool]) -> None:
        self._tally, self._takes_upper_half = tally, takes_upper_half
        self.was_hashed = False
        self._low, self._high = tally.kept, None if tally.explodes else tally.kept * tally.dice.sides + 1

    def chance(self) -> Fraction:
        return _chance_between(self._tally, self._low, self._high)

    def decide(self, test: Callable[[int], bool]) -> bool:
        """The test's answer in this run. It must change at most once as the total rises."""
        lowest = test(self._low)
        highest = HIGHEST_EXPLODING_TOTAL if self._high is None else self._high - 1
        if test(highest) == lowest:
            if self._high is None and test(2**62) != lowest:
                raise TooLarge
            return lowest
        totals = range(highest, self._low - 1, -1) if lowest else range(self._low, highest + 1)
        first_true = totals[bisect_left(totals, True, key=test)]
        return self._reaches(first_true + 1 if lowest else first_true) != lowest

    def reveal(self) -> int:
        if self._high is None:
            raise TooLarge
        while self._high - self._low > 1:
            self._reaches((self._low + self._high) // 2)
        return self._low

    def _reaches(self, total: int) -> bool:
        tally = self._tally
        # Exploding dice have totals that cannot come up, and a half made only of those is no branch.
        if tally.explodes and not _chance_between(tally, self._low, total):
            upper = True
        elif tally.explodes and not _chance_between(tally, total, self._high):
            upper = False
        else:
            upper = self._takes_upper_half()
        self._low, self._high = (total, self._high) if upper else (self._low, total)
        return upper


def _revealing(operation: Callable[[int, int], object]) -> Callable[[int, int], object]:
    return lambda unknown, other: operation(int(unknown), int(other))


class Unknown:
    """A whole number that depends on a roll which has not been made: `of(total) + plus`.

    It is no `int`, so a rule cannot read it unnoticed. Arithmetic that keeps or reverses the order of the
    totals stays unknown, a comparison asks only what it needs, and any other use reveals the roll.
    """

    __slots__ = ("_draw", "_of", "_plus")

    def __init__(self, draw: _Draw, of: Callable[[int], int] = int, plus: int = 0) -> None:
        self._draw, self._of, self._plus = draw, of, plus

    def __index__(self) -> int:
        return self._of(self._draw.reveal()) + self._plus

    def __hash__(self) -> int:
        self._draw.was_hashed = True
        return hash(int(self))

    def __deepcopy__(self, _: object) -> int:
        return int(self)

    def __format__(self, _: str) -> str:
        """Wording decides nothing, so it must not cost a branch."""
        return "?"

    def __str__(self) -> str:
        return _Numeral(self)

    def _then(self, then: Callable[[int], int]) -> "Unknown":
        of, plus = self._of, self._plus
        return Unknown(self._draw, lambda total: then(of(total) + plus))

    def __add__(self, other: SupportsIndex) -> "Unknown":
        return Unknown(self._draw, self._of, self._plus + int(other))

    def __sub__(self, other: SupportsIndex) -> "Unknown":
        return Unknown(self._draw, self._of, self._plus - int(other))

    def __rsub__(self, other: int) -> "Unknown":
        return self._then(other.__sub__)

    def __mul__(self, other: SupportsIndex) -> "Unknown":
        return self._then(int(other).__mul__)

    def __floordiv__(self, other: SupportsIndex) -> "Unknown":
        return self._then(int(other).__rfloordiv__)

    def __neg__(self) -> "Unknown":
        return self._then(int.__neg__)

    __radd__ = __add__
    __rmul__ = __mul__

    def __abs__(self) -> "Unknown":
        return -self if self < 0 else self

    __rfloordiv__ = _revealing(int.__rfloordiv__)
    __mod__, __rmod__ = _revealing(int.__mod__), _revealing(int.__rmod__)
    __divmod__, __rdivmod__ = _revealing(int.__divmod__), _revealing(int.__rdivmod__)

    def __lt__(self, other: SupportsIndex) -> bool:
        of, bound = self._of, int(other) - self._plus
        return self._draw.decide(bound.__gt__ if of is int else lambda total: of(total) < bound)

    def __le__(self, other: SupportsIndex) -> bool:
        return self < int(other) + 1

    def __gt__(self, other: SupportsIndex) -> bool:
        return not self <= other

    def __ge__(self, other: SupportsIndex) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | Unknown) and self <= other and self >= other

    def __bool__(self) -> bool:
        return self != 0


class _Numeral(str):
    """Reads as "?" in wording. As a key into a table it reveals the roll, and finds that roll's row."""

    _number: Unknown

    def __new__(cls, number: Unknown) -> "_Numeral":
        numeral = super().__new__(cls, "?")
        numeral._number = number
        return numeral

    def __hash__(self) -> int:
        return hash(str(int(self._number)))

    def __eq__(self, other: object) -> bool:
        return other == str(int(self._number))

    def __ne__(self, other: object) -> bool:
        return not self == other


@lru_cache(maxsize=64)
def _one_die(sides: int) -> Tally:
    return Tally(Dice(1, sides), 1)


@lru_cache(maxsize=4096)
def _chance_between(tally: Tally, low: int, high: int | None) -> Fraction:
    return chance_below(tally, high) - chance_below(tally, low)


@lru_cache(maxsize=4096)
def chance_below(tally: Tally, total: int | None) -> Fraction:
    """The chance that the dice add up to less than `total`, where None stands for no limit."""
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
