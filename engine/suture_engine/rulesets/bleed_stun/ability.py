"""Who is unable to act (rulebook: Effects of Stun Damage, Downed and dying, and the paralysing poisons)."""

from collections.abc import Iterator

from suture_engine.model.copying import evolve
from suture_engine.rules.hit_points import is_at_floor

from .ailments import Stage
from .state import View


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
    """By today's tables, since a stored copy of an entry may be older than what is asked of it here."""
    for illness in view.state.illnesses:
        entry = view.tables.afflictions.get(illness.id, illness.ailment)
        yield from evolve(illness, ailment=entry, stage=min(illness.stage, len(entry.stages))).symptoms
