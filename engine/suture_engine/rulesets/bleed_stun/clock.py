"""Time passing, by turns or by the clock: what falls due, and in which order."""

from suture_engine.model.copying import evolve
from suture_engine.rules.hit_points import is_at_floor

from . import first_aid, illness, nursing, posture, pressure, recovery, rounds, second_aid, stitching
from .ailments import span
from .state import Body, Context, Task, View
from .thresholds import is_alert

FINISH = {
    Task.STITCH: stitching.finish,
    Task.FIRST_AID: first_aid.finish,
    Task.SECOND_AID: second_aid.finish,
}


def start_turn(body: Body, ctx: Context) -> Body:
    timing = "Each round is charged as the sufferer's turn starts."
    seconds = ctx.tables.house.round_seconds
    body = rounds.charge(rounds.begin_round(body), seconds, timing, ctx)
    body = _move_timers(body, seconds, ctx, if_dead=0)
    if body.stun and is_alert(body, ctx):
        rounds.tell_stun(body, ctx)
    return body


def until_due(view: View) -> int | None:
    deadlines = [
        *rounds.deadlines(view),
        *pressure.deadlines(view),
        *recovery.deadlines(view),
        *(work.seconds_left for work in view.state.work),
        *illness.deadlines(view),
        *nursing.deadlines(view),
        *posture.deadlines(view),
    ]
    return max(1, min(deadlines)) if deadlines else None


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    timing = f"Outside combat a round is charged every {ctx.tables.house.round_seconds} seconds."
    body = nursing.rescue(body, ctx)
    # Death comes in the last second, and the timers stop there however the time was divided.
    body = _move_timers(rounds.charge(body, seconds, timing, ctx), seconds, ctx, if_dead=seconds - 1)
    body = posture.rise_unasked(rounds.shake_off_stun(body, seconds, ctx), ctx)
    return nursing.nurse(body, ctx) if ctx.rest and ctx.rest.nurse and seconds == until_due(ctx) else body


def drain(view: View) -> str | None:
    body, length = view.state, view.tables.house.round_seconds
    if is_at_floor(body, view):
        return None
    # An incubation is left out: a warning about it would tell the table that something is wrong.
    quick = any(each.stage and span(each.ailment.interval, length) <= length for each in body.illnesses)
    dangers = (
        (body.bleeding, f"bleeding {body.bleeding} a round"),
        (body.shock, "in shock"),
        (quick, "sickening by the round"),
    )
    return ", ".join(text for applies, text in dangers if applies).capitalize() or None


def _move_timers(body: Body, seconds: int, ctx: Context, *, if_dead: int) -> Body:
    # No step starts a timer that a later one moves, so what begins now is not aged by the time just gone.
    for step in (pressure.hold_pressure, recovery.recover, _carry_on_work, illness.run_course):
        body = step(body, if_dead if body.dead else seconds, ctx)
    return body


def _carry_on_work(body: Body, seconds: int, ctx: Context) -> Body:
    if not body.work:
        return body
    done = [work for work in body.work if work.seconds_left <= seconds]
    going = (evolve(work, seconds_left=work.seconds_left - seconds) for work in body.work if work not in done)
    body = evolve(body, work=tuple(going))
    for work in done:
        if not body.dead:
            body = FINISH[work.task](body, work, ctx)
    return body
