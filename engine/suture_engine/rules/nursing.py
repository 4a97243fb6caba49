"""Whoever is looking after a patient."""

from suture_engine.model.durations import format_time_left

from .context import Duty, S, T, View


def nurse_of(view: View[S, T], despite: Duty = Duty.NEEDED) -> View[S, T] | None:
    """Their nurse in a rest, unless more than `despite` keeps that nurse away. By default, one who can treat.

    A patient who nurses themselves is seen as `view` has them.
    """
    rest = view.rest
    if not rest or not rest.nurse or rest.nurse_duty > despite:
        return None
    return view if rest.nurse == view.id else view.other(rest.nurse)


def healer_name(healer: str, view: View[S, T]) -> str:
    found = view.other(healer)
    return found.name if found else "a healer"


def work_detail(healer: str, seconds_left: int, view: View[S, T]) -> str:
    """The name stays out of a finding's text, so that it can be kept from someone who may not know it."""
    return f"By {healer_name(healer, view)}. Done in {format_time_left(seconds_left)}."


def other_than_patient(healer: str | None, view: View[S, T]) -> tuple[str, ...]:
    """For the `others` of a finding."""
    return (healer,) if healer and healer != view.id else ()
