"""The order in which things happen in a turn, and as time passes outside combat.

A bleed costs its rate each round of a combat, and each minute outside one. Outside combat nobody has turns,
so coins, chances and saves are rolled only on request. Discharges, which the rulebook times in seconds, go
on.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

from suture_engine.rules import DAY, HOUR, because, count, evolve, nights, sentences, spell_duration
from suture_engine.rules.context import Rest
from suture_engine.rules.periods import advance
from suture_engine.rules.tables import ZERO

from . import conditions, discharge, treatments
from .health import is_spared, suffer
from .state import UNCONSCIOUS, Body, Context, LostPart, View, Wound
from .wording import bleed_rate

LONGEST_SUM = 3650 * DAY

NO_TURNS = "Outside combat it sets in after a round and stays. Saves are rolled on request."


def start_turn(body: Body, ctx: Context) -> Body:
    body = move_timers(body, ctx.tables.house.round_seconds, ctx)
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
    if treatments.nurse_with_work(view) or conditions.is_about_to_stand(body, view):
        return 1
    times = [round_seconds - wound.seconds_into_round for wound in body.wounds if _counts_rounds(wound)]
    times += due_times(view)
    if seconds := _until_bled_out(view):
        times.append(seconds)
    return max(1, min(times)) if times else None


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    body = conditions.stand_if_able(treatments.be_nursed(body, ctx), ctx)
    body = _bleed_for(move_timers(body, seconds, ctx), seconds, ctx)
    for wound in filter(_counts_rounds, body.wounds):
        if not body.dead:
            body = _count_round(body, wound, seconds, ctx)
    return body if body.dead else mend_if_slept(body, seconds, ctx)


def drain(view: View) -> str | None:
    body, spared = view.state, is_spared(view.state, view)
    live = filter(discharge.is_live, body.wounds) if not spared or discharge.neighbours(view) else ()
    dangers = [f"{wound.name}, discharging" for wound in live]
    if body.bleeding and not spared:
        dangers.insert(0, f"Bleeding {bleed_rate(body.bleeding, view)}")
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
    return _charge(body, ticks, f"every {spell_duration(period)}", assumption, ctx)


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


# Mending by sleep (rulebook: Recovering from Wounds).


def mending_order(body: Body) -> list[Wound]:
    return sorted(
        (wound for wound in body.wounds if wound.mends), key=lambda wound: wound.id != body.mend_first
    )


def due_times(view: View) -> Iterator[int]:
    body, rest = view.state, view.rest
    if body.seconds_until_mendable:
        yield body.seconds_until_mendable
    if body.since_night is not None:
        yield nights.until_forgotten(body.since_night, _gap(view))
    if rest and _can_mend(body, view):
        yield _until_night(rest, view)
        if rest.elapsed < rest.sleep:
            yield rest.until_waking
    if _is_out_cold(body, view) and body.since_night is None:
        yield max(view.tables.house.sleep_seconds - body.seconds_unconscious, body.seconds_until_mendable)


def move_timers(body: Body, seconds: int, view: View) -> Body:
    out_for = min(view.tables.house.sleep_seconds, body.seconds_unconscious + seconds)
    return evolve(
        body,
        seconds_until_mendable=max(0, body.seconds_until_mendable - seconds),
        since_night=nights.age(body.since_night, seconds, _gap(view)),
        seconds_unconscious=out_for if _is_out_cold(body, view) else 0,
    )


def mend_if_slept(body: Body, seconds: int, ctx: Context) -> Body:
    """Mend if a night has just ended, once the timers have moved. Being unconscious is one long rest."""
    if not _can_mend(body, ctx):
        return body
    if ctx.rest:
        until = _until_night(ctx.rest, ctx)
        if seconds == until:
            return _mend(body, None, ctx)
        if nights.ends_too_soon(ctx.rest, seconds, until):
            nights.tell_too_soon(until - seconds, _gap(ctx), ctx)
    is_due = body.since_night is None and not body.seconds_until_mendable
    if is_due and body.seconds_unconscious >= ctx.tables.house.sleep_seconds:
        return _mend(body, "Time spent unconscious counts as sleep.", ctx)
    return body


def _gap(view: View) -> int:
    return view.tables.house.hours_between_recoveries * HOUR


def _until_night(rest: Rest, view: View) -> int:
    return nights.until_night(rest, view.state.since_night, _gap(view), view.state.seconds_until_mendable)


def _can_mend(body: Body, view: View) -> bool:
    return bool(view.stats["wounds-per-night"]) and any(wound.mends for wound in body.wounds)


def _is_out_cold(body: Body, view: View) -> bool:
    counts = view.tables.house.unconsciousness_is_sleep
    return counts and _can_mend(body, view) and UNCONSCIOUS in body.conditions


def _mend(body: Body, assumption: str | None, ctx: Context) -> Body:
    rate = ctx.stats["wounds-per-night"]
    for wound in mending_order(body)[:rate]:
        steps = [f"{spell_duration(ctx.tables.house.sleep_seconds)} of sleep mends {count(rate, 'wound')}."]
        by_age = len(mending_order(body)) > 1 and wound.id != body.mend_first
        order = "The oldest mends first, unless another is chosen." if by_age else None
        body = body.without_wound(wound.id)
        text, severed = f"Recovers from {wound.name}", None
        if wound.row.permanent:
            text = f"{wound.name} closes, and is permanent"
            closed = evolve(wound, row=evolve(wound.row, bleed=ZERO), bound=False, staunched=False)
            body = evolve(body, wounds=tuple(sorted((*body.wounds, closed), key=lambda each: each.id)))
        elif wound.row.lost_part:
            text += f", but the {wound.row.lost_part} stays lost"
            severed = "A lost part stays on the chart, and its penalties end with the wound."
            steps.append(f"The {wound.row.lost_part} stays lost unless it was recovered.")
            body = evolve(body, lost_parts=(*body.lost_parts, LostPart(wound.id, wound.row.lost_part)))
        reason = because("Recovery", *steps, assumption=sentences(assumption, order, severed))
        ctx.tell("mended", text, reason)
    return evolve(body, since_night=0, seconds_unconscious=0)
