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
    """`of(total) + plus`. Most of what rules do is add, which is kept apart so that it costs no call."""

    __slots__ = ("_draw", "_of", "_plus")

    def __init__(self, draw: Draw, of: Callable[[int], int] = int, plus: int = 0) -> None:
        self._draw, self._of, self._plus = draw, of, plus

    def __index__(self) -> int:
        return self._of(self._draw.reveal()) + self._plus

    def __hash__(self) -> int:
        return hash(int(self))

    def __deepcopy__(self, _: object) -> int:
        return int(self)

    def __format__(self, _: str) -> str:
        """Wording decides nothing, so it must not cost a branch."""
        return "?"

    def __str__(self) -> str:
        return _Numeral(self)

    def _then(self, step: Callable[[int], int]) -> "Unknown":
        of, plus = self._of, self._plus
        return Unknown(self._draw, lambda total: step(of(total) + plus))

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
        of, bound = self._of, int(other) - self._plus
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
