"""A campaign's own house rules. Those of the shared file are in screen.py, with the replies."""

from attrs import frozen

from suture_engine.house_rules.form_records import FormDraft
from suture_engine.house_rules.importing import ForeignRow, ForeignTable

from .requests import CampaignRequest
from .screen import FilledForm, RulesApplied, RulesChecked, RulesFile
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


@message("own_rules_form_request")
class OwnRulesForm(CampaignRequest[FilledForm]):
    """A text of the campaign's own house rules as a form, over all that lies beneath. It saves nothing."""

    draft: FormDraft


@frozen
class TablePreview:
    rows: tuple[ForeignRow, ...]
    """In order, each with a name."""
    replaces: bool
    """Whether a table of this name has been imported before."""
    damage_types: tuple[str, ...]
    """Those whose own tables it could take the place of."""


@message("preview_table_request")
class PreviewTable(CampaignRequest[TablePreview]):
    """Reads a table as a wound table, and saves nothing. Refused if it cannot be one."""

    table: ForeignTable


@message("import_table_request")
class ImportTable(CampaignRequest[None]):
    """Adds a wound table to the campaign's own house rules, as one step."""

    table: ForeignTable
