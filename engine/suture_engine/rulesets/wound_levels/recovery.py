"""Natural healing, simple and detailed, and regeneration.

Nothing is rolled before it can matter: simple healing's time waits for the first day on which it could end.
"""

from suture_engine.model.dice import Formula
from suture_engine.rules import DAY, Reason, because, count, evolve, format_duration

from .health import settle
from .rolls import Penalty, Save, can_pass_survival, healing_test, survival_test
from .state import Body, Context, Recovery, View, Wound, is_unstable, wound_name
from .treatments import stabilise, trained_nurse


def is_detailed(body: Body, view: View) -> bool:
    return bool(view.stats["detailed-healing"] or body.regeneration)


def formula(body: Body, recovery: Recovery, view: View) -> Formula | None:
    """The time or the number of tests. None where such a wound never heals by itself."""
    row = view.tables.levels[recovery.level]
    return row.detailed_tests if is_detailed(body, view) else row.simple_time


def is_hopeless(body: Body, recovery: Recovery, view: View) -> bool:
    dice = formula(body, recovery, view)
    if dice is None:
        return True
    tested = is_detailed(body, view) and (dice.count or dice.bonus)
    return bool(tested) and not can_pass_survival(view, _penalty(body, recovery, view))


def until_due(body: Body, view: View) -> int | None:
    """Seconds until natural healing next does something: 0 or less when that is now."""
    if not (recovery := _under_way(body, view)):
        return None
    if is_detailed(body, view):
        return 0 if _wants_healer_test(body, recovery, view) else until_test(body, recovery, view)
    wanted = _days(body, recovery, view) * DAY - days_credit(recovery, view)
    if wanted > 0 and trained_nurse(view):
        # A day at a time, since the nurse may drop.
        return DAY - recovery.elapsed % DAY
    seconds = max(0, wanted)
    return seconds + -(recovery.elapsed + seconds) % DAY


def advance(body: Body, seconds: int, view: View) -> Body:
    if not (old := _under_way(body, view)):
        return body
    nursed = seconds if trained_nurse(view) else 0
    if is_detailed(body, view):
        new = evolve(old, period=old.period + seconds, period_nursed=old.period_nursed + nursed)
    else:
        new = evolve(old, elapsed=old.elapsed + seconds, nursed=old.nursed + nursed)
    return evolve(body, recovery=new)


def resolve(body: Body, ctx: Context) -> Body:
    recovery, due = body.recovery, until_due(body, ctx)
    if recovery is None or due is None or due > 0 or not (dice := formula(body, recovery, ctx)):
        return body
    return (_detailed if is_detailed(body, ctx) else _simple)(body, recovery, dice, ctx)


def days_credit(recovery: Recovery, view: View) -> int:
    """The simple healing done so far, in seconds. Time with a healer counts several times over."""
    return recovery.elapsed + recovery.nursed * (view.tables.medicine.healer_speedup - 1)


def until_test(body: Body, recovery: Recovery, view: View) -> int:
    row = view.tables.levels[recovery.level]
    unstable = _unstable_worst(body, recovery, view)
    days = (row.days_unstabilised if unstable else None) or row.days_without_healer or 1
    waits = [days * DAY - recovery.period]
    if body.regeneration:
        waits.append(body.regeneration.every - recovery.period)
    if recovery.attended and row.days_with_healer and trained_nurse(view):
        waits.append(row.days_with_healer * DAY - recovery.period_nursed)
    return min(waits)


def _under_way(body: Body, view: View) -> Recovery | None:
    barred = view.tables.house.heals_only_at_rest and not view.rest and not body.regeneration
    return None if barred or not body.recovery or is_hopeless(body, body.recovery, view) else body.recovery


def _days(body: Body, recovery: Recovery, view: View) -> int:
    """The days that simple healing takes. Until they are rolled, the fewest that it can."""
    dice, unit = formula(body, recovery, view), view.tables.levels[recovery.level].simple_unit_days
    return recovery.days or max(1, (dice.count + dice.bonus) * unit if dice else 1)


