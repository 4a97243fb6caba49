"""Outputs as a notebook shows them. Only greys that let the page through are set, so any theme reads well."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import cycle

from attrs import frozen

from suture_engine.model.names import count
from suture_kernel.language.manual import Article
from suture_kernel.protocol.lookups import Articles, HpChange
from suture_kernel.protocol.odds import OddsResult, OddsSeries
from suture_kernel.views.steps import StepSummary

from ..text_files import printable
from .outputs import (
    Played,
    Shown,
    article_rows,
    as_text,
    chart_rows,
    hp_values,
    notes_on_rules,
    percent,
    reasons,
)

GREY = "rgba(128,128,128,0.2)"
CARD = "border-left:3px solid rgba(128,128,128,0.6);padding:2px 10px;margin:6px 0;max-width:60em"
CELL = "text-align:left;vertical-align:top;padding:2px 12px 2px 4px"
# Both of MathJax's names for a part of the page that it must leave alone.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


def bundle(output: Played | Shown | OddsResult | Articles) -> dict[str, str]:
    """The output in each form that Jupyter may show, by MIME type."""
    plot = None
    match output:
        case Played():
            cards = [_step(step) for step in output.steps]
        case Shown(values=values):
            if output.hp_changes and "max_hp" in values:
                plot = hp_plot(values["name"], values["max_hp"], output.hp_changes)
            cards = [_chart(output) + (plot or "")]
        case OddsResult():
            plot = odds_plot(output)
            cards = [plot + _odds(output)]
        case Articles():
            cards = [_article(article) for article in output.articles]
    html = "".join(f'<div class="{NO_MATHS}" style="{CARD}">{card}</div>' for card in cards)
    image = {"image/svg+xml": standalone(plot)} if plot else {}
    return {"text/plain": as_text(output), "text/html": html, **image}


def _step(step: StepSummary) -> str:
    parts = [f"<b>{safe(step.title)}</b>{' (undone)' * step.undone}"]
    for passage in step.passages:
        who = f"<b>{safe(passage.name)}</b>: " if passage.name else ""
        hp = " " + _tag("HP {} → {}".format(*passage.hp)) if passage.hp else ""
        told = f"{who}{safe(passage.text)}{hp}"
        parts.append(f"<div><s>{told}</s></div>" if step.undone else f"<div>{told}</div>")
    why = [("Rules", note) for note in notes_on_rules(step)] + reasons(step.passages)
    if why and not step.undone:
        parts.append(f'<details><summary style="cursor:pointer">Why</summary>{_table(why)}</details>')
    return "".join(parts)


def _chart(shown: Shown) -> str:
    values = shown.values
    heading = [f"<b>{safe(values['name'])}</b>"]
    if "hp" in values:
        heading.append(f"{_bar(values['hp'], values['max_hp'])} {values['hp']}/{values['max_hp']} HP")
    heading += map(_tag, shown.chart.statuses)
    return f"<div>{' '.join(heading)}</div>{_table(chart_rows(shown))}"


def _odds(odds: OddsResult) -> str:
    period = count(odds.steps, odds.unit)
    rows = [(series.label, _chances(series, period)) for series in odds.series]
    return _table([*rows, *(("Our assumption", text) for text in odds.assumptions)])


def _chances(series: OddsSeries, period: str) -> str:
    dead, down = series.dead[-1], series.down[-1]
    chance = percent(dead) if series.exact else f"An estimate: {percent(dead)} ± {percent(series.error)}"
    return f"{chance} dead within {period}" + (f", and {percent(down)} down or dead" if down > dead else "")


def _article(article: Article) -> str:
    text = re.sub(r"`([^`]+)`", r"<code>\1</code>", safe(article.text))
    return f"<b>{safe(article.title)}</b><div>{text}</div>{_table(article_rows(article))}"


def _table(rows: Iterable[Sequence[str]]) -> str:
    body = "".join(
        f'<tr><th style="{CELL}">{safe(name)}</th><td style="{CELL}">{safe(value)}</td></tr>'
        for name, value in rows
    )
    return body and f'<table style="margin:4px 0;table-layout:auto;color:inherit">{body}</table>'


def _tag(text: str) -> str:
    style = f"background:{GREY};border-radius:4px;padding:0 6px;white-space:nowrap"
    return f'<span style="{style}">{safe(text)}</span>'


def _bar(hp: int, max_hp: int) -> str:
    share = min(100, max(0, round(100 * hp / max(max_hp, 1))))
    filled = f'<span style="display:block;height:100%;width:{share}%;background:{COLOURS[0]}"></span>'
    return f'<span style="display:inline-block;width:8em;height:0.7em;background:{GREY}">{filled}</span>'


# Odds and HP history as SVG. Text and axes take the page's colour, so they suit light and dark.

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
