"""Who may see what. Nothing reaches a player, or a document that players receive, but through `reveal`.

Two things decide it. The rule set gives each event an audience. And the step's *exposure* lists who in it was
hidden, or outside the party, at the time. Ann's bleeding is public. A goblin's is whispered to the GMs. A
hidden assassin's gets no card at all, since every browser can see that a whisper exists.
"""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from suture_engine.model.commands import Treat
from suture_engine.model.copying import evolve
from suture_engine.model.events import Audience, Event

from ..foundry_sync.visibility import sight_of, sights_at
from ..history.campaign import Campaign
from ..storage.entries import Entry
from ..storage.side_tables import Card, Exposure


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


def is_ally_in_sight(campaign: Campaign, patient: str) -> bool:
    """Whether players may now be told their name, and what their token shows."""
    sight = sight_of(campaign.sheets.get(patient))
    return not sight.hidden and (sight.ally or sight.party)


def exposure_of(
    campaign: Campaign, events: Iterable[Event], step: Sequence[Entry], card: Card | None, *, as_then: bool
) -> Exposure:
    """Of everyone whom the events name: as of now, or `as_then`, of when their step was made.

    Whoever the step's own `card` has kept back stays so.
    """
    earlier = card.exposure if card else Exposure()
    hidden, outsiders = set(earlier.hidden), set(earlier.outsiders)
    # Treating an ally, or being treated by one, happens in plain view.
    allies_count = step and isinstance(step[0].command, Treat)
    for patient in {who for event in events for who in (event.patient, *event.others) if who}:
        for sight in sights_at(campaign, patient, [entry.seq for entry in step if as_then]):
            if sight.hidden:
                hidden.add(patient)
            elif not (sight.party or (allies_count and sight.ally)):
                outsiders.add(patient)
    return Exposure(tuple(sorted(hidden)), tuple(sorted(outsiders)))
