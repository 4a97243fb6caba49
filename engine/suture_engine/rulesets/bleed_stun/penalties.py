"""What stun, wounds, sickness and being downed leave a character able to do (rulebook: Effects of Stun
Damage, Downed and dying, and the paralysing poisons).
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from suture_engine.model.chart import Impairment
from suture_engine.model.conditions import Condition
from suture_engine.model.roll_kinds import RollKind
from suture_engine.rules import count, evolve, label, signed
from suture_engine.rules.checks import Modifier
from suture_engine.rules.hit_points import is_at_floor
from suture_engine.rules.meanings import NO_SHIFT, Means, Shift, impairment_from, shift_of
from suture_engine.rules.speed import percent_left

from .state import Body, View, Wound
from .tables import Stage, Tables

BONUS_ACTION = "bonus-action"
"""Among a sheet's facts, if a turn there is one action and a bonus action."""
ALL_ACTIONS = "all-actions"
EVERYTHING = (ALL_ACTIONS, "all-rolls")
# What the rolls that Suture makes would be on a sheet.
SKILL_CHECK = RollKind.MENTAL_CHECKS
SAVES = {"conditioning": RollKind.SAVES, "discipline": RollKind.MENTAL_SAVES}
UNWOUNDED = Modifier("wounds", 0)


def felt_marks(wounds: Iterable[Wound], tables: Tables) -> int:
    """The marks of those wounds that count against them."""
    relief, most = tables.second_aid.relief, tables.limits.most_marks_felt
    marks = sum([max(0, wound.marks - relief) if wound.eased else wound.marks for wound in wounds])
    return marks if most is None else min(marks, most)


def wound_penalty(body: Body, tables: Tables) -> Modifier:
    if not body.wounds:
        return UNWOUNDED
    return Modifier(UNWOUNDED.name, -tables.wounds.penalty_per_mark * felt_marks(body.wounds, tables))


def sickness_edge(body: Body) -> dict[str, int]:
    """The Edge from sickness, its after-effects and rolled wounds, by the rolls that it applies to."""
    if not (body.illnesses or body.after_effects or body.rolled_wounds):
        return {}
    total: Counter[str] = Counter()
    for edge in (*(stage.edge for stage in body.symptoms), *(each.edge for each in body.after_effects)):
        total.update(edge)
    for wound in body.rolled_wounds:
        total.update(wound.row.edge)
    return {rolls: value for rolls, value in total.items() if value}


def general_edge(body: Body, tables: Tables) -> int:
    """The Edge that applies to every action."""
    sickness = sickness_edge(body)
    unwell = sum(sickness.get(rolls, 0) for rolls in EVERYTHING) if sickness else 0
    return unwell + (tables.downed.edge if body.downed else 0)


def held_edge(body: Body, tables: Tables) -> dict[str, int]:
    """All their Edge, by the rolls that it applies to."""
    edge = sickness_edge(body)
    if body.downed:
        edge[ALL_ACTIONS] = edge.get(ALL_ACTIONS, 0) + tables.downed.edge
    return edge


def edge_shift(edge: int, tables: Tables) -> Shift:
    return shift_of(edge, tables.house.edge_means, tables.house.edge_number)


def shift_on(kind: RollKind, body: Body, tables: Tables) -> Shift:
    """What their Edge does to a roll of that kind."""
    if tables.house.edge_means is Means.SHOWN or not (edge := held_edge(body, tables)):
        return NO_SHIFT
    names = {name for each in (kind, *kind.wider) for name in tables.house.system_rolls.get(each, ())}
    return edge_shift(sum(edge.get(name, 0) for name in names), tables)


def with_edge(shift: Shift, *modifiers: Modifier) -> tuple[Modifier, ...]:
    return (*modifiers, Modifier("Edge", shift.bonus)) if shift.bonus else modifiers


def describe_edge(edge: Mapping[str, int]) -> list[str]:
    return [f"{signed(value)} Edge on {label(rolls)}" for rolls, value in edge.items() if value]


