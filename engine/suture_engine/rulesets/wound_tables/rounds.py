"""The order in which things happen in a turn, and as time passes outside combat.

Outside combat nobody has turns, so coins, chances and saves are rolled only on request. Discharges, which the
rulebook times in seconds, go on.
"""

from attrs import evolve

from . import bleeding, care, conditions, discharge, recovery
from .health import is_spared
from .state import Body, Context, View, Wound

NO_TURNS = "Outside combat it sets in after a round and stays. Saves are rolled on request."


def start_turn(body: Body, ctx: Context) -> Body:
    body = recovery.move_timers(body, ctx.tables.house.round_seconds, ctx)
    body = bleeding.bleed_a_round(body, ctx)
    for wound in body.wounds:
        body = body.with_wound(evolve(body.wound(wound.id), seconds_into_round=0))
        for rule in (conditions.roll_for_turn, conditions.save, discharge.roll_for_round):
            if body.dead:
                return body
            body = rule(body, body.wound(wound.id), ctx)
    return body


def end_turn(body: Body, ctx: Context) -> Body:
    return evolve(body, wounds=tuple(conditions.end_turn(w, ctx) for w in body.wounds))


def until_due(view: View) -> int | None:
    body, round_seconds = view.state, view.tables.house.round_seconds
    if care.nurse_with_work(view) or conditions.is_about_to_stand(body, view):
        return 1
    times = [round_seconds - wound.seconds_into_round for wound in body.wounds if _counts_rounds(wound)]
    times += recovery.due_times(view)
    if seconds := bleeding.until_due(view):
        times.append(seconds)
    return max(1, min(times)) if times else None


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    body = conditions.stand_if_able(care.be_nursed(body, ctx), ctx)
    body = bleeding.pass_time(recovery.move_timers(body, seconds, ctx), seconds, ctx)
    for wound in filter(_counts_rounds, body.wounds):
        if not body.dead:
            body = _count_round(body, wound, seconds, ctx)
    return body if body.dead else recovery.mend_if_slept(body, seconds, ctx)


def drain(view: View) -> str | None:
    body, spared = view.state, is_spared(view.state, view)
    live = filter(discharge.is_live, body.wounds) if not spared or discharge.neighbours(view) else ()
    dangers = [f"{wound.name}, discharging" for wound in live]
    if body.bleeding and not spared:
        dangers.insert(0, f"Bleeding {body.bleeding} a round")
    return "; ".join(dangers) or None


def _counts_rounds(wound: Wound) -> bool:
    return conditions.awaits_end_of_turn(wound) or discharge.is_live(wound)


def _count_round(body: Body, wound: Wound, seconds: int, ctx: Context) -> Body:
    elapsed = wound.seconds_into_round + seconds
    if elapsed < ctx.tables.house.round_seconds:
        return body.with_wound(evolve(wound, seconds_into_round=elapsed))
    wound = conditions.end_turn(evolve(wound, seconds_into_round=0), ctx, NO_TURNS)
    return discharge.roll_for_round(body.with_wound(wound), wound, ctx)
