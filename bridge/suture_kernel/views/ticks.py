"""What a turn has just done to someone, in the few words that float over their token."""

from attrs import frozen

from suture_engine.model.commands import ChangeTurn
from suture_engine.model.events import Audience, Event
from suture_engine.rules.contract import AnyRuleSet

from ..history.campaign import Campaign
from .viewers import Viewer, exposure_of, reveal

LONGEST_TEXT = 45


@frozen
class Tick:
    patient: str
    text: str
    hp_change: int
    is_public: bool
    """Whether players may read the text. If not, it is for the GMs."""


def ticks_of(campaign: Campaign) -> list[Tick]:
    """Of the turn that this request has played. One that is only played again floats nothing."""
    turns = (each for each in campaign.changes.new_entries if isinstance(each.command, ChangeTurn))
    told = (event for each in turns if not each.first_played for event in each.events)
    events = [event for event in told if _floats(event, campaign.rules)]
    if not events:
        return []
    exposure = exposure_of(campaign, events, (), None, as_then=False)
    return [
        Tick(
            event.patient,
            event.text,
            event.hp[1] - event.hp[0] if event.hp else 0,
            is_public=bool(reveal([event], Viewer.PLAYER, exposure)),
        )
        for event in events
        if event.patient
    ]


def _floats(event: Event, rules: AnyRuleSet) -> bool:
    """Foundry itself floats an icon that comes or goes."""
    look = rules.looks.get(event.kind)
    is_tick = event.hp or (look and look.floats)
    is_news = not event.is_detail and event.audience is not Audience.SECRET
    return bool(is_tick and is_news and len(event.text) <= LONGEST_TEXT)
