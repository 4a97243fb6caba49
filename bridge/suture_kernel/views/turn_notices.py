"""What a player is told as their character's turn starts: the HP that it cost, and their penalties."""

from collections.abc import Iterator

from attrs import frozen

from suture_engine.model.chart import Health, Reader
from suture_engine.model.records import Combat

from ..history.campaign import Campaign
from .charts import own_chart
from .player_charts import events_for_owner


@frozen
class TurnNotice:
    health: Health | None
    """What they have left."""
    harm: tuple[str, ...]
    """What took HP as the turn started, such as "Bleeds 2"."""
    penalties: tuple[str, ...]


def draw_turn_notice(campaign: Campaign, patient_id: str) -> TurnNotice | None:
    reader = campaign.reader()
    patient = reader.records.patient(patient_id)
    combat = next((each for each in campaign.store.combats() if each.acting == patient.id), None)
    if combat is None or reader.is_dead(patient):
        return None
    harm = tuple(dict.fromkeys(_harm(campaign, combat, patient.id)))
    # Someone who cannot act has no use for a list of their penalties.
    hindrance = reader.rules.hindrance(reader.view(patient))
    penalties = (f"Cannot act: {hindrance}",) if hindrance else tuple(_penalties(campaign, patient.id))
    return TurnNotice(reader.shown_health(patient), harm, penalties) if harm or penalties else None


def _harm(campaign: Campaign, combat: Combat, patient: str) -> Iterator[str]:
    turn = next(campaign.journal.turns_in_force(combat.id), None)
    for event in events_for_owner(campaign, patient, [turn]) if turn else ():
        if event.hp and event.hp[1] < event.hp[0]:
            yield event.text


def _penalties(campaign: Campaign, patient: str) -> Iterator[str]:
    for section in own_chart(campaign, patient).sections:
        for finding in section.findings:
            if finding.reader is not Reader.GM and (finding.is_limit or finding.penalty or finding.condition):
                yield finding.text
