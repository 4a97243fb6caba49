"""Checks: exploding dice with as many sides as the stat, against a challenge rating."""

from attrs import frozen

from suture_engine.core.checks import Check, Modifier
from suture_engine.core.dice import Dice
from suture_engine.core.events import Reason

from .state import Care, Context
from .tables import Hardiness


@frozen
class Result:
    ranks: int
    """Of success. 0 is a failure."""
    steps: tuple[str, ...]
    assumption: str | None = None

    def explain(self, rule: str, *steps: str, assumption: str | None = None) -> Reason:
        assumptions = " ".join(filter(None, (self.assumption, assumption)))
        return Reason(rule, (*steps, *self.steps), assumptions or None)


def hardiness_check(rule: str, cr: int, ctx: Context, *modifiers: Modifier) -> Result:
    """Where the rulebook says "Brawn or Nerve"."""
    choice = ctx.tables.house.hardiness
    stat = max("brawn", "nerve", key=ctx.stats.__getitem__) if choice is Hardiness.HIGHER else choice.value
    assumption = None
    if ctx.stats["brawn"] != ctx.stats["nerve"]:
        which = "the higher" if choice is Hardiness.HIGHER else stat.title()
        assumption = f"Of Brawn and Nerve, {which} is rolled."
    return _result(_roll(rule, ctx.stats[stat], cr, modifiers, ctx), stat, ctx, assumption)


def healing_check(rule: str, cr: int, care: Care, ctx: Context) -> Result:
    stats, table = care.healer.stats, ctx.tables.checks
    stat = "healing" if stats["healing"] else "savvy"
    if care.total is not None:
        return _result(Check(Dice(table.dice, stats[stat]), (), (), care.total, cr), stat, ctx)
    modifiers = () if stats["healing"] else (Modifier("untrained", -table.untrained_penalty),)
    return _result(_roll(rule, stats[stat], cr, modifiers, ctx), stat, ctx)


def _roll(rule: str, sides: int, cr: int, modifiers: tuple[Modifier, ...], ctx: Context) -> Check:
    dice = Dice(ctx.tables.checks.dice, sides)
    faces = latest = ctx.roll(rule, dice)
    # A one-sided die would explode for ever.
    while sides > 1 and sides in latest:
        latest = ctx.roll(f"{rule}, exploding", Dice(latest.count(sides), sides))
        faces += latest
    return Check(dice, faces, modifiers, sum(faces) + sum(each.value for each in modifiers), cr)


def _result(check: Check, stat: str, ctx: Context, assumption: str | None = None) -> Result:
    steps = [str(check)]
    if check.faces:
        exploded = f", as each {check.dice.sides} rolls again" if len(check.faces) > check.dice.count else ""
        steps.insert(0, f"{stat.title()} rolls {' + '.join(map(str, check.faces))}{exploded}.")
    return Result(1 + check.margin // ctx.tables.checks.rank if check.passed else 0, tuple(steps), assumption)
