"""A roll against a target number."""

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
        terms = [first, *(str(m) for m in self.modifiers if m.value)]
        if self.faces or len(terms) > 1:
            terms.append(f"= {self.total}")
        return f"{' '.join(terms)} {verdict}"
