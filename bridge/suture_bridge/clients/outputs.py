"""What running a cell has to show, and the same as plain text."""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from suture_kernel.language.manual import Article
from suture_kernel.language.text import Plain, chart_lines, odds_lines, printable, step_lines, wrapped


@frozen
class Note:
    text: str
    warning: bool = False


@frozen
class Played:
    steps: Sequence[Plain]


@frozen
class Shown:
    result: Plain
    chart: Plain
    hp_changes: Sequence[Plain] = ()
    """Only where no later line of the cell could have added to them."""


@frozen
class Odds:
    result: Plain


@frozen
class Help:
    articles: Sequence[Article]


Output = Note | Played | Shown | Odds | Help
Emit = Callable[[Output], None]


def as_text(output: Output, *, why: bool = False) -> str:
    return "\n".join(map(printable, _lines(output, why)))


def hp_values(changes: Sequence[Plain]) -> list[int]:
    return [changes[0]["hp"][0], *(change["hp"][1] for change in changes)]


def _lines(output: Output, why: bool) -> Iterator[str]:
    match output:
        case Note():
            yield from output.text.split("\n")
        case Played():
            yield from step_lines(output.steps, why=why)
        case Odds():
            yield from odds_lines(output.result)
        case Shown():
            yield from chart_lines(output.result, output.chart)
            if output.hp_changes:
                yield f"  HP history: {', '.join(map(str, hp_values(output.hp_changes)))}"
        case Help():
            for article in output.articles:
                yield from _article_lines(article)


def _article_lines(article: Article) -> Iterator[str]:
    yield article.title
    yield from wrapped(article.text, "  ", "  ")
    for name, value in article.facts:
        yield from wrapped(f"{name}: {value}", "  ", "      ")
    for change in article.house_rules:
        yield from wrapped(f"House rule: {change}", "  ", "      ")
