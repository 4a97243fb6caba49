"""The end of a patient's day: healing, or the price of leaving the bed."""

from attrs import evolve

from suture_engine.core.dice import NOTHING
from suture_engine.core.events import Reason
from suture_engine.core.hit_points import is_at_floor, roll_amount
from suture_engine.core.names import count

from .bands import band_name, band_of, daily_healing, is_declining, until_better
from .state import Body, Context, Day, View
from .thresholds import gain, lose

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
        return MOST_DAYS_AT_ONCE if band.out_of_bed_loss == NOTHING else 1
    if healing.count:
        return 1
    return -(-until_better(body, view) // healing.bonus) if healing.bonus else MOST_DAYS_AT_ONCE


def end_days(body: Body, days: int, ctx: Context) -> Body:
    """The band that they are in now decides. More than one day is only ever a run of `like_days`."""
    if ctx.host.rest:
        return body
    band, name = band_of(body, ctx), band_name(body, ctx)
    out_of_bed = band.needs_bed and body.day.left_bed
    if out_of_bed and band.out_of_bed_loss != NOTHING:
        loss, working = roll_amount("day out of bed", band.out_of_bed_loss, ctx)
        steps = (f"A day not spent wholly in bed heals nothing, and costs {working}.",)
        reason = Reason(
            name, steps, "Any time that is not a rest is time out of bed, except just after an injury."
        )
        return lose(body, loss, "out-of-bed", "for a day out of bed", reason, ctx)
    if not out_of_bed and not is_declining(body, ctx):
        return _heal_naturally(body, days, ctx)
    if body.day.medicine_owed:
        why = "without a whole day in bed" if out_of_bed else "until First Aid has stabilised them"
        ctx.tell("no-healing", "The day's Medicine is wasted", Reason(name, (f"Nothing heals {why}.",)))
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
    return gain(body, amount, Reason(band_name(body, ctx), tuple(steps)), ctx)


def spend(day: Day, seconds: int, since_injury: int, view: View) -> Day:
    """`since_injury` is as it stands once the seconds have passed."""
    resting = view.rest or view.host.rest
    up = seconds > 0 and not resting and since_injury > view.tables.house.bed_grace_seconds
    return evolve(day, elapsed=day.elapsed + seconds, left_bed=day.left_bed or up)
