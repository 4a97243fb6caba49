"""A campaign's own house rules: a text like the shared file's, which lies over it in this campaign alone."""

import hashlib
from functools import lru_cache

from attrs import evolve

from suture_engine.house_rules.form import fill_form, mistakes_in
from suture_engine.house_rules.form_records import FormDraft, RulesForm
from suture_engine.house_rules.importing import (
    ForeignTable,
    read_table,
    with_table,
)
from suture_engine.house_rules.overlay import HouseRules, read_house_text, with_house_rules
from suture_engine.house_rules.places import Layers
from suture_engine.model.commands import SetOwnRules
from suture_engine.model.records import CampaignRecord
from suture_engine.rules.tables import Mistake

from ..errors import FileChanged
from ..history.campaign import Campaign
from ..storage.codec import Codec


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest() if text else ""


def check_own_rules(record: CampaignRecord, codec: Codec) -> HouseRules:
    """How a campaign's own rules differ from all that lies beneath them. Raises `TableMistakes`."""
    beneath = {id: with_house_rules(each, record.house_rules) for id, each in codec.rulesets.items()}
    beneath[record.ruleset] = codec.rules_for(evolve(record, own_rules=""))
    # The preset in force is among what lies beneath, so the others are not compared.
    return read_house_text(record.own_rules, {id: evolve(each, presets=()) for id, each in beneath.items()})


def own_rules_form(campaign: Campaign, draft: FormDraft) -> RulesForm:
    record, codec = campaign.record, campaign.codec
    shared = codec.rules_for(evolve(record, own_rules=""))
    layers = Layers((codec.rulesets[record.ruleset], codec.shipped_for(record), shared))
    return fill_form(draft, layers, lambda text: _mistakes(evolve(record, own_rules=text), codec))


@lru_cache(maxsize=4)
def _mistakes(record: CampaignRecord, codec: Codec) -> tuple[Mistake, ...]:
    return mistakes_in(lambda: check_own_rules(record, codec))


def set_own_rules(campaign: Campaign, text: str, version: str | None = None) -> None:
    """`text` has been checked. `version` is that of the text from which it was edited."""
    record, codec = campaign.record, campaign.codec
    if text == record.own_rules:
        return
    if version not in (None, version_of(record.own_rules)):
        raise FileChanged("This campaign's rules have changed since you began editing, so nothing was saved.")
    is_felt = codec.rules_for(evolve(record, own_rules=text)).tables != campaign.rules.tables
    campaign.perform(SetOwnRules(text, campaign.store.every_patient() if is_felt else ()))


def import_table(campaign: Campaign, table: ForeignTable) -> None:
    table = read_table(table, campaign.rules, campaign.codec.rulesets.values())
    text = with_table(campaign.record.own_rules, table, campaign.rules)
    check_own_rules(evolve(campaign.record, own_rules=text), campaign.codec)
    set_own_rules(campaign, text)
