"""A roll against a target number."""

from attrs import frozen

from .dice import Dice


@frozen
class Modifier:
    name: str
    value: int

    def __str__(self) -> str:
        return f"{'−' if self.value < 0 else '+'} {abs(self.value)} {self.name}"


@frozen
class Check:
    dice: Dice
    faces: tuple[int, ...]
    """Empty where a person gave the total."""
    modifiers: tuple[Modifier, ...]
    total: int
    target: int

    @property
    def margin(self) -> int:
        return self.total - self.target

    @property
    def passed(self) -> bool:
        return self.margin >= 0

    def __str__(self) -> str:
        verdict = f"against {self.target}: {'success' if self.passed else 'failure'}."
        if not self.faces:
            return f"Given total {self.total} {verdict}"
        terms = [f"{sum(self.faces)} on {self.dice}", *(str(m) for m in self.modifiers if m.value)]
        return f"{' '.join(terms)} = {self.total} {verdict}"
