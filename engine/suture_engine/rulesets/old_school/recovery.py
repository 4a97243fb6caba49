"""The daily check to regain HP (rulebook: Recuperation)."""

from suture_engine.rules import because, count, evolve, label
from suture_engine.rules.checks import Modifier
from suture_engine.rules.periods import advance, is_most

from .checks import hardiness_check
from .health import gain
from .state import Body, Conditions, Context, Day, View

RECUPERATION = "Recuperation"


def is_recuperating(body: Body, view: View) -> bool:
    return body.is_hurt and not view.host.rest


def live_the_day(body: Body, seconds: int, ctx: Context) -> Body:
    ended, into_next = advance(body.day.elapsed, ctx.tables.recuperation.day_seconds, seconds)
    if not ended:
        return evolve(body, day=_spend(body.day, seconds, body, ctx))
    day = _spend(body.day, seconds - into_next, body, ctx)
    body = evolve(body, day=_spend(Day(), into_next, body, ctx) if into_next else Day())
    if body.bleeding:
        reason = because(RECUPERATION, assumption="Nobody recuperates while bleeding.")
        ctx.tell("no-recuperation", "Does not recuperate", reason)
        return body
    return _recuperate(body, day, ctx)


def conditions_of(day: Day, view: View) -> Conditions:
    """A day's conditions: those of most of its rest, if it had a night's sleep or was mostly rest."""
    if day.worst:
        return day.worst
    seconds = day.spent.seconds
    if day.slept or is_most(sum(seconds.values()), day.spent.total):
        return max(day.rests, key=lambda each: (seconds[each.name], each.cr))
    return _named(view.tables.house.not_resting, view)


def _named(name: str, view: View) -> Conditions:
    return Conditions(name, view.tables.recuperation.conditions[name])


def _spend(day: Day, seconds: int, body: Body, view: View) -> Day:
    """`body` is as it stands once the seconds have passed."""
    house, rest, elapsed = view.tables.house, view.rest, day.elapsed + seconds
    if not rest:
        counted = max(0, min(seconds, body.since_injury - house.bed_grace_seconds))
        return evolve(day, elapsed=elapsed, spent=day.spent.plus(counted, ()))
    slept = seconds >= rest.until_waking or min(elapsed, rest.elapsed + seconds) >= rest.sleep
    now = _named(rest.conditions.get("conditions", house.plain_rest), view)
    spent, rests = day.spent.plus(seconds, [now.name]), (*(e for e in day.rests if e.name != now.name), now)
    return evolve(day, elapsed=elapsed, spent=spent, rests=rests, slept=day.slept or slept)


def _recuperate(body: Body, day: Day, ctx: Context) -> Body:
    house, per_rank = ctx.tables.house, ctx.tables.recuperation.hp_per_rank
    conditions = conditions_of(day, ctx)
    result = hardiness_check("recuperate", conditions.cr, ctx, Modifier("care", day.care_bonus or 0))
    assumption = None
    if not ctx.rest or conditions.name != ctx.rest.conditions.get("conditions"):
        assumption = {
            house.plain_rest: f"A rest that names no conditions counts as {label(house.plain_rest)}.",
            house.not_resting: f"A day without a night's sleep counts as {label(house.not_resting)}.",
        }.get(conditions.name)
    step = f"The day's conditions: {label(conditions.name)}, CR {conditions.cr}."
    reason = result.explain(RECUPERATION, step, assumption=assumption)
    if not result.ranks:
        ctx.tell("no-recuperation", "Does not recuperate", reason)
        return body
    ranks = f"{count(result.ranks, 'rank')} of success, at {per_rank} HP each."
    return gain(body, result.ranks * per_rank, reason.plus(ranks), ctx)
