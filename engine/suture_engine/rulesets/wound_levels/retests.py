"""The survival tests that come later: to wake, and to keep a neglected wound from worsening."""

from attrs import evolve

from suture_engine.model.durations import HOUR
from suture_engine.model.events import Reason
from suture_engine.model.names import count
from suture_engine.rules.checks import Modifier

from .medicine import nurse_faint
from .rolls import Save, survival_test, wound_penalty
from .state import Body, Context, Wound, is_unstable, wound_name
from .tables import MORTAL, Tables
from .wounds import die, fainting_wound, inflict, survival


def try_to_wake(body: Body, ctx: Context) -> Body:
    body, tables = nurse_faint(body, ctx), ctx.tables
    faint, wound = body.faint, fainting_wound(body, tables)
    if not faint or not wound:
        return body
    least, target = tables.levels[wound.level].alive_margin or 0, tables.house.test_target
    result = survival_test(
        ctx,
        "Waking",
        Save("wake", f"{target} to wake, below {target + min(0, least)} kills"),
        wound_penalty(body.wounds, tables),
        Modifier("time unconscious", -(faint.tests + 1) * tables.waking.penalty_per_test),
        Modifier("medical attention", faint.care * tables.waking.bonus_per_success),
    )
    rule = f"A pass wakes. With a {wound_name(wound.level, tables)}, a margin below {least} kills."
    reason = Reason("Regaining consciousness", (result.working, rule), result.assumption)
    if result.passed:
        ctx.tell("woke", "Wakes", reason)
        return evolve(body, faint=None)
    if result.margin < least:
        return die(body, reason, ctx)
    ctx.tell("still-unconscious", "Stays unconscious", reason)
    return evolve(body, faint=evolve(faint, tests=faint.tests + 1, due_in=tables.waking.seconds))


def until_worsening(wound: Wound, tables: Tables) -> int | None:
    hours = tables.levels[wound.level].worsens_hours
    return hours * HOUR - wound.neglected if hours and is_unstable(wound, tables) else None


def risk_worsening(body: Body, wound: Wound, ctx: Context) -> Body:
    penalty = wound_penalty(body.wounds, ctx.tables).plus_dice(body.healing_dice)
    result = survival_test(ctx, "Worsening", Save("keep a wound from worsening"), penalty)
    steps = (result.working, "A wound that is not stabilised worsens on a failure.")
    reason = Reason("Wound stabilisation", steps, result.assumption)
    if result.passed:
        ctx.tell("held", f"{wound_name(wound.level, ctx.tables)} gets no worse", reason)
        return _hold(body, evolve(wound, neglected=0, held=wound.held + 1, nursed=False), ctx)
    return inflict(body, evolve(wound, level=wound.level + 1), reason, ctx, _after_neglect)


def _hold(body: Body, wound: Wound, ctx: Context) -> Body:
    needed = ctx.tables.house.settles_after_tests
    if needed is None or wound.held < needed:
        return body.with_wound(wound)
    assumption = f"A wound stabilises by itself after {count(needed, 'passed test')}."
    text = f"{wound_name(wound.level, ctx.tables)} settles by itself"
    ctx.tell("stabilised", text, Reason("Wound stabilisation", assumption=assumption))
    return body.with_wound(evolve(wound, stable=True))


def _after_neglect(body: Body, wound: Wound, ctx: Context) -> Body:
    """They have just failed a survival test, so only a Mortal wound asks for another."""
    return survival()(body, wound, ctx) if wound.level == MORTAL else body
