"""Checks: exploding dice with as many sides as the stat, against a challenge rating."""

from attrs import frozen

from suture_engine.model.chart import Offer
from suture_engine.model.dice import Dice
from suture_engine.rules import Reason, because, sentences
from suture_engine.rules.checks import Check, Modifier

from .state import Care, Context, View
from .tables import Hardiness


@frozen
class Result:
    ranks: int
    """Ranks of success. 0 is a failure."""
    steps: tuple[str, ...]
    assumption: str | None = None

    def explain(self, rule: str, *steps: str, assumption: str | None = None) -> Reason:
        return because(rule, *steps, *self.steps, assumption=sentences(self.assumption, assumption))


@frozen
class Pool:
    """What someone rolls for a check."""

    stat: str
    dice: Dice
    modifiers: tuple[Modifier, ...] = ()
    assumption: str | None = None

    @property
    def explodes(self) -> bool:
        """A one-sided die would explode for ever."""
        return self.dice.sides > 1

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def notation(self) -> str:
        dice = f"{self.dice.count}d{self.dice.sides}{'x' if self.explodes else ''}"
        return f"{dice}{self.bonus:+}" if self.bonus else dice


def hardiness_save(rule: str, cr: int, ctx: Context) -> Result:
    """A hardiness check that a player may be asked to roll, so the caller must tell its result next."""
    pool = hardiness(ctx)
    return roll_check(rule, pool, cr, ctx.hand_over(rule, f"CR {cr}", pool.notation, cr), ctx)


def healing_check(rule: str, cr: int, care: Care, ctx: Context) -> Result:
    result = roll_check(rule, healing_pool(care.healer), cr, care.total, ctx)
    ctx.verdict(result.ranks > 0)
    return result


def healing_offer(label: str, detail: str, cr: int, care: Care, bar: str | None = None) -> Offer:
    return Offer(label, f"CR {cr}", None, bar, healing_pool(care.healer).notation, detail=detail)


def hardiness(view: View, *modifiers: Modifier) -> Pool:
    """What the rulebook calls "Brawn or Nerve"."""
    choice, stats = view.tables.house.hardiness, view.stats
    stat = max("brawn", "nerve", key=stats.__getitem__) if choice is Hardiness.HIGHER else choice.value
    which = "the higher" if choice is Hardiness.HIGHER else stat.title()
    assumption = None if stats["brawn"] == stats["nerve"] else f"Of Brawn and Nerve, {which} is rolled."
    return Pool(stat, Dice(view.tables.checks.dice, stats[stat]), modifiers, assumption)


def healing_pool(healer: View) -> Pool:
    stats, table = healer.stats, healer.tables.checks
    if stats["healing"]:
        return Pool("healing", Dice(table.dice, stats["healing"]))
    untrained = Modifier("untrained", -table.untrained_penalty)
    return Pool("savvy", Dice(table.dice, stats["savvy"]), (untrained,))


def roll_check(rule: str, pool: Pool, cr: int, total: int | None, ctx: Context) -> Result:
    if total is None:
        rolled, faces = ctx.roll_total(rule, pool.dice, explodes=pool.explodes)
        check = Check(pool.dice, faces, pool.modifiers, rolled + pool.bonus, cr)
    else:
        check = Check(pool.dice, (), (), total, cr)
    steps = [str(check)]
    if check.faces:
        exploded = f", as each {pool.dice.sides} rolls again" if len(check.faces) > pool.dice.count else ""
        steps.insert(0, f"{pool.stat.title()} rolls {' + '.join(map(str, check.faces))}{exploded}.")
    ranks = 1 + check.margin // ctx.tables.checks.rank if check.passed else 0
    return Result(ranks, tuple(steps), pool.assumption)
