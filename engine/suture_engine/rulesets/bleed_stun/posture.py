"""Getting up from prone (rulebook: Effects of Stun Damage)."""

from collections.abc import Iterator

from attrs import evolve

from suture_engine.core.edits import refuse_if
from suture_engine.core.events import Reason
from suture_engine.core.ruleset import Order

from .penalties import walking_speed
from .state import Body, Context, View
from .thresholds import is_alert


def stand(body: Body, _: Order, ctx: Context) -> Body:
    refuse_if(not body.prone, "is not prone", ctx)
    refuse_if(body.downed, "is downed and cannot stand", ctx)
    ctx.tell("stood", "Stands up", Reason("Stun", ("Prone lasts until the character stands.",)))
    return evolve(body, prone=False)


def deadlines(view: View) -> Iterator[int]:
    if _would_rise(view.state, view):
        yield 1


def rise_unasked(body: Body, ctx: Context) -> Body:
    if not _would_rise(body, ctx):
        return body
    ctx.tell("stood", "Stands up", Reason("Stun", assumption="Outside combat, whoever can stand gets up."))
    return evolve(body, prone=False)


def _would_rise(body: Body, view: View) -> bool:
    held_down = body.downed or body.stun or not is_alert(body, view)
    return body.prone and not held_down and walking_speed(body, view) > 0
