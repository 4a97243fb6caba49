"""Treatments that take minutes: rolled at once, they occupy the healer until they take effect."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from suture_engine.core.chart import Attendance
from suture_engine.core.errors import Refused
from suture_engine.core.events import Reason
from suture_engine.core.ruleset import Order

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
            yield Attendance(bleed.held_by, "holding pressure", occupies=False)
    for work in body.work:
        yield Attendance(work.healer, work.task.value, occupies=True)


def abandon(body: Body, healer: str, ctx: Context) -> Body:
    theirs = [work for work in body.work if work.healer == healer]
    return break_off(pressure.abandon(body, healer, ctx), theirs, "The healer cannot go on.", ctx)


def interrupt(body: Body, _: Order, ctx: Context) -> Body:
    if not body.work:
        raise Refused(f"Nobody is treating {ctx.name}.")
    return break_off(body, body.work, "The healer broke off.", ctx)


def break_off(body: Body, stopped: Iterable[Work], cause: str, ctx: Context) -> Body:
    for work in stopped:
        reason = Reason("Treatment", (cause,), "Unfinished treatment does nothing, and its kit stays spent.")
        ctx.tell("interrupted", f"The healer stops {work.task}", reason)
        body = evolve(body, work=tuple(other for other in body.work if other != work))
    return body
