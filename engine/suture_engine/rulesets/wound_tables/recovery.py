"""Mending by sleep (rulebook: Recovering from Wounds)."""

from collections.abc import Iterator

from attrs import evolve

from suture_engine.core.durations import HOUR, format_duration, format_time_left
from suture_engine.core.events import Audience, Reason
from suture_engine.core.names import count, sentences

from .state import UNCONSCIOUS, Body, Context, LostPart, View, Wound


def mending_order(body: Body) -> list[Wound]:
    return sorted(body.wounds, key=lambda wound: wound.id != body.mend_first)


def due_times(view: View) -> Iterator[int]:
    body = view.state
    if body.seconds_until_mendable:
        yield body.seconds_until_mendable
    if view.rest and _can_mend(body, view):
        yield view.rest.until_waking
    if _is_out_cold(body, view):
        yield max(view.tables.house.sleep_seconds - body.seconds_unconscious, body.seconds_until_mendable)


def move_timers(body: Body, seconds: int, view: View) -> Body:
    return evolve(
        body,
        seconds_until_mendable=max(0, body.seconds_until_mendable - seconds),
        seconds_unconscious=min(view.tables.house.sleep_seconds, body.seconds_unconscious + seconds)
        if _is_out_cold(body, view)
        else 0,
    )


def mend_if_slept(body: Body, seconds: int, ctx: Context) -> Body:
    """Once the timers have been moved by `seconds`."""
    woke = bool(ctx.rest and ctx.rest.wakes_after(seconds))
    if not _can_mend(body, ctx) or not (woke or body.seconds_unconscious >= ctx.tables.house.sleep_seconds):
        return body
    if not body.seconds_until_mendable:
        return _mend(body, None if woke else "Time spent unconscious counts as sleep.", ctx)
    if woke:
        hours = ctx.tables.house.hours_between_recoveries
        step = f"This night ended {format_time_left(body.seconds_until_mendable)} too soon."
        assumption = f"One night in {count(hours, 'hour')} mends wounds, and a new wound breaks the sleep."
        ctx.tell("too-soon", "Mends nothing", Reason("Recovery", (step,), assumption), audience=Audience.GM)
    return body


def _can_mend(body: Body, view: View) -> bool:
    return bool(body.wounds and view.stats["wounds-per-night"])


def _is_out_cold(body: Body, view: View) -> bool:
    return (
        view.tables.house.unconsciousness_is_sleep
        and _can_mend(body, view)
        and UNCONSCIOUS in body.conditions
    )


def _mend(body: Body, assumption: str | None, ctx: Context) -> Body:
    rate = ctx.stats["wounds-per-night"]
    for wound in mending_order(body)[:rate]:
        steps = [f"{format_duration(ctx.tables.house.sleep_seconds)} of sleep mends {count(rate, 'wound')}."]
        by_age = len(body.wounds) > 1 and wound.id != body.mend_first
        order = "The oldest mends first, unless another is chosen." if by_age else None
        body = body.without_wound(wound.id)
        severed = None
        if wound.row.lost_part:
            severed = "Any severed part stays on the chart, and its penalties end with the wound."
            steps.append(f"The {wound.row.lost_part} stays lost unless it was recovered.")
            body = evolve(body, lost_parts=(*body.lost_parts, LostPart(wound.id, wound.row.lost_part)))
        reason = Reason("Recovery", tuple(steps), sentences(assumption, order, severed))
        ctx.tell("mended", f"Recovers from {wound.name}", reason)
    gap = ctx.tables.house.hours_between_recoveries * HOUR
    return evolve(body, seconds_until_mendable=gap, seconds_unconscious=0)
