"""Keeping pressure on a bleed until it clots (rulebook: Stop bleeding)."""

from collections.abc import Iterator

from attrs import evolve

from suture_engine.core.chart import Attendance
from suture_engine.core.durations import format_duration
from suture_engine.core.errors import Refused
from suture_engine.core.events import Reason
from suture_engine.core.ruleset import Order

from .state import Bleed, Body, Context

FULL_RATE = "A bleed that is let go before it clots runs at its full rate again."


def hold_pressure(body: Body, seconds: int, ctx: Context) -> Body:
    needed = ctx.tables.bleeding.clot_seconds
    for bleed in body.held_bleeds:
        held = bleed.seconds_held + seconds
        if held < needed:
            body = body.with_bleed(evolve(bleed, seconds_held=held))
        else:
            steps = (f"Pressure was kept up for {format_duration(needed)}.",)
            assumption = f"A round lasts {ctx.tables.house.round_seconds} seconds."
            reason = Reason("Stop bleeding", steps, assumption)
            ctx.tell("clotted", f"Bleed {bleed.id} clots", reason)
            body = body.with_bleed(evolve(bleed, held_by=None, seconds_held=0, clotted=True))
    return body


def attendance(body: Body) -> Iterator[Attendance]:
    for bleed in body.held_bleeds:
        assert bleed.held_by
        yield Attendance(bleed.held_by, "holding pressure", occupies=False)


def abandon(body: Body, healer: str, ctx: Context) -> Body:
    for bleed in body.held_bleeds:
        if bleed.held_by == healer:
            body = _reopen(body, bleed, "The healer can no longer keep up the pressure.", ctx)
    return body


def release_pressure(body: Body, order: Order, ctx: Context) -> Body:
    number = order.wound
    bleed = next((bleed for bleed in body.held_bleeds if number in (None, bleed.id)), None)
    if bleed is None:
        raise Refused(
            f"Nobody is holding {'a bleed' if number is None else f'bleed {number}'} on {ctx.name}."
        )
    return _reopen(body, bleed, "The healer let go.", ctx)


def _reopen(body: Body, bleed: Bleed, cause: str, ctx: Context) -> Body:
    reason = Reason("Stop bleeding", (cause,), FULL_RATE)
    ctx.tell("reopened", f"Bleeding again, {bleed.rate} a round", reason)
    return body.with_bleed(evolve(bleed, held_by=None, seconds_held=0))
