"""What running commands has to show, as records, and each of those as plain text."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from attrs import frozen
from cattrs import Converter

from suture_engine.model.names import count
from suture_engine.odds.question import BEST
from suture_kernel.language.manual import Article
from suture_kernel.protocol.lookups import Articles, HpChange
from suture_kernel.protocol.odds import OddsResult, OddsSeries
from suture_kernel.views.charts import WordedChart
from suture_kernel.views.steps import PatientSummary, StepSummary

from ..text_files import printable

Plain = Mapping[str, Any]
"""A record as the wire carries it."""

TEXT_WIDTH = 100
MOST_COLUMNS = 10
HOUSE_RULES = "House rules were in force, so the numbers may not be the rulebook's."


@frozen
class Note:
    """A word from the console or the notebook itself."""

    text: str
    warning: bool = False


@frozen
class Played:
    steps: Sequence[StepSummary]


@frozen
class Shown:
    """The result of a `show`."""

    values: Plain
    chart: WordedChart
    hp_changes: Sequence[HpChange] = ()
    """Only where no later line of the cell could have added to them."""


Output = Note | Played | Shown | OddsResult | Articles
Emit = Callable[[Output], None]

as_record = Converter(detailed_validation=False).structure


def played(content: Plain, field: str = "steps") -> Played | None:
    """Those steps of a reply or a broadcast that have something to tell, if any have."""
    steps = [
        as_record(step["story"], StepSummary) for step in content.get(field, ()) if step["story"]["passages"]
    ]
    return Played(steps) if steps else None


def results_of(reply: Plain) -> Iterator[Shown | OddsResult]:
    for result, chart in zip(reply["results"], reply["charts"], strict=True):
        yield Shown(result, as_record(chart, WordedChart)) if chart else as_record(result, OddsResult)


def reply_lines(reply: Plain, *, why: bool) -> Iterator[str]:
    for output in (played(reply), *results_of(reply)):
        if output:
            yield from map(printable, _lines(output, why))


def as_text(output: Output, *, why: bool = False) -> str:
    return "\n".join(map(printable, _lines(output, why)))


def _lines(output: Output, why: bool) -> Iterator[str]:
    match output:
        case Note():
            yield from output.text.split("\n")
        case Played():
            for step in output.steps:
                yield from _step_lines(step, explained=why and not step.undone)
        case OddsResult():
            yield from _odds_lines(output)
        case Shown():
            yield from _chart_lines(output)
        case Articles():
            for article in output.articles:
                yield from _article_lines(article)


def _step_lines(step: StepSummary, *, explained: bool) -> Iterator[str]:
    yield step.title + (" (undone)" if step.undone else "")
    if explained:
        yield from (f"  {note}" for note in notes_on_rules(step))
    for passage in step.passages:
        who = f"{passage.name}: " if passage.name else ""
        hp = " [HP {} -> {}]".format(*passage.hp) if passage.hp else ""
        yield f"  {who}{passage.text}{hp}"
        if explained:
            yield from (f"      {rule}: {text}" for rule, text in reasons([passage]))


def reasons(passages: Iterable[PatientSummary]) -> list[tuple[str, str]]:
    """Each reason once, under the name of its rule."""
    found = []
    for reason in (line.reason for passage in passages for line in passage.lines):
        found += [(reason.rule, " ".join(reason.steps)), ("Our assumption", reason.assumption or "")]
    return [(rule, text) for rule, text in dict.fromkeys(found) if text]


def _chart_lines(shown: Shown) -> Iterator[str]:
    values, rows = shown.values, list(chart_rows(shown))
    hp = [f"{values['hp']}/{values['max_hp']} HP"] if "hp" in values else []
    yield f"{values['name']}: {', '.join([*hp, *shown.chart.statuses]) or 'No conditions'}"
    width = max((len(title) for title, _ in rows), default=0) + 2
    for title, text in rows:
        yield from _wrapped(text, f"  {title:{width}}", " " * (width + 4))
    if shown.hp_changes:
        yield f"  HP history: {', '.join(map(str, hp_values(shown.hp_changes)))}"


def chart_rows(shown: Shown) -> Iterator[tuple[str, str]]:
    """The findings and then the stats. Only a section's first row has its title."""
    for title, findings in groupby(shown.chart.findings, attrgetter("section")):
        for place, finding in enumerate(findings):
            text, detail = finding.text, finding.detail
            yield "" if place else title, f"{text.removesuffix('.')}. {detail}" if detail else text
    stats, defaults = shown.values["stats"], shown.values["default_stats"]
    for title, are_defaults in (("Stats", False), ("Defaults", True)):
        if names := [name for name in stats if (name in defaults) == are_defaults]:
            yield title, " ".join(f"{name}={stats[name]}" for name in names)


def hp_values(changes: Sequence[HpChange]) -> list[int]:
    return [changes[0].hp[0], *(change.hp[1] for change in changes)]


def _odds_lines(odds: OddsResult) -> Iterator[str]:
    steps, unit = odds.steps, odds.unit
    yield f"{odds.name}: chance of death within {count(steps, unit)}"
    shown = sorted({-(-steps * column // MOST_COLUMNS) for column in range(1, MOST_COLUMNS + 1)})
    width = max(len(unit), *(len(series.label) for series in odds.series))
    yield f"  {unit.capitalize():{width}}" + "".join(f"{step:>7}" for step in shown)
    for series in odds.series:
        row = "".join(f"{percent(series.dead[step - 1]):>7}" for step in shown)
        accuracy = "exact" if series.exact else f"estimate, ±{max(series.error, 0.001):.1%}"
        yield f"  {series.label:{width}}{row}  {accuracy}"
    if any(series.down[-1] > series.dead[-1] for series in odds.series):
        chances = (f"{_in_a_list(series)} {percent(series.down[-1])}" for series in odds.series)
        yield f"  Down or dead by then: {', '.join(chances)}"
    for assumption in odds.assumptions:
        yield f"  Our assumption: {assumption}"


def _in_a_list(series: OddsSeries) -> str:
    """The best course's label begins with a name."""
    return series.label if series.treatment == BEST else series.label.lower()


def percent(chance: float) -> str:
    """Never rounds a chance to impossible or certain."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance * 100:.1f}".removesuffix(".0") + "%"


def _article_lines(article: Article) -> Iterator[str]:
    yield article.title
    yield from _wrapped(article.text, "  ", "  ")
    for name, value in article_rows(article):
        yield from _wrapped(f"{name}: {value}", "  ", "      ")


def article_rows(article: Article) -> list[Sequence[str]]:
    return [*article.facts, *(("House rule", change) for change in article.house_rules)]


def _wrapped(text: str, lead: str, hang: str) -> list[str]:
    return textwrap.wrap(
        text, TEXT_WIDTH, initial_indent=lead, subsequent_indent=hang, break_on_hyphens=False
    )


def notes_on_rules(step: StepSummary) -> Iterator[str]:
    if step.preset:
        yield f"Played under {step.preset}, Suture's own preset, so the numbers may not be the rulebook's."
    if step.house_rules:
        yield HOUSE_RULES
