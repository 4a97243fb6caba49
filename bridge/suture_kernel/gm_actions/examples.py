"""The practice table's two example patients: one to be hurt, and one to heal them.

Each rule set says what stats they need. A change of rule set takes everyone's stats, so it gives these two
theirs again.
"""

from collections.abc import Mapping

from suture_engine.model.commands import SetStats

from ..history.campaign import Campaign

MEMO = "examples"
PATIENT, HEALER = "patient", "healer"


def roles(campaign: Campaign) -> Mapping[str, str]:
    """By patient, whether or not they are still there."""
    return campaign.recall(MEMO, dict[str, str]) or {}


def cast(campaign: Campaign, patient: str, role: str) -> None:
    campaign.remember(MEMO, {**roles(campaign), patient: role})


def example_stats(campaign: Campaign, patient: str) -> Mapping[str, int]:
    """Empty for anyone who is no example."""
    example = campaign.rules.example
    return {PATIENT: example.patient, HEALER: example.healer}.get(roles(campaign).get(patient, ""), {})


def equip_examples(campaign: Campaign, root: int) -> None:
    for patient in filter(campaign.reader().records.find_patient, roles(campaign)):
        if stats := example_stats(campaign, patient):
            campaign.perform(SetStats(patient, stats), root=root)
