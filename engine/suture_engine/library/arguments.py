"""From Python's values to what the core's commands hold."""

from collections.abc import Mapping

from suture_engine.model.chart import Health
from suture_engine.model.durations import parse_duration
from suture_engine.model.names import pick
from suture_engine.model.vocabulary import LARGEST_NUMBER, Field, FieldKind, whole_number
from suture_engine.time.pass_time import LONGEST_SKIP

Option = bool | int | str | None


def as_options(fields: tuple[Field, ...], given: Mapping[str, Option]) -> dict[str, str]:
    """None is left out, and so is False for a flag. A misspelt name is refused whatever its value."""
    options, known = {}, {field.id: field for field in fields}
    for name, value in given.items():
        field = pick("option", name, known)
        if value is None or (value is False and field.kind is FieldKind.FLAG):
            continue
        options[field.id] = ("no", "yes")[value] if isinstance(value, bool) else str(value)
    return options


def as_stats(given: Mapping[str, int | None]) -> dict[str, int | None]:
    return {name: int(value) if isinstance(value, bool) else value for name, value in given.items()}


def as_number(what: str, value: int | None, least: int = -LARGEST_NUMBER) -> int | None:
    return None if value is None else whole_number(what, value, least)


def as_health(hp: int | None, max_hp: int | None) -> Health | None:
    """Either one alone stands for both."""
    maximum = as_number("Maximum HP", hp if max_hp is None else max_hp, least=1)
    if maximum is None:
        return None
    return Health(whole_number("HP", maximum if hp is None else hp, -LARGEST_NUMBER, maximum), maximum)


def as_seconds(time: int | str, round_seconds: int) -> int:
    if isinstance(time, str):
        return parse_duration(time, round_seconds)
    return whole_number("Seconds", time, 0, LONGEST_SKIP)