def walking_speed(body: Body, view: View, stun: int = 0) -> int:
    """Speed on foot: losses are subtracted first, then it is halved, and then capped."""
    tables, symptoms = view.tables, body.symptoms
    left = view.stats["speed"] - stun
    if body.wounds:
        left -= felt_marks((each for each in body.wounds if each.part in tables.wounds.slowing_parts), tables)
    if not (symptoms or body.rolled_wounds):
        return max(0, left)
    if any(each.stops_moving for each in body.imposed(view)):
        return 0
    left -= sum(wound.row.speed_loss for wound in body.rolled_wounds)
    left -= sum(stage.speed_loss for stage in symptoms)
    if any(stage.slowed_by_fatigue for stage in symptoms):
        left -= body.fatigue
    left = max(0, left) // 2 ** sum(stage.halves_speed for stage in symptoms)
    binding = (stage for stage in symptoms if not is_shrugged_off(stage, view))
    return min([left, *(stage.most_speed for stage in binding if stage.most_speed is not None)])


def hindering_stun(body: Body, acting: bool) -> int:
    """The stun that shapes a turn: what was held at its start, not what is taken during it."""
    return min(body.stun, body.stun_this_turn) if acting else body.stun


def actions(view: View, acting: bool) -> int:
    body, tables = view.state, view.tables
    left = max(0, tables.house.actions_per_turn - hindering_stun(body, acting)) if body.can_act else 0
    if _helpless(view):
        return 0
    for stage in body.symptoms:
        if stage.most_actions is not None:
            left = min(left, stage.most_actions)
    return min(left, tables.downed.actions) if body.downed else left


def actions_text(view: View, left: int) -> str:
    """For a turn that has lost some. It never counts those left, since a game system has its own number."""
    if not left:
        return "no actions"
    if view.sheet.get(BONUS_ACTION):
        return "action or bonus action"
    return f"{count(view.tables.house.actions_per_turn - left, 'action')} fewer"


def action_condition(view: View, acting: bool) -> Condition | None:
    """What the loss of actions amounts to in a game system."""
    body, house = view.state, view.tables.house
    if helpless := _helpless(view):
        return helpless
    if body.unconscious:
        return Condition.UNCONSCIOUS
    if not house.system_effects or not (body.stun or body.downed or body.illnesses):
        return None
    if _is_paralysed(view):
        return Condition.PARALYSED
    left = actions(view, acting)
    return None if left == house.actions_per_turn else Condition.SLOWED if left else Condition.INCAPACITATED


def speed(view: View, acting: bool) -> int:
    return 0 if view.state.downed else _speed_on_foot(view, acting)


def crawl(view: View, acting: bool) -> int:
    return _speed_on_foot(view, acting) // 2


def impairment(view: View) -> Impairment:
    """Wounds hinder actions, which saves are not."""
    body, tables = view.state, view.tables
    if body.dead:
        return Impairment()
    percent = percent_left(speed(view, acting=body.stun_this_turn > 0), view.stats["speed"])
    shifts = [([rolls], edge_shift(edge, tables)) for rolls, edge in held_edge(body, tables).items()]
    wounds = [ALL_ACTIONS], Shift(wound_penalty(body, tables).value)
    return impairment_from([wounds, *shifts], tables.house.system_rolls, percent)


def _speed_on_foot(view: View, acting: bool) -> int:
    body = view.state
    return walking_speed(body, view, hindering_stun(body, acting)) if body.can_act else 0


def hindrance(view: View) -> str | None:
    body, tables = view.state, view.tables
    if body.unconscious:
        return "unconscious"
    if is_at_floor(body, view):
        return "down at 0 HP"
    if helpless := _helpless(view):
        return helpless.value
    if body.illnesses and (_is_paralysed(view) or any(stage.most_actions == 0 for stage in _symptoms(view))):
        return "paralysed"
    # Whatever the downed try is a combined action.
    if body.downed and (not tables.downed.actions or lacks_combined_actions(view)):
        return "downed with no action left to them"
    return "stunned" if body.stun >= tables.house.actions_per_turn else None


def _helpless(view: View) -> Condition | None:
    """An imposed condition that takes all their actions."""
    imposed = view.state.imposed(view)
    return next((each for each in imposed if each.stops_acting), None) if imposed else None


def _is_paralysed(view: View) -> bool:
    return any(stage.paralyses for stage in _symptoms(view)) and view.can_be(Condition.PARALYSED)


def is_shrugged_off(stage: Stage, view: View) -> bool:
    """Whether it would paralyse someone who is immune to that. Its limit on speed then goes too."""
    return stage.paralyses and not view.can_be(Condition.PARALYSED)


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
