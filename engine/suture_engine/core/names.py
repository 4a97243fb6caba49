"""Matching what people type against known names, and putting names and numbers into words."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from .errors import UnknownName

V = TypeVar("V")

MOST_LISTED = 15
LONGEST_QUOTED = 60


def normalise(word: str) -> str:
    return re.sub(r"[\s_]+", "-", word.strip().casefold())


def fold(name: str) -> str:
    return normalise(unicodedata.normalize("NFKC", name))


def label(identifier: str) -> str:
    """`left-leg` as `left leg`."""
    return identifier.replace("-", " ")


def quote(word: str) -> str:
    return repr(word if len(word) <= LONGEST_QUOTED else word[:LONGEST_QUOTED] + "…")


def unknown(what: str, word: str, known: Iterable[str]) -> UnknownName:
    """An error that suggests the nearest known name, or else lists them."""
    spellings = {normalise(name): name for name in known}
    if near := difflib.get_close_matches(normalise(word[:LONGEST_QUOTED]), spellings, n=1):
        hint = f" Did you mean {spellings[near[0]]!r}?"
    elif 0 < len(spellings) <= MOST_LISTED:
        hint = f" Choose from: {', '.join(spellings.values())}."
    else:
        hint = ""
    return UnknownName(f"Unknown {what} {quote(word)}.{hint}")


def pick(what: str, word: str, choices: Mapping[str, V]) -> V:
    """Look `word` up, in any letter case, among kebab-case keys."""
    try:
        return choices[normalise(word)]
    except KeyError:
        raise unknown(what, word, choices) from None


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*parts: str | None) -> str | None:
    """Those that there are, as one text."""
    return " ".join(filter(None, parts)) or None
