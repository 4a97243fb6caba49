"""The numbers that can be written to a sheet."""

from suture_engine.rules.gauges import Gauge

from .state import Body
from .tables import Tables

GAUGES: tuple[Gauge[Body, Tables], ...] = (
    Gauge("bleeding", "Bleeding (1 or 0)", lambda view: int(view.state.bleeding)),
    Gauge("stun", "Stunned (1 or 0)", lambda view: int(view.state.stun is not None)),
)
