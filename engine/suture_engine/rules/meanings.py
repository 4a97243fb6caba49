"""Giving a meaning to what a rulebook names and does not define, such as Edge or a Fate Die.

A house setting says what one `Means`. So many of them then come to a `Shift`, which a rule set adds to its
own rolls, and which `impairment_from` spreads over the kinds of roll that a sheet has.
"""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from suture_engine.model.chart import Impairment, Penalty
from suture_engine.model.names import signed
from suture_engine.model.roll_kinds import RollEffect, RollKind

from .contract import Preset

SystemRolls = Mapping[RollKind, tuple[str, ...]]
"""For each kind of roll on a sheet, the rule set's own names for the rolls that count towards it."""

WHOLE_KINDS = (RollKind.ATTACKS, RollKind.CHECKS, RollKind.SAVES)

D20_SYSTEMS = ("dnd5e", "pf2e")
FOR_D20 = Preset(
    "d20",
    "For d20 games",
    "The printed numbers, with penalties as disadvantage, and the game system's own conditions.",
    default_in=D20_SYSTEMS,
)
"""The preset of a rule set that needs no scaling, and only has its meanings switched on."""


class Means(StrEnum):
    SHOWN = "shown"
    FLAT = "flat"
    ADVANTAGE = "advantage"


class Shift(NamedTuple):
    """What a roll gains or loses. As text it is "−2" or "disadvantage"."""

    bonus: int = 0
    advantage: int = 0
    """1 to roll twice and keep the higher, -1 to keep the lower."""

    def __str__(self) -> str:
        return signed(self.bonus) if self.bonus else "advantage" if self.advantage > 0 else "disadvantage"


NO_SHIFT = Shift()


def shift_of(points: int, means: Means, number: int) -> Shift:
    """`points` is how many there are, below 0 if they hinder. `number` is the flat worth of each."""
    if means is Means.SHOWN or not points:
        return NO_SHIFT
    return Shift(points * number) if means is Means.FLAT else Shift(advantage=1 if points > 0 else -1)


def combined(shifts: Iterable[Shift]) -> Shift:
    """Numbers add. Advantage does not, and any of it cancels any disadvantage."""
    listed = list(shifts)
    return Shift(sum(each.bonus for each in listed), sum({each.advantage for each in listed}))


def counts_as(shift: Shift) -> str:
    """For a finding's detail."""
    return f"Counts as {shift}." if any(shift) else ""


def penalty_of(shift: Shift, name: str, system_rolls: SystemRolls) -> Penalty:
    """Whether a shift to the rolls of that name reaches the sheet."""
    reaches = any(shift) and any(name in names for names in system_rolls.values())
    return Penalty.EFFECT if reaches else Penalty.DISPLAYED


def impairment_from(
    shifts: Iterable[tuple[Collection[str], Shift]], system_rolls: SystemRolls, speed_percent: int = 100
) -> Impairment:
    """Each shift comes with the rule set's names for the rolls that it is on, and counts once on any roll."""
    held = [(set(names), shift) for names, shift in shifts if names and any(shift)]
    if not held:
        return Impairment(speed_percent=speed_percent)
    flat, effects = dict.fromkeys(WHOLE_KINDS, 0), []
    for kind, names in system_rolls.items():
        wider = {name for each in kind.wider for name in system_rolls.get(each, ())}
        bonus, advantage = combined(shift for on, shift in held if on & set(names) and not on & wider)
        if kind in flat:
            flat[kind], bonus = bonus, 0
        if bonus or advantage:
            effects.append(RollEffect(kind, bonus, advantage))
    attacks, checks, saves = flat.values()
    return Impairment(attacks, checks, saves, speed_percent, tuple(effects))
