"""The numbers that can be written to a sheet."""

from suture_engine.rules.gauges import Gauge

from .bands import current_penalty
from .state import Body
from .tables import Tables

GAUGES: tuple[Gauge[Body, Tables], ...] = (
    Gauge("penalty", "Penalty in percent", lambda view: -current_penalty(view)),
    Gauge("stun-points", "Stun Points", lambda view: view.state.sp),
)
