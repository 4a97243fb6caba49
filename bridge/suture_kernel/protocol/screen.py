"""What only the GM screen may ask, on its own websocket. It concerns the daemon, and no one campaign."""

from typing import Literal

from attrs import frozen

from suture_engine.house_rules.form_records import FormDraft, RulesForm
from suture_engine.model.records import AS_PRINTED

from .wire import Content, Request, message

Occasion = Literal[
    "before-restore",
    "before-clearing",
    "before-rules",
    "before-upgrade",
    "added",
    "automatic",
    "rescued",
    "found",
]


@frozen
class ScreenKey:
    token: str
    """Good until the daemon stops, whereas a ticket opens the screen only once."""


@message("open_request")
class Open(Request[ScreenKey]):
    """The first message, with the key or ticket from the screen's address."""

    token: str


@frozen
class PairedBrowser:
    id: str
    origin: str
    paired: int
    """When, in seconds since 1970."""
    campaigns: tuple[str, ...]
    connected: bool


@frozen
class CampaignRules:
    title: str
    """Of its rule set."""
    changes: tuple[str, ...]
    """How its copy of the file differs from Suture's own rules, in every rule set."""
    restored: str | None
    """The text of its copy of the file, if a backup brought one that differs from the file."""
    has_own: bool
    """Whether it has rules of its own on top of those. `own_rules_request` reads them."""
    ruleset: str
    preset: str


@frozen
class CampaignStatus:
    name: str
    in_foundry: bool
    rules: CampaignRules | None
    """Null if the campaign cannot be read."""
    title: str
    """What the GM knows it by: its world's title, if it has one. No two are alike."""


@frozen
class RuleSetTitle:
    id: str
    title: str
    presets: dict[str, str]
    """Their titles, by id."""


@frozen
class Backup:
    file: str
    campaign: str | None
    """Null if the file cannot be read."""
    made: int
    """When, in seconds since 1970."""
    size: int
    occasion: Occasion | None
    """Null for one that the GM asked for."""
    title: str | None = None
    """Its campaign's, as in `CampaignStatus`."""


@frozen
class DaemonStatus:
    url: str
    """Where Foundry finds this daemon."""
    code: str | None
    """The pairing code."""
    browsers: list[PairedBrowser]
    campaigns: list[CampaignStatus]
    file_problems: list[str]
    rulesets: list[RuleSetTitle]
    rules_file: str
    rules_version: str
    rules_notice: str | None
    backups_folder: str
    backups: list[Backup]


@message("status_request")
class Status(Request[DaemonStatus]):
    """All that the screen shows of the daemon."""


@message("status_changed")
class StatusChanged(Content):
    """On `iopub`: ask for the status again."""


@message("revoke_request")
class Revoke(Request[None]):
    """Unpairs a browser, and ends its connections."""

    browser: str


@frozen
class Edition:
    """The house-rule file, or a campaign's own rules, at one moment."""

    text: str
    version: str
    """Of its bytes, and empty while there are no such rules."""
    problem: str | None = None


@frozen
class RulesFile:
    edition: Edition


@message("read_rules_request")
class ReadRules(Request[RulesFile]):
    """The house-rule file, for editing."""


@frozen
class RulesText:
    text: str


@message("book_rules_request")
class BookRules(Request[RulesText]):
    """A rule set's own tables, as the text of a house-rule file."""

    ruleset: str


@frozen
class Verdict:
    mistakes: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()


@frozen
class RulesChecked:
    verdict: Verdict


@message("check_rules_request")
class CheckRules(Request[RulesChecked]):
    """Checks the text of a house-rule file, and saves nothing."""

    text: str


@frozen
class RulesApplied:
    verdict: Verdict
    edition: Edition | None
    """Null if there were mistakes, and so nothing was saved."""


@message("apply_rules_request")
class ApplyRules(Request[RulesApplied]):
    """Saves the house-rule file, unless it has changed since `version`."""

    text: str
    version: str


@frozen
class FilledForm:
    form: RulesForm


@message("rules_form_request")
class FileForm(Request[FilledForm]):
    """A text of the house-rule file as a form, over one rule set and preset. It saves nothing."""

    draft: FormDraft
    ruleset: str
    preset: str = AS_PRINTED


@message("take_file_rules_request")
class TakeFileRules(Request[None]):
    """Has a restored campaign take the file in place of the copy that came with it. Its own rules stay."""

    campaign: str


@frozen
class BackupMade:
    file: str


@message("back_up_request")
class BackUp(Request[BackupMade]):
    """Makes a backup of a campaign now."""

    campaign: str


@frozen
class BackupBytes:
    data: bytes


@message("download_request")
class Download(Request[BackupBytes]):
    """A backup's whole file."""

    file: str


@frozen
class Uploaded:
    file: str | None
    """Its name among the backups, once the last piece has arrived."""


@message("upload_request")
class Upload(Request[Uploaded]):
    """One piece of a backup, which may be larger than a frame."""

    name: str
    size: int
    offset: int
    data: bytes


@frozen
class Restored:
    campaign: str
    kept: str | None
    """The backup of what was replaced."""


@message("restore_request")
class Restore(Request[Restored]):
    """Puts a backup in its campaign's place, and closes that campaign's connections."""

    file: str


@message("clear_practice_request")
class ClearPractice(Request[None]):
    """Deletes the practice campaign, and keeps a backup of it."""


@frozen
class Installed:
    folder: str


@message("install_module_request")
class InstallModule(Request[Installed]):
    """Copies the module into Foundry."""

    folder: str = ""
    """Foundry's user data folder, or nothing for the usual places."""
