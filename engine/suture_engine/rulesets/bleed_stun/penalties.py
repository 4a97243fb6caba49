"""What stun, wounds and being downed leave a character able to do."""

from suture_engine.core.checks import Modifier

from .state import Body, View
from .tables import Tables


def is_downed(body: Body, tables: Tables) -> bool:
    return body.hp < tables.house.recover_at_hp


def wound_penalty(body: Body, tables: Tables) -> Modifier:
    return Modifier("wounds", -tables.wounds.penalty_per_mark * sum(wound.marks for wound in body.wounds))


def leg_marks(body: Body, tables: Tables) -> int:
    return sum(wound.marks for wound in body.wounds if wound.part in tables.wounds.slowing_parts)


def speed_before_stun(body: Body, view: View) -> int:
    return max(0, view.stats["speed"] - leg_marks(body, view.tables))


def hindering_stun(body: Body, acting: bool) -> int:
    """A turn is shaped by the stun held at its start, not by stun taken during it."""
    return min(body.stun, body.stun_this_turn) if acting else body.stun


def actions(view: View, acting: bool) -> int:
    body, tables = view.state, view.tables
    left = max(0, tables.house.actions_per_turn - hindering_stun(body, acting)) if body.can_act else 0
    return min(left, tables.downed.actions) if is_downed(body, tables) else left


def speed(view: View, acting: bool) -> int:
    return 0 if is_downed(view.state, view.tables) else _speed_on_foot(view, acting)


def crawl(view: View, acting: bool) -> int:
    return _speed_on_foot(view, acting) // 2


def _speed_on_foot(view: View, acting: bool) -> int:
    body = view.state
    return max(0, speed_before_stun(body, view) - hindering_stun(body, acting)) if body.can_act else 0
