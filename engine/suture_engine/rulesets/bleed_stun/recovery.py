"""What time and rest mend (rulebook: Natural Healing, and each Recovery Stage)."""

from collections.abc import Iterator

from suture_engine.model.durations import SLEEP
from suture_engine.rules import (
    DAY,
    HOUR,
    MINUTE,
    because,
    capital,
    count,
    evolve,
    format_duration,
    label,
    nights,
)
from suture_engine.rules.context import Rest
from suture_engine.rules.hit_points import is_at_floor, may_be_dead

from .health import after_gain, hindered, is_day_running, mend, reconcile
from .state import Body, Context, Day, Dressing, Flow, Loss, View
from .tables import Return

ONCE_A_DAY = "Natural healing pays for each night's sleep, or else for 24 hours without one."


def is_fit(view: View) -> bool:
    body = view.state
    healing = any(not wound.row.permanent for wound in body.rolled_wounds)
    ailing = body.wounds or body.bleeds or body.exhausted or body.illnesses or body.after_effects
    return (view.host.rest or body.hp >= body.max_hp) and not (ailing or body.shock or healing)


def deadlines(view: View) -> Iterator[int]:
    body, rest, restores = view.state, view.rest, _time_restores_hp(view)
    healing = restores and is_day_running(body)
    if healing:
        yield DAY - body.day.seconds
    if body.since_night is not None:
        yield nights.until_forgotten(body.since_night, _gap(view))
    for wound in body.wounds:
        yield view.tables.wounds.days_per_mark * DAY - wound.seconds
    for loss in body.losses:
        if restores and loss.returns is Return.DAILY:
            yield DAY - loss.seconds
    if rest:
        for dressing in body.dressings:
            if not _is_held_back(dressing, body, view):
                yield view.tables.first_aid.rest_minutes * MINUTE - _rested(dressing, rest)
        if healing or body.exhausted or body.wounds or body.bleeds_that_are(Flow.CLOTTED, Flow.STITCHED):
            yield rest.until_waking
        if healing:
            yield nights.until_night(rest, body.since_night, _gap(view))


def recover(body: Body, seconds: int, ctx: Context) -> Body:
    """Any long rest refreshes. What is paid by the night needs one that counts."""
    hp_before = body.hp
    if ctx.rest:
        body = _rest_on_dressings(body, seconds, ctx.rest, ctx)
    restores = _time_restores_hp(ctx)
    healing = restores and is_day_running(body)
    slept = healing and _night_ends(body, seconds, ctx)
    rested = slept or bool(ctx.rest and ctx.rest.wakes_after(seconds))
    if slept or body.since_night is not None:
        body = evolve(body, since_night=0 if slept else nights.age(body.since_night, seconds, _gap(ctx)))
    if healing:
        body = _pass_day(body, seconds, slept, ctx)
    if restores and body.losses:
        body = _return_losses(body, seconds, ctx, rested=rested, slept=slept)
    if body.hp > hp_before:
        body = after_gain(body, ctx)
    body = _heal_marks(body, seconds, ctx)
    return _wake(body, ctx) if rested else body


def _gap(view: View) -> int:
    return view.tables.house.hours_between_nights * HOUR


def _night_ends(body: Body, seconds: int, ctx: Context) -> bool:
    if not ctx.rest:
        return False
    until = nights.until_night(ctx.rest, body.since_night, _gap(ctx))
    if nights.ends_too_soon(ctx.rest, seconds, until) and body.hp < body.max_hp:
        nights.tell_too_soon(until - seconds, _gap(ctx), ctx)
    return seconds == until


def _time_restores_hp(view: View) -> bool:
    """Whether time heals. It does not under the game system's rest, nor at 0 HP while losses go on."""
    body = view.state
    if view.host.rest or not is_at_floor(body, view):
        return not view.host.rest
    wasting = any(s.costs_hp and each.ailment.repeats(s) for each in body.illnesses for s in each.symptoms)
    return not (body.bleeding or wasting)


def _rested(dressing: Dressing, rest: Rest) -> int:
    """The seconds of unbroken rest that a dressing has had."""
    return min(dressing.seconds_rested, rest.elapsed)


def _is_held_back(dressing: Dressing, body: Body, view: View) -> bool:
    return not dressing.given_at_floor and may_be_dead(body, view)


def settle_dressings(body: Body, seconds: int, ctx: Context) -> Body:
    """For first aid that ends after `seconds`, in a rest that may have been long enough already."""
    if not (ctx.rest and body.dressings):
        return body
    rested = _rest_on_dressings(body, 0, evolve(ctx.rest, elapsed=ctx.rest.elapsed + seconds), ctx)
    return after_gain(rested, ctx) if rested.hp > body.hp else rested


def _rest_on_dressings(body: Body, seconds: int, rest: Rest, ctx: Context) -> Body:
    needed = ctx.tables.first_aid.rest_minutes * MINUTE
    dressings = [
        evolve(each, seconds_rested=0 if _is_held_back(each, body, ctx) else _rested(each, rest) + seconds)
        for each in body.dressings
    ]
    body = evolve(body, dressings=tuple(each for each in dressings if each.seconds_rested < needed))
    for dressing in dressings:
        if dressing.seconds_rested >= needed and body.injury:
            amount, steps = hindered(dressing.gain, body)
            healed = mend(body, min(amount, body.injury))
            first = f"First aid gives {dressing.gain} HP after {format_duration(needed)} of rest."
            reason, gain = because("First aid", first, *steps), healed.hp - body.hp
            ctx.tell("first-aid-healing", f"Heals {gain} from first aid", reason, hp=(body.hp, healed.hp))
            body = healed
    return body


