"""The order in which things happen in a turn, and as time passes outside combat.

A bleed costs its rate each round of a combat, and each minute outside one. Outside combat nobody has turns,
so coins, chances and saves are rolled only on request. Discharges, which the rulebook times in seconds, go
on.
"""

from bisect import bisect_left
from collections.abc import Mapping

from suture_engine.rules import DAY, because, evolve, format_duration
from suture_engine.rules.periods import advance

from . import conditions, discharge, nursing, recovery
from .health import is_spared, suffer
from .state import Body, Context, View, Wound

LONGEST_SUM = 3650 * DAY

NO_TURNS = "Outside combat it sets in after a round and stays. Saves are rolled on request."


def start_turn(body: Body, ctx: Context) -> Body:
    body = recovery.move_timers(body, ctx.tables.house.round_seconds, ctx)
    body = _bleed_a_round(body, ctx)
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
    if nursing.nurse_with_work(view) or conditions.is_about_to_stand(body, view):
        return 1
    times = [round_seconds - wound.seconds_into_round for wound in body.wounds if _counts_rounds(wound)]
    times += recovery.due_times(view)
    if seconds := _until_bled_out(view):
        times.append(seconds)
    return max(1, min(times)) if times else None


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    body = conditions.stand_if_able(nursing.be_nursed(body, ctx), ctx)
    body = _bleed_for(recovery.move_timers(body, seconds, ctx), seconds, ctx)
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


def _bleed_a_round(body: Body, ctx: Context) -> Body:
    ticks = {wound.id: 1 for wound in body.open_bleeds}
    body = evolve(body, wounds=tuple(evolve(wound, seconds_bled=0) for wound in body.wounds))
    return _charge(body, ticks, "a round", "Each round is charged as the sufferer's turn starts.", ctx)


def _until_bled_out(view: View) -> int | None:
    """Seconds until bleeding brings them to 0 HP. All the loss before that is charged as one sum."""
    body, period = view.state, view.tables.bleeding.seconds_outside_combat
    if not body.bleeding or is_spared(body, view):
        return None
    if body.hp <= 0:
        return LONGEST_SUM

    def loss_after(seconds: int) -> int:
        return sum(_loss(each, advance(each.seconds_bled, period, seconds)[0]) for each in body.open_bleeds)

    return bisect_left(range((body.hp + 2) * period), body.hp, key=loss_after)


def _bleed_for(body: Body, seconds: int, ctx: Context) -> Body:
    if is_spared(body, ctx):
        return body
    ticks, period = {}, ctx.tables.bleeding.seconds_outside_combat
    for wound in body.open_bleeds:
        ticks[wound.id], left_over = advance(wound.seconds_bled, period, seconds)
        body = body.with_wound(evolve(wound, seconds_bled=left_over))
    assumption = None if ctx.rest else "The resting rate applies whenever there is no combat."
    return _charge(body, ticks, f"every {format_duration(period)}", assumption, ctx)


def _loss(wound: Wound, ticks: int) -> int:
    return wound.bleeding * max(0, ticks - wound.staunched)


def _charge(body: Body, ticks: Mapping[int, int], period: str, assumption: str | None, ctx: Context) -> Body:
    if is_spared(body, ctx):
        return body
    total, steps = 0, []
    for wound in (wound for wound in body.open_bleeds if ticks[wound.id]):
        if wound.staunched:
            reason = because("Staunching", "An Action cancels one loss from one wound.")
            ctx.tell("staunch-holds", f"Staunching holds {wound.name} this once", reason)
            body = body.with_wound(evolve(wound, staunched=False))
        if loss := _loss(wound, ticks[wound.id]):
            times = f" × {loss // wound.bleeding} = {loss}" if loss > wound.bleeding else ""
            steps.append(f"{wound.name} (wound {wound.id}): {wound.bleeding} {period}{times}.")
            total += loss
    reason = because("Bleeding", *steps, assumption=assumption)
    return suffer(body, total, "blood-loss", "Bleeds {}", reason, ctx)
