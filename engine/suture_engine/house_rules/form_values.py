"""A single value in the form of house rules: its control, its limits, and how it is spelt."""

from collections.abc import Mapping
from typing import get_origin

from suture_engine.model.dice import Formula
from suture_engine.model.durations import DAY, HOUR, MINUTE
from suture_engine.model.names import count
from suture_engine.model.vocabulary import LARGEST_NUMBER
from suture_engine.rules.tables import ABSENT, Amount, Prose, as_toml, number_range

from .form_edits import NO, TEXTS, YES
from .form_records import Control
from .places import Place, is_enum
from .statements import plain_name

LONGEST_SUMMARY = 140


def control_for(place: Place, is_closed: bool) -> Control:
    if get_origin(place.shape) is tuple:
        return Control.LIST
    if is_closed:
        return Control.CHOICE
    if place.shape in TEXTS:
        return Control.PROSE if place.shape is Prose else Control.TEXT
    return Control.TICK if place.shape is bool else Control.NUMBER


def choices_for(place: Place) -> dict[str, str]:
    if place.shape is bool and place.is_optional:
        # TOML cannot take such a value away again.
        return ({"": "As usual"} if place.beneath is None else {}) | {YES: "Yes", NO: "No"}
    return ({"": "None"} if place.is_optional and place.choices else {}) | place.choices


def limits_of(place: Place) -> str:
    shape, blank = place.shape, " Empty for none." if place.is_optional else ""
    if shape is Formula or shape == Amount:
        return f"A number, or dice such as 2d6.{blank}"
    if shape is bool or shape in TEXTS or is_enum(shape) or get_origin(shape):
        return ""
    if place.is_time:
        return f"A time, such as 30s or 2 hours.{blank}"
    least, most = number_range(shape, place.key)
    bounds = f"{least:,} to {most:,}." if most < LARGEST_NUMBER else f"{least} or more." if least >= 0 else ""
    return (bounds + blank).strip()


def as_typed(place: Place, value: object) -> tuple[str, ...]:
    """As it would be typed."""
    if isinstance(value, list):
        return tuple(each if isinstance(each, str) else as_toml(each) for each in value)
    if value is None or value is ABSENT:
        return () if get_origin(place.shape) is tuple else ("",)
    if isinstance(value, bool):
        return (YES if value else NO if place.is_optional else "",)
    if isinstance(value, int) and value > 0 and place.is_time:
        units = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
        return (next(count(value // size, unit) for unit, size in units.items() if not value % size),)
    if is_enum(place.shape):
        return (plain_name(str(value)),)
    return (as_toml(value) if isinstance(value, Mapping) else str(value),)


def as_said(place: Place, value: object) -> str:
    """As it would be read out."""
    if place.shape is bool and value is not None:
        return YES if value else NO
    choices = place.choices
    return ", ".join(choices.get(each, each) for each in as_typed(place, value)) or "none"


def summary_of(entry: Place) -> str:
    def said(place: Place) -> str:
        if place.shape is bool:
            return place.label if place.value else f"{place.label}: no"
        if place.is_single:
            return f"{place.label}: {as_said(place, place.value)}"
        inner = list(place.children.values())
        if not place.is_table or any(not each.is_single for each in inner):
            return f"{place.label}: {len(inner)}" if place.is_table else place.label
        return f"{place.label}: " + ", ".join(f"{each.label} {as_said(each, each.value)}" for each in inner)

    used = (each for name, each in entry.children.items() if name not in ("name", "label"))
    text = " · ".join(said(each) for each in used if not (each.is_unused or each.is_off))
    return text if len(text) <= LONGEST_SUMMARY else text[:LONGEST_SUMMARY].rstrip() + "…"
