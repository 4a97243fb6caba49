"""Whoever is looking after a patient."""

from .context import S, T, View
from .durations import format_time_left


def nurse_of(view: View[S, T]) -> View[S, T] | None:
    """Able or not. A patient who nurses themselves is seen as `view` has them."""
    nurse = view.rest.nurse if view.rest else None
    return view if nurse == view.id else view.other(nurse) if nurse else None


def healer_name(healer: str, view: View[S, T]) -> str:
    found = view.other(healer)
    return found.name if found else "a healer"


def work_detail(healer: str, seconds_left: int, view: View[S, T]) -> str:
    """The name stays out of a finding's text, so that it can be kept from someone who may not know it."""
    return f"By {healer_name(healer, view)}. Done in {format_time_left(seconds_left)}."


def other_than_patient(healer: str | None, view: View[S, T]) -> tuple[str, ...]:
    """For the `others` of a finding."""
    return (healer,) if healer and healer != view.id else ()
