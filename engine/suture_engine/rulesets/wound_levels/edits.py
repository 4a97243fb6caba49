"""The GM's edits. They roll nothing and ignore capacity."""

from collections.abc import Mapping

from attrs import evolve

from suture_engine.model.events import Audience, Reason
from suture_engine.model.names import count
from suture_engine.rules.contract import ActionInput
from suture_engine.rules.edits import GM_EDIT, chosen, refuse_if, tell_edit

from .remedies import Measure
from .state import Affliction, Body, Context, Faint, Regeneration, Wound, seconds_to_live, wound_name
from .tables import MORTAL, Grade
from .wounds import die, moved_to, restart_recovery, settle


def add_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    wound = _filled_in(Wound(ctx.new_wound_number(), 0), order.options, ctx)
    body = restart_recovery(body, wound.level, ctx).with_wound(wound)
    return _edited(body, f"{wound_name(wound.level, ctx.tables)} {wound.id} added", ctx)


def edit_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    wound = _filled_in(_named_wound(body, order, ctx), order.options, ctx)
    return _edited(body.with_wound(wound), f"{wound_name(wound.level, ctx.tables)} {wound.id} edited", ctx)


def remove_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    wound = _named_wound(body, order, ctx)
    return _edited(body.without_wounds(wound.id), f"Wound {wound.id} removed", ctx)


def knock_out(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(body.dead or body.faint, f"is already {body.hindrance}", ctx)
    return _edited(evolve(body, faint=Faint((), 0)), "Unconscious until you wake them", ctx)


def wake(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(not body.faint, "is not unconscious", ctx)
    return _edited(evolve(body, faint=None), "Woken", ctx)


def kill(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(body.dead, "is already dead", ctx)
    return die(body, GM_EDIT, ctx)


def revive(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(not body.dead, "is not dead", ctx)
    wounds = (evolve(moved_to(wound, min(wound.level, MORTAL - 1)), stable=True) for wound in body.wounds)
    step = "They are awake, every wound is stabilised, and a Mortal wound has become Critical."
    ctx.tell("revived", "Lives after all", GM_EDIT.plus(step))
    return settle(Body(tuple(wounds)), ctx)


def stop_first_aid(body: Body, order: ActionInput, ctx: Context) -> Body:
    kept = tuple(aid for aid in body.aids if order.wound not in (None, aid.wound))
    refuse_if(kept == body.aids, "is getting no such first aid", ctx)
    return _edited(evolve(body, aids=kept), "First aid stopped", ctx)


def regenerate(body: Body, order: ActionInput, ctx: Context) -> Body:
    refuse_if(body.dead, "is dead", ctx)
    round_seconds, every = ctx.tables.house.round_seconds, int(order.options.get("every", 1))
    ends_in = int(order.options["turns"]) * round_seconds if "turns" in order.options else None
    step = f"Detailed healing, with a survival test every {count(every, 'turn')}."
    ctx.tell(
        "regenerating", "Regenerates", Reason("Regeneration", (step,), "The GM sets the pace and duration.")
    )
    recovery = body.recovery and evolve(body.recovery, period=0, period_nursed=0)
    return evolve(body, regeneration=Regeneration(every * round_seconds, ends_in), recovery=recovery)


def stop_regenerating(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(not body.regeneration, "is not regenerating", ctx)
    return _edited(evolve(body, regeneration=None), "Regeneration ended", ctx)


def _edit_affliction(body: Body, affliction: Affliction, order: ActionInput, ctx: Context) -> Body:
    if "target" in order.options:
        affliction = evolve(affliction, base=int(order.options["target"]) - affliction.escalation)
    if "tests" in order.options:
        affliction = evolve(affliction, tests_left=int(order.options["tests"]))
    return _edited(body.with_affliction(affliction), f"{affliction.source.name} edited", ctx, Audience.SECRET)


def _remove_affliction(body: Body, affliction: Affliction, _: ActionInput, ctx: Context) -> Body:
    text = f"{affliction.source.name} removed"
    return _edited(body.without_affliction(affliction), text, ctx, Audience.SECRET)


EDIT_AFFLICTION = Measure("Edit", lambda _: True, _edit_affliction)
REMOVE_AFFLICTION = Measure("Remove", lambda _: True, _remove_affliction)


def _filled_in(wound: Wound, options: Mapping[str, str], ctx: Context) -> Wound:
    if "level" in options:
        wound = moved_to(wound, Grade(options["level"]).level)
    if "stable" in options:
        wound = evolve(wound, stable=options["stable"] == "yes")
    if "aided" in options:
        wound = evolve(wound, aided=options["aided"] == "yes")
    if "penalty-dice" in options:
        wound = evolve(wound, healing_dice=int(options["penalty-dice"]))
    if "turns" in options and wound.level == MORTAL and not ctx.state.dead:
        wound = evolve(wound, dies_in=seconds_to_live(int(options["turns"]), ctx.tables), catatonic=False)
    return wound


def _named_wound(body: Body, order: ActionInput, ctx: Context) -> Wound:
    return chosen({wound.id: wound for wound in body.wounds}, "wound", order, ctx)


def _edited(body: Body, text: str, ctx: Context, audience: Audience = Audience.GM) -> Body:
    tell_edit(text, ctx, audience)
    return settle(body, ctx)
