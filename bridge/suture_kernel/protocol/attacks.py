"""What attacks carry, and cures. `foundry_sync/attacks.py` says how a hit finds its attack."""

from attrs import frozen

from suture_engine.model.records import Attack, Riders
from suture_engine.model.vocabulary import Vocabulary

from .requests import CampaignRequest
from .wire import message


@message("set_attack_request")
class SetAttack(CampaignRequest[None]):
    """Says what every hit by a weapon, spell or monster delivers. With no riders, it is forgotten."""

    name: str
    riders: Riders
    attack: str | None = None
    """Its id. With none, it is everything of that name."""


@frozen
class AttackList:
    attacks: list[Attack]
    """By name."""
    chosen: Attack | None
    """The one that was asked about, if it carries anything."""
    vocabulary: Vocabulary


@message("attacks_request")
class Attacks(CampaignRequest[AttackList]):
    """Every attack that carries something. `attack` or `name` asks about one, as in `set_attack_request`."""

    name: str = ""
    attack: str | None = None


@message("set_riders_request")
class SetRiders(CampaignRequest[None]):
    """Changes what the hits of a past step delivered."""

    root: int
    riders: Riders


@message("cure_request")
class Cure(CampaignRequest[None]):
    """A restoring spell or an antidote has been used. It does nothing unless the rules in force say so."""

    patients: tuple[str, ...]
    cures: tuple[str, ...]
    """`poison`, `disease`, or a remedy that a wound table may name, such as `regenerate`."""