def _pass_day(body: Body, seconds: int, wakes: bool, ctx: Context) -> Body:
    table, day = ctx.tables.natural_healing, evolve(body.day, seconds=body.day.seconds + seconds)
    sleep = f"A night's sleep heals {table.with_sleep}."
    if wakes and day.follows_sleepless and day.seconds < SLEEP:
        # This sleep began on a day that has since paid its lesser share, so it only makes up the difference.
        why = f"{sleep} Its day has already given {table.without_sleep}."
        body = _heal_naturally(body, table.with_sleep, why, ctx, paid=table.without_sleep)
        day = evolve(day, follows_sleepless=False)
    elif wakes:
        body, day = _heal_naturally(body, table.with_sleep, sleep, ctx), evolve(day, slept=True)
    if day.seconds >= DAY:
        if not day.slept:
            why = f"A day without a night's sleep heals {table.without_sleep}."
            body = _heal_naturally(body, table.without_sleep, why, ctx)
        day = Day(day.seconds - DAY, follows_sleepless=not day.slept)
    return reconcile(evolve(body, day=day))


def _heal_naturally(body: Body, amount: int, why: str, ctx: Context, paid: int = 0) -> Body:
    house = ctx.tables.house
    steps: list[str] = []
    if house.sickness_hinders_natural_healing:
        (amount, steps), (paid, _) = hindered(amount, body), hindered(paid, body)
    amount = min(amount - paid, body.injury + body.blood_loss)
    if not amount:
        return body
    blood = min(amount, body.blood_loss) if house.rest_heals_blood_first else max(0, amount - body.injury)
    assumptions = [ONCE_A_DAY]
    if body.blood_loss and body.injury:
        assumptions.append(f"{'Blood loss' if house.rest_heals_blood_first else 'Injury'} heals first.")
    if steps:
        assumptions.append("Sickness hinders it like any other healing.")
    reason = because("Natural healing", why, *steps, assumption=" ".join(assumptions))
    ctx.tell("natural-healing", f"Heals {amount}", reason, hp=(body.hp, body.hp + amount))
    return mend(body, amount - blood, blood)


def _return_losses(body: Body, seconds: int, ctx: Context, *, rested: bool, slept: bool) -> Body:
    keeps_fatigue = any(stage.keeps_fatigue for stage in body.symptoms)
    hp, losses = body.hp, []
    for loss in body.losses:
        if loss.returns is Return.DAILY:
            back, left = divmod(loss.seconds + seconds, DAY)
            loss = evolve(loss, seconds=left)
        elif not loss.returns or (loss.is_fatigue and keeps_fatigue):
            back = 0
        else:
            back = loss.points * rested if loss.returns is Return.SLEEP else int(slept)
        if back := min(back, loss.points):
            _tell_return(loss, back, hp, ctx)
        hp += back
        losses.append(evolve(loss, points=loss.points - back))
    return reconcile(evolve(body, hp=hp, losses=tuple(losses)))


def _tell_return(loss: Loss, points: int, hp: int, ctx: Context) -> None:
    if loss.returns is Return.SLEEP:
        reason = because("Fatigue", assumption="A night's sleep clears ordinary Fatigue.")
    else:
        pace = "a day" if loss.returns is Return.DAILY else "for each night's sleep"
        reason = because("Recovery", f"What the sickness took comes back at 1 {pace}.")
    text = f"Sheds {points} Fatigue" if loss.is_fatigue else f"Regains {points} lost to sickness"
    ctx.tell("loss-returns", text, reason, hp=(hp, hp + points))


def _heal_marks(body: Body, seconds: int, ctx: Context) -> Body:
    if not body.wounds:
        return body
    days, wounds = ctx.tables.wounds.days_per_mark, []
    for wound in body.wounds:
        healed, left = divmod(wound.seconds + seconds, days * DAY)
        marks = max(0, wound.marks - healed)
        if healed:
            outcome = f"is down to {count(marks, 'mark')}" if marks else "has healed"
            reason = because("Natural healing", f"One blow's marks heal in turn, {count(days, 'day')} each.")
            ctx.tell("wound-heals", f"The wound to the {label(wound.part)} {outcome}", reason)
        if marks:
            wounds.append(evolve(wound, marks=marks, seconds=left))
    return evolve(body, wounds=tuple(wounds))


def _wake(body: Body, ctx: Context) -> Body:
    if body.exhausted:
        ctx.tell("rested", "No longer exhausted", because("Dying", "A night's rest ends the exhaustion."))
    closed = body.bleeds_that_are(Flow.CLOTTED, Flow.STITCHED)
    for bleed in closed:
        assumption = "A long rest also makes an unstitched clot safe." if bleed.flow is Flow.CLOTTED else None
        step = "After a long rest, exertion cannot reopen it."
        reason = because("Stop bleeding", step, assumption=assumption)
        ctx.tell("closed", f"{capital(bleed.named(ctx.state))} has closed for good", reason)
    bleeds = tuple(bleed for bleed in body.bleeds if bleed not in closed)
    wounds = tuple(evolve(wound, tried_today=False) for wound in body.wounds)
    return evolve(body, exhausted=False, bleeds=bleeds, wounds=wounds)
