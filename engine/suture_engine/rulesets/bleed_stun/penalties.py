"""What stun, wounds, sickness and being downed leave a character able to do (rulebook: Effects of Stun
Damage, Downed and dying, and the paralysing poisons).
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from suture_engine.model.chart import Impairment
from suture_engine.rules import evolve, label, signed
from suture_engine.rules.checks import Modifier
from suture_engine.rules.hit_points import is_at_floor

from .state import Body, View, Wound
from .tables import Stage, Tables

EVERYTHING = ("all-actions", "all-rolls")


def felt_marks(wound: Wound, tables: Tables) -> int:
    return max(0, wound.marks - tables.second_aid.relief) if wound.eased else wound.marks


def wound_penalty(body: Body, tables: Tables) -> Modifier:
    marks = sum(felt_marks(wound, tables) for wound in body.wounds) if body.wounds else 0
    return Modifier("wounds", -tables.wounds.penalty_per_mark * marks)


def sickness_edge(body: Body) -> dict[str, int]:
    """The Edge from sickness and its after-effects, by the rolls that it applies to."""
    if not (body.illnesses or body.after_effects):
        return {}
    total: Counter[str] = Counter()
    for edge in (*(stage.edge for stage in body.symptoms), *(each.edge for each in body.after_effects)):
        total.update(edge)
    return {rolls: value for rolls, value in total.items() if value}


def general_edge(body: Body, tables: Tables) -> int:
    """The Edge that applies to every action."""
    sickness = sickness_edge(body)
    unwell = sum(sickness.get(rolls, 0) for rolls in EVERYTHING) if sickness else 0
    return unwell + (tables.downed.edge if body.downed else 0)


def describe_edge(edge: Mapping[str, int]) -> list[str]:
    return [f"{signed(value)} Edge on {label(rolls)}" for rolls, value in edge.items() if value]


def walking_speed(body: Body, view: View, stun: int = 0) -> int:
    """Speed on foot: losses are subtracted first, then it is halved, and then capped."""
    tables, symptoms = view.tables, body.symptoms
    left = view.stats["speed"] - stun
    for wound in body.wounds:
        if wound.part in tables.wounds.slowing_parts:
            left -= felt_marks(wound, tables)
    if not symptoms:
        return max(0, left)
    left -= sum(stage.speed_loss for stage in symptoms)
    if any(stage.slowed_by_fatigue for stage in symptoms):
        left -= body.fatigue
    left = max(0, left) // 2 ** sum(stage.halves_speed for stage in symptoms)
    return min([left, *(stage.most_speed for stage in symptoms if stage.most_speed is not None)])


def hindering_stun(body: Body, acting: bool) -> int:
    """The stun that shapes a turn: what was held at its start, not what is taken during it."""
    return min(body.stun, body.stun_this_turn) if acting else body.stun


def actions(view: View, acting: bool) -> int:
    body, tables = view.state, view.tables
    left = max(0, tables.house.actions_per_turn - hindering_stun(body, acting)) if body.can_act else 0
    for stage in body.symptoms:
        if stage.most_actions is not None:
            left = min(left, stage.most_actions)
    return min(left, tables.downed.actions) if body.downed else left


def speed(view: View, acting: bool) -> int:
    return 0 if view.state.downed else _speed_on_foot(view, acting)


def crawl(view: View, acting: bool) -> int:
    return _speed_on_foot(view, acting) // 2


def impairment(view: View) -> Impairment:
    """Wounds hinder actions, which saves are not. Edge has no value on a d20."""
    body, usual = view.state, view.stats["speed"]
    if body.dead:
        return Impairment()
    penalty = wound_penalty(body, view.tables).value
    percent = 100 * speed(view, acting=body.stun_this_turn > 0) // usual if usual else 100
    return Impairment(attacks=penalty, checks=penalty, speed_percent=percent)


def _speed_on_foot(view: View, acting: bool) -> int:
    body = view.state
    return walking_speed(body, view, hindering_stun(body, acting)) if body.can_act else 0


def hindrance(view: View) -> str | None:
    body, tables = view.state, view.tables
    if body.unconscious:
        return "unconscious"
    if is_at_floor(body, view):
        return "down at 0 HP"
    if body.illnesses and any(stage.paralyses or stage.most_actions == 0 for stage in _symptoms(view)):
        return "paralysed"
    # Whatever the downed try is a combined action.
    if body.downed and (not tables.downed.actions or lacks_combined_actions(view)):
        return "downed with no action left to them"
    return "stunned" if body.stun >= tables.house.actions_per_turn else None


def lacks_combined_actions(view: View) -> bool:
    return any(stage.no_combined_actions for stage in _symptoms(view))


def bar_to_moving(view: View) -> str | None:
    """Why they can neither stand nor exert themselves."""
    body = view.state
    return "dead" if body.dead else "downed" if body.downed else hindrance(view)


def _symptoms(view: View) -> Iterator[Stage]:
    """The stages that show, read from today's tables: a stored copy may predate the fields asked of it."""
    for illness in view.state.illnesses:
        entry = view.tables.afflictions.get(illness.id, illness.ailment)
        yield from evolve(illness, ailment=entry, stage=min(illness.stage, len(entry.stages))).symptoms
