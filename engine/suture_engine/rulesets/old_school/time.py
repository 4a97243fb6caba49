"""Time. A reset ends each round of combat, and comes once a round outside it."""

from suture_engine.rules import because, count, evolve, format_duration
from suture_engine.rules.hit_points import bearable, take_hp
from suture_engine.rules.nursing import nurse_of
from suture_engine.rules.periods import advance, until_next

from . import nursing
from .checks import hardiness_save
from .health import dead_at, settle, tidy
from .recovery import is_recuperating, live_the_day
from .state import Body, Care, Context, View
from .treatments import stabilize


def start_turn(body: Body, ctx: Context) -> Body:
    return _run_timers(body, ctx.tables.house.round_seconds, ctx)


def end_round(body: Body, ctx: Context) -> Body:
    return _reset(evolve(body, since_reset=0), 1, None, ctx)


def until_due(view: View) -> int | None:
    body, round_seconds = view.state, view.tables.house.round_seconds
    if nursing.is_visit_due(body, view):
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
    if nursing.is_visit_due(body, ctx):
        body = nursing.visit(body, seconds, ctx)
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
