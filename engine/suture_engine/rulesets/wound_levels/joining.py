"""Adding one chart to another (rules/joining.py). With no HP to go by, a death on either chart stands."""

from suture_engine.rules import evolve
from suture_engine.rules.joining import Joining

from .afflictions import free_number
from .health import corpse, moved_to
from .state import Affliction, Body, Faint, Recovery, View, Wound
from .tables import MORTAL


def join_charts(body: Body, joining: Joining[Body], view: View) -> Body:
    other, joined = joining.other, body
    for wound in joining.both((), other.wounds):
        joined = joined.with_wound(_find_room(wound, joined, other, view))
    if body.dead or other.dead:
        return corpse(joined)
    for affliction in other.afflictions:
        wound_id = joining.reference(affliction.wound)
        number = wound_id if affliction.number == affliction.wound else affliction.number
        renumbered = evolve(affliction, wound=wound_id, number=free_number(joined, number))
        joined = _add_affliction(joined, renumbered)
    faint = other.faint and evolve(other.faint, wounds=tuple(map(joining.number, other.faint.wounds)))
    return evolve(
        joined,
        faint=_one_faint(body.faint, faint) if body.faint and faint else body.faint or faint,
        aids=(*body.aids, *(evolve(aid, wound=joining.number(aid.wound)) for aid in other.aids)),
        recovery=_recovery(joined.worst, body.recovery, other.recovery),
        regeneration=body.regeneration or other.regeneration,
    )


def _find_room(wound: Wound, body: Body, source: Body, view: View) -> Wound:
    """One whose column is full goes to the next, but never to Mortal, which would call for a test."""
    level, taken = wound.level, [each.level for each in body.wounds]
    while level < MORTAL - 1:
        # First aid may have overfilled a column, and that stands.
        had = sum(each.level == level for each in source.wounds)
        if taken.count(level) < max(had, view.tables.levels[level].capacity(view.stats["stamina"])):
            break
        level += 1
    return moved_to(wound, level)


def _add_affliction(body: Body, new: Affliction) -> Body:
    """What a wound delivers runs once for each wound. Of two of anything else, the worse runs on."""
    twin = next((each for each in body.afflictions if each.id == new.id), None)
    if twin is None or new.source.delivered_by:
        return evolve(body, afflictions=(*body.afflictions, new))

    def harm(each: Affliction) -> tuple[int, ...]:
        wound = body.wound(each.wound)
        return each.showing, not each.escaped, wound.level if wound else -1, each.target, -each.due_in

    worse = max(twin, new, key=harm)
    return evolve(body, afflictions=tuple(worse if each is twin else each for each in body.afflictions))


def _one_faint(own: Faint, other: Faint) -> Faint:
    """One that the GM gave lasts until the GM ends it."""
    wounds = (*own.wounds, *other.wounds) if own.wounds and other.wounds else ()
    due_in = min(own.due_in, other.due_in)
    return Faint(wounds, due_in, max(own.tests, other.tests), max(own.care, other.care))


def _recovery(worst: int | None, *recoveries: Recovery | None) -> Recovery | None:
    """It goes by the worst wound, and of two as bad, by the newer."""
    if worst is None:
        return None
    running = (each for each in recoveries if each and each.level == worst)
    return min(running, key=lambda each: (each.passed, each.elapsed, each.period), default=Recovery(worst))
