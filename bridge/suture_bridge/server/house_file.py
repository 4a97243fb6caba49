"""The daemon's house-rule file, which the GM may create, edit or delete at any time.

The daemon watches it, and the GM screen can edit it. A text editor may be changing it too. So the screen is
given a *version* with the text, the hash of the file's bytes, and its save is refused if the file no longer
has that version.
"""

import asyncio
import hashlib
import json
import shutil
import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import structlog
from attrs import frozen

from suture_engine.house_rules.overlay import check_house_rules
from suture_engine.model.dice import SuppliedFaces, ask_a_person
from suture_engine.model.errors import Refused, SutureError
from suture_engine.rulesets import installed_rulesets
from suture_kernel.errors import FileChanged
from suture_kernel.gm_actions.change_rules import rules_beside
from suture_kernel.history.campaign import Campaign
from suture_kernel.protocol.screen import CampaignRules, Edition, Verdict
from suture_kernel.storage.codec import default_codec
from suture_kernel.storage.copies import UNREADABLE
from suture_kernel.storage.database import reading

from ..backups.files import next_name
from ..data_folder import campaign_file, replace_patiently
from ..house_rules import (
    BrokenHouseRules,
    describe_changes,
    parse_house_rules,
    read_house_rules,
    write_house_rules,
)
from ..text_files import printable

DEFAULT_NAME = "house-rules.toml"
SETTLING_SECONDS = 0.05
MISTAKES_IN_A_NOTICE = 3

log = structlog.get_logger()


@frozen
class Sighting:
    """The file at one look: its text, or why it could not be read."""

    text: str = ""
    failure: str | None = None


class HouseFile:
    def __init__(self, data: Path, named: Path | None) -> None:
        self._data, self.path = data, named or data / DEFAULT_NAME
        self.overlay: str | None = ""
        """Its checked rules, as JSON. None while it is broken, so that campaigns keep the rules they have."""
        self.notice: str | None = None
        self._optional = named is None
        self._seen = Sighting()

    async def refresh(self) -> str | None:
        """Reads it whole, since timestamps can miss a quick edit. Returns any new `notice` of mistakes."""
        if (seen := self._look()) == self._seen:
            return None
        # An editor empties or removes the file for an instant as it saves, and that is no change of rules.
        await asyncio.sleep(SETTLING_SECONDS)
        if seen == self._seen or seen != self._look():
            return None
        self._seen = seen
        if problem := seen.failure or self._take(seen.text):
            self.overlay, self.notice = None, printable(f"{problem} The last good rules stay in force.")
            log.warning(self.notice)
        return self.notice

    def edition(self) -> Edition:
        # The version first: an edit that lands between the two then makes it stale, never the text.
        version = _version(self.path)
        try:
            return Edition(read_house_rules(self.path) if version else "", version)
        except SutureError as error:
            return Edition("", version, str(error))

    def check(self, text: str) -> Verdict:
        try:
            return Verdict((), describe_changes(parse_house_rules(text.removeprefix("\ufeff"), self.path)))
        except BrokenHouseRules as error:
            return Verdict(error.mistakes)

    def save(self, text: str, version: str) -> None:
        """`version` is the one that was being edited. What is replaced is kept among the backups."""
        target = self.path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch, target.name)
            draft.write_text(text, encoding="utf-8")
            if version and target.exists():
                shutil.copymode(target, draft)
                shutil.copy(target, next_name(self._data, "house-rules", ".toml"))
            if _version(target) != version:
                raise FileChanged(
                    f"{self.path.name} has changed since you began editing, so nothing was saved."
                )
            replace_patiently(draft, target)

    def rules_of(self, name: str) -> CampaignRules | None:
        """What a campaign really plays by, read without opening it for play. None if it cannot be read."""
        file = self.overlay
        with suppress(*UNREADABLE), reading(campaign_file(self._data, name)) as database:
            campaign = Campaign(database, default_codec(), SuppliedFaces(ask_a_person))
            rules = campaign.record.house_rules
            if file is not None:
                with suppress(Refused):
                    rules = rules_beside(campaign, file)
            restored = None if file in (None, rules) else write_house_rules(rules)
            record = campaign.record
            title, has_own = installed_rulesets()[record.ruleset].title, bool(record.own_rules.strip())
            return CampaignRules(title, _changes(rules), restored, has_own, record.ruleset, record.preset)
        return None

    def _look(self) -> Sighting:
        try:
            return Sighting(read_house_rules(self.path))
        except SutureError as error:
            absent = self._optional and isinstance(error.__cause__, FileNotFoundError)
            return Sighting(failure=None if absent else str(error))

    def _take(self, text: str) -> str | None:
        """Returns what is wrong, if anything is."""
        try:
            house_rules = parse_house_rules(text, self.path)
        except BrokenHouseRules as error:
            said = " ".join([str(error), *error.mistakes[:MISTAKES_IN_A_NOTICE]])
            is_all = len(error.mistakes) <= MISTAKES_IN_A_NOTICE
            return said if is_all else f"{said} For the rest, run: suture rules check FILE."
        except Exception as error:
            log.exception("checking the house rules failed")
            return f"Suture hit a fault of its own ({type(error).__name__}) while checking {self.path}."
        self.overlay, self.notice = house_rules.overlay, None
        log.info("house rules read", changes=len(house_rules.changes))
        return None


def _version(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest()
    except FileNotFoundError:
        return ""
    except OSError:
        return "unreadable"


@lru_cache(maxsize=32)
def _changes(rules: str) -> tuple[str, ...]:
    return describe_changes(check_house_rules(json.loads(rules or "{}"), installed_rulesets()))
