"""Tests, and the penalties that wounds put on them. The other rules read only a margin and successes."""

from collections.abc import Iterable, Mapping

from attrs import evolve, frozen

from suture_engine.core.checks import Modifier
from suture_engine.core.dice import MOST_DICE, Dice
from suture_engine.core.errors import Refused

from .state import Body, Context, View, Wound
from .tables import Tables


@frozen
class Penalty:
    flat: int = 0
    dice: int = 0

    def plus_dice(self, dice: int) -> "Penalty":
        return evolve(self, dice=self.dice + dice)

    def __str__(self) -> str:
        dice = f"{self.dice} Penalty {'die' if self.dice == 1 else 'dice'}"
        return " and ".join(
            text for value, text in ((self.flat, f"−{self.flat}"), (self.dice, dice)) if value
        )


@frozen
class Result:
    margin: int
    successes: int
    working: str
    assumption: str | None
    margin_assumed: bool = False

    @property
    def passed(self) -> bool:
        return self.margin >= 0


def level_penalty(level: int, tables: Tables) -> Penalty:
    return Penalty(tables.levels[level].penalty, tables.levels[level].penalty_dice)


def wound_penalty(wounds: Iterable[Wound], tables: Tables) -> Penalty:
    levels = sorted(wound.level for wound in wounds)
    each = [
        level_penalty(level, tables) for level in (levels[-1:] if tables.house.worst_penalty_only else levels)
    ]
    return Penalty(sum(penalty.flat for penalty in each), sum(penalty.dice for penalty in each))


def successes_text(successes: int) -> str:
    return f"{successes} {'success' if successes == 1 else 'successes'}"


def roll_test(
    ctx: Context, rule: str, bonus: Modifier, penalty: Penalty, *extras: Modifier, target: int | None = None
) -> Result:
    house = ctx.tables.house
    dice = Dice(min(MOST_DICE, house.test_dice + penalty.dice), house.test_sides)
    faces = ctx.roll(rule, dice)
    kept = sum(sorted(faces)[: house.test_dice])
    modifiers = [each for each in (bonus, Modifier("wounds", -penalty.flat), *extras) if each.value]
    total = kept + sum(each.value for each in modifiers)
    shown = f"{dice} shows {', '.join(map(str, faces))}"
    if penalty.dice:
        shown += f", less the highest for {Penalty(dice=penalty.dice)}"
    terms = " ".join([str(kept), *map(str, modifiers), *([f"= {total}"] if modifiers else [])])
    return _judge(total, target, f"{shown}: {terms}", ctx.tables)


def given_result(options: Mapping[str, str], tables: Tables, total: int | None = None) -> Result | None:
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


def survival_test(ctx: Context, rule: str, penalty: Penalty, *extras: Modifier) -> Result:
    return roll_test(ctx, rule, Modifier("Survival", ctx.stats["survival"]), penalty, *extras)


def healing_test(body: Body, healer: View, ctx: Context, rule: str) -> Result:
    on_self = healer.id == ctx.id
    penalty = wound_penalty((body if on_self else healer.state).wounds, ctx.tables)
    dice = body.healing_dice + (ctx.tables.medicine.self_penalty_dice if on_self else 0)
    return roll_test(ctx, rule, Modifier("Healing", healer.stats["healing"]), penalty.plus_dice(dice))


def can_pass_survival(view: View, penalty: Penalty) -> bool:
    house = view.tables.house
    return house.test_dice * house.test_sides + view.stats["survival"] - penalty.flat >= house.test_target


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
    return Result(
        margin, _successes(margin, tables), f"{working} against {target}: margin {margin:+}.", assumption
    )
