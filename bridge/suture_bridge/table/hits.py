"""Hits that the GM enters, on one patient or several, and types that come late."""

from collections.abc import Iterable, Mapping

from suture_engine.core.commands import CompleteHit, Hit
from suture_engine.core.errors import Refused

from ..record.campaign import Campaign
from .reports import waiting_hit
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
        absorbed = min(amount, Sheets(campaign).temp_hp(patient)) if takes_hp else 0
        hit = Hit(patient, amount, damage_type, options, absorbed=absorbed, from_temp=absorbed)
        root = campaign.perform(hit, root=root).root


def complete(campaign: Campaign, root: int, damage_type: str | None, options: Mapping[str, str]) -> None:
    hit = waiting_hit(campaign.journal.group(root), campaign.ward())
    if hit is None or hit.open_as is None:
        raise Refused("That hit is no longer waiting for a type.")
    # A critical that came with the damage has had its effect.
    new = {name: value for name, value in options.items() if name not in hit.options}
    campaign.perform(CompleteHit(hit.patient, hit.open_as, damage_type, new), root=root)
