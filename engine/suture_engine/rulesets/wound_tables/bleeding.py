"""A bleed costs its rate each round of a combat, and each minute outside one."""

from bisect import bisect_left
from collections.abc import Mapping

from attrs import evolve

from suture_engine.model.durations import DAY, format_duration
from suture_engine.model.events import Reason
from suture_engine.rules.periods import advance

from .health import is_spared, suffer
from .state import Body, Context, View, Wound

LONGEST_SUM = 3650 * DAY


def bleed_a_round(body: Body, ctx: Context) -> Body:
    ticks = {wound.id: 1 for wound in body.open_bleeds}
    body = evolve(body, wounds=tuple(evolve(wound, seconds_bled=0) for wound in body.wounds))
    return _charge(body, ticks, "a round", "Each round is charged as the sufferer's turn starts.", ctx)


def until_due(view: View) -> int | None:
    """Until 0 HP: all that comes before is one sum."""
    body, period = view.state, view.tables.bleeding.seconds_outside_combat
    if not body.bleeding or is_spared(body, view):
        return None
    if body.hp <= 0:
        return LONGEST_SUM

    def loss_after(seconds: int) -> int:
        return sum(
            _loss(wound, advance(wound.seconds_bled, period, seconds)[0]) for wound in body.open_bleeds
        )

    return bisect_left(range((body.hp + 2) * period), body.hp, key=loss_after)


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    if is_spared(body, ctx):
        return body
    ticks, period = {}, ctx.tables.bleeding.seconds_outside_combat
    for wound in body.open_bleeds:
        ticks[wound.id], left_over = advance(wound.seconds_bled, period, seconds)
        body = body.with_wound(evolve(wound, seconds_bled=left_over))
    assumption = None if ctx.rest else "The resting rate applies whenever there is no combat."
    return _charge(body, ticks, f"every {format_duration(period)}", assumption, ctx)


def _loss(wound: Wound, ticks: int) -> int:
    return wound.bleeding * max(0, ticks - wound.staunched)


def _charge(body: Body, ticks: Mapping[int, int], period: str, assumption: str | None, ctx: Context) -> Body:
    if is_spared(body, ctx):
        return body
    total, steps = 0, []
    for wound in (wound for wound in body.open_bleeds if ticks[wound.id]):
        if wound.staunched:
            reason = Reason("Staunching", ("An Action cancels one loss from one wound.",))
            ctx.tell("staunch-holds", f"Staunching holds {wound.name} this once", reason)
            body = body.with_wound(evolve(wound, staunched=False))
        if loss := _loss(wound, ticks[wound.id]):
            times = f" × {loss // wound.bleeding} = {loss}" if loss > wound.bleeding else ""
            steps.append(f"{wound.name} (wound {wound.id}): {wound.bleeding} {period}{times}.")
            total += loss
    return suffer(body, total, "blood-loss", "Bleeds {}", Reason("Bleeding", tuple(steps), assumption), ctx)
