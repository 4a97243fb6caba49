"""Game time, counted in whole seconds."""

import re

from .errors import Refused
from .names import quote

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "s": 1}


def parse_duration(text: str) -> int:
    if not re.fullmatch(r"([0-9]{1,12}[dhms]){1,4}", text.lower()):
        raise Refused(f"{quote(text)} is not a duration. Write it like 30s, 10m, 8h or 7d.")
    return sum(int(number) * UNITS[unit] for number, unit in re.findall(r"(\d+)(\w)", text.lower()))


def format_duration(seconds: int) -> str:
    parts = []
    for unit, size in UNITS.items():
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(f"{number}{unit}")
    return " ".join(parts) or "0s"


def format_time_left(seconds: int) -> str:
    """In two units at most, rounded up, so that the wait is never longer than it says."""
    precision = HOUR if seconds > DAY else MINUTE if seconds > HOUR else 1
    return format_duration(max(1, -(-seconds // precision) * precision))