def _simple(body: Body, recovery: Recovery, dice: Formula, ctx: Context) -> Body:
    name, days = wound_name(recovery.level, ctx.tables), recovery.days
    if days is None:
        unit = ctx.tables.levels[recovery.level].simple_unit_days
        rolled = ctx.roll_formula("Healing time", dice)
        days = max(1, rolled * unit)
        if dice.count:
            step = f"{name}: {rolled} on {dice}" + (f" × {unit} days." if unit > 1 else " days.")
            text = f"Needs {count(days, 'day')} in all to heal without a healer"
            ctx.tell("healing-time", text, because("Simple healing", step))
    if days_credit(recovery, ctx) < days * DAY:
        return evolve(body, recovery=evolve(recovery, days=days))
    steps = [f"The worst was a {name}: {count(days, 'day')}."]
    if recovery.nursed:
        speedup = ctx.tables.medicine.healer_speedup
        steps.append(f"{format_duration(recovery.nursed)} with a healer counted {speedup} times over.")
    return _recover(body, because("Simple healing", *steps, assumption=_rest_assumption(ctx)), ctx)


def _detailed(body: Body, recovery: Recovery, dice: Formula, ctx: Context) -> Body:
    name, needed = wound_name(recovery.level, ctx.tables), recovery.tests
    if needed is None:
        needed = max(0, ctx.roll_formula("Number of survival tests", dice))
        recovery = evolve(recovery, tests=needed)
        if needed:
            reason = because("Detailed healing", f"{name}: {needed} on {dice}.")
            ctx.tell("healing-time", f"Must pass {count(needed, 'survival test')} to heal", reason)
    if _wants_healer_test(body, recovery, ctx) and (nurse := trained_nurse(ctx)):
        return _test_healer(body, recovery, nurse, ctx)

    if recovery.passed < needed:
        result = survival_test(ctx, "Natural healing", Save("mend"), _penalty(body, recovery, ctx))
        recovery = evolve(recovery, passed=recovery.passed + result.passed)
        step = f"Only the worst wound's penalty counts. {recovery.passed} of {needed} passed."
        reason = result.explain("Regeneration" if body.regeneration else "Detailed healing", step)
        ctx.tell("healing-test", "Mends a little" if result.passed else "Does not mend", reason)
    if recovery.passed < needed:
        return evolve(body, recovery=evolve(recovery, period=0, period_nursed=0, attended=None))
    step = f"The worst was a {name}: {count(needed, 'survival test')}."
    return _recover(body, because("Detailed healing", step, assumption=_rest_assumption(ctx)), ctx)


def _wants_healer_test(body: Body, recovery: Recovery, view: View) -> bool:
    row = view.tables.levels[recovery.level]
    helps = row.days_with_healer not in (None, row.days_without_healer)
    return helps and recovery.attended is None and not body.regeneration and trained_nurse(view) is not None


def _test_healer(body: Body, recovery: Recovery, nurse: View, ctx: Context) -> Body:
    result = healing_test(body, nurse, ctx, "Nursing")
    text = "Nursing brings the next test closer" if result.passed else "Nursing does not help"
    ctx.tell("nursed", text, result.explain("Detailed healing", by=nurse), others=(nurse.id,))
    wound = _unstable_worst(body, recovery, ctx)
    if wound and result.successes >= ctx.tables.house.stabilise_successes:
        body = stabilise(body, wound, because("Wound stabilisation", "By the nurse's test."), ctx)
    return evolve(body, recovery=evolve(recovery, attended=result.passed))


def _unstable_worst(body: Body, recovery: Recovery, view: View) -> Wound | None:
    return next((w for w in body.wounds if w.level == recovery.level and is_unstable(w, view.tables)), None)


def _penalty(body: Body, recovery: Recovery, view: View) -> Penalty:
    row = view.tables.levels[recovery.level]
    return Penalty(row.penalty, row.penalty_dice + (0 if body.regeneration else body.healing_dice))


def _rest_assumption(ctx: Context) -> str | None:
    return None if ctx.rest else "The rulebook asks for no rest, so any time that passes heals."


def _recover(body: Body, reason: Reason, ctx: Context) -> Body:
    ctx.tell("healed", "All wounds have healed", reason)
    return settle(evolve(body, wounds=()), ctx)
