"""The numbers that can be written to a sheet."""

from suture_engine.rules.gauges import Gauge

from .state import Body
from .tables import Tables

GAUGES: tuple[Gauge[Body, Tables], ...] = (
    Gauge("bleeding", "Bleeding a round", lambda view: view.state.bleeding),
    Gauge("stun", "Stun", lambda view: view.state.stun),
    Gauge("wounds", "Number of wounds", lambda view: view.state.wound_count),
)
