"""Which rules each campaign is really playing by, read without opening it for play."""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from suture_engine.house_rules.overlay import check_house_rules
from suture_engine.model.dice import SuppliedFaces, ask_a_person
from suture_engine.model.errors import Refused
from suture_engine.rulesets import installed_rulesets
from suture_kernel.gm_actions.house_copy import rules_beside
from suture_kernel.history.campaign import Campaign
from suture_kernel.kernel import default_codec
from suture_kernel.protocol.screen import CampaignRules
from suture_kernel.storage.copies import UNREADABLE
from suture_kernel.storage.database import reading

from ..data_folder import campaign_file
from ..house_rules import describe_changes, write_house_rules


def read(data: Path, name: str, file: str | None) -> CampaignRules | None:
    """`file` is the daemon's overlay, or None while that is broken. Returns None if it cannot be read."""
    with suppress(*UNREADABLE), reading(campaign_file(data, name)) as database:
        campaign = Campaign(database, default_codec(), SuppliedFaces(ask_a_person))
        rules = campaign.record.house_rules
        if file is not None:
            with suppress(Refused):
                rules = rules_beside(campaign, file)
        title = installed_rulesets()[campaign.record.ruleset].title
        return CampaignRules(
            title, _changes(rules), None if file in (None, rules) else write_house_rules(rules)
        )
    return None


@lru_cache(maxsize=32)
def _changes(rules: str) -> tuple[str, ...]:
    return describe_changes(check_house_rules(json.loads(rules or "{}"), installed_rulesets()))
