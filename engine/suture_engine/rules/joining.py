"""Adding one chart to another, when a creature goes back to a form that was hurt while it waited.

Only one lot of HP is kept, and whatever follows from HP goes with that lot: why they are missing, being down
or dying, and death. So a death at the HP that are kept stands, and one at the HP that are thrown away does
not. The injuries of both charts stay.
"""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeVar, cast

from attrs import frozen

from suture_engine.model.copying import evolve

from .context import S
from .hit_points import Body


class Numbered(Protocol):
    @property
    def id(self) -> int: ...


N = TypeVar("N", bound=Numbered)


@frozen
class Joining(Generic[S]):
    """What `join_charts` is given, besides a state that already has the HP that are kept."""

    other: S
    """The state to be added."""
    brings_hp: bool
    """Whether the HP that are kept were `other`'s."""
    number: Callable[[int], int]
    """What one of `other`'s wound numbers becomes."""

    def reference(self, number: int | None) -> int | None:
        return None if number is None else self.number(number)

    def both(self, own: Iterable[N], others: Iterable[N]) -> tuple[N, ...]:
        """Two lists of things whose `id` is a wound number, as one."""
        return (*own, *(evolve(cast(Any, each), id=self.number(each.id)) for each in others))

    def is_dead(self, body: Body) -> bool:
        return body.dead or (self.brings_hp and cast(Body, self.other).dead)


def added(own: int, other: int, most: int | None) -> int:
    """Their sum, up to a cap. The cap takes away nothing that either already had."""
    return own + other if most is None else max(own, other, min(own + other, most))


def latest(*seconds_since: int | None) -> int | None:
    """Of two nights' sleep, say, so that the next cannot count early."""
    return min((each for each in seconds_since if each is not None), default=None)
