"""The numbers that can be written to a sheet."""

from suture_engine.rules.gauges import Gauge

from .rolls import wound_penalty
from .state import Body, View
from .tables import GRADES, Tables


def _wound_level(view: View) -> int:
    """From 0 for unhurt, to the number of levels for a Mortal wound or death."""
    worst = view.state.worst
    return len(GRADES) if view.state.dead else 0 if worst is None else worst + 1


GAUGES: tuple[Gauge[Body, Tables], ...] = (
    Gauge("wound-level", "Wound bar, counting up", _wound_level),
    Gauge("levels-left", "Wound bar, counting down", lambda view: len(GRADES) - _wound_level(view)),
    Gauge("levels", "Wound bar's maximum", lambda view: len(GRADES)),
    Gauge("wounds", "Number of wounds", lambda view: len(view.state.wounds)),
    Gauge("penalty-dice", "Penalty dice", lambda view: wound_penalty(view.state.wounds, view.tables).dice),
)
