"""Odds and HP history as SVG. Text and axes take the page's colour, so they suit light and dark."""

from collections.abc import Sequence
from html import escape
from itertools import cycle

from attrs import frozen

from suture_kernel.protocol.lookups import HpChange
from suture_kernel.protocol.requests import OddsResult

from ..text_files import printable
from .outputs import hp_values, percent

WIDTH, LEFT, RIGHT, TOP, PLOT_HEIGHT, AXIS_HEIGHT, LEGEND_ROW = 520, 56, 16, 30, 150, 42, 18
MOST_TICKS = 10
MOST_DOTS = 61
# Mid-tones, each at least 3:1 against both white and near-black.
COLOURS = ("#d9480f", "#1c7ed6", "#2b8a3e", "#ae3ec9", "#b07d00", "#0c8599")
DASHES = ("none", "7 3", "2 3", "9 3 2 3")


@frozen
class Curve:
    label: str
    values: Sequence[float]
    """At 0, 1, 2…"""
    tips: Sequence[str]


def safe(text: object) -> str:
    """Users' text stays text, also for MathJax, which would read between dollar signs."""
    return escape(printable(str(text))).replace("$", "$\u2060")


def odds_plot(odds: OddsResult) -> str:
    """The chance of death. Where nobody can die, as under rules that leave that to the GM, of going down."""
    unit, curves = odds.unit, []
    only_down = any(each.down[-1] for each in odds.series) and not any(each.dead[-1] for each in odds.series)
    name = "going down" if only_down else "death"
    for series in odds.series:
        chances = series.down if only_down else series.dead
        tips = [f"{percent(chance)} by {unit} {number}" for number, chance in enumerate(chances, start=1)]
        curves.append(Curve(series.label + ("" if series.exact else " (estimate)"), chances, tips))
    levels = {share / 4: f"{share * 25}%" for share in range(5)}
    return _plot(f"{odds.name}: chance of {name}", f"{unit.title()}s from now", curves, levels, first=1)


def hp_plot(name: str, max_hp: int, changes: Sequence[HpChange]) -> str:
    values = hp_values(changes)
    tips = [f"{values[0]} HP", *(f"{change.text}: {change.hp[1]} HP" for change in changes)]
    marked = (0, max(max_hp, *values), min(0, *values), values[-1], min(values))
    levels = {float(hp): str(hp) for hp in marked}
    return _plot(f"{name}: HP history", "Changes, oldest first", [Curve("", values, tips)], levels, first=0)


def standalone(svg: str) -> str:
    """As an image it cannot see the page's colours, so it brings its own paper."""
    head, _, body = svg.partition(">")
    return f'{head} color="#222"><rect width="100%" height="100%" fill="#fff"/>{body}'


def _plot(title: str, axis: str, curves: Sequence[Curve], levels: dict[float, str], *, first: int) -> str:
    points, least, most = len(curves[0].values), min(levels), max(levels)
    bottom, legend = TOP + PLOT_HEIGHT, [curve for curve in curves if curve.label]
    height = bottom + AXIS_HEIGHT + LEGEND_ROW * len(legend)

    def x(place: int) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (place / (points - 1) if points > 1 else 0.5), 1)

    def y(value: float) -> float:
        return round(bottom - PLOT_HEIGHT * (value - least) / (most - least or 1), 1)

    parts = [_text(0, 15, title, "start", ' font-weight="bold"')]
    labelled: list[float] = []
    for level, name in levels.items():
        parts.append(f'<path d="M{LEFT} {y(level)}H{WIDTH - RIGHT}" stroke="currentColor" opacity="0.25"/>')
        if all(abs(y(level) - other) > 12 for other in labelled):
            labelled.append(y(level))
            parts.append(_text(LEFT - 8, y(level) + 4, name, "end"))
    every = _tick_step(points - 1 + first)
    ticks = (place for place in range(points) if (place + first) % every == 0)
    parts += (_text(x(place), bottom + 17, str(place + first), "middle") for place in ticks)
    parts.append(_text((LEFT + WIDTH - RIGHT) / 2, bottom + 33, axis, "middle"))
    for row, (curve, colour, dash) in enumerate(zip(curves, cycle(COLOURS), cycle(DASHES))):
        pen = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dash}"'
        spots = [(x(place), y(value)) for place, value in enumerate(curve.values)]
        parts.append(f'<polyline points="{" ".join(f"{a},{b}" for a, b in spots)}" {pen}/>')
        if points <= MOST_DOTS:
            parts += (
                f'<circle cx="{a}" cy="{b}" r="3" fill="{colour}"><title>{safe(tip)}</title></circle>'
                for (a, b), tip in zip(spots, curve.tips, strict=True)
            )
        if curve.label:
            line = bottom + AXIS_HEIGHT + LEGEND_ROW * row + 6
            parts += (
                f'<path d="M{LEFT} {line}h28" {pen}/>',
                _text(LEFT + 36, line + 4, curve.label, "start"),
            )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{safe(title)}" font-family="sans-serif" '
        f'font-size="12" style="max-width:100%;height:auto">{"".join(parts)}</svg>'
    )


def _tick_step(last: int) -> int:
    steps = (digit * scale for scale in (1, 10, 100, 1000, 10_000) for digit in (1, 2, 5))
    return next(step for step in steps if last <= step * MOST_TICKS)


def _text(x: float, y: float, text: str, anchor: str, more: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="currentColor"{more}>{safe(text)}</text>'
