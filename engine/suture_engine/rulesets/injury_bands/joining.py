"""Adding one chart to another (rules/joining.py). Only lost Stun Points add up: the rest goes with the HP."""

from suture_engine.rules import evolve
from suture_engine.rules.joining import Joining, added

from .state import Body, Stun, View


def with_losses_of(body: Body, other: Body) -> Body:
    """The decline, and whether it has been stopped, wait with the HP that it takes from."""
    body = evolve(body, stabilised=other.stabilised, hold=other.hold)
    return evolve(body, since_decline=other.since_decline, since_injury=other.since_injury)


def join_charts(body: Body, joining: Joining[Body], view: View) -> Body:
    other = joining.other
    stun = Stun(
        min(body.stun.lost + other.stun.lost, body.max_hp),
        # Short of a whole HP, since a join takes none.
        added(body.stun.carried, other.stun.carried, view.tables.stun_points.per_hp - 1),
        (body if body.stun.lost else other).stun.rested,
    )
    if joining.is_dead(body):
        return Body(body.hp, body.max_hp, dead=True, stun=evolve(stun, rested=0))
    if not joining.brings_hp:
        return evolve(body, stun=stun)
    # One creature has one try at Medicine a day, in whichever form.
    day = evolve(
        other.day,
        left_bed=other.day.left_bed or body.day.left_bed,
        medicine_tried=other.day.medicine_tried or body.day.medicine_tried,
        medicine_owed=other.day.medicine_owed or body.day.medicine_owed,
        nursed=other.day.nursed or body.day.nursed,
    )
    return evolve(other, aided=other.aided or body.aided, day=day, stun=stun)
