"""What each preset would make of a few blows to the GM's own party, for set-up.

Each blow is played by the real rules, house rules included, on an unhurt copy of a member in a game of its
own. The campaign is only read.
"""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from suture_engine.house_rules.presets import presets_of
from suture_engine.model.chart import Health
from suture_engine.model.commands import Admit, Hit
from suture_engine.model.vocabulary import whole_number
from suture_engine.play.game import Game
from suture_engine.rules.contract import AnyRuleSet, Blow, Preview

from ..history.campaign import Campaign

MOST_PREVIEWED = 12


@frozen
class Previewed:
    """A party member, who need not be a patient yet."""

    patient: str
    name: str
    max_hp: int


STAND_INS = (Previewed("", "A novice", 12), Previewed("", "A veteran", 44), Previewed("", "A legend", 150))
"""For a world that has no party yet."""


@frozen
class PreviewRow:
    name: str
    max_hp: int
    outcomes: dict[str, str]
    """By preset. Empty where the blow only takes HP."""


def draw_previews(campaign: Campaign, party: Sequence[Previewed]) -> dict[str, list[PreviewRow]]:
    """By blow."""
    record, preview = campaign.record, campaign.rules.preview
    if preview is None:
        return {}
    variants = {id: campaign.codec.rules_for(evolve(record, preset=id)) for id in presets_of(campaign.rules)}
    copies = [(member, _copy(campaign, member)) for member in party[:MOST_PREVIEWED] or STAND_INS]
    return {
        label: [
            PreviewRow(
                member.name,
                member.max_hp,
                {id: _outcome(rules, preview, copy, blow) for id, rules in variants.items()},
            )
            for member, copy in copies
        ]
        for label, blow in preview.blows.items()
    }


def _copy(campaign: Campaign, member: Previewed) -> Admit:
    hp = whole_number("Maximum HP", member.max_hp, least=1)
    copy = Admit("copy", "Copy", health=Health(hp, hp))
    known = campaign.reader().records.find_patient(member.patient)
    return evolve(copy, stats=known.stats, sheet=known.sheet) if known else copy


def _outcome(rules: AnyRuleSet, preview: Preview[Any, Any], copy: Admit, blow: Blow) -> str:
    game = Game(rules, seed=0, auto_roll=True)
    game.perform(copy, Hit(copy.patient, blow.amount, blow.damage_type, blow.options))
    reader = game.reader()
    return preview.outcome(reader.view(reader.records.patient(copy.patient)))
