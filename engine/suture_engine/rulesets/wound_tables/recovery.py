"""Mending by sleep (rulebook: Recovering from Wounds)."""

from collections.abc import Iterator

from suture_engine.rules import HOUR, because, count, evolve, format_duration, nights, sentences
from suture_engine.rules.context import Rest

from .state import UNCONSCIOUS, Body, Context, LostPart, View, Wound


def mending_order(body: Body) -> list[Wound]:
    return sorted(body.wounds, key=lambda wound: wound.id != body.mend_first)


def due_times(view: View) -> Iterator[int]:
    body, rest = view.state, view.rest
    if body.seconds_until_mendable:
        yield body.seconds_until_mendable
    if body.since_night is not None:
        yield nights.until_forgotten(body.since_night, _gap(view))
    if rest and _can_mend(body, view):
        yield _until_night(rest, view)
        if rest.elapsed < rest.sleep:
            yield rest.until_waking
    if _is_out_cold(body, view) and body.since_night is None:
        yield max(view.tables.house.sleep_seconds - body.seconds_unconscious, body.seconds_until_mendable)


def move_timers(body: Body, seconds: int, view: View) -> Body:
    out_for = min(view.tables.house.sleep_seconds, body.seconds_unconscious + seconds)
    return evolve(
        body,
        seconds_until_mendable=max(0, body.seconds_until_mendable - seconds),
        since_night=nights.age(body.since_night, seconds, _gap(view)),
        seconds_unconscious=out_for if _is_out_cold(body, view) else 0,
    )


def mend_if_slept(body: Body, seconds: int, ctx: Context) -> Body:
    """Mend if a night has just ended, once the timers have moved. Being unconscious is one long rest."""
    if not _can_mend(body, ctx):
        return body
    if ctx.rest:
        until = _until_night(ctx.rest, ctx)
        if seconds == until:
            return _mend(body, None, ctx)
        if nights.ends_too_soon(ctx.rest, seconds, until):
            nights.tell_too_soon(until - seconds, _gap(ctx), ctx)
    is_due = body.since_night is None and not body.seconds_until_mendable
    if is_due and body.seconds_unconscious >= ctx.tables.house.sleep_seconds:
        return _mend(body, "Time spent unconscious counts as sleep.", ctx)
    return body


def _gap(view: View) -> int:
    return view.tables.house.hours_between_recoveries * HOUR


def _until_night(rest: Rest, view: View) -> int:
    return nights.until_night(rest, view.state.since_night, _gap(view), view.state.seconds_until_mendable)


def _can_mend(body: Body, view: View) -> bool:
    return bool(body.wounds and view.stats["wounds-per-night"])


def _is_out_cold(body: Body, view: View) -> bool:
    counts = view.tables.house.unconsciousness_is_sleep
    return counts and _can_mend(body, view) and UNCONSCIOUS in body.conditions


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
        reason = because("Recovery", *steps, assumption=sentences(assumption, order, severed))
        ctx.tell("mended", f"Recovers from {wound.name}", reason)
    return evolve(body, since_night=0, seconds_unconscious=0)
