"""Hits that the GM enters, on one patient or several."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from suture_engine.model.vocabulary import Vocabulary
from suture_engine.play import building

from ..foundry_sync.temp_hp import temp_hp_of
from ..history.campaign import Campaign


def deal_hit(
    campaign: Campaign,
    patients: Iterable[str],
    amount: int,
    damage_type: str | None,
    options: Mapping[str, str],
) -> None:
    """One step, however many are hit. Temporary HP go first."""
    rules, root = campaign.rules, None
    for patient in dict.fromkeys(patients):
        hit = building.hit(rules, patient, amount, damage_type, options)
        temp_hp = temp_hp_of(campaign, patient) if takes_hp(rules.vocabulary, hit.damage_type) else 0
        absorbed = min(amount, temp_hp)
        root = campaign.perform(evolve(hit, absorbed=absorbed, from_temp=absorbed), root=root).root


def takes_hp(vocabulary: Vocabulary, damage_type: str | None) -> bool:
    return all(each.takes_hp for each in vocabulary.damage_types if each.id == damage_type)
