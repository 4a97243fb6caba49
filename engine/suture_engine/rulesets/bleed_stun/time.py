"""What turns and the clock do to a body, and in which order.

A round first charges bleeding and shock, and then moves the timers: pressure, recovery, a healer's work and
illness. In combat that happens as the sufferer's turn starts, and stun wears off as it ends.

Outside combat each bleed, the shock and the stun count their own rounds, from when they began. `until_due` is
the nearest of every topic's deadlines, and the rounds before it are charged in one sum.
"""

from bisect import bisect_left
from collections.abc import Iterator

from suture_engine.rules import DAY, because, capital, count, evolve
from suture_engine.rules.hit_points import bearable, is_at_floor
from suture_engine.rules.periods import advance
from suture_engine.rules.speed import speed_text

from . import illness, own_wounds, penalties, recovery, treatments, triage
from .health import after_loss, dead_at, dying_at, is_alert, is_draining, reconcile
from .penalties import bar_to_moving, walking_speed
from .state import Bleed, Body, Context, Flow, Shock, Task, View
from .tables import OWN_RULE, Tables, span
from .work import hold_pressure, pressure_deadlines

FINISH = {
    Task.STITCH: treatments.finish_stitching,
    Task.FIRST_AID: treatments.finish_first_aid,
    Task.SECOND_AID: treatments.finish_second_aid,
}


def start_turn(body: Body, ctx: Context) -> Body:
    timing = "Each round is charged as the sufferer's turn starts."
    seconds = ctx.tables.house.round_seconds
    body = _charge(_begin_round(body), seconds, timing, ctx)
    body = _move_timers(body, seconds, ctx, if_dead=0)
    if body.stun and is_alert(body, ctx):
        _tell_stun(body, ctx)
    return body


def until_due(view: View) -> int | None:
    if _would_rise(view.state, view):
        return 1
    body, deadlines = view.state, [*recovery.deadlines(view)]
    if body.bleeds or body.shock or body.stun:
        deadlines += (*_round_deadlines(view), *pressure_deadlines(view))
    if body.work:
        deadlines += [work.seconds_left for work in body.work]
    if body.illnesses or body.after_effects:
        deadlines += illness.deadlines(view)
    if body.rolled_wounds:
        deadlines += own_wounds.deadlines(body)
    if view.rest:
        deadlines += triage.nursing_deadlines(view)
    return max(1, min(deadlines)) if deadlines else None


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    timing = f"Outside combat a round is charged every {ctx.tables.house.round_seconds} seconds."
    if ctx.rest:
        body = triage.rescue(body, ctx)
    # Death comes in the last second, and the timers stop there however the time was divided.
    body = _move_timers(_charge(body, seconds, timing, ctx), seconds, ctx, if_dead=seconds - 1)
    body = _rise_unasked(_shake_off_stun(body, seconds, ctx), ctx)
    return triage.nurse(body, ctx) if ctx.rest and ctx.rest.nurse and seconds == until_due(ctx) else body


def forget_timers(body: Body, seconds: int, tables: Tables) -> Body:
    young, day = tables.bleeding.clot_seconds - seconds, body.day
    bleeds = [evolve(b, seconds=0) if b.held_by and 0 < b.seconds < young else b for b in body.bleeds]
    # After a sleepless day, it also matters how early in this one they wake.
    if day.seconds < DAY - seconds and not day.follows_sleepless:
        day = evolve(day, seconds=0)
    return evolve(body, bleeds=tuple(bleeds), day=day)


def drain(view: View) -> str | None:
    body, length = view.state, view.tables.house.round_seconds
    if is_at_floor(body, view):
        return None
    dangers = [f"bleeding {rate} a round"] if (rate := body.bleeding) else []
    if body.shock:
        dangers.append("in shock")
    # An incubation is left out: a warning about it would tell the players that something is wrong.
    if body.illnesses and any(
        each.stage and span(each.ailment.interval, length) <= length for each in body.illnesses
    ):
        dangers.append("sickening by the round")
    return ", ".join(dangers).capitalize() or None


