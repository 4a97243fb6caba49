"""Letting time pass."""

from suture_engine.core.commands import Wait

from ..record.campaign import Campaign


def wait(campaign: Campaign, seconds: int, *, force: bool) -> None:
    earlier = campaign.journal.latest_of_kind(Wait, in_force=False)
    stopped = earlier and any(event.kind == "skip-stopped" for event in earlier.events)
    command = Wait(campaign.clock, seconds, tuple(campaign.store.running_patients()), force)
    # A skip that stopped has looked one step ahead. Going on must meet the same dice.
    campaign.perform(command, recorded=earlier.rolls if earlier and stopped else ())
