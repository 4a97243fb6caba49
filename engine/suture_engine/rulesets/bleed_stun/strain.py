"""What moving does to bleeds that have been closed (rulebook: Stop bleeding)."""

from collections.abc import Iterable

from suture_engine.rules import Audience, because, capital, evolve

from .health import save
from .state import Body, Context, Flow, View
from .treatments import stop_dl

FRAIL = (Flow.HELD, Flow.CLOTTED)
"""Any movement risks these. Stitches bear light walking."""


def minds_moving(view: View) -> bool:
    return bool(view.state.bleeds and view.tables.house.tokens_move and view.state.bleeds_that_are(*FRAIL))


def token_moved(body: Body, ctx: Context) -> Body:
    return strain(body, FRAIL, ctx, asked_for=False)


def strain(body: Body, flows: Iterable[Flow], ctx: Context, *, asked_for: bool = True) -> Body:
    """A check for each such bleed. One that holds is no news, unless someone asked for it or rolled it."""
    for bleed in body.bleeds_that_are(*flows):
        check = save(f"keep bleed {bleed.id} closed", "conditioning", stop_dl(bleed, ctx), body, ctx)
        rate: int = ctx.tables.bleeding.torn_rate
        reason = because("Stop bleeding", "Conditioning against the DL to stop it.", check)
        if bleed.flow is not Flow.STITCHED:
            rate = bleed.rate if ctx.tables.house.clots_reopen_in_full else rate
            assumption = f"Without stitches any movement calls for this check, and a failure bleeds {rate}."
            reason = reason.plus(assumption=assumption)
        if check.passed:
            audience = Audience.TABLE if asked_for or not check.faces else Audience.GM
            ctx.tell("holds", f"{capital(bleed.named(ctx.state))} stays closed", reason, audience=audience)
        else:
            ctx.tell("torn-open", f"{capital(bleed.named(ctx.state))} tears open, {rate} a round", reason)
            body = body.with_bleed(evolve(bleed.become(Flow.OPEN), rate=rate))
    return body
