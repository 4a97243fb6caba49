"""Chart buttons that need no roll: standing up, and the GM's edits."""

from attrs import evolve

from suture_engine.core.errors import Refused
from suture_engine.core.events import Audience, Reason
from suture_engine.core.ruleset import Order

from .penalties import is_downed
from .shock import stabilise_if_treated
from .state import Body, Context


def stand(body: Body, _: Order, ctx: Context) -> Body:
    if not body.prone:
        raise Refused(f"{ctx.name} is not prone.")
    if is_downed(body, ctx.tables):
        raise Refused(f"{ctx.name} is downed and cannot stand.")
    ctx.tell("stood", "Stands up", Reason("Stun", ("Prone lasts until the character stands.",)))
    return evolve(body, prone=False)


def remove_bleed(body: Body, order: Order, ctx: Context) -> Body:
    edited = evolve(body, bleeds=tuple(bleed for bleed in body.bleeds if bleed.id != order.wound))
    return stabilise_if_treated(_edit(body, edited, _numbered("bleed", order.wound), ctx), ctx)


def remove_wound(body: Body, order: Order, ctx: Context) -> Body:
    edited = evolve(body, wounds=tuple(wound for wound in body.wounds if wound.id != order.wound))
    return _edit(body, edited, _numbered("wound", order.wound), ctx)


def remove_scar(body: Body, order: Order, ctx: Context) -> Body:
    edited = evolve(body, scars=tuple(scar for scar in body.scars if scar.id != order.wound))
    return _edit(body, edited, _numbered("scar", order.wound), ctx)


def remove_embedded(body: Body, order: Order, ctx: Context) -> Body:
    edited = evolve(body, embedded=tuple(item for item in body.embedded if item.id != order.wound))
    return _edit(body, edited, _numbered("embedded object", order.wound), ctx)


def remove_stun(body: Body, _: Order, ctx: Context) -> Body:
    return _edit(body, evolve(body, stun=0, stun_this_turn=0), "stun", ctx)


def remove_exhaustion(body: Body, _: Order, ctx: Context) -> Body:
    return _edit(body, evolve(body, exhausted=False), "exhaustion", ctx)


def _numbered(what: str, number: int | None) -> str:
    if number is None:
        raise Refused(f"Say which {what}, with wound=N.")
    return f"{what} {number}"


def _edit(body: Body, edited: Body, what: str, ctx: Context) -> Body:
    if edited == body:
        raise Refused(f"{ctx.name} has no {what}.")
    ctx.tell("edit", f"{what.capitalize()} removed", Reason("GM's edit"), audience=Audience.GM)
    return edited
