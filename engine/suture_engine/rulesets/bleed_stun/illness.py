"""The course of a disease or poison (rulebook: Infection, Incubation, Progression, Recovery).

Exposure and every attack are secret. The table sees only symptoms, until the GM names the cause.
"""

from collections.abc import Iterator

from suture_engine.model.copying import evolve
from suture_engine.model.durations import format_duration
from suture_engine.model.events import Audience, Reason
from suture_engine.model.names import sentences
from suture_engine.rules.contract import Exposure
from suture_engine.rules.hit_points import is_at_floor
from suture_engine.rules.periods import TimeSpent

from . import resistance
from .ailments import Kind, Return, span, title
from .penalties import describe_edge
from .shock import stabilise_if_treated
from .state import AfterEffect, Body, Context, Illness, View
from .symptoms import RULE, enter_stage, take_toll
from .thresholds import is_alert


def expose(body: Body, exposure: Exposure, ctx: Context) -> Body:
    id, ailment = exposure.affliction, ctx.tables.afflictions[exposure.affliction]
    name, cannot = title(id, ailment), "be poisoned" if ailment.kind is Kind.POISON else "catch a disease"
    if ctx.is_immune(f"no-{ailment.kind}", f"cannot {cannot}", Audience.SECRET):
        return body
    if any(illness.id == id for illness in body.illnesses):
        reason = Reason(RULE, assumption="A second exposure adds nothing.")
        ctx.tell("exposed", f"Already has {name}", reason, audience=Audience.SECRET)
        return body
    total = int(exposure.options["total"]) if "total" in exposure.options else None
    check, steps = resistance.attack(f"{id} exposure", ailment, [], ctx, total)
    if not check.passed:
        ctx.tell("resisted", f"Resists {name}", Reason(RULE, steps), audience=Audience.SECRET)
        return body
    illness = incubate(body, id, ctx)
    text = f"Has {name}, which shows in {format_duration(illness.seconds_left)}"
    ctx.tell("infected", text, Reason(RULE, steps), audience=Audience.SECRET)
    return body.with_illness(illness)


def incubate(body: Body, id: str, view: View) -> Illness:
    ailment = view.tables.afflictions[id]
    number = max((each.number for each in body.illnesses), default=0) + 1
    return Illness(number, id, ailment, span(ailment.onset, view.tables.house.round_seconds))


def follow_tables(body: Body, view: View) -> Body:
    """An entry that the GM has edited applies at once. One that is gone runs its course as it was."""
    for illness in body.illnesses:
        ailment = view.tables.afflictions.get(illness.id, illness.ailment)
        longest = span(ailment.interval if illness.stage else ailment.onset, view.tables.house.round_seconds)
        stage, left = min(illness.stage, len(ailment.stages)), min(illness.seconds_left, longest)
        body = body.with_illness(evolve(illness, ailment=ailment, stage=stage, seconds_left=left))
    return body


def deadlines(view: View) -> Iterator[int]:
    yield from (effect.seconds_left for effect in view.state.after_effects)
    yield from (illness.seconds_left for illness in view.state.illnesses if not _is_stuck(illness, view))


def run_course(body: Body, seconds: int, ctx: Context) -> Body:
    body = _wear_off(body, seconds, ctx)
    for illness in body.illnesses:
        if not _is_stuck(illness, ctx):
            # `ctx` has them as they were during these seconds, before anything that fell due at their end.
            spent = (
                illness.spent.plus(seconds, resistance.circumstances(ctx)) if illness.stage else illness.spent
            )
            body = body.with_illness(
                evolve(illness, seconds_left=illness.seconds_left - seconds, spent=spent)
            )
    # A round in combat can hold more than one interval, if the GM has made one that short.
    while not body.dead and (due := next((each for each in body.illnesses if each.seconds_left <= 0), None)):
        interval = span(due.ailment.interval, ctx.tables.house.round_seconds)
        due = evolve(due, seconds_left=due.seconds_left + interval)
        body = _progress(body, due, ctx) if due.stage else enter_stage(body, evolve(due, stage=1), ctx)
    return body


def forget(body: Body, illness: Illness, returns: Return, ctx: Context) -> Body:
    """The sickness goes, with its bleed. What it took starts to come back."""
    freed = (
        evolve(loss, returns=returns) if loss.source == illness.id and not loss.returns else loss
        for loss in body.losses
    )
    body = evolve(
        body,
        illnesses=tuple(other for other in body.illnesses if other.id != illness.id),
        bleeds=tuple(bleed for bleed in body.bleeds if bleed.id != illness.bleed),
        # Wasting with no pace of its own becomes plain injury.
        losses=tuple(loss for loss in freed if loss.is_fatigue or loss.returns is not Return.SLEEP),
    )
    return stabilise_if_treated(body, ctx)


