"""Which band a body is in, and what that band asks of it (rulebook: Injury Levels and Healing Rates)."""

from suture_engine.core.dice import Formula
from suture_engine.core.durations import DAY, HOUR, format_duration
from suture_engine.core.names import label

from .state import Body, View
from .tables import NOTHING, Band, Tables


def band_id(body: Body, tables: Tables) -> str:
    best_first = sorted(tables.bands, key=lambda name: -tables.bands[name].above_percent)
    within = (name for name in best_first if body.hp * 100 > tables.bands[name].above_percent * body.max_hp)
    return next(within, best_first[-1])


def band_of(body: Body, tables: Tables) -> Band:
    return tables.bands[band_id(body, tables)]


def band_name(body: Body, tables: Tables) -> str:
    return label(band_id(body, tables)).capitalize()


def until_better(body: Body, tables: Tables) -> int:
    """HP still to gain before reaching a better band, or full health."""
    edges = (band.above_percent * body.max_hp // 100 + 1 for band in tables.bands.values())
    return min(edge for edge in (*edges, body.max_hp) if edge > body.hp) - body.hp


def penalty(body: Body, tables: Tables) -> int:
    band = band_of(body, tables)
    if band.penalty is not None:
        return band.penalty
    return 0 if band.can_act else tables.house.helpless_penalty


def hindrance(view: View) -> str | None:
    return None if band_of(view.state, view.tables).can_act else label(band_id(view.state, view.tables))


def can_decline(body: Body, tables: Tables) -> bool:
    return body.is_hurt and not body.dead and band_of(body, tables).decline != NOTHING


def is_declining(body: Body, view: View) -> bool:
    return can_decline(body, view.tables) and not body.stabilised and not view.stats["no-bleed"]


def decline_period(body: Body, tables: Tables) -> int:
    return band_of(body, tables).decline_seconds or tables.house.round_seconds


def decline_rate(body: Body, tables: Tables) -> str:
    band = band_of(body, tables)
    return f"{band.decline} HP {every(band.decline_seconds) if band.decline_seconds else 'a round'}"


def daily_healing(body: Body, tables: Tables) -> Formula:
    band = band_of(body, tables)
    return band.aided_healing if body.aided and band.aided_healing != NOTHING else band.healing


def every(seconds: int) -> str:
    return {HOUR: "an hour", DAY: "a day"}.get(seconds, f"every {format_duration(seconds)}")
