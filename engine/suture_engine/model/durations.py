"""Game time, counted in whole seconds, and the one reader of durations as people type them.

A duration is one or more parts, each an amount and a unit: `1h30m`, `1.5 hours`, `an hour and 30 minutes`.
What has two meanings, as `1,500s` has from one country to the next, is refused with its cause.
"""

import re
from fractions import Fraction
from functools import lru_cache

from .errors import Refused
from .names import count, quote

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
SLEEP = 8 * HOUR
UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
"""Those in which a duration is printed."""
LONGEST_DURATION = 200
"""In characters."""
_SPOKEN = (
    ("second", 1, ("minute", MINUTE)),
    ("minute", MINUTE, ("hour", HOUR)),
    ("hour", HOUR, ("day", DAY)),
    ("day", DAY, ("year", 365 * DAY)),
    ("year", 365 * DAY, None),
)
"""The units in which a duration is said, each with the next. It serves until there are two of the next."""
_HALVES_BELOW = 10

_SECONDS_IN = {
    name: seconds
    for names, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", MINUTE),
        ("h hr hrs hour hours", HOUR),
        ("d day days", DAY),
        ("w wk wks week weeks", 7 * DAY),
        ("fortnight fortnights", 14 * DAY),
        ("mo month months", 30 * DAY),
        ("y yr yrs year years", 365 * DAY),
    )
    for name in names.split()
}
_ROUNDS = ("r", "rd", "rds", "round", "rounds")
_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(f"{_ONES} {_TEENS}".split(), 1)}
_NUMBERS |= {
    tens + ones: 10 * t + o
    for t, tens in enumerate(_TENS.split(), 2)
    for o, ones in enumerate(["", *_ONES.split()])
}


def _any_of(*words: str) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_UNIT = _any_of(*_SECONDS_IN, *_ROUNDS)
_SPELT = f"(?:{_any_of(*_TENS.split())})[ -](?:{_any_of(*_ONES.split())})|{_any_of(*_NUMBERS)}"
_HALF = " ?and ?a ?half"
_PART = re.compile(
    # A spelt amount needs a spelt unit, or `am` would be a minute.
    rf"(?:(?P<digits>[0-9]{{1,12}}(?:\.[0-9]{{1,12}})?|\.[0-9]{{1,12}})"
    rf"|(?:(?P<half>(?:a ?)?half[ -]?(?:an?)?)|(?P<spelt>{_SPELT}))(?= ?[a-z]{{3}}))"
    rf"(?P<half_before>{_HALF})? ?(?P<unit>{_UNIT})(?:\.(?![0-9]))?"
    rf"(?P<half_after>{_HALF}(?! ?(?:{_UNIT})\b))?"
    r"(?:(?: ?, ?| ?)(?:and ?)?(?=[0-9.a-z])|$)"
)
_WORD = re.compile(rf"[-+.]?[0-9].*|(?:for|and|half|{_SPELT}|{_UNIT})(?:[.,]|-.*)?", re.IGNORECASE)
_AMBIGUITIES = {
    r"[0-9],[0-9]": "A comma may mark decimals or thousands. Write 1.5h for the one, 1500s for the other.",
    r"(?<![0-9])[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9])": (
        "A point before three digits may mark decimals or thousands. Write it like 1.5h, 1h 30m or 1500s."
    ),
    r"[0-9]:[0-9]": "That may be hours and minutes, or minutes and seconds. Write it like 1h 30m or 1m 30s.",
}
_EXAMPLES = "Write it like 30s, 1h 30m, 8 hours or 3 rounds."


@lru_cache(maxsize=256)
def parse_duration(text: str, round_seconds: int | None = None) -> int:
    """Seconds. Rounds can be read only where their length is given."""
    if len(text) > LONGEST_DURATION:
        raise _refusal(text, _EXAMPLES)
    plain = " ".join(text.lower().split()).removeprefix("for ")
    for pattern, cause in _AMBIGUITIES.items():
        if re.search(pattern, plain):
            raise _refusal(text, cause)
    seconds, place = Fraction(0), 0
    while place < len(plain) or not place:
        part = _PART.match(plain, place)
        if not part:
            bare = re.match(r"[0-9.]*[0-9](?=$| [0-9])", plain[place:])
            raise _refusal(text, f"{bare[0]} has no unit. {_EXAMPLES}" if bare else _EXAMPLES)
        size = _SECONDS_IN.get(part["unit"], round_seconds)
        if size is None:
            raise _refusal(text, "The length of a round is not known here. Write it like 30s or 1m.")
        seconds, place = seconds + _amount(part) * size, part.end()
    if seconds.denominator != 1:
        raise _refusal(text, "Time is counted in whole seconds.")
    return int(seconds)


def may_be_in_duration(word: str) -> bool:
    """For finding where a duration ends among other words."""
    return bool(_WORD.fullmatch(word))


def _amount(part: re.Match[str]) -> Fraction:
    whole = _NUMBERS[re.sub("[ -]", "", part["spelt"])] if part["spelt"] else Fraction(part["digits"] or 0)
    return whole + Fraction(sum(bool(part[name]) for name in ("half", "half_before", "half_after")), 2)


def _refusal(text: str, cause: str) -> Refused:
    return Refused(f"{quote(text)} is not a duration. {cause}")


def format_duration(seconds: int) -> str:
    parts = []
    for unit, size in UNITS.items():
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(f"{number}{unit}")
    return " ".join(parts) or "0s"


def spell_duration(seconds: int) -> str:
    """Exactly, in words: "1 hour 30 minutes". For a number of the rules."""
    names = {name[0]: name for name, _, _ in _SPOKEN}
    return " ".join(count(int(part[:-1]), names[part[-1]]) for part in format_duration(seconds).split())


def say_duration(seconds: int, *, at_least: bool = False) -> str:
    """Rounded as people say it: "10 days", "90 minutes" or "2 and a half hours".

    For a time that is only read. One that may be typed back, or is part of a sum, is `format_duration`'s.
    `at_least` rounds up, for a wait that must not fall short.
    """

    def in_steps_of(step: int) -> int:
        return -(-seconds // step) if at_least else (2 * seconds + step) // (2 * step)

    name, size, larger = next(each for each in _SPOKEN if not each[2] or seconds < 2 * each[2][1])
    has_halves = 2 * size <= seconds < _HALVES_BELOW * size and size > 1
    number, half = divmod(in_steps_of(size // 2), 2) if has_halves else (in_steps_of(size), 0)
    if larger and number and not number * size % larger[1]:
        return count(number * size // larger[1], larger[0])
    return f"{number} and a half {name}s" if half else count(number, name)
