"""Coins, percentages and other small rolls, each with the sentence that explains it."""

from collections.abc import Sequence
from typing import TypeVar

from suture_engine.model.dice import Dice

from .state import Context

V = TypeVar("V")


def chance(rule: str, percent: int, ctx: Context) -> tuple[bool, str]:
    if not 0 < percent < 100:
        return percent > 0, f"A {percent}% chance."
    (face,) = ctx.roll(rule, Dice(1, 100))
    return face <= percent, f"{face} on d100, against a {percent}% chance."


def one_of(rule: str, choices: Sequence[V], ctx: Context) -> tuple[V, tuple[str, ...]]:
    if len(choices) == 1:
        return choices[0], ()
    (face,) = ctx.roll(rule, Dice(1, len(choices)))
    coin = f" ({('heads', 'tails')[face - 1]})" if len(choices) == 2 else ""
    return choices[face - 1], (f"{face} on d{len(choices)}{coin}.",)
