"""What rule sets share about a nurse, who tends a patient unasked during a rest, and a healer at work."""

from collections.abc import Iterator

from suture_engine.model.chart import Offer
from suture_engine.model.durations import say_duration

from .context import AnyView, Duty, S, T, View
from .contract import Care, Treatment


def nurse_of(view: View[S, T], despite: Duty = Duty.NEEDED) -> View[S, T] | None:
    """Their nurse in a rest, unless more than `despite` keeps that nurse away. By default, one who can treat.

    A patient who nurses themselves is seen as `view` has them.
    """
    rest = view.rest
    if not rest or not rest.nurse or rest.nurse_duty > despite:
        return None
    return view if rest.nurse == view.id else view.other(rest.nurse)


def open_offers(treatment: Treatment[S, T], patient: View[S, T], care: Care[S, T]) -> Iterator[Offer]:
    """The ways in which a nurse may give a treatment now: those that a person's button would allow."""
    offers = () if treatment.bar(care.healer, patient) else treatment.offers(patient, care)
    return (offer for offer in offers if not offer.unavailable)


def healer_name(healer: str, view: AnyView) -> str:
    found = view.other(healer)
    return found.name if found else "a healer"


def work_detail(healer: str, seconds_left: int, view: AnyView) -> str:
    """A finding's detail for work under way. The healer is named only here, where that can be hidden."""
    return f"By {healer_name(healer, view)}. Done in {say_duration(seconds_left)}."


def other_than_patient(healer: str | None, view: AnyView) -> tuple[str, ...]:
    """A finding's `others`, where its detail names this healer."""
    return (healer,) if healer and healer != view.id else ()
