"""A roll against a target number."""

from functools import lru_cache
from typing import NamedTuple

from suture_engine.model.dice import Dice


class Modifier(NamedTuple):
    name: str
    value: int

    def __str__(self) -> str:
        return f"{'−' if self.value < 0 else '+'} {abs(self.value)} {self.name}"


class Check(NamedTuple):
    """A finished roll. As text it is its own arithmetic, ready to be a step of a reason."""

    dice: Dice
    faces: tuple[int, ...]
    """Empty where a person gave the total."""
    modifiers: tuple[Modifier, ...]
    total: int
    target: int
    both: tuple[int, ...] = ()
    """The two faces of a die that was rolled twice, of which `faces` has the one kept."""

    def plus(self, modifier: Modifier) -> "Check":
        """For what comes on top of a given total too."""
        return self._replace(modifiers=(*self.modifiers, modifier), total=self.total + modifier.value)

    @property
    def margin(self) -> int:
        return self.total - self.target

    @property
    def passed(self) -> bool:
        return self.total >= self.target

    def __str__(self) -> str:
        verdict = f"against {self.target}: {'success' if self.passed else 'failure'}."
        base = self.total - sum(m.value for m in self.modifiers)
        first = f"{base} on {self.dice}" if self.faces else f"Given total {base}"
        if self.both:
            which = "lower" if base == min(self.both) else "higher"
            first += f" (the {which} of {self.both[0]} and {self.both[1]})"
        terms = [first, *(str(m) for m in self.modifiers if m.value)]
        if self.faces or len(terms) > 1:
            terms.append(f"= {self.total}")
        return f"{' '.join(terms)} {verdict}"


@lru_cache
def die_notation(sides: int, bonus: int, advantage: int = 0) -> str:
    """One die and a bonus, as Foundry rolls it: `1d20+4`, or with disadvantage, `2d20kl1+4`."""
    die = f"2d{sides}k{'h' if advantage > 0 else 'l'}1" if advantage else f"1d{sides}"
    return f"{die}{bonus:+}" if bonus else die
