"""What a rule may ask of the world around its patient."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from attrs import Factory, define

from .checks import Check, Modifier
from .dice import Dice, Roll, Roller, RollRequest
from .events import Audience, Event, Reason

S = TypeVar("S")
T = TypeVar("T")


@define(kw_only=True)
class View(Generic[S, T]):
    """A patient, read only. `S` is the rule set's state and `T` its tables."""

    id: str
    name: str
    state: S
    stats: Mapping[str, int]
    tables: T
    other: Callable[[str], "View[S, T] | None"]


@define(kw_only=True)
class Context(View[S, T]):
    """A patient while a rule runs on them. `state` stays as the rule found it."""

    roller: Roller
    moment: str
    """Tells this occurrence of a rule from others in the same command, such as one round from the next."""
    last_wound: int
    attendants: tuple[str, ...] = ()
    events: list[Event] = Factory(list)
    _occurrences: Counter[str] = Factory(Counter)
    _untold_dice: list[Roll] = Factory(list)

    def new_wound_number(self) -> int:
        self.last_wound += 1
        return self.last_wound

    def roll(self, rule: str, dice: Dice) -> tuple[int, ...]:
        self._occurrences[rule] += 1
        key = f"{self.id}|{rule}|{self.moment}|{self._occurrences[rule]}"
        roll = self.roller.roll(RollRequest(key, dice, f"{self.name}: {rule}"))
        self._untold_dice.append(roll)
        return roll.faces

    def check(
        self, rule: str, dice: Dice, target: int, modifiers: Sequence[Modifier], total: int | None = None
    ) -> Check:
        """Roll and add. A `total` is a finished result that a person gave, and replaces both."""
        if total is not None:
            return Check(dice, (), (), total, target)
        faces = self.roll(rule, dice)
        return Check(dice, faces, tuple(modifiers), sum(faces) + sum(m.value for m in modifiers), target)

    def tell(
        self,
        kind: str,
        text: str,
        reason: Reason,
        *,
        hp: tuple[int, int] | None = None,
        audience: Audience = Audience.TABLE,
        others: tuple[str, ...] = (),
    ) -> None:
        """Record an event. The dice rolled since the last one go with it."""
        dice, self._untold_dice = tuple(self._untold_dice), []
        named = tuple(other for other in (*self.attendants, *others) if other != self.id)
        self.events.append(Event(self.id, kind, text, reason, audience, dice, hp, named))
