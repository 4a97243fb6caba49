"""The party's journeys, as the GM starts them and as their cards show them. The rules are the engine's."""

from collections.abc import Mapping, Sequence

from suture_engine.model.commands import Wait
from suture_engine.model.durations import say_duration
from suture_engine.model.records import CLOCK_KEY, Clock
from suture_engine.play.travel import setting_out

from ..history.campaign import Campaign
from ..storage.entries import Entry
from .aftermath import party_of
from .world_clock import wait


def travel(campaign: Campaign, seconds: int | None, conditions: Mapping[str, str], *, force: bool) -> None:
    """With no `seconds`, for the rest of the way."""
    wait(campaign, setting_out(campaign.clock, seconds, party_of(campaign), conditions, force=force))


def way_left_by(campaign: Campaign, step: Sequence[Entry]) -> str | None:
    """How far there is still to go, if this step is the journey that was cut short."""
    for entry in step:
        if isinstance(entry.command, Wait) and entry.command.travels and entry.is_live:
            then, journey = entry.after[CLOCK_KEY], campaign.clock.journey
            if journey and journey.left and isinstance(then, Clock) and then.journey == journey:
                return say_duration(journey.left)
    return None
