"""Coins, percentages and saves, each with the sentences that explain it."""

from collections.abc import Sequence
from typing import TypeVar

from suture_engine.model.dice import NOTHING, Dice
from suture_engine.rules import Reason, because, sentences
from suture_engine.rules.checks import Check, Modifier, die_notation
from suture_engine.rules.meanings import Shift, combined

from . import penalties
from .state import Body, Context, Wound
from .tables import Cycle, HouseTable

V = TypeVar("V")
FATE_DIE = "Fate Die"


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
    house, rule = ctx.tables.house, f"save against {wound.name}"
    held = penalties.on_rolls(body, house)
    kinds = set(house.save_rolls.get(cycle.save, ()))
    modifiers = [Modifier(cycle.save.label, ctx.stats[cycle.save]), Modifier("wounds", held.total(kinds))]
    shifts = _shifts(kinds, held, house)
    modifiers += [Modifier(name, shift.bonus) for name, shift in shifts.items() if shift.bonus]
    advantage, fate_die = combined(shifts.values()).advantage, not kinds.isdisjoint(held.fate_die)
    is_only_shown = fate_die and not house.fate_die and FATE_DIE not in shifts
    if total is None:
        unrolled = ", with a Fate Die" if is_only_shown else ""
        difficulty = f"DC {cycle.dc} {cycle.save.label}{unrolled}"
        notation = _notation(modifiers, advantage, fate_die, house)
        total = ctx.hand_over(f"shake off {wound.name}", difficulty, notation, cycle.dc)
    die = Dice(1, house.save_die)
    if total is not None:
        given = ctx.check(rule, die, cycle.dc, (), total)
        return given, because(wound.name, given)

    steps, assumptions = [], []
    if advantage:
        face, faces = ctx.roll_twice(rule, die, advantage)
        steps.append(f"{'Advantage' if advantage > 0 else 'Disadvantage'}: {' and '.join(map(str, faces))}.")
    else:
        face, _ = ctx.roll_total(rule, die)
    if advantage < 0:
        assumptions.append("Disadvantage is the worse of two dice.")
    if FATE_DIE in shifts:
        assumptions.append(f"A Fate Die counts as {shifts[FATE_DIE]}.")
    if fate_die and house.fate_die:
        fate = ctx.roll_formula("Fate Die", house.fate_die)
        modifiers.append(Modifier("Fate Die", -fate if house.fate_die_subtracts else fate))
        assumptions.append(f"A Fate Die is {house.fate_die}.")
    elif is_only_shown:
        steps.append("A Fate Die applies, and is not in this total.")
    check = Check(die, (face,), tuple(modifiers), face + sum(m.value for m in modifiers), cycle.dc)
    return check, because(wound.name, *steps, check, assumption=sentences(*assumptions))


def _shifts(kinds: set[str], held: penalties.Penalties, house: HouseTable) -> dict[str, Shift]:
    """What a Fate Die and Disadvantage do to a save of those kinds, by name."""
    disadvantage = penalties.disadvantage_shift(house)
    found = (
        (FATE_DIE, held.fate_die, penalties.fate_die_shift(house)),
        ("Disadvantage", held.disadvantage, disadvantage if any(disadvantage) else Shift(advantage=-1)),
    )
    return {name: shift for name, on, shift in found if any(shift) and not kinds.isdisjoint(on)}


def _notation(modifiers: list[Modifier], advantage: int, fate_die: bool, house: HouseTable) -> str:
    fate = house.fate_die if fate_die and house.fate_die else NOTHING
    sign = -1 if house.fate_die_subtracts else 1
    bonus = sum(modifier.value for modifier in modifiers) + sign * fate.bonus
    return (
        die_notation(house.save_die, 0, advantage)
        + (f"{sign * fate.count:+}d{fate.sides}" if fate.count else "")
        + (f"{bonus:+}" if bonus else "")
    )
