"""The daily check to regain HP (rulebook: Recuperation)."""

from attrs import evolve

from suture_engine.core.checks import Modifier
from suture_engine.core.events import Reason
from suture_engine.core.names import count, label
from suture_engine.core.periods import advance

from .checks import hardiness_check
from .state import Body, Conditions, Context, Day, View
from .thresholds import gain

RECUPERATION = "Recuperation"


def is_recuperating(body: Body, view: View) -> bool:
    return body.is_hurt and not view.host.rest


def live_the_day(body: Body, seconds: int, ctx: Context) -> Body:
    ended, elapsed = advance(body.day.elapsed, ctx.tables.recuperation.day_seconds, seconds)
    now, earlier = _present_conditions(ctx), body.day.worst
    worst = earlier if earlier and earlier.cr >= now.cr else now
    # The rest of the fight, and the walk to a bed, do not spoil the day.
    counts = ctx.rest is not None or body.since_injury > ctx.tables.house.bed_grace_seconds
    day = evolve(body.day, elapsed=elapsed, worst=worst if counts else earlier)
    body = evolve(body, day=day)
    if not ended:
        return body
    body = evolve(body, day=Day(elapsed, now if elapsed and counts else None))
    if body.bleeding:
        reason = Reason(RECUPERATION, (), "Nobody recuperates while bleeding.")
        ctx.tell("no-recuperation", "Does not recuperate", reason)
        return body
    return _recuperate(body, worst, day.care_bonus or 0, ctx)


def _present_conditions(view: View) -> Conditions:
    house = view.tables.house
    name = view.rest.conditions.get("conditions", house.plain_rest) if view.rest else house.not_resting
    return Conditions(name, view.tables.recuperation.conditions[name])


def _recuperate(body: Body, worst: Conditions, care_bonus: int, ctx: Context) -> Body:
    house, per_rank = ctx.tables.house, ctx.tables.recuperation.hp_per_rank
    result = hardiness_check("recuperate", worst.cr, ctx, Modifier("care", care_bonus))
    assumption = None
    if not ctx.rest or worst.name != ctx.rest.conditions.get("conditions"):
        assumption = {
            house.plain_rest: f"A rest that names no conditions counts as {label(house.plain_rest)}.",
            house.not_resting: f"Any time that is not a rest counts as {label(house.not_resting)}.",
        }.get(worst.name)
    step = f"The day's worst conditions: {label(worst.name)}, CR {worst.cr}."
    reason = result.explain(RECUPERATION, step, assumption=assumption)
    if not result.ranks:
        ctx.tell("no-recuperation", "Does not recuperate", reason)
        return body
    ranks = f"{count(result.ranks, 'rank')} of success, at {per_rank} HP each."
    return gain(body, result.ranks * per_rank, reason.plus(ranks), ctx)
