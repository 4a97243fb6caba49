"""Time. A reset ends each round of combat, and comes once a round outside it. Each day has a check."""

from suture_engine.rules import because, count, evolve, format_duration, label
from suture_engine.rules.checks import Modifier
from suture_engine.rules.hit_points import bearable, take_hp
from suture_engine.rules.nursing import nurse_of
from suture_engine.rules.periods import advance, is_most, until_next

from . import treatments
from .checks import hardiness, hardiness_save, roll_check
from .health import dead_at, gain, is_recuperating, settle, tidy
from .state import Body, Care, Conditions, Context, Day, View
from .treatments import stabilize

RECUPERATION = "Recuperation"


def start_turn(body: Body, ctx: Context) -> Body:
    return _run_timers(body, ctx.tables.house.round_seconds, ctx)


def end_round(body: Body, ctx: Context) -> Body:
    return _reset(evolve(body, since_reset=0), 1, None, ctx)


def until_due(view: View) -> int | None:
    body, round_seconds = view.state, view.tables.house.round_seconds
    if treatments.is_visit_due(body, view):
        return 1
    waits = [body.charge.seconds_left] if body.charge else []
    if body.awaits_reset:
        waits.append(until_next(body.since_reset, round_seconds) + round_seconds * (_like_resets(view) - 1))
    if is_recuperating(body, view):
        waits.append(until_next(body.day.elapsed, view.tables.recuperation.day_seconds))
    elif body.is_hurt and (seconds := _until_too_late_to_bind(body, view)):
        waits.append(seconds)
    elif body.bleeding and not body.is_hurt:
        # The first loss starts their day.
        waits.append(until_next(body.since_reset, round_seconds))
    return min(waits, default=None)


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    if treatments.is_visit_due(body, ctx):
        body = treatments.visit(body, seconds, ctx)
    was_hurt = body.is_hurt
    if body.awaits_reset:
        resets, elapsed = advance(body.since_reset, ctx.tables.house.round_seconds, seconds)
        body = evolve(body, since_reset=elapsed)
        if resets:
            if body.bleeding and (nurse := nurse_of(ctx)):
                body = stabilize(body, None, Care(nurse), ctx)
            period = format_duration(ctx.tables.house.round_seconds)
            body = _reset(body, resets, f"Outside combat a reset comes every {period}.", ctx)
    return _run_timers(body, seconds, ctx) if was_hurt else _count_down_charge(body, seconds)


def _like_resets(view: View) -> int:
    """How many resets can be played as one: they roll nothing, and only the last drops or kills."""
    body = view.state
    if body.stun or (view.rest and view.rest.nurse):
        return 1
    brink = dead_at(body, view) if body.is_down else 0
    return max(1, -((brink - body.hp) // view.tables.bleeding.loss_per_reset))


def _run_timers(body: Body, seconds: int, ctx: Context) -> Body:
    body = _count_down_charge(body, seconds)
    if body.dead or not body.is_hurt:
        return body
    if ctx.host.rest:
        counted = min(seconds, _until_too_late_to_bind(body, ctx))
        return evolve(body, since_injury=body.since_injury + counted)
    return live_the_day(evolve(body, since_injury=body.since_injury + seconds), seconds, ctx)


def _until_too_late_to_bind(body: Body, view: View) -> int:
    return max(0, view.tables.first_aid.bind_within_seconds + 1 - body.since_injury)


def _count_down_charge(body: Body, seconds: int) -> Body:
    if body.charge is None:
        return body
    left = body.charge.seconds_left - seconds
    return evolve(body, charge=evolve(body.charge, seconds_left=left) if left > 0 else None)


def _reset(body: Body, resets: int, assumption: str | None, ctx: Context) -> Body:
    """Ongoing damage comes first, and then recovery checks."""
    if body.bleeding:
        rate = ctx.tables.bleeding.loss_per_reset
        loss = bearable(rate * resets, body, ctx)
        step = f"{rate} HP at each reset" + (f", for {resets} resets." if resets > 1 else ".")
        reason = because("Dying", step, assumption=assumption)
        body = settle(body, take_hp(body, loss, "bled", f"Bleeds {loss}", reason, ctx), ctx)
    return tidy(_shake_off_stun(body, ctx))


def _shake_off_stun(body: Body, ctx: Context) -> Body:
    stun, longest = body.stun, ctx.tables.house.longest_stun_resets
    if stun is None:
        return body
    result = hardiness_save("shake off stun", stun.cr, ctx)
    if not result.ranks and stun.resets + 1 < longest:
        ctx.tell("still-stunned", "Still stunned", result.explain("Stunned"))
        return evolve(body, stun=evolve(stun, resets=stun.resets + 1))
    assumption = None if result.ranks else f"A stun lasts {count(longest, 'reset')} at most."
    ctx.tell("stun-ended", "No longer stunned", result.explain("Stunned", assumption=assumption))
    return evolve(body, stun=None)


def drain(view: View) -> str | None:
    return f"Bleeding {view.tables.bleeding.loss_per_reset} a round" if view.state.bleeding else None


# The daily check to regain HP (rulebook: Recuperation).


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
    pool = hardiness(ctx, Modifier("care", day.care_bonus or 0))
    result = roll_check("recuperate", pool, conditions.cr, None, ctx)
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
