"""Keeping pressure on a bleed until it clots (rulebook: Stop bleeding)."""

from collections.abc import Iterator

from suture_engine.model.copying import evolve
from suture_engine.model.durations import format_duration
from suture_engine.model.errors import Refused
from suture_engine.model.events import Reason
from suture_engine.rules.contract import ActionInput

from .state import Bleed, Body, Context, Flow, View

FULL_RATE = "A bleed that is let go before it clots runs at its full rate again."


def deadlines(view: View) -> Iterator[int]:
    for bleed in view.state.bleeds_that_are(Flow.HELD):
        yield view.tables.bleeding.clot_seconds - bleed.seconds


def hold_pressure(body: Body, seconds: int, ctx: Context) -> Body:
    needed, bleeds = ctx.tables.bleeding.clot_seconds, []
    for bleed in body.bleeds_that_are(Flow.HELD):
        held = bleed.seconds + seconds
        if held < needed:
            bleeds.append(evolve(bleed, seconds=held))
        else:
            steps = (f"Pressure was kept up for {format_duration(needed)}.",)
            assumption = f"A round lasts {ctx.tables.house.round_seconds} seconds."
            reason = Reason("Stop bleeding", steps, assumption)
            ctx.tell("clotted", f"Bleed {bleed.id} clots", reason)
            bleeds.append(bleed.become(Flow.CLOTTED))
    return body.with_bleed(*bleeds) if bleeds else body


def release_pressure(body: Body, order: ActionInput, ctx: Context) -> Body:
    number = order.wound
    bleed = next((bleed for bleed in body.bleeds_that_are(Flow.HELD) if number in (None, bleed.id)), None)
    if bleed is None:
        raise Refused(
            f"Nobody is holding {'a bleed' if number is None else f'bleed {number}'} on {ctx.name}."
        )
    return reopen(body, bleed, "The healer let go.", ctx)


def reopen(body: Body, bleed: Bleed, cause: str, ctx: Context) -> Body:
    reason = Reason("Stop bleeding", (cause,), FULL_RATE)
    ctx.tell("reopened", f"Bleeding again, {bleed.rate} a round", reason)
    return body.with_bleed(bleed.become(Flow.OPEN))
