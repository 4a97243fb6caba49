"""Keys and values of a TOML file, as a GM writes and reads them."""

import difflib
import json
import re
from collections.abc import Iterable, Mapping

from suture_engine.model.names import LONGEST_QUOTED

Key = tuple[str | int, ...]
"""The path to a value, from the top of the file down. A number is a place in a list, counted from 1."""


def dotted(key: Key) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{_name(part)}" for part in key).lstrip(".")


def written(value: object) -> str:
    """A value as TOML, cut short where it is long."""
    text = as_toml(value)
    return text if len(text) <= LONGEST_QUOTED else text[:LONGEST_QUOTED] + "…"


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """The known name of which a new one may be a misspelling. It is strict: a new name may well be meant."""
    return next(iter(difflib.get_close_matches(name, list(map(str, known)), n=1, cutoff=0.8)), None)


def _name(part: str) -> str:
    return part if re.fullmatch(r"[A-Za-z0-9_-]{1,60}", part) else written(part)


def as_toml(value: object) -> str:
    match value:
        case None:
            return "false"
        case str() | bool():
            return json.dumps(value, ensure_ascii=False)
        case list():
            return f"[{', '.join(map(as_toml, value))}]"
        case Mapping():
            return f"{{{', '.join(f'{_name(name)} = {as_toml(each)}' for name, each in value.items())}}}"
    return str(value)
