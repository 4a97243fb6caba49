"""Stitching a clotted bleed, and tearing it open again (rulebook: Stop bleeding)."""

from collections.abc import Iterator

from attrs import evolve

from suture_engine.model.chart import Offer
from suture_engine.model.durations import MINUTE, format_duration
from suture_engine.model.events import Reason
from suture_engine.rules.contract import ActionInput, Treatment
from suture_engine.rules.edits import refuse_if, require_able

from .ability import bar_to_moving
from .state import Bleed, Body, Care, Context, Flow, Task, View, Work
from .staunching import stop_dl
from .thresholds import save
from .work import TAKES_TIME, begin, break_off, under_way


def _duration(bleed: Bleed, view: View) -> int:
    return bleed.rate * view.tables.bleeding.stitch_minutes_per_point * MINUTE


def _bleeds_to_stitch(view: View, _: Care) -> Iterator[Offer]:
    for bleed in view.state.bleeds_that_are(Flow.CLOTTED):
        text = f"Stitch bleed {bleed.id} ({format_duration(_duration(bleed, view))})"
        yield Offer(text, "No roll", bleed.id, under_way(view.state, Task.STITCH, bleed.id))


def _stitch(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    bleed = body.bleed(chosen.wound)
    assert bleed
    seconds = _duration(bleed, ctx)
    steps = (f"{ctx.tables.bleeding.stitch_minutes_per_point}m × {bleed.rate} bleeding, with no roll.",)
    text = f"{care.healer.name} starts stitching bleed {bleed.id} ({format_duration(seconds)})"
    ctx.tell("stitching", text, Reason("Stop bleeding", steps, TAKES_TIME))
    return begin(body, Work(Task.STITCH, care.healer.id, seconds, bleed.id))


def finish(body: Body, work: Work, ctx: Context) -> Body:
    bleed = body.bleed(work.wound)
    if not bleed or bleed.flow is not Flow.CLOTTED:
        return body
    reason = Reason("Stop bleeding", ("Until a long rest, anything beyond light walking may tear it.",))
    ctx.tell("stitched", f"Bleed {bleed.id} is stitched", reason)
    return body.with_bleed(bleed.become(Flow.STITCHED))


def move(body: Body, _: ActionInput, ctx: Context) -> Body:
    """A round of light walking or of being carried, which stitches bear and a clot may not."""
    refuse_if(body.dead, "is dead", ctx)
    return _strain(body, body.bleeds_that_are(Flow.HELD, Flow.CLOTTED), ctx)


def exert(body: Body, order: ActionInput, ctx: Context) -> Body:
    """A round of anything more."""
    refuse_if(body.dead, "is dead", ctx)
    require_able(bar_to_moving(ctx), "exert themselves", order, ctx)
    return _strain(body, body.bleeds_that_are(Flow.HELD, Flow.CLOTTED, Flow.STITCHED), ctx)


def _strain(body: Body, bleeds: tuple[Bleed, ...], ctx: Context) -> Body:
    body = break_off(body, body.work, "The patient has to keep still.", ctx)
    for bleed in bleeds:
        check = save(f"keep bleed {bleed.id} closed", "conditioning", stop_dl(bleed, ctx), ctx)
        rate: int = ctx.tables.bleeding.torn_rate
        assumption = None
        if bleed.flow is not Flow.STITCHED:
            rate = bleed.rate if ctx.tables.house.clots_reopen_in_full else rate
            assumption = f"Without stitches any movement calls for this check, and a failure bleeds {rate}."
        reason = Reason("Stop bleeding", ("Conditioning against the DL to stop it.", str(check)), assumption)
        if check.passed:
            ctx.tell("holds", f"Bleed {bleed.id} stays closed", reason)
        else:
            ctx.tell("torn-open", f"Bleed {bleed.id} tears open, {rate} a round", reason)
            body = body.with_bleed(evolve(bleed.become(Flow.OPEN), rate=rate))
    return body


STITCH = Treatment(_bleeds_to_stitch, _stitch, "has no clotted bleed to stitch")
