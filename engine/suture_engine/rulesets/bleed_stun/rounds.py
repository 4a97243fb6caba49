"""What a round costs: bleeding and shock as a turn starts, and stun wearing off as it ends."""

from attrs import evolve

from suture_engine.core.events import Reason
from suture_engine.core.names import count

from . import penalties
from .pressure import hold_pressure
from .state import Body, Context, View
from .thresholds import after_loss, dead_at, dying_at

TIMING = "Each round is charged as the sufferer's turn starts."


def start_turn(body: Body, ctx: Context) -> Body:
    if body.dead:
        return body
    body = evolve(_charge(body, 1, TIMING, ctx), stun_this_turn=body.stun, seconds_into_round=0)
    if body.stun and body.can_act:
        _tell_stun(body, ctx)
    return body


def end_turn(body: Body, ctx: Context) -> Body:
    spent = min(body.stun_this_turn, ctx.tables.house.actions_per_turn)
    return _wear_off_stun(evolve(body, stun_this_turn=0), spent, ctx)


def until_due(view: View) -> int | None:
    rounds = _rounds_until_change(view)
    if rounds is None:
        return None
    return max(1, rounds * view.tables.house.round_seconds - view.state.seconds_into_round)


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    house = ctx.tables.house
    rounds, rest = divmod(body.seconds_into_round + seconds, house.round_seconds)
    if rounds:
        timing = f"Outside combat a round is charged every {house.round_seconds} seconds."
        body = _wear_off_stun(_charge(body, rounds, timing, ctx), rounds * house.actions_per_turn, ctx)
    return evolve(body, seconds_into_round=rest)


def _rounds_until_change(view: View) -> int | None:
    """How many rounds can be charged in one sum, because nothing in them but the last crosses a threshold."""
    body = view.state
    if body.dead:
        return None
    if (
        body.held_bleeds
        or (body.stabilised and body.bleeding)
        or (body.shock and body.shock.tried_this_round)
    ):
        return 1
    limits = []
    if body.stun:
        limits.append(-(-body.stun // view.tables.house.actions_per_turn))
    if loss := body.bleeding + (view.tables.shock.loss_per_round if body.shock else 0):
        threshold = max((t for t in (0, dying_at(view), dead_at(view)) if t < body.hp), default=body.hp - 1)
        limits.append(-((threshold - body.hp) // loss))
    return min(limits, default=None)


def _charge(body: Body, rounds: int, timing: str, ctx: Context) -> Body:
    hp_before = body.hp
    body = _bleed(body, rounds, timing, ctx)
    body = _suffer_shock(body, rounds, timing, ctx)
    body = hold_pressure(body, rounds * ctx.tables.house.round_seconds, ctx)
    return after_loss(body, hp_before, ctx)


def _bleed(body: Body, rounds: int, timing: str, ctx: Context) -> Body:
    loss = body.bleeding * rounds
    if not loss:
        return body
    steps = [f"Bleed {bleed.id} ({bleed.source}): {bleed.rate} a round." for bleed in body.open_bleeds]
    if rounds > 1:
        steps.append(f"{body.bleeding} × {rounds} rounds = {loss}.")
    hp = body.hp - loss
    ctx.tell("blood-loss", f"Bleeds {loss}", Reason("Bleeding", tuple(steps), timing), hp=(body.hp, hp))
    return evolve(body, hp=hp, blood_loss=min(body.blood_loss + loss, max(0, body.max_hp - hp)))


def _suffer_shock(body: Body, rounds: int, timing: str, ctx: Context) -> Body:
    if not body.shock:
        return body
    rate = ctx.tables.shock.loss_per_round
    loss = rate * (rounds - body.shock.eased_this_round)
    if loss:
        reason = Reason("Dying", (f"Shock costs {rate} HP a round, for {count(rounds, 'round')}.",), timing)
        ctx.tell("shock-loss", f"Loses {loss} to shock", reason, hp=(body.hp, body.hp - loss))
    shock = evolve(body.shock, tried_this_round=False, eased_this_round=False)
    return evolve(body, hp=body.hp - loss, shock=shock)


def _tell_stun(body: Body, ctx: Context) -> None:
    now = ctx.with_state(body)
    actions, speed = penalties.actions(now, acting=True), penalties.speed(now, acting=True)
    reason = Reason(
        "Stun",
        (f"Stun {body.stun}: each point costs an action and 1 speed.",),
        f"A turn has {ctx.tables.house.actions_per_turn} actions.",
    )
    ctx.tell("stunned-turn", f"Stunned: {count(actions, 'action')}, speed {speed}", reason)


def _wear_off_stun(body: Body, most: int, ctx: Context) -> Body:
    worn = min(body.stun, most)
    if body.dead or not worn:
        return body
    left = body.stun - worn
    reason = Reason("Stun", (f"Each lost action clears a point: {body.stun} − {worn} = {left}.",))
    ctx.tell("stun-wears-off", f"Stun down to {left}" if left else "Stun wears off", reason)
    return evolve(body, stun=left)
