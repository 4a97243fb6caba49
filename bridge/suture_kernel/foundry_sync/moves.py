"""Tokens that are moved. A move that changes nothing leaves nothing in the journal."""

from suture_engine.model.commands import Move
from suture_engine.play.moving import matters

from ..history.campaign import Campaign


def token_moved(campaign: Campaign, patient: str, beside: tuple[str, ...]) -> None:
    command = Move(patient, _round_of(campaign, patient), beside)
    if matters(campaign.reader(), command):
        campaign.perform(command)


def _round_of(campaign: Campaign, patient: str) -> str:
    fights = campaign.patient(patient).fights
    if fights and (combat := campaign.find_combat(fights[-1])):
        return f"{combat.id} {combat.position.round}"
    return str(campaign.clock.now // campaign.rules.vocabulary.round_seconds)
