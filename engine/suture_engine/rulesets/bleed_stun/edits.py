"""The GM's edits to injuries and statuses. They roll nothing and pass over immunities."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience
from suture_engine.model.names import count, label
from suture_engine.rules.contract import ActionInput
from suture_engine.rules.edits import chosen, refuse_if, tell_edit
from suture_engine.rules.hit_points import revived_hp

from .health import reconcile
from .hits import embed
from .shock import stabilise_if_treated
from .state import Bleed, Body, Context, Flow, Scar, Wound
from .thresholds import dead_at, die, dying_at, reassess

FLAGS = {"prone": "prone", "unconscious": "fainted", "exhausted": "exhausted", "infected": "infected"}


def edited(body: Body, text: str, ctx: Context, audience: Audience = Audience.GM) -> Body:
    """Tell of an edit, and draw what follows from it."""
    hp = (ctx.state.hp, body.hp) if body.hp != ctx.state.hp else None
    tell_edit(text, ctx, audience, hp)
    return reassess(stabilise_if_treated(reconcile(body), ctx), ctx)


def remover(field: str, what: str) -> Callable[[Body, ActionInput, Context], Body]:
    def remove(body: Body, order: ActionInput, ctx: Context) -> Body:
        things = getattr(body, field)
        gone = chosen({thing.id: thing for thing in things}, what, order, ctx)
        left: dict[str, Any] = {field: tuple(thing for thing in things if thing != gone)}
        return edited(evolve(body, **left), f"{what.capitalize()} {gone.id} removed", ctx)

    return remove


def add_bleed(body: Body, order: ActionInput, ctx: Context) -> Body:
    bleed = Bleed(ctx.new_wound_number(), int(order.options.get("rate", 1)), "GM's ruling")
    return edited(body.with_bleed(bleed), f"Bleed {bleed.id} added: {bleed.rate} a round", ctx)


def edit_bleed(body: Body, order: ActionInput, ctx: Context) -> Body:
    bleed = chosen({bleed.id: bleed for bleed in body.bleeds}, "bleed", order, ctx)
    bleed = evolve(bleed, rate=int(order.options.get("rate", bleed.rate)))
    if (flow := Flow(order.options.get("state", bleed.flow))) is not bleed.flow:
        bleed = bleed.become(flow)
    return edited(body.with_bleed(bleed), f"Bleed {bleed.id} set to {bleed.rate} a round, {flow}", ctx)


def add_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    return _set_wound(body, Wound(ctx.new_wound_number(), order.options["at"], 1), order, ctx)


def edit_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    return _set_wound(body, chosen({each.id: each for each in body.wounds}, "wound", order, ctx), order, ctx)


def _set_wound(body: Body, wound: Wound, order: ActionInput, ctx: Context) -> Body:
    part, marks = order.options.get("at", wound.part), int(order.options.get("marks", wound.marks))
    text = f"Wound {wound.id} set to {count(marks, 'mark')}, {label(part)}"
    return edited(body.with_wound(evolve(wound, part=part, marks=marks)), text, ctx)


def add_scar(body: Body, order: ActionInput, ctx: Context) -> Body:
    scar = Scar(ctx.new_wound_number(), order.options["at"])
    return edited(evolve(body, scars=(*body.scars, scar)), f"Scar added, {label(scar.part)}", ctx)


def add_embedded(body: Body, order: ActionInput, ctx: Context) -> Body:
    """With a bleed's number it sits in that bleed, in place of any object that was there."""
    if order.wound is None:
        return embed(body, ctx.new_wound_number(), None, order.options, ctx)
    bleed = chosen({bleed.id: bleed for bleed in body.bleeds}, "bleed", order, ctx)
    others = tuple(item for item in body.embedded if item.id != bleed.id)
    return embed(evolve(body, embedded=others), bleed.id, bleed.part, order.options, ctx)


def edit_stun(body: Body, order: ActionInput, ctx: Context) -> Body:
    stun = int(order.options["points"])
    body = evolve(body, stun=stun, stun_this_turn=min(stun, body.stun_this_turn), stun_seconds=0)
    return edited(body, f"Stun set to {stun}", ctx)


def remove_stun(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(not body.stun, "has no stun", ctx)
    return edited(evolve(body, stun=0, stun_this_turn=0, stun_seconds=0), "Stun removed", ctx)


def edit_blood_loss(body: Body, order: ActionInput, ctx: Context) -> Body:
    """Moves missing HP between injury and blood loss."""
    points, most = int(order.options["points"]), body.injury + body.blood_loss
    refuse_if(points > most, f"has only {most} HP of injury and blood loss. Lower the HP first", ctx)
    return edited(evolve(body, blood_loss=points), f"Blood loss set to {points}", ctx)


def add_status(body: Body, order: ActionInput, ctx: Context) -> Body:
    status = order.options["status"]
    refuse_if(_has(body, status), f"is already {status}", ctx)
    if status == "dying" and ctx.host.dying:
        raise Refused("The game system's own dying rules apply. Mark it on the sheet.")
    if status == "dying" and (body.dead or body.hp > dying_at(ctx)):
        raise Refused(f"Only the living at {dying_at(ctx)} HP or less can be dying. Set the HP instead.")
    if status in FLAGS:
        body = _flagged(body, status, True)
    else:
        body = die(body) if status == "dead" else evolve(body, stabilised=False)
    return edited(body, f"Marked {status}", ctx, _audience(status))


def remove_status(body: Body, order: ActionInput, ctx: Context) -> Body:
    return lift(body, order.options["status"], ctx)


def lift(body: Body, status: str, ctx: Context) -> Body:
    refuse_if(not _has(body, status), f"is not {status}", ctx)
    if status == "dead":
        return revive(body, ActionInput(None, {}), ctx)
    body = _flagged(body, status, False) if status in FLAGS else evolve(body, shock=None, stabilised=True)
    if status == "unconscious":
        body = evolve(body, illnesses=tuple(evolve(each, knocked_out=False) for each in body.illnesses))
    return edited(body, f"No longer {status}", ctx, _audience(status))


def revive(body: Body, order: ActionInput, ctx: Context) -> Body:
    hp = revived_hp(body, order, body.max_hp, ctx, (dead_at(ctx), "Constitution (con)"))
    return edited(evolve(body, dead=False, hp=hp), "Alive again", ctx, Audience.TABLE)


def _has(body: Body, status: str) -> bool:
    return bool(body.shock if status == "dying" else getattr(body, status))


def _flagged(body: Body, status: str, value: bool) -> Body:
    change: dict[str, Any] = {FLAGS[status]: value}
    return evolve(body, **change)


def _audience(status: str) -> Audience:
    return Audience.SECRET if status == "infected" else Audience.GM
