"""Which band a body is in, and what that band asks of it (rulebook: Injury Levels and Healing Rates)."""

from suture_engine.model.chart import Impairment
from suture_engine.model.dice import NOTHING, Formula
from suture_engine.rules import DAY, HOUR, label, spell_duration
from suture_engine.rules.hit_points import is_at_floor

from .state import Body, View
from .tables import Band

PERCENT_PER_D20_POINT = 5


def in_force(view: View) -> list[str]:
    """The bands, best first. Those in which nobody can act are our way of dying, and give way to a host's."""
    bands = view.tables.bands
    names = (view.host.dying and [name for name in bands if bands[name].can_act]) or bands
    return sorted(names, key=lambda name: -bands[name].above_percent)


def band_id(body: Body, view: View) -> str:
    """The best band that their HP is above, or else the worst."""
    bands, hp = view.tables.bands, body.hp * 100
    for name in in_force(view):
        if hp > bands[name].above_percent * body.max_hp:
            break
    return name


def band_of(body: Body, view: View) -> Band:
    return view.tables.bands[band_id(body, view)]


def band_name(body: Body, view: View) -> str:
    return label(band_id(body, view)).capitalize()


def until_better(body: Body, view: View) -> int:
    """HP still to gain before reaching a better band, or full health."""
    edges = (band.above_percent * body.max_hp // 100 + 1 for band in view.tables.bands.values())
    return min(edge for edge in (*edges, body.max_hp) if edge > body.hp) - body.hp


def penalty(body: Body, view: View) -> int:
    band = band_of(body, view)
    if band.penalty is not None:
        return band.penalty
    return 0 if band.can_act else view.tables.house.helpless_penalty


def current_penalty(view: View) -> int:
    body = view.state
    return 0 if body.dead or is_at_floor(body, view) else penalty(body, view)


def impairment(view: View) -> Impairment:
    modifier = -round(current_penalty(view) / PERCENT_PER_D20_POINT)
    return Impairment(attacks=modifier, checks=modifier, saves=modifier)


def is_fit(view: View) -> bool:
    body = view.state
    return not body.stun.lost and not (is_declining(body, view) if view.host.rest else body.is_hurt)


def needs_bed(body: Body, view: View) -> bool:
    ours = not view.host.rest and not is_at_floor(body, view)
    return ours and body.is_hurt and not body.dead and band_of(body, view).needs_bed


def hindrance(view: View) -> str | None:
    if is_at_floor(view.state, view):
        return "at 0 HP"
    return None if band_of(view.state, view).can_act else label(band_id(view.state, view))


def can_decline(body: Body, view: View) -> bool:
    if body.dead or is_at_floor(body, view):
        return False
    return body.is_hurt and band_of(body, view).decline != NOTHING


def is_declining(body: Body, view: View) -> bool:
    return can_decline(body, view) and not body.stabilised and not view.stats["no-bleed"]


def decline_period(body: Body, view: View) -> int:
    return band_of(body, view).decline_seconds or view.tables.house.round_seconds


def decline_rate(body: Body, view: View) -> str:
    band = band_of(body, view)
    return f"{band.decline} HP {every(band.decline_seconds) if band.decline_seconds else 'a round'}"


def daily_healing(body: Body, view: View) -> Formula:
    band = band_of(body, view)
    return band.aided_healing if body.aided and band.aided_healing != NOTHING else band.healing


def every(seconds: int) -> str:
    return {HOUR: "an hour", DAY: "a day"}.get(seconds, f"every {spell_duration(seconds)}")
