"""Hits that the GM enters, on one patient or several."""

from collections.abc import Iterable, Mapping

from suture_engine.model.commands import Hit
from suture_engine.model.vocabulary import Vocabulary, read_options

from ..foundry_sync.sheets import Sheets
from ..history.campaign import Campaign


def deal_hit(
    campaign: Campaign,
    patients: Iterable[str],
    amount: int,
    damage_type: str | None,
    options: Mapping[str, str],
) -> None:
    """One step, however many are hit. Temporary HP go first."""
    vocabulary, root = campaign.rules.vocabulary, None
    # Kept in the rule set's own words, which are those that the form for changing it knows.
    known, given = vocabulary.read_damage_type(damage_type), read_options(vocabulary.hit_fields, options)
    for patient in dict.fromkeys(patients):
        absorbed = min(amount, Sheets(campaign).temp_hp(patient)) if takes_hp(vocabulary, known) else 0
        hit = Hit(patient, amount, known, given, absorbed=absorbed, from_temp=absorbed)
        root = campaign.perform(hit, root=root).root


def takes_hp(vocabulary: Vocabulary, damage_type: str | None) -> bool:
    return all(each.takes_hp for each in vocabulary.damage_types if each.id == damage_type)
