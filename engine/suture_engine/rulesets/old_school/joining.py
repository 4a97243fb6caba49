"""Adding one chart to another (rules/joining.py). Binding and the day's recuperation go with the HP."""

from suture_engine.rules import evolve
from suture_engine.rules.joining import Joining

from .health import tidy
from .state import Body, View


def join_charts(body: Body, joining: Joining[Body], view: View) -> Body:
    if joining.is_dead(body):
        return Body(body.hp, body.max_hp, dead=True)
    other = joining.other
    with_hp = other if joining.brings_hp else body
    # Bleeding is one condition. Going back to HP at which they were stabilised does not start it again.
    bleeding = other.bleeding or (body.bleeding and not (joining.brings_hp and other.is_down))
    # Of two stuns, the harder one stands.
    stun = max(filter(None, (body.stun, other.stun)), key=lambda each: (each.cr, -each.resets), default=None)
    day = with_hp.day
    if day.care_bonus is None:
        day = evolve(day, care_bonus=body.day.care_bonus)
    joined = evolve(
        with_hp,
        bleeding=bleeding,
        stun=None if body.is_down else stun,
        since_reset=max(body.since_reset, other.since_reset),
        day=day,
        charge=body.charge or other.charge,
    )
    return tidy(joined)
