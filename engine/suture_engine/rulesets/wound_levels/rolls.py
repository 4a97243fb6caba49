"""Tests, and the penalties that wounds put on them. The other rules read only a margin and successes."""

from collections.abc import Iterable

from attrs import frozen

from suture_engine.model.chart import Impairment
from suture_engine.model.dice import MOST_DICE, Dice
from suture_engine.rules import FieldValues, Reason, Refused, because, count, evolve, those_that_apply
from suture_engine.rules.checks import Modifier
from suture_engine.rules.meanings import WHOLE_KINDS, Means, Shift, impairment_from, shift_of

from .state import Body, Context, View, Wound
from .tables import Tables

TESTS = "tests"
SYSTEM_ROLLS = dict.fromkeys(WHOLE_KINDS, (TESTS,))
"""Every roll on a sheet is a test."""


@frozen
class Penalty:
    flat: int = 0
    dice: int = 0

    def plus_dice(self, dice: int) -> "Penalty":
        return evolve(self, dice=self.dice + dice)

    def __str__(self) -> str:
        dice = count(self.dice, "Penalty die", "Penalty dice")
        return " and ".join(those_that_apply((self.flat, f"−{self.flat}"), (self.dice, dice)))


@frozen
class Result:
    margin: int
    successes: int
    working: str
    assumption: str | None
    margin_assumed: bool = False
    awaited: bool = False
    """A player has yet to roll it, and meanwhile it counts as passed."""

    @property
    def passed(self) -> bool:
        return self.margin >= 0

    def explain(self, rule: str, *steps: str, by: View | None = None) -> Reason:
        """The reason for what follows from this test. `by` is the healer, where one rolled it."""
        working = f"{by.name}: {self.working}" if by else self.working
        return because(rule, working, *steps, assumption=self.assumption)


@frozen
class Pool:
    """The dice and modifiers of one test."""

    sides: int
    kept: int
    penalty_dice: int
    modifiers: tuple[Modifier, ...]

    @property
    def dice(self) -> Dice:
        return Dice(min(MOST_DICE, self.kept + self.penalty_dice), self.sides)

    @property
    def bonus(self) -> int:
        return sum(each.value for each in self.modifiers)

    @property
    def formula(self) -> str:
        keep = f"kl{self.kept}" if self.penalty_dice else ""
        return f"{self.dice.count}d{self.sides}{keep}" + (f"{self.bonus:+}" if self.bonus else "")


@frozen
class Save:
    """A test as it is put to a player who rolls their own."""

    purpose: str
    """Completes "Must roll to …"."""
    difficulty: str | None = None
    safe_margin: int = 0


def wound_penalty(wounds: Iterable[Wound], tables: Tables) -> Penalty:
    levels = sorted(wound.level for wound in wounds)
    rows = [tables.levels[level] for level in (levels[-1:] if tables.house.worst_penalty_only else levels)]
    return Penalty(sum(row.penalty for row in rows), sum(row.penalty_dice for row in rows))


def dice_shift(dice: int, tables: Tables) -> Shift:
    return shift_of(-dice, tables.house.penalty_die_means, tables.house.penalty_die_number)


def impairment(view: View) -> Impairment:
    if view.state.dead or not view.state.wounds:
        return Impairment()
    penalty = wound_penalty(view.state.wounds, view.tables)
    shifts = Shift(-penalty.flat), dice_shift(penalty.dice, view.tables)
    return impairment_from([([TESTS], shift) for shift in shifts], SYSTEM_ROLLS)


def successes_text(successes: int) -> str:
    return count(successes, "success", "successes")


def make_pool(view: View, stat: str, penalty: Penalty, *extras: Modifier) -> Pool:
    house, bonus = view.tables.house, Modifier(stat.title(), view.stats[stat])
    for_dice = Modifier("Penalty dice", dice_shift(penalty.dice, view.tables).bonus)
    modifiers = (bonus, Modifier("wounds", -penalty.flat), for_dice, *extras)
    dice = 0 if house.penalty_die_means is Means.FLAT else penalty.dice
    return Pool(house.test_sides, house.test_dice, dice, tuple(each for each in modifiers if each.value))


