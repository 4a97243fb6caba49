"""What every treatment shares: the Medicine check, and the work that ties a healer down afterwards.

A healer who stops a bleed holds pressure on it until it clots. Stitching, first aid and second aid are rolled
at once, kept on the body as `Work`, and take effect when their minutes are up. The core learns of both from
`attendance`, and calls `end_work` when a healer is hit, drops or turns to someone else.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from suture_engine.model.chart import Attendance, Claim
from suture_engine.model.dice import Dice
from suture_engine.rules import Reason, because, capital, evolve, signed, spell_duration
from suture_engine.rules.checks import Check, Modifier, die_notation
from suture_engine.rules.meanings import Shift

from .penalties import SKILL_CHECK, general_edge, shift_on, with_edge, wound_penalty
from .state import Bleed, Body, Care, Context, Flow, Task, View, Work

TAKES_TIME = "It takes effect once that much game time has passed."
UNFINISHED = "Unfinished treatment does nothing, and its kit stays spent."
FULL_RATE = "A bleed that is let go before it clots runs at its full rate again."


def medicine_formula(care: Care) -> str:
    healer, shift = care.healer, _shift(care.healer)
    return die_notation(healer.tables.house.check_die, _bonus(healer, shift), shift.advantage)


def best_total(healer: View) -> int:
    return healer.tables.house.check_die + _bonus(healer, _shift(healer))


def worst_total(healer: View) -> int:
    return 1 + _bonus(healer, _shift(healer))


def medicine_check(rule: str, dl: int, care: Care, ctx: Context) -> Check:
    bonus = _assist(rule, dl, care.assistant, care, ctx) if care.assistant else 0
    check = _roll(rule, dl, care.healer, care.total, ctx)
    return check.plus(Modifier("assistance", bonus)) if bonus else check


def explain(reason: Reason, check: Check, care: Care) -> Reason:
    """Add the check to a treatment's own reason."""
    healer = care.healer
    edge = general_edge(healer.state, healer.tables)
    if not edge:
        return reason.plus(check)
    cause = "downed" if healer.state.downed else "unwell"
    effect = f"counts as {_shift(healer)}" if any(_shift(healer)) else "is not in this total"
    return reason.plus(check, f"{healer.name} is {cause}: {signed(edge)} Edge, which {effect}.")


def _bonus(healer: View, shift: Shift) -> int:
    """An assistant's is left out, since it is added to a given total too."""
    return sum([each.value for each in _modifiers(healer, shift)])


def _modifiers(healer: View, shift: Shift) -> tuple[Modifier, ...]:
    skill = Modifier("Medicine", healer.stats["medicine"])
    return with_edge(shift, skill, wound_penalty(healer.state, healer.tables))


def _shift(healer: View) -> Shift:
    return shift_on(SKILL_CHECK, healer.state, healer.tables)


def _roll(rule: str, dl: int, healer: View, total: int | None, ctx: Context) -> Check:
    die, shift = Dice(1, ctx.tables.house.check_die), _shift(healer)
    return ctx.check(rule, die, dl, _modifiers(healer, shift), total, shift.advantage)


def _assist(rule: str, dl: int, assistant: View, care: Care, ctx: Context) -> int:
    house, bonus = ctx.tables.house, ctx.tables.house.assist_bonus
    check = _roll(f"assist to {rule}", dl // house.assist_dl_divisor, assistant, care.assistant_total, ctx)
    assumption = f"An assistant rolls against DL {dl} ÷ {house.assist_dl_divisor} to give +{bonus}."
    text = f"{assistant.name} assists (+{bonus})" if check.passed else f"{assistant.name} is no help"
    ctx.tell("assist", text, because("Assisting", check, assumption=assumption))
    return bonus if check.passed else 0


def pressure_deadlines(view: View) -> Iterator[int]:
    for bleed in view.state.bleeds_that_are(Flow.HELD):
        yield view.tables.bleeding.clot_seconds - bleed.seconds


def hold_pressure(body: Body, seconds: int, ctx: Context) -> Body:
    if not body.bleeds_that_are(Flow.HELD):
        return body
    bleeds = [_hold(each, seconds, ctx) if each.flow is Flow.HELD else each for each in body.bleeds]
    return evolve(body, bleeds=tuple(bleeds))


def _hold(bleed: Bleed, seconds: int, ctx: Context) -> Bleed:
    needed = ctx.tables.bleeding.clot_seconds
    if bleed.seconds + seconds < needed:
        return evolve(bleed, seconds=bleed.seconds + seconds)
    step = f"Pressure was kept up for {spell_duration(needed)}."
    assumption = f"A round lasts {ctx.tables.house.round_seconds} seconds."
    ctx.tell(
        "clotted",
        f"{capital(bleed.named(ctx.state))} clots",
        because("Stop bleeding", step, assumption=assumption),
    )
    return bleed.become(Flow.CLOTTED)


def reopen(body: Body, bleed: Bleed, cause: str, ctx: Context) -> Body:
    reason = because("Stop bleeding", cause, assumption=FULL_RATE)
    ctx.tell("reopened", f"Bleeding again, {bleed.rate} a round", reason)
    return body.with_bleed(bleed.become(Flow.OPEN))


def is_stable(body: Body) -> bool:
    return not (body.shock or body.bleeds_that_are(Flow.OPEN, Flow.HELD))


def under_way(body: Body, task: Task, wound: int | None = None) -> str | None:
    """The bar to starting the same thing twice."""
    begun = any((work.task, work.wound) == (task, wound) for work in body.work)
    return "It is already under way. Let time pass." if begun else None


def begin(body: Body, work: Work) -> Body:
    return evolve(body, work=(*body.work, work))


def attendance(body: Body) -> list[Attendance]:
    works = []
    for bleed in body.bleeds:
        if bleed.held_by:
            works.append(_holding(bleed.held_by))
        if bleed.tended_by:
            works += map(_trying, bleed.tended_by)
    if body.work:
        works += map(_working, body.work)
    return works


def end_work(body: Body, ended: Collection[Attendance], cause: str, ctx: Context) -> Body:
    for bleed in body.bleeds:
        if bleed.held_by and _holding(bleed.held_by) in ended:
            body = reopen(body, bleed, cause, ctx)
        elif bleed.tended_by:
            still = tuple(healer for healer in bleed.tended_by if _trying(healer) not in ended)
            body = body.with_bleed(evolve(bleed, tended_by=still))
    return break_off(body, [work for work in body.work if _working(work) in ended], cause, ctx)


def setback(before: Body, after: Body) -> str | None:
    if not after.work:
        return None
    was_open = {bleed.id for bleed in before.bleeds_that_are(Flow.OPEN)}
    if any(bleed.id not in was_open for bleed in after.bleeds_that_are(Flow.OPEN)):
        return "The patient started to bleed."
    return "The patient went into shock." if after.shock and not before.shock else None


@lru_cache
def _holding(healer: str) -> Attendance:
    return Attendance(healer, "holding pressure", Claim.HOLDING)


@lru_cache
def _trying(healer: str) -> Attendance:
    return Attendance(healer, "trying to stop a bleed", Claim.TRYING)


def _working(work: Work) -> Attendance:
    return Attendance(work.healer, work.task.value, Claim.WORKING)


def break_off(body: Body, stopped: Iterable[Work], cause: str, ctx: Context) -> Body:
    for work in stopped:
        reason = because("Treatment", cause, assumption=UNFINISHED)
        ctx.tell("interrupted", f"The healer stops {work.task}", reason)
        body = evolve(body, work=tuple(other for other in body.work if other != work))
    return body
