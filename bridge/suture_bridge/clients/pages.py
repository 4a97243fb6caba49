"""Outputs as a notebook shows them. Only greys that let the page through are set, so any theme reads well."""

import re
from collections.abc import Iterable, Sequence

from suture_engine.model.names import count
from suture_kernel.language.manual import Article
from suture_kernel.protocol.lookups import Articles
from suture_kernel.protocol.requests import OddsResult, OddsSeries
from suture_kernel.views.steps import StepSummary

from .outputs import HOUSE_RULES, Played, Shown, article_rows, as_text, chart_rows, percent, reasons
from .plots import COLOURS, hp_plot, odds_plot, safe, standalone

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
    why = [("Rules", HOUSE_RULES)] * step.house_rules + reasons(step.passages)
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
