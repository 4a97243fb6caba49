"""Reports and charts as plain text, from the same data that the wire carries."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

from suture_engine.model.names import count

Plain = Mapping[str, Any]

TEXT_WIDTH = 100
UNPRINTABLE = dict.fromkeys((*range(32), *range(127, 160)), "?")
MOST_COLUMNS = 10
HOUSE_RULES = "House rules were in force, so the numbers may not be the rulebook's."


def printable(text: str) -> str:
    """A name must not be able to drive the terminal."""
    return text.translate(UNPRINTABLE)


def reply_lines(reply: Plain, *, why: bool) -> Iterator[str]:
    yield from map(printable, step_lines(reply.get("steps", ()), why=why))
    for result, chart in zip(reply["results"], reply["charts"], strict=True):
        yield from map(printable, chart_lines(result, chart) if chart else odds_lines(result))


def step_lines(steps: Iterable[Plain], *, why: bool) -> Iterator[str]:
    for story in (step["story"] for step in steps if step["story"]["passages"]):
        explained = why and not story["undone"]
        yield story["title"] + (" (undone)" if story["undone"] else "")
        if explained and story["house_rules"]:
            yield f"  {HOUSE_RULES}"
        for passage in story["passages"]:
            who = f"{passage['name']}: " if passage["name"] else ""
            hp = " [HP {} -> {}]".format(*passage["hp"]) if passage["hp"] else ""
            yield f"  {who}{passage['text']}{hp}"
            if explained:
                yield from (f"      {rule}: {text}" for rule, text in reasons([passage]))


def reasons(passages: Iterable[Plain]) -> list[tuple[str, str]]:
    """Each once, under the name of its rule."""
    found = []
    for reason in (line["reason"] for passage in passages for line in passage["lines"]):
        found += [(reason["rule"], " ".join(reason["steps"])), ("Our assumption", reason["assumption"])]
    return [(rule, text) for rule, text in dict.fromkeys(found) if text]


def chart_lines(shown: Plain, chart: Plain) -> Iterator[str]:
    hp = [f"{shown['hp']}/{shown['max_hp']} HP"] if "hp" in shown else []
    yield f"{shown['name']}: {', '.join([*hp, *chart['statuses']]) or 'No conditions'}"
    rows = list(chart_rows(shown, chart))
    width = max((len(title) for title, _ in rows), default=0) + 2
    for title, text in rows:
        yield from wrapped(text, f"  {title:{width}}", " " * (width + 4))


def chart_rows(shown: Plain, chart: Plain) -> Iterator[tuple[str, str]]:
    """The findings and then the stats. Only a section's first row has its title."""
    for title, findings in groupby(chart["findings"], itemgetter("section")):
        for place, finding in enumerate(findings):
            text, detail = finding["text"], finding["detail"]
            yield "" if place else title, f"{text.removesuffix('.')}. {detail}" if detail else text
    for title, are_defaults in (("Stats", False), ("Defaults", True)):
        names = [name for name in shown["stats"] if (name in shown["default_stats"]) == are_defaults]
        if names:
            yield title, " ".join(f"{name}={shown['stats'][name]}" for name in names)


def wrapped(text: str, lead: str, hang: str) -> list[str]:
    return textwrap.wrap(
        text, TEXT_WIDTH, initial_indent=lead, subsequent_indent=hang, break_on_hyphens=False
    )


def odds_lines(odds: Plain) -> Iterator[str]:
    steps, unit = odds["steps"], odds["unit"]
    yield f"{odds['name']}: chance of death within {count(steps, unit)}"
    shown = sorted({-(-steps * column // MOST_COLUMNS) for column in range(1, MOST_COLUMNS + 1)})
    width = max(len(unit), *(len(series["label"]) for series in odds["series"]))
    yield f"  {unit.capitalize():{width}}" + "".join(f"{step:>7}" for step in shown)
    for series in odds["series"]:
        row = "".join(f"{percent(series['dead'][step - 1]):>7}" for step in shown)
        accuracy = "exact" if series["exact"] else f"estimate, ±{max(series['error'], 0.001):.1%}"
        yield f"  {series['label']:{width}}{row}  {accuracy}"
    if any(series["down"][-1] > series["dead"][-1] for series in odds["series"]):
        chances = (f"{series['label'].lower()} {percent(series['down'][-1])}" for series in odds["series"])
        yield f"  Down or dead by then: {', '.join(chances)}"
    for assumption in odds["assumptions"]:
        yield f"  Our assumption: {assumption}"


def percent(chance: float) -> str:
    """Never rounds a chance to impossible or certain."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance * 100:.1f}".removesuffix(".0") + "%"
