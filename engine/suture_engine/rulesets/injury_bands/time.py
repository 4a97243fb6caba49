"""Time, in combat and out: the decline, the day, the hold and Stun Points."""

from suture_engine.rules import because, evolve, format_time_left
from suture_engine.rules.hit_points import roll_amount
from suture_engine.rules.periods import advance, until_next

from . import nursing, recovery
from .bands import band_name, band_of, decline_period, decline_rate, is_declining
from .health import lose, settle
from .hits import STUN_POINTS, regain_stun_points
from .state import Body, Context, Day, View


def until_due(view: View) -> int | None:
    body, tables = view.state, view.tables
    if nursing.is_visit_due(body, view):
        return 1
    waits = [body.hold] if body.hold else []
    if recovery.is_counted(body, view):
        day = tables.recovery.day_seconds
        waits.append(until_next(body.day.elapsed, day) + day * (recovery.like_days(body, view) - 1))
    if is_declining(body, view):
        waits.append(until_next(body.since_decline, decline_period(body, view)))
    if view.rest and body.stun.lost:
        waits.append(until_next(body.stun.rested, tables.stun_points.recovery_seconds))
    return min(waits, default=None)


def until_days_end(view: View) -> int | None:
    """Seconds until their day ends, or None where the days ahead all change nothing."""
    body = view.state
    if not recovery.is_counted(body, view) or recovery.like_days(body, view) == recovery.MOST_DAYS_AT_ONCE:
        return None
    return until_next(body.day.elapsed, view.tables.recovery.day_seconds)


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    if nursing.is_visit_due(body, ctx):
        body = nursing.visit(body, ctx)
    during = ctx.with_state(body)
    # Counted down first, so that a hold which a nurse begins below is not cut short.
    hold_ends = body.hold == seconds
    if body.hold:
        body = evolve(body, hold=body.hold - seconds)
    if is_declining(body, ctx):
        body = _decline(body, seconds, ctx)
    if recovery.is_counted(body, ctx):
        body = _live_the_day(body, seconds, during, ctx)
    if hold_ends and body.hold == 0:
        body = _end_hold(body, ctx)
    if ctx.rest and body.stun.lost and not body.dead:
        body = _rest_off_stun(body, seconds, ctx)
    return body


def _decline(body: Body, seconds: int, ctx: Context) -> Body:
    due, elapsed = advance(body.since_decline, decline_period(body, ctx), seconds)
    body = evolve(body, since_decline=elapsed)
    if due:
        body = nursing.give_first_aid(body, ctx)
    if not due or not is_declining(body, ctx):
        return body
    loss, working = roll_amount("decline", band_of(body, ctx).decline, ctx)
    step = f"{decline_rate(body, ctx)} until stabilised: {working}."
    return lose(body, loss, "declined", "", because(band_name(body, ctx), step), ctx)


def _live_the_day(body: Body, seconds: int, during: View, ctx: Context) -> Body:
    ended, into_next = advance(body.day.elapsed, ctx.tables.recovery.day_seconds, seconds)
    since_injury = body.since_injury + seconds
    day = recovery.spend(body.day, seconds, since_injury, during)
    body = evolve(body, day=day, since_injury=since_injury)
    if not ended:
        return body
    body = recovery.end_days(body, ended, ctx)
    return evolve(body, day=recovery.spend(Day(), into_next, since_injury, during))


def _end_hold(body: Body, ctx: Context) -> Body:
    if not ctx.tables.house.hold_runs_out:
        return evolve(body, hold=None)
    body = nursing.give_first_aid(body, ctx)
    if body.hold != 0:
        return body
    assumption = "If nothing has healed when the hold runs out, the decline starts again."
    reason = because(band_name(body, ctx), assumption=assumption)
    ctx.tell_gm("hold-ended", "The hold has run out: First Aid can renew it", reason)
    return settle(body, evolve(body, stabilised=False), ctx)


def _rest_off_stun(body: Body, seconds: int, ctx: Context) -> Body:
    table = ctx.tables.stun_points
    due, rested = advance(body.stun.rested, table.recovery_seconds, seconds)
    body = evolve(body, stun=evolve(body.stun, rested=rested))
    if not due:
        return body
    amount, working = roll_amount("regain Stun Points", table.recovery, ctx)
    return regain_stun_points(body, amount, because(STUN_POINTS, f"Rest restores {working}."), ctx)


def drain(view: View) -> str | None:
    body = view.state
    if is_declining(body, view):
        return f"Losing {decline_rate(body, view)}"
    if body.hold and view.tables.house.hold_runs_out:
        return f"Held for only {format_time_left(body.hold)} more"
    return None
