"""Dice that fall every way, one run of a rule at a time.

A roll is not made. The rule gets an `Unknown`, and each thing that it asks about it splits the totals
still possible in two. The rule runs again for the other half, so it runs once for each outcome that it
can tell apart: twice for a check that passes or fails, whatever the die.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from operator import mul
from typing import cast

from suture_engine.model.dice import Dice, Roll, Roller, RollRequest, Tally, ask_a_person

from .budget import TooLarge
from .tallies import HIGHEST_EXPLODING_TOTAL, chance_below, span
from .unknown import Unknown


class BranchingRoller(Roller):
    def __init__(self) -> None:
        super().__init__(ask_a_person)
        self._path: list[bool] = []
        """At each split, whether this run takes the upper half."""
        self._depth = 0
        self._draws: list[_Draw] = []

    def roll(self, request: RollRequest) -> Roll:
        die = Tally(Dice(1, request.dice.sides), 1)
        return Roll(request.key, die.dice.sides, tuple(self.stand_in(die) for _ in range(request.dice.count)))

    def stand_in(self, tally: Tally) -> int:
        # How many dice there are can itself depend on a roll.
        tally = Tally(Dice(int(tally.dice.count), int(tally.dice.sides)), int(tally.kept), tally.explodes)
        self._draws.append(_Draw(tally, self._takes_upper_half))
        return cast(int, Unknown(self._draws[-1]))

    def chance(self) -> Fraction | int:
        """Of the run just made."""
        return reduce(mul, [draw.chance() for draw in self._draws]) if self._draws else 1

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
    """One roll, of which it is known so far that `low <= total < high`."""

    def __init__(self, tally: Tally, takes_upper_half: Callable[[], bool]) -> None:
        self._tally, self._takes_upper_half = tally, takes_upper_half
        self._low, self._high = span(tally)

    def chance(self) -> Fraction:
        if self._high is not None and self._tally.dice.count == 1 and not self._tally.explodes:
            return Fraction(self._high - self._low, self._tally.dice.sides)
        return chance_below(self._tally, self._high) - chance_below(self._tally, self._low)

    def decide(self, test: Callable[[int], bool]) -> bool:
        lowest = test(self._low)
        same = self._low
        differs = HIGHEST_EXPLODING_TOTAL if self._high is None else self._high - 1
        if test(differs) == lowest:
            if self._high is None and test(2**62) != lowest:
                raise TooLarge
            return lowest
        while differs - same > 1:
            middle = (same + differs) // 2
            same, differs = (middle, differs) if test(middle) == lowest else (same, middle)
        return self._reaches(differs) != lowest

    def reveal(self) -> int:
        if self._high is None:
            raise TooLarge
        while self._high - self._low > 1:
            self._reaches((self._low + self._high) // 2)
        return self._low

    def _reaches(self, total: int) -> bool:
        tally = self._tally
        # Exploding dice have totals that cannot come up, and a half made only of those is no branch.
        if tally.explodes and chance_below(tally, total) == chance_below(tally, self._low):
            upper = True
        elif tally.explodes and chance_below(tally, total) == chance_below(tally, self._high):
            upper = False
        else:
            upper = self._takes_upper_half()
        self._low, self._high = (total, self._high) if upper else (self._low, total)
        return upper
