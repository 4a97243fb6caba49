"""What a healer does when left to choose: Stabilize, and then the one try at Bind Wounds."""

from collections.abc import Iterator

from suture_engine.rules.hit_points import may_be_dead
from suture_engine.rules.triage import Chore, Triage

from .checks import healing_pool
from .state import Body, View
from .tables import Tables
from .treatments import binding_bar, self_aid


def _chores(view: View, _: View, in_combat: bool) -> Iterator[Chore]:
    if view.state.bleeding:
        yield Chore("stabilize", urgent=True)
    elif view.state.is_hurt and not (in_combat or binding_bar(view)):
        bar = "At 0 HP, so Bind Wounds is left to you." if may_be_dead(view.state, view) else None
        yield Chore("bind", bar=bar, ablest_only=True)


def _skill(view: View, healer: View, _: str | None) -> float:
    pool = healing_pool(healer)
    return pool.dice.count * (pool.dice.sides + 1) / 2 + pool.bonus - self_aid(view, healer)


TRIAGE = Triage[Body, Tables](
    _chores,
    _skill,
    is_dazed=lambda view: bool(view.state.stun) and not view.state.is_down,
    outcomes={
        "stabilised": "bleeding stopped",
        "bound": "wounds bound",
        "treatment-failed": "",
        "still-stunned": "",
    },
)
