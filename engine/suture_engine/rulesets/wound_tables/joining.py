"""Adding one chart to another (rules/joining.py). Repeated results are separate wounds."""

from suture_engine.rules import evolve
from suture_engine.rules.joining import Joining, added, latest

from .state import Body, View


def join_charts(body: Body, joining: Joining[Body], view: View) -> Body:
    """Cuts to maximum HP multiply as ever, but take no HP now."""
    other = joining.other
    spent = {
        pool: added(body.spent.get(pool, 0), other.spent.get(pool, 0), view.stats[pool])
        for pool in {**body.spent, **other.spent}
    }
    return evolve(
        body,
        dead=joining.is_dead(body),
        wounds=joining.both(body.wounds, other.wounds),
        spent=spent,
        marks=tuple(dict.fromkeys((*body.marks, *other.marks))),
        lost_parts=joining.both(body.lost_parts, other.lost_parts),
        mend_first=body.mend_first or joining.reference(other.mend_first),
        seconds_until_mendable=max(body.seconds_until_mendable, other.seconds_until_mendable),
        since_night=latest(body.since_night, other.since_night),
        seconds_unconscious=max(body.seconds_unconscious, other.seconds_unconscious),
    )
