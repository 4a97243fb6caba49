"""A hit that the GM enters, on one patient or several."""

from collections.abc import Iterable, Mapping

from suture_engine.core.commands import Hit

from ..record.campaign import Campaign
from .sheets import Sheets


def strike(
    campaign: Campaign,
    patients: Iterable[str],
    amount: int,
    damage_type: str | None,
    options: Mapping[str, str],
) -> None:
    """One step, however many are hit. Temporary HP go first."""
    vocabulary, root = campaign.rules.vocabulary, None
    known = vocabulary.read_damage_type(damage_type)
    takes_hp = all(each.takes_hp for each in vocabulary.damage_types if each.id == known)
    for patient in dict.fromkeys(patients):
        absorbed = max(0, min(amount, Sheets(campaign).temp_hp(patient))) if takes_hp else 0
        hit = Hit(patient, amount, damage_type, options, absorbed=absorbed, from_temp=absorbed)
        root = campaign.perform(hit, root=root).root
