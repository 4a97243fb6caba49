"""Coins, percentages and saves, each with the sentences that explain it."""

from collections.abc import Sequence
from typing import TypeVar

from suture_engine.model.dice import NOTHING, Dice
from suture_engine.rules import Reason, because, sentences
from suture_engine.rules.checks import Check, Modifier

from . import penalties
from .state import Body, Context, Wound
from .tables import Cycle, HouseTable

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


def saving_throw(
    body: Body, wound: Wound, cycle: Cycle, total: int | None, ctx: Context
) -> tuple[Check, Reason]:
    """Roll a wound's save. The caller must tell the result next, since a player may have been asked."""
    house, held, rule = ctx.tables.house, penalties.on_rolls(body), f"save against {wound.name}"
    kinds = set(house.save_rolls.get(cycle.save, ()))
    modifiers = [Modifier(cycle.save.label, ctx.stats[cycle.save]), Modifier("wounds", held.total(kinds))]
    disadvantage, fate_die = not kinds.isdisjoint(held.disadvantage), not kinds.isdisjoint(held.fate_die)
    if total is None:
        unrolled = ", with a Fate Die" if fate_die and not house.fate_die else ""
        difficulty = f"DC {cycle.dc} {cycle.save.label}{unrolled}"
        notation = _notation(modifiers, disadvantage, fate_die, house)
        total = ctx.hand_over(f"shake off {wound.name}", difficulty, notation, cycle.dc)
    die = Dice(1, house.save_die)
    if total is not None:
        given = ctx.check(rule, die, cycle.dc, (), total)
        return given, because(wound.name, given)

    steps, assumptions = [], []
    face, faces = ctx.roll_total(rule, Dice(2 if disadvantage else 1, die.sides), kept=1)
    if disadvantage:
        steps.append(f"Disadvantage: {' and '.join(map(str, faces))}.")
        assumptions.append("Disadvantage is the worse of two dice.")
    if fate_die and house.fate_die:
        fate = ctx.roll_formula("Fate Die", house.fate_die)
        modifiers.append(Modifier("Fate Die", -fate if house.fate_die_subtracts else fate))
        assumptions.append(f"A Fate Die is {house.fate_die}.")
    elif fate_die:
        steps.append("A Fate Die applies, and is not in this total.")
    check = Check(die, (face,), tuple(modifiers), face + sum(m.value for m in modifiers), cycle.dc)
    return check, because(wound.name, *steps, check, assumption=sentences(*assumptions))


def _notation(modifiers: list[Modifier], disadvantage: bool, fate_die: bool, house: HouseTable) -> str:
    fate = house.fate_die if fate_die and house.fate_die else NOTHING
    sign = -1 if house.fate_die_subtracts else 1
    bonus = sum(modifier.value for modifier in modifiers) + sign * fate.bonus
    return (
        (f"2d{house.save_die}kl1" if disadvantage else f"1d{house.save_die}")
        + (f"{sign * fate.count:+}d{fate.sides}" if fate.count else "")
        + (f"{bonus:+}" if bonus else "")
    )
