"""A whole number that depends on a roll which has not been made.

It is no `int`, so a rule cannot read it unnoticed. Arithmetic that keeps or reverses the order of the totals
stays unknown, a comparison asks only what it needs, and any other use reveals the roll.
"""

from collections.abc import Callable
from typing import Protocol, SupportsIndex


class Draw(Protocol):
    def decide(self, test: Callable[[int], bool]) -> bool:
        """`test` changes its answer at most once as the total rises."""

    def reveal(self) -> int: ...


class Unknown:
    __slots__ = ("_draw", "_of")

    def __init__(self, draw: Draw, of: Callable[[int], int] = int) -> None:
        self._draw, self._of = draw, of

    def __index__(self) -> int:
        return self._of(self._draw.reveal())

    def __hash__(self) -> int:
        return hash(int(self))

    def __deepcopy__(self, _: object) -> int:
        return int(self)

    def __format__(self, _: str) -> str:
        """Wording decides nothing, so it must not cost a branch."""
        return "?"

    def __str__(self) -> str:
        return "?"

    def _then(self, step: Callable[[int], int]) -> "Unknown":
        of = self._of
        return Unknown(self._draw, lambda total: step(of(total)))

    def __add__(self, other: SupportsIndex) -> "Unknown":
        return self._then(int(other).__add__)

    def __sub__(self, other: SupportsIndex) -> "Unknown":
        return self._then(int(other).__rsub__)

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

    def __rfloordiv__(self, other: int) -> int:
        return other // int(self)

    def __mod__(self, other: SupportsIndex) -> int:
        return int(self) % int(other)

    def __rmod__(self, other: int) -> int:
        return other % int(self)

    def __divmod__(self, other: SupportsIndex) -> tuple[int, int]:
        return divmod(int(self), int(other))

    def __rdivmod__(self, other: int) -> tuple[int, int]:
        return divmod(other, int(self))

    def __lt__(self, other: SupportsIndex) -> bool:
        of, bound = self._of, int(other)
        return self._draw.decide(lambda total: of(total) < bound)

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
