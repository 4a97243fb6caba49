"""Who may see what. Nothing reaches a player, or a document that players receive, but through `reveal`."""

from collections.abc import Iterable
from enum import Enum, auto

from attrs import evolve

from suture_engine.model.events import Audience, Event

from ..storage.cards import Exposure


class Viewer(Enum):
    WHISPER = auto()
    """A GM reading a private card, whose mere existence every browser can see."""
    OWNER = auto()
    """The patient's own player."""
    PLAYER = auto()


def reveal(events: Iterable[Event], viewer: Viewer, exposure: Exposure) -> list[Event]:
    shown, hidden, unknown = [], set(exposure.hidden), {*exposure.hidden, *exposure.outsiders}
    for event in events:
        if event.audience is Audience.SECRET or event.patient in hidden:
            continue
        if viewer is Viewer.WHISPER:
            shown.append(event)
        elif event.audience is Audience.TABLE and unknown.isdisjoint((event.patient, *event.others)):
            shown.append(event if viewer is Viewer.OWNER else evolve(event, hp=None))
    return shown
