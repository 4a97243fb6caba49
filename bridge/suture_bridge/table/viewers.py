"""Who may see what. Nothing reaches a player, or a document that players receive, but through `reveal`."""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from attrs import evolve, frozen

from suture_engine.core.events import Audience, Event


class Viewer(Enum):
    GM = auto()
    WHISPER = auto()
    """A GM reading a private card, whose mere existence every browser can see."""
    PLAYER = auto()


@frozen
class Exposure:
    is_hidden: Callable[[str], bool]
    in_party: Callable[[str], bool]


def reveal(events: Iterable[Event], viewer: Viewer, exposure: Exposure) -> list[Event]:
    if viewer is Viewer.GM:
        return list(events)
    shown = []
    for event in events:
        if event.audience is Audience.SECRET or (event.patient and exposure.is_hidden(event.patient)):
            continue
        named = [patient for patient in (event.patient, *event.others) if patient]
        if viewer is Viewer.WHISPER:
            shown.append(event)
        elif event.audience is Audience.TABLE and all(
            exposure.in_party(patient) and not exposure.is_hidden(patient) for patient in named
        ):
            shown.append(evolve(event, hp=None))
    return shown
