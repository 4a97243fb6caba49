"""Finding what an attack carries.

The module never knows. It names a hit's *sources*, which are its ammunition, its weapon or spell, and its
attacker, and it does so for every hit alike. So nothing that reaches a player's browser tells a poisoned
blade from a clean one.

An attack is kept under a source's id, or else under a name, and is then every source that is so called.
"""

from collections.abc import Iterable

from suture_engine.model.names import fold
from suture_engine.model.records import Attack, Riders, attack_key

from ..history.campaign import Campaign


def id_by_name(name: str) -> str:
    return f"named {fold(name)}"


def find_attack(campaign: Campaign, id: str) -> Attack | None:
    record = campaign.store.load(attack_key(id))
    return record if isinstance(record, Attack) else None


def riders_of(campaign: Campaign, ids: Iterable[str]) -> Riders | None:
    """All that those attacks carry. Only one object lodges: the first."""
    found = [attack.riders for id in ids if (attack := find_attack(campaign, id))]
    afflictions = dict.fromkeys(each for riders in found for each in riders.afflictions)
    lodges = next((riders.lodges for riders in found if riders.lodges), "")
    return Riders(tuple(afflictions), lodges) if found else None


def attacks_called(campaign: Campaign, word: str) -> list[Attack]:
    """By name or id."""
    return [each for each in campaign.store.attacks() if word == each.id or fold(word) == fold(each.name)]
