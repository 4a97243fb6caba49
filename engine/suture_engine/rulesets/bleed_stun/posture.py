"""Getting up from prone (rulebook: Effects of Stun Damage)."""

from collections.abc import Iterator

from attrs import evolve

from suture_engine.model.events import Reason
from suture_engine.rules.contract import ActionInput
from suture_engine.rules.edits import refuse_if, require_able

from .ability import bar_to_moving
from .penalties import walking_speed
from .state import Body, Context, View


def stand(body: Body, order: ActionInput, ctx: Context) -> Body:
    refuse_if(body.dead, "is dead", ctx)
    refuse_if(not body.prone, "is not prone", ctx)
    require_able(bar_to_moving(ctx), "stand", order, ctx)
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
    if not body.prone or body.stun:
        return False
    return not bar_to_moving(view.with_state(body)) and walking_speed(body, view) > 0
