"""Matching what people type against known names, and putting names and numbers into words."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from .errors import UnknownName

V = TypeVar("V")

MOST_LISTED = 15
LONGEST_QUOTED = 60

APOSTROPHES = "'\u2019\u2018\u201a\u201b\u2032\u02bc\u02bb`"
DOUBLE_QUOTES = '"“”„‟«»'
DASHES = "-\u2010\u2012\u2013\u2014\u2212"
# An acute accent is the apostrophe of many keyboards. `spelling` leaves it as a hyphen and a combining mark.
ACUTE = "-\u0301"
LOOK_ALIKES = {"'": (*APOSTROPHES, ACUTE), '"': tuple(DOUBLE_QUOTES), "-": tuple(DASHES)}
"""Each plain sign, with all that keyboards and word processors put in its place."""
_PLAIN_SIGNS = str.maketrans(
    {sign: plain for plain, signs in LOOK_ALIKES.items() for sign in signs if sign != ACUTE}
)


@lru_cache(maxsize=1024)
def normalise(word: str) -> str:
    """As an id is written: `Stop bleeding` as `stop-bleeding`."""
    return re.sub(r"[\s_]+", "-", unicodedata.normalize("NFC", word).strip().casefold())


def spelling(name: str) -> str:
    """A name without its letter case and spacing. Campaigns store this, so it must never change."""
    return normalise(unicodedata.normalize("NFKC", name))


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """The same for all the ways to type one name: its spelling, with each look-alike as the plain sign."""
    return spelling(name).replace(ACUTE, "'").translate(_PLAIN_SIGNS)


def keyword(word: str) -> str:
    """The same for an id and for its title: `wyrms-tear` and `Wyrm's Tear`."""
    return fold(word).replace("'", "")


def as_word(name: str) -> str:
    """As one word of the command language, in quotes where it needs them."""
    return name if re.fullmatch(r"\w[\w.:/#+-]*", name) else in_quotes(name)


def in_quotes(name: str) -> str:
    """As one word of the command language, which is never joined to its neighbours."""
    return '"' + re.sub(r'["“”\\]', r"\\\g<0>", " ".join(name.split())) + '"'


def label(identifier: str) -> str:
    """`left-leg` as `left leg`."""
    return identifier.replace("-", " ")


def quote(word: str) -> str:
    return repr(word if len(word) <= LONGEST_QUOTED else word[:LONGEST_QUOTED] + "…")


def unknown(what: str, word: str, known: Iterable[str]) -> UnknownName:
    """An error that suggests the nearest known name, or else lists them, each as it may be typed."""
    spellings = {fold(name): name for name in known}
    if near := difflib.get_close_matches(fold(word[:LONGEST_QUOTED]), spellings, n=1):
        name = spellings[near[0]]
        is_plain = re.fullmatch(r"[\w .:/#+-]+", name)
        hint = f" Did you mean {repr(name) if is_plain else in_quotes(name)}?"
    elif 0 < len(spellings) <= MOST_LISTED:
        hint = f" Choose from: {', '.join(map(as_word, spellings.values()))}."
    else:
        hint = ""
    return UnknownName(f"Unknown {what} {quote(word)}.{hint}")


def pick(what: str, word: str, choices: Mapping[str, V]) -> V:
    """Look `word` up among kebab-case keys, in any letter case and with or without its apostrophes."""
    key = normalise(word)
    if key in choices:
        return choices[key]
    wanted = keyword(word)
    alike = [key for key in choices if keyword(key) == wanted]
    if len(alike) != 1:
        raise unknown(what, word, choices)
    return choices[alike[0]]


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {plural or noun + 's'}"


def listed(names: Sequence[str], joint: str = "and") -> str:
    """As in "Ann, Bob and Cy"."""
    return f" {joint} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*parts: str | None) -> str | None:
    """Those that there are, as one text."""
    return " ".join(filter(None, parts)) or None
