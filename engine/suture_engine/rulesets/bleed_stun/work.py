"""Treatments that take minutes: rolled at once, they occupy the healer until they take effect."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from attrs import evolve

from suture_engine.model.chart import Attendance, Claim
from suture_engine.model.errors import Refused
from suture_engine.model.events import Reason
from suture_engine.rules.contract import ActionInput

from . import pressure
from .state import Body, Context, Flow, Task, Work

TAKES_TIME = "It takes effect once that much game time has passed."


def is_stable(body: Body) -> bool:
    return not (body.shock or body.bleeds_that_are(Flow.OPEN, Flow.HELD))


def under_way(body: Body, task: Task, wound: int | None = None) -> str | None:
    """The bar to starting the same thing twice."""
    begun = any((work.task, work.wound) == (task, wound) for work in body.work)
    return "It is already under way. Let time pass." if begun else None


def begin(body: Body, work: Work) -> Body:
    return evolve(body, work=(*body.work, work))


def attendance(body: Body) -> Iterator[Attendance]:
    for bleed in body.bleeds:
        if bleed.held_by:
            yield _holding(bleed.held_by)
        for healer in bleed.tended_by:
            yield _trying(healer)
    for work in body.work:
        yield _working(work)


def end_work(body: Body, ended: Collection[Attendance], cause: str, ctx: Context) -> Body:
    for bleed in body.bleeds:
        if bleed.held_by and _holding(bleed.held_by) in ended:
            body = pressure.reopen(body, bleed, cause, ctx)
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


def interrupt(body: Body, _: ActionInput, ctx: Context) -> Body:
    if not body.work:
        raise Refused(f"Nobody is treating {ctx.name}.")
    return break_off(body, body.work, "The healer broke off.", ctx)


def break_off(body: Body, stopped: Iterable[Work], cause: str, ctx: Context) -> Body:
    for work in stopped:
        reason = Reason("Treatment", (cause,), "Unfinished treatment does nothing, and its kit stays spent.")
        ctx.tell("interrupted", f"The healer stops {work.task}", reason)
        body = evolve(body, work=tuple(other for other in body.work if other != work))
    return body