def roll_test(
    ctx: Context, rule: str, pool: Pool, target: int | None = None, save: Save | None = None
) -> Result:
    if save and (result := _hand_over(save, pool, target, ctx)):
        return result
    kept, faces = ctx.roll_total(rule, pool.dice, kept=pool.kept)
    total = kept + pool.bonus
    shown = f"{pool.dice} shows {', '.join(map(str, faces))}"
    if pool.penalty_dice:
        shown += f", less the highest for {Penalty(dice=pool.penalty_dice)}"
    terms = " ".join([str(kept), *map(str, pool.modifiers), *([f"= {total}"] if pool.modifiers else [])])
    return _judge(total, target, f"{shown}: {terms}", ctx.tables)


def _hand_over(save: Save, pool: Pool, target: int | None, ctx: Context) -> Result | None:
    needed, pending = ctx.tables.house.test_target if target is None else target, len(ctx.roller.pending)
    difficulty = save.difficulty or f"{needed} or more"
    total = ctx.hand_over(save.purpose, difficulty, pool.formula, needed + save.safe_margin)
    if total is None:
        return None
    result = _judge(total, target, f"Given total {total} on {pool.formula}", ctx.tables)
    return evolve(result, awaited=len(ctx.roller.pending) > pending)


def given_result(options: FieldValues, tables: Tables, total: int | None = None) -> Result | None:
    """What a person rolled with their own dice, if they typed any of a total, a margin or successes."""
    total = int(options["total"]) if "total" in options else total
    if total is not None and "margin" in options:
        raise Refused("Give a total or a margin, not both.")
    result = None
    if total is not None:
        result = _judge(total, None, f"Given total {total}", tables)
    elif "margin" in options:
        margin = int(options["margin"])
        result = Result(margin, _successes(margin, tables), f"Given margin {margin}.", None)
    if "successes" not in options:
        return result
    successes = int(options["successes"])
    working = f"Given {successes_text(successes)}."
    if result is None:
        margin = (successes - 1) * tables.house.margin_per_success if successes else -1
        return Result(margin, successes, working, None, margin_assumed=True)
    if result.passed != bool(successes):
        raise Refused("A test that passes has at least 1 success, and one that fails has 0.")
    return evolve(result, successes=successes, working=f"{result.working} {working}")


def survival_test(ctx: Context, rule: str, save: Save, penalty: Penalty, *extras: Modifier) -> Result:
    return roll_test(ctx, rule, make_pool(ctx, "survival", penalty, *extras), save=save)


def healing_pool(body: Body, healer: View, patient: View) -> Pool:
    on_self, tables = healer.id == patient.id, patient.tables
    penalty = wound_penalty((body if on_self else healer.state).wounds, tables)
    dice = body.healing_dice + (tables.medicine.self_penalty_dice if on_self else 0)
    return make_pool(healer, "healing", penalty.plus_dice(dice))


def healing_test(body: Body, healer: View, ctx: Context, rule: str) -> Result:
    return roll_test(ctx, rule, healing_pool(body, healer, ctx))


def can_pass_survival(view: View, penalty: Penalty) -> bool:
    house = view.tables.house
    bonus = view.stats["survival"] - penalty.flat + dice_shift(penalty.dice, view.tables).bonus
    return house.test_dice * house.test_sides + bonus >= house.test_target


def _successes(margin: int, tables: Tables) -> int:
    return 1 + margin // tables.house.margin_per_success if margin >= 0 else 0


def _judge(total: int, target: int | None, working: str, tables: Tables) -> Result:
    house = tables.house
    against = f" against {house.test_target}" if target is None else ""
    assumption = (
        f"The rulebook gives no dice. We test {house.test_dice}d{house.test_sides} plus a bonus{against},"
        f" with a success for passing and one more for each {house.margin_per_success} over."
    )
    target = house.test_target if target is None else target
    margin = total - target
    working += f" against {target}: margin {margin:+}."
    return Result(margin, _successes(margin, tables), working, assumption)
