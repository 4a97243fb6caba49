"""Outputs as a notebook shows them. Only greys that let the page through are set, so any theme reads well."""

import re
from collections.abc import Iterable, Sequence

from suture_engine.model.names import count
from suture_kernel.language.manual import Article
from suture_kernel.language.text import HOUSE_RULES, Plain, chart_rows, percent, reasons

from .outputs import Help, Odds, Played, Shown, as_text
from .plots import COLOURS, hp_plot, odds_plot, safe, standalone

GREY = "rgba(128,128,128,0.2)"
CARD = "border-left:3px solid rgba(128,128,128,0.6);padding:2px 10px;margin:6px 0;max-width:60em"
CELL = "text-align:left;vertical-align:top;padding:2px 12px 2px 4px"
# Both of MathJax's names for a part of the page that it must leave alone.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


def bundle(output: Played | Shown | Odds | Help) -> dict[str, str]:
    plot = None
    match output:
        case Played():
            cards = [_story(step["story"]) for step in output.steps if step["story"]["passages"]]
        case Shown(result=result):
            if output.hp_changes and "max_hp" in result:
                plot = hp_plot(result["name"], result["max_hp"], output.hp_changes)
            cards = [_chart(result, output.chart) + (plot or "")]
        case Odds():
            plot = odds_plot(output.result)
            cards = [plot + _odds(output.result)]
        case Help():
            cards = [_article(article) for article in output.articles]
    html = "".join(f'<div class="{NO_MATHS}" style="{CARD}">{card}</div>' for card in cards)
    image = {"image/svg+xml": standalone(plot)} if plot else {}
    return {"text/plain": as_text(output), "text/html": html, **image}


def _story(story: Plain) -> str:
    parts = [f"<b>{safe(story['title'])}</b>{' (undone)' * story['undone']}"]
    for passage in story["passages"]:
        who = f"<b>{safe(passage['name'])}</b>: " if passage["name"] else ""
        hp = " " + _tag("HP {} → {}".format(*passage["hp"])) if passage["hp"] else ""
        told = f"{who}{safe(passage['text'])}{hp}"
        parts.append(f"<div><s>{told}</s></div>" if story["undone"] else f"<div>{told}</div>")
    why = [("Rules", HOUSE_RULES)] * story["house_rules"] + reasons(story["passages"])
    if why and not story["undone"]:
        parts.append(f'<details><summary style="cursor:pointer">Why</summary>{_table(why)}</details>')
    return "".join(parts)


def _chart(result: Plain, chart: Plain) -> str:
    heading = [f"<b>{safe(result['name'])}</b>"]
    if "hp" in result:
        heading.append(f"{_bar(result['hp'], result['max_hp'])} {result['hp']}/{result['max_hp']} HP")
    heading += map(_tag, chart["statuses"])
    return f"<div>{' '.join(heading)}</div>{_table(chart_rows(result, chart))}"


def _odds(odds: Plain) -> str:
    period = count(odds["steps"], odds["unit"])
    rows = [(series["label"], _chances(series, period)) for series in odds["series"]]
    return _table([*rows, *(("Our assumption", text) for text in odds["assumptions"])])


def _chances(series: Plain, period: str) -> str:
    dead, down = series["dead"][-1], series["down"][-1]
    chance = (
        percent(dead) if series["exact"] else f"An estimate: {percent(dead)} ± {percent(series['error'])}"
    )
    return f"{chance} dead within {period}" + (f", and {percent(down)} down or dead" if down > dead else "")


def _article(article: Article) -> str:
    text = re.sub(r"`([^`]+)`", r"<code>\1</code>", safe(article.text))
    rows = [*article.facts, *(("House rule", change) for change in article.house_rules)]
    return f"<b>{safe(article.title)}</b><div>{text}</div>{_table(rows)}"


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
