"""The GM's hand in diseases, poisons and what they leave. `wound=N` is the number shown on the chart."""

from collections.abc import Iterable
from typing import TypeVar

from attrs import evolve

from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Reason
from suture_engine.model.names import count, label
from suture_engine.rules.contract import ActionInput
from suture_engine.rules.edits import chosen, refuse_if
from suture_engine.rules.hit_points import bearable
from suture_engine.rules.periods import TimeSpent

from .ailments import Return, span
from .edits import edited
from .health import add_loss
from .illness import forget, incubate, recover
from .state import Body, Context, Illness, Loss
from .symptoms import RULE

V = TypeVar("V")


def add_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    """With no attack roll. It also answers an infected wound."""
    illness = incubate(body, order.options["affliction"], ctx)
    refuse_if(any(other.id == illness.id for other in body.illnesses), f"already has {illness.title}", ctx)
    return _set_course(evolve(body, infected=False), illness, order, ctx)


def edit_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    return _set_course(body, _illness(body, order, ctx), order, ctx)


def name_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    illness = _illness(body, order, ctx)
    if illness.named:
        raise Refused(f"The table already knows of {illness.title}.")
    ctx.tell("named", f"Has {illness.title}", Reason(RULE, ("The GM has named it.",)))
    return body.with_illness(evolve(illness, named=True))


def cure_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    """A spell or antidote that ends it. The recovery stage still follows."""
    return recover(body, _illness(body, order, ctx), ctx)


def remove_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    illness = _illness(body, order, ctx)
    return edited(forget(body, illness, Return.SLEEP, ctx), f"{illness.title} removed", ctx, Audience.SECRET)


def set_conditions(body: Body, order: ActionInput, ctx: Context) -> Body:
    illness = evolve(_illness(body, order, ctx), conditions=tuple(sorted(order.options)))
    text = f"For the next roll of {illness.title}: {', '.join(map(label, illness.conditions)) or 'nothing'}"
    return edited(body.with_illness(illness), text, ctx, Audience.SECRET)


def add_fatigue(body: Body, order: ActionInput, ctx: Context) -> Body:
    points = bearable(int(order.options["points"]), body, ctx)
    if not points:
        raise Refused(f"Fatigue is lost HP, and {ctx.name} has none left.")
    body = evolve(add_loss(body, Loss(points, True, Return.SLEEP)), stabilised=False)
    return edited(body, f"{points} Fatigue added", ctx)


def remove_loss(body: Body, order: ActionInput, ctx: Context) -> Body:
    """The HP come back with it."""
    index, loss = _listed(enumerate(body.losses), "Fatigue or wasting", order, ctx)
    body = evolve(body, hp=body.hp + loss.points, losses=body.losses[:index] + body.losses[index + 1 :])
    return edited(body, f"{loss.points} {'Fatigue' if loss.is_fatigue else 'wasting'} removed", ctx)


def remove_after_effect(body: Body, order: ActionInput, ctx: Context) -> Body:
    effect = _listed(body.after_effects, "after-effect", order, ctx)
    others = tuple(other for other in body.after_effects if other != effect)
    return edited(evolve(body, after_effects=others), "After-effect removed", ctx)


def edit_counter(body: Body, order: ActionInput, ctx: Context) -> Body:
    name, points = _listed(body.counters, "counter", order, ctx), int(order.options["points"])
    counters = {key: value for key, value in {**body.counters, name: points}.items() if value}
    return edited(evolve(body, counters=counters), f"{label(name).capitalize()} set to {points}", ctx)


def _set_course(body: Body, illness: Illness, order: ActionInput, ctx: Context) -> Body:
    """A stage that is set by hand takes no toll until the next roll."""
    ailment, stage = illness.ailment, int(order.options.get("stage", illness.stage))
    recoveries = int(order.options.get("recoveries", illness.recoveries))
    if stage > len(ailment.stages):
        raise Refused(f"{illness.title} has only {count(len(ailment.stages), 'stage')}.")
    if recoveries > illness.recoveries and recoveries >= ailment.recoveries:
        raise Refused(f"{ailment.recoveries} recoveries end {illness.title}. Cure it instead.")
    if stage != illness.stage:
        wait = span(ailment.interval if stage else ailment.onset, ctx.tables.house.round_seconds)
        illness = evolve(
            illness, stage=stage, seconds_left=wait, spent=TimeSpent(), in_remission=False, knocked_out=False
        )
    body = body.with_illness(evolve(illness, recoveries=recoveries))
    return edited(body, f"{illness.title} set to stage {stage}", ctx, Audience.SECRET)


def _illness(body: Body, order: ActionInput, ctx: Context) -> Illness:
    return _pick({illness.number: illness for illness in body.illnesses}, "affliction", order, ctx)


def _listed(things: Iterable[V], what: str, order: ActionInput, ctx: Context) -> V:
    return _pick(dict(enumerate(things, start=1)), what, order, ctx)


def _pick(things: dict[int, V], what: str, order: ActionInput, ctx: Context) -> V:
    """The only one needs no number."""
    refuse_if(not things, f"has no {what}", ctx)
    if order.wound is None and len(things) == 1:
        return next(iter(things.values()))
    return chosen(things, what, order, ctx)
