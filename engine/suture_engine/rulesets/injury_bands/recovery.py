"""The end of a patient's day: healing, or the price of leaving the bed."""

from suture_engine.model.dice import NOTHING
from suture_engine.rules import because, count, evolve
from suture_engine.rules.hit_points import is_at_floor, roll_amount
from suture_engine.rules.periods import is_most

from .bands import band_name, band_of, daily_healing, is_declining, needs_bed, until_better
from .health import gain, lose
from .state import Body, Context, Day, View

MOST_DAYS_AT_ONCE = 36_500


def is_counted(body: Body, view: View) -> bool:
    """Whether their day matters. Under the game system's rest, it only spaces out the daily treatments."""
    if body.dead or not body.is_hurt or is_at_floor(body, view):
        return False
    return not view.host.rest or body.day.medicine_tried or body.day.nursed


def like_days(body: Body, view: View) -> int:
    """How many days can be played as one, because they are all alike and roll nothing."""
    if body.day != Day() or is_declining(body, view) or (view.rest and view.rest.nurse):
        return 1
    band, healing = band_of(body, view), daily_healing(body, view)
    if band.needs_bed and not view.rest:
        in_grace = body.since_injury < view.tables.house.bed_grace_seconds
        return MOST_DAYS_AT_ONCE if band.out_of_bed_loss == NOTHING and not in_grace else 1
    if healing.count:
        return 1
    return -(-until_better(body, view) // healing.bonus) if healing.bonus else MOST_DAYS_AT_ONCE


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
    healing, owed = daily_healing(body, ctx), body.day.medicine_owed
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
    if not view.rest and needs_bed(view.state, view):
        up = max(0, min(seconds, since_injury - view.tables.house.bed_grace_seconds))
    return evolve(day, elapsed=day.elapsed + seconds, seconds_up=day.seconds_up + up)