def _move_timers(body: Body, seconds: int, ctx: Context, *, if_dead: int) -> Body:
    # No phase starts a timer that a later one moves, so what begins now is not aged by the time just gone.
    for phase in (
        hold_pressure,
        recovery.recover,
        _carry_on_work,
        illness.run_course,
        own_wounds.heal_with_time,
    ):
        body = phase(body, if_dead if body.dead else seconds, ctx)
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
    return recovery.settle_dressings(body, seconds, ctx) if done and not body.dead else body


def _round_deadlines(view: View) -> Iterator[int]:
    """When bleeds and stun end, and when losses fall due: one sum, up to a tick that crosses a threshold."""
    body, house = view.state, view.tables.house
    if most := view.tables.limits.most_bleeding_rounds:
        for bleed in body.bleeds_that_are(Flow.OPEN):
            yield (most - bleed.rounds) * house.round_seconds - bleed.seconds
    if body.stun:
        rounds = -(-body.stun // house.actions_per_turn)
        yield rounds * house.round_seconds - min(body.stun_seconds, house.round_seconds - 1)
    if is_draining(view):
        below = (line for line in (0, dying_at(view), dead_at(view)) if line < body.hp)
        margin = 1 if body.stabilised else body.hp - max(below, default=body.hp - 1)
        # The extra round is for one that treating the shock has spared.
        times = range((margin + 1) * house.round_seconds + 1)
        bleeds = body.bleeds_that_are(Flow.OPEN)
        yield bisect_left(
            times, margin, key=lambda t: _blood_lost(bleeds, t, view) + _shock_lost(body, t, view)
        )
    if body.shock and (body.shock.tried_this_round or body.shock.missed_this_round):
        yield house.round_seconds - body.shock.seconds


def _charge(body: Body, seconds: int, timing: str, ctx: Context) -> Body:
    if not (body.shock or body.bleeds_that_are(Flow.OPEN)):
        return body
    body = after_loss(_suffer_shock(_bleed(body, seconds, timing, ctx), seconds, timing, ctx), body.hp, ctx)
    most = ctx.tables.limits.most_bleeding_rounds
    return _close_spent_bleeds(body, most, ctx) if most else body


def _close_spent_bleeds(body: Body, most: int, ctx: Context) -> Body:
    for bleed in body.bleeds_that_are(Flow.OPEN):
        if bleed.rounds >= most:
            reason = because(OWN_RULE, f"A bleed closes by itself after {count(most, 'round')}.")
            ctx.tell("closed", f"{capital(bleed.named(ctx.state))} closes by itself", reason)
            others = tuple(other for other in body.bleeds if other.id != bleed.id)
            body = treatments.stabilise_if_treated(evolve(body, bleeds=others), ctx)
    return body


def _begin_round(body: Body) -> Body:
    """Restart the counts of rounds, since in combat everything follows the sufferer's turn."""
    mid_round = body.bleeds and [each for each in body.bleeds if each.seconds and each.flow is Flow.OPEN]
    if not (mid_round or body.shock or body.stun or body.stun_seconds or body.stun_this_turn):
        return body
    for bleed in mid_round:
        body = body.with_bleed(evolve(bleed, seconds=0))
    shock = body.shock and evolve(body.shock, seconds=0)
    return evolve(body, shock=shock, stun_seconds=0, stun_this_turn=body.stun)


def end_turn(body: Body, ctx: Context) -> Body:
    if not body.stun_this_turn:
        return body
    spent = min(body.stun_this_turn, ctx.tables.house.actions_per_turn)
    return _wear_off_stun(evolve(body, stun_this_turn=0), spent, ctx)


def _shake_off_stun(body: Body, seconds: int, ctx: Context) -> Body:
    if not body.stun:
        return body
    rounds, left = advance(body.stun_seconds, ctx.tables.house.round_seconds, seconds)
    return _wear_off_stun(evolve(body, stun_seconds=left), rounds * ctx.tables.house.actions_per_turn, ctx)


def _tell_stun(body: Body, ctx: Context) -> None:
    now = ctx.with_state(body)
    actions, speed = penalties.actions(now, acting=True), penalties.speed(now, acting=True)
    reason = because(
        "Stun",
        f"Stun {body.stun}: each point costs an action and 1 speed.",
        assumption=f"Stun {ctx.tables.house.actions_per_turn} takes all of a turn's actions.",
    )
    text = f"Stunned: {penalties.actions_text(now, actions)}, speed {speed_text(ctx, speed)}"
    ctx.tell("stunned-turn", text, reason)


def _blood_lost(bleeds: tuple[Bleed, ...], seconds: int, view: View) -> int:
    length = view.tables.house.round_seconds
    return sum([each.rate * advance(each.seconds, length, seconds)[0] for each in bleeds])


def _shock_lost(body: Body, seconds: int, view: View) -> int:
    if not body.shock:
        return 0
    rounds, _ = advance(body.shock.seconds, view.tables.house.round_seconds, seconds)
    return view.tables.shock.loss_per_round * max(0, rounds - body.shock.eased_this_round)


def _bleed(body: Body, seconds: int, timing: str, ctx: Context) -> Body:
    bleeds = body.bleeds_that_are(Flow.OPEN)
    if not bleeds:
        return body
    loss, steps = bearable(_blood_lost(bleeds, seconds, ctx), body, ctx), []
    for bleed in bleeds:
        rounds, left = advance(bleed.seconds, ctx.tables.house.round_seconds, seconds)
        nursed = bleed.nursed_this_round and not rounds
        bled = bleed.rounds + rounds if ctx.tables.limits.most_bleeding_rounds else 0
        if (left, nursed, bled) != (bleed.seconds, bleed.nursed_this_round, bleed.rounds):
            body = body.with_bleed(evolve(bleed, seconds=left, nursed_this_round=nursed, rounds=bled))
        if rounds:
            steps.append(f"Bleed {bleed.id} ({bleed.source}): {bleed.rate} a round.")
        if rounds > 1:
            steps.append(f"{bleed.rate} × {rounds} rounds = {bleed.rate * rounds}.")
    if not loss:
        return body
    hp = body.hp - loss
    if ctx.host.dying and not hp:
        steps.append("HP stops at 0.")
    ctx.tell("blood-loss", f"Bleeds {loss}", because("Bleeding", *steps, assumption=timing), hp=(body.hp, hp))
    return reconcile(evolve(body, hp=hp, blood_loss=body.blood_loss + loss))


def _suffer_shock(body: Body, seconds: int, timing: str, ctx: Context) -> Body:
    if not body.shock:
        return body
    rounds, left = advance(body.shock.seconds, ctx.tables.house.round_seconds, seconds)
    if loss := _shock_lost(body, seconds, ctx):
        step = f"Shock costs {ctx.tables.shock.loss_per_round} HP a round, for {count(rounds, 'round')}."
        reason = because("Dying", step, assumption=timing)
        ctx.tell("shock-loss", f"Loses {loss} to shock", reason, hp=(body.hp, body.hp - loss))
    shock = Shock(body.shock.diagnosed, body.shock.successes) if rounds else body.shock
    return evolve(body, hp=body.hp - loss, shock=evolve(shock, seconds=left))


def _wear_off_stun(body: Body, most: int, ctx: Context) -> Body:
    worn = min(body.stun, most)
    if body.dead or not worn:
        return body
    left = body.stun - worn
    reason = because("Stun", f"Each lost action clears a point: {body.stun} − {worn} = {left}.")
    ctx.tell("stun-wears-off", f"Stun down to {left}" if left else "Stun wears off", reason)
    return evolve(body, stun=left, stun_seconds=body.stun_seconds if left else 0)


def _rise_unasked(body: Body, ctx: Context) -> Body:
    if not _would_rise(body, ctx):
        return body
    ctx.tell("stood", "Stands up", because("Stun", assumption="Outside combat, whoever can stand gets up."))
    return evolve(body, prone=False)


def _would_rise(body: Body, view: View) -> bool:
    if not body.prone or body.stun:
        return False
    return not bar_to_moving(view.with_state(body)) and walking_speed(body, view) > 0