def recover(body: Body, illness: Illness, ctx: Context) -> Body:
    after, steps, assumption = illness.ailment.after, ["The sickness is over."], None
    if not illness.stage:
        reason = Reason(RULE, ("It never showed.",))
        ctx.tell("cured", f"Is rid of {illness.title}", reason, audience=Audience.SECRET)
        return forget(body, illness, after.returns, ctx)
    if body.bleed(illness.bleed):
        steps.append("Its bleeding stops.")
    if after.returns is Return.SLEEP and any(loss.source == illness.id for loss in body.losses):
        assumption = "What it took now comes back with ordinary rest."
    if edge := describe_edge(after.edge):
        effect = AfterEffect(illness.title, after.edge, span(after.lasts, ctx.tables.house.round_seconds))
        steps.append(f"{', '.join(edge)} for {format_duration(effect.seconds_left)}.")
        others = (other for other in body.after_effects if other.source != effect.source)
        body = evolve(body, after_effects=(*others, effect))
    text = f"Recovers from {illness.title if illness.named else 'the sickness'}"
    wakes = illness.knocked_out and body.with_illness(evolve(illness, knocked_out=False)).can_act
    ctx.tell("cured", f"{text}, and wakes" if wakes else text, Reason(RULE, tuple(steps), assumption))
    return forget(body, illness, after.returns, ctx)


def _is_stuck(illness: Illness, view: View) -> bool:
    """Whether no roll could change anything. Its next interval then waits for the Defense to change."""
    ailment, die = illness.ailment, view.tables.resistance.attack_die
    if not illness.stage or illness.in_remission or illness.conditions or illness.spent.total:
        return False
    for stage in filter(ailment.repeats, illness.symptoms):
        toll = stage.counters or (stage.costs_hp and not is_at_floor(view.state, view))
        if toll or (stage.stay_awake_dl is not None and is_alert(view.state, view)):
            return False
    needed = resistance.defense(ailment, resistance.modifiers(illness, view), view) - ailment.severity
    at_worst = illness.stage == len(ailment.stages)
    if ailment.needs_magic and not ailment.remits:
        return at_worst or needed > die
    streak = ailment.consecutive and illness.recoveries
    return needed <= 1 and at_worst and not streak


def _progress(body: Body, illness: Illness, ctx: Context) -> Body:
    ailment, changes = illness.ailment, resistance.modifiers(illness, ctx.with_state(body))
    check, steps = resistance.attack(f"{illness.id} progression", ailment, changes, ctx)
    sized = any(change.value < 0 for change in changes)
    assumption = sentences(
        "A modifier counts if it held for most of the interval."
        if changes or illness.spent.seconds
        else None,
        "The rulebook gives no size for a penalty to resistance." if sized else None,
    )
    reason = Reason(RULE, steps, assumption)
    before, last = illness, len(ailment.stages)
    illness = evolve(
        illness, conditions=(), spent=TimeSpent(), in_remission=ailment.remits and not check.passed
    )
    if check.passed:
        recoveries = 0 if ailment.consecutive else illness.recoveries
        illness = evolve(illness, stage=min(illness.stage + 1, last), recoveries=recoveries)
        outcome = f"worsens to stage {illness.stage}" if before.stage < last else "keeps its hold"
    elif ailment.needs_magic:
        outcome = "is no worse"
    else:
        illness = evolve(illness, recoveries=illness.recoveries + 1)
        outcome = f"is resisted ({illness.recoveries} of {ailment.recoveries})"
    ctx.tell("progression", f"{illness.title} {outcome}", reason, audience=Audience.SECRET)

    if not check.passed and not ailment.needs_magic and illness.recoveries >= ailment.recoveries:
        return recover(body, illness, ctx)
    if illness.stage > before.stage:
        return enter_stage(body, illness, ctx)
    if illness.in_remission != before.in_remission:
        text = "The symptoms fade" if illness.in_remission else "The symptoms return"
        ctx.tell("remission", text, Reason(RULE, ("Symptoms count only while they show.",)))
    return take_toll(body.with_illness(illness), illness, ctx)


def _wear_off(body: Body, seconds: int, ctx: Context) -> Body:
    if not body.after_effects:
        return body
    lasting = []
    for effect in body.after_effects:
        if effect.seconds_left > seconds:
            lasting.append(evolve(effect, seconds_left=effect.seconds_left - seconds))
        else:
            reason = Reason(RULE, (f"No more {', '.join(describe_edge(effect.edge))}.",))
            ctx.tell("after-effect-ends", "The after-effects wear off", reason)
    return evolve(body, after_effects=tuple(lasting))
