"""Time, in combat and out: the decline, the day, the hold and Stun Points."""

from suture_engine.model.dice import NOTHING
from suture_engine.rules import because, count, evolve, say_duration
from suture_engine.rules.hit_points import is_at_floor, roll_amount
from suture_engine.rules.periods import advance, is_most, until_next

from . import bands, treatments
from .bands import band_name, band_of, is_declining
from .health import STUN_POINTS, gain, lose, regain_stun_points, settle
from .state import Body, Context, Day, View

MOST_DAYS_AT_ONCE = 36_500


def until_due(view: View) -> int | None:
    body, tables = view.state, view.tables
    if treatments.is_visit_due(body, view):
        return 1
    waits = [body.hold] if body.hold else []
    if is_counted(body, view):
        day = tables.recovery.day_seconds
        waits.append(until_next(body.day.elapsed, day) + day * (like_days(body, view) - 1))
    if is_declining(body, view):
        waits.append(until_next(body.since_decline, bands.decline_period(body, view)))
    if view.rest and body.stun.lost:
        waits.append(until_next(body.stun.rested, tables.stun_points.recovery_seconds))
    return min(waits, default=None)


def until_days_end(view: View) -> int | None:
    """Seconds until their day ends, or None where the days ahead all change nothing."""
    body = view.state
    if not is_counted(body, view) or like_days(body, view) == MOST_DAYS_AT_ONCE:
        return None
    return until_next(body.day.elapsed, view.tables.recovery.day_seconds)


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    if treatments.is_visit_due(body, ctx):
        body = treatments.visit(body, ctx)
    during = ctx.with_state(body)
    # Counted down first, so that a hold which a nurse begins below is not cut short.
    hold_ends = body.hold == seconds
    if body.hold:
        body = evolve(body, hold=body.hold - seconds)
    if is_declining(body, ctx):
        body = _decline(body, seconds, ctx)
    if is_counted(body, ctx):
        body = _live_the_day(body, seconds, during, ctx)
    if hold_ends and body.hold == 0:
        body = _end_hold(body, ctx)
    if ctx.rest and body.stun.lost and not body.dead:
        body = _rest_off_stun(body, seconds, ctx)
    return body


def _decline(body: Body, seconds: int, ctx: Context) -> Body:
    due, elapsed = advance(body.since_decline, bands.decline_period(body, ctx), seconds)
    body = evolve(body, since_decline=elapsed)
    if due:
        body = treatments.nurse_with("first-aid", body, ctx)
    if not due or not is_declining(body, ctx):
        return body
    loss, working = roll_amount("decline", band_of(body, ctx).decline, ctx)
    step = f"{bands.decline_rate(body, ctx)} until stabilised: {working}."
    return lose(body, loss, "declined", "", because(band_name(body, ctx), step), ctx)


def _live_the_day(body: Body, seconds: int, during: View, ctx: Context) -> Body:
    ended, into_next = advance(body.day.elapsed, ctx.tables.recovery.day_seconds, seconds)
    since_injury = body.since_injury + seconds
    day = spend(body.day, seconds, since_injury, during)
    body = evolve(body, day=day, since_injury=since_injury)
    if not ended:
        return body
    body = end_days(body, ended, ctx)
    return evolve(body, day=spend(Day(), into_next, since_injury, during))


def _end_hold(body: Body, ctx: Context) -> Body:
    if not ctx.tables.house.hold_runs_out:
        return evolve(body, hold=None)
    body = treatments.nurse_with("first-aid", body, ctx)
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
        return f"Losing {bands.decline_rate(body, view)}"
    if body.hold and view.tables.house.hold_runs_out:
        return f"Held for only {say_duration(body.hold)} more"
    return None


# The end of a patient's day: healing, or the price of leaving the bed.


def is_counted(body: Body, view: View) -> bool:
    """Whether their day matters. Under the game system's rest, it only spaces out the daily treatments."""
    if body.dead or not body.is_hurt or is_at_floor(body, view):
        return False
    return not view.host.rest or body.day.medicine_tried or body.day.nursed


def like_days(body: Body, view: View) -> int:
    """How many days can be played as one, because they are all alike and roll nothing."""
    if body.day != Day() or is_declining(body, view) or (view.rest and view.rest.nurse):
        return 1
    band, healing = band_of(body, view), bands.daily_healing(body, view)
    if band.needs_bed and not view.rest:
        in_grace = body.since_injury < view.tables.house.bed_grace_seconds
        return MOST_DAYS_AT_ONCE if band.out_of_bed_loss == NOTHING and not in_grace else 1
    if healing.count:
        return 1
    return -(-bands.until_better(body, view) // healing.bonus) if healing.bonus else MOST_DAYS_AT_ONCE


def end_days(body: Body, days: int, ctx: Context) -> Body:
    """Pay for days that have ended, by their present band. Several are only ever a run of `like_days`."""
    if ctx.host.rest:
        return body
    band, name = band_of(body, ctx), band_name(body, ctx)
    out_of_bed = band.needs_bed and is_out_of_bed(body.day, ctx)
    if out_of_bed and band.out_of_bed_loss != NOTHING:
        loss, working = roll_amount("day out of bed", band.out_of_bed_loss, ctx)
        step = f"A day out of bed heals nothing, and costs {working}."
        assumption = "A day is out of bed if most of it was spent needing one and not resting."
        reason = because(name, step, assumption=assumption)
        return lose(body, loss, "out-of-bed", "for a day out of bed", reason, ctx)
    if not out_of_bed and not is_declining(body, ctx):
        return _heal_naturally(body, days, ctx)
    if body.day.medicine_owed:
        why = "without a day in bed" if out_of_bed else "until First Aid has stabilised them"
        ctx.tell("no-healing", "The day's Medicine is wasted", because(name, f"Nothing heals {why}."))
    return body


def _heal_naturally(body: Body, days: int, ctx: Context) -> Body:
    healing, owed = bands.daily_healing(body, ctx), body.day.medicine_owed
    if healing == NOTHING and not owed:
        return body
    amount, working = roll_amount("natural healing", healing, ctx)
    source = "Natural healing" if healing == band_of(body, ctx).healing else "Healing with First Aid"
    steps = [f"{source}: {working}" + (f" × {count(days, 'day')}." if days > 1 else ".")]
    amount *= days
    if owed:
        extra, working = roll_amount("medicine", owed, ctx)
        steps.append(f"Medicine: {working}.")
        amount += extra
    return gain(body, amount, because(band_name(body, ctx), *steps), ctx)


def is_out_of_bed(day: Day, view: View) -> bool:
    return day.left_bed or is_most(day.seconds_up, view.tables.recovery.day_seconds)


def spend(day: Day, seconds: int, since_injury: int, view: View) -> Day:
    """`view` has them as they were during the seconds, and `since_injury` is as it stands after them."""
    up = 0
    if not view.rest and bands.needs_bed(view.state, view):
        up = max(0, min(seconds, since_injury - view.tables.house.bed_grace_seconds))
    return evolve(day, elapsed=day.elapsed + seconds, seconds_up=day.seconds_up + up)
