"""The numbers that can be written to a sheet."""

from suture_engine.rules.gauges import Gauge

from .penalties import pool_maximum, pool_points
from .state import Body
from .tables import POOLS, Tables


def _pool(pool: str) -> tuple[Gauge[Body, Tables], ...]:
    return (
        Gauge(pool, pool.title(), lambda view: pool_points(view, pool)),
        Gauge(f"max-{pool}", f"Maximum {pool.title()}, less wounds", lambda view: pool_maximum(view, pool)),
    )


GAUGES: tuple[Gauge[Body, Tables], ...] = (
    Gauge("wounds", "Number of wounds", lambda view: len(view.state.wounds)),
    *(gauge for pool in POOLS for gauge in _pool(pool)),
)
