"""A campaign's own copy of the house rules, and how edits of the daemon's file reach it.

A campaign plays by its copy, so a backup is whole. What passes from the file to the copy is each *edit*:
the values in which the file differs from when the campaign last saw it. Usually the two are the same, and
so they stay. They part only when a backup is restored beside another file, or none. The campaign then sees
that file for the first time, which is no edit, so its numbers hold and nothing stands in the way of Undo.

Rules here are checked overlays as JSON, or empty for none.
"""

import json
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from suture_engine.house_rules.overlay import check_house_rules
from suture_engine.model.errors import Refused
from suture_engine.rules.tables import TableMistakes

from ..history.campaign import Campaign
from .change_rules import set_house_rules

MEMO = "house file"
ABSENT: Any = object()


@frozen
class SeenFile:
    """Stored only while the campaign's copy may differ from the file."""

    rules: str | None
    """None until a restored campaign has seen one."""


def follow_file(campaign: Campaign, file: str) -> None:
    own = rules_beside(campaign, file)
    set_house_rules(campaign, own)
    seen = None if own == file else SeenFile(file)
    if seen != campaign.recall(MEMO, SeenFile):
        campaign.remember(MEMO, seen)


def take_file(campaign: Campaign, file: str) -> None:
    """The GM's choice to drop whatever only this campaign has."""
    campaign.remember(MEMO, None)
    set_house_rules(campaign, file)


def forget_file(campaign: Campaign) -> None:
    campaign.remember(MEMO, SeenFile(None))


def differs_from_file(campaign: Campaign) -> bool:
    """As of the last `follow_file`."""
    return campaign.recall(MEMO, SeenFile) is not None


def rules_beside(campaign: Campaign, file: str) -> str:
    """What the campaign plays by once it has seen `file`. Refused if the edits do not fit its copy."""
    own, seen = campaign.record.house_rules, campaign.recall(MEMO, SeenFile)
    if seen is None:
        return file
    if seen.rules not in (None, file):
        edited = _with_edits(_read(own), _read(seen.rules), _read(file))
        try:
            own = check_house_rules({} if edited is ABSENT else edited, campaign.codec.rulesets).overlay
        except TableMistakes as error:
            raise Refused(f"The file's changes do not fit its own house rules. {error.lines[0]}") from error
    return file if _read(own) == _read(file) else own


def _read(rules: str | None) -> Any:
    return json.loads(rules or "{}")


def _with_edits(own: Any, old: Any, new: Any) -> Any:
    """`own`, changed wherever `new` differs from `old`. A list is one value, as it is in the file."""
    if new == old:
        return own
    tables: list[Any] = [{} if each is ABSENT else each for each in (own, old, new)]
    if own == old or not all(isinstance(each, Mapping) for each in tables):
        return new
    keys = dict.fromkeys(key for table in tables for key in table)
    edited = {key: _with_edits(*(table.get(key, ABSENT) for table in tables)) for key in keys}
    return {key: value for key, value in edited.items() if value is not ABSENT} or ABSENT
