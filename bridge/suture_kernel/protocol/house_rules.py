"""A campaign's own house rules. Those of the shared file are in screen.py, with the replies."""

from .requests import CampaignRequest
from .screen import RulesApplied, RulesChecked, RulesFile
from .wire import message


@message("own_rules_request")
class OwnRules(CampaignRequest[RulesFile]):
    """The text of the campaign's own house rules."""


@message("check_own_rules_request")
class CheckOwnRules(CampaignRequest[RulesChecked]):
    """Checks a text as the campaign's own house rules, and saves nothing."""

    text: str


@message("set_own_rules_request")
class SetOwnRules(CampaignRequest[RulesApplied]):
    """Replaces the campaign's own house rules, as one step, unless the text has mistakes."""

    text: str
    version: str | None = None
    """If given, it is refused once the rules no longer have this version."""
