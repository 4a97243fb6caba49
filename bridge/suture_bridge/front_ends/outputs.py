"""What a session has to say, and the same as plain text."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from ..language.text import printable, reply_lines

Plain = Mapping[str, Any]

TEXT_WIDTH = 100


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
    chart: Plain | None = None
    """Only where no later line of the cell could have changed it. So too `hp_changes`."""
    hp_changes: Sequence[Plain] = ()


@frozen
class Odds:
    result: Plain


@frozen
class Article:
    title: str
    text: str = ""
    facts: Sequence[Sequence[str]] = ()
    house_rules: Sequence[str] = ()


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
            yield from reply_lines({"steps": output.steps, "results": ()}, why=why)
        case Shown() | Odds():
            yield from reply_lines({"results": [output.result]}, why=why)
            if isinstance(output, Shown) and output.hp_changes:
                yield f"  HP history: {', '.join(map(str, hp_values(output.hp_changes)))}"
        case Help():
            for article in output.articles:
                yield from _article_lines(article)


def _article_lines(article: Article) -> Iterator[str]:
    yield article.title
    yield from _wrapped(article.text, "  ")
    for name, value in article.facts:
        yield from _wrapped(f"{name}: {value}", "      ")
    for change in article.house_rules:
        yield from _wrapped(f"House rule: {change}", "      ")


def _wrapped(text: str, hang: str) -> list[str]:
    return textwrap.wrap(
        text, TEXT_WIDTH, initial_indent="  ", subsequent_indent=hang, break_on_hyphens=False
    )
