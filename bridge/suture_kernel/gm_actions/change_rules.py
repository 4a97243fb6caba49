"""Changing a campaign's rule set, its preset, its house rules, or which of the game system's own rules apply.

A campaign plays by a copy of the shared house rules, so that a backup is whole. What passes from the daemon's
file to the copy is each *edit*: the values in which the file differs from when the campaign last saw it.
Usually the two are the same, and so they stay. They part only when a backup is restored beside another file,
or none. The campaign then sees that file for the first time, which is no edit, so its numbers hold and
nothing stands in the way of Undo.

House rules here are checked overlays as JSON, or empty for none. own_rules.py has those that lie over them.
"""

import json
from collections.abc import Mapping
from typing import Any

from attrs import evolve, frozen

from suture_engine.house_rules.overlay import check_house_rules
from suture_engine.house_rules.presets import pick_preset, preset_for
from suture_engine.model.commands import ChooseRules, SetHost, SetHouseRules
from suture_engine.model.errors import Refused
from suture_engine.model.names import pick
from suture_engine.model.records import HostRules
from suture_engine.model.vocabulary import CORE_STATS
from suture_engine.rules.runner import findings_lost
from suture_engine.rules.tables import TableMistakes

from ..history.campaign import Campaign
from .examples import equip_examples, example_stats
from .own_rules import check_own_rules


@frozen
class Loss:
    name: str
    what: tuple[str, ...]


def losses(campaign: Campaign) -> list[Loss]:
    """What any change of rule set would take off the charts."""
    reader, found, core = campaign.reader(), [], {stat.id for stat in CORE_STATS}
    for patient in map(reader.records.patient, campaign.store.patient_ids()):
        what, kind = findings_lost(reader, patient), reader.records.find_kind(patient.kind)
        if {*patient.stats, *(kind.stats if kind else ())} - core - {*example_stats(campaign, patient.id)}:
            what.append("Their stats")
        if what:
            found.append(Loss(patient.name, tuple(what)))
    return found


def choose_rules(campaign: Campaign, ruleset: str, preset: str, *, setting_up: bool = False) -> None:
    """While `setting_up`, a preset chosen before there is any patient is no step, so no Undo can reach it."""
    chosen, patients = pick("rule set", ruleset, campaign.codec.rulesets), campaign.store.every_patient()
    preset = pick_preset(chosen, preset).id
    if chosen.id == campaign.rules.id:
        if preset != campaign.record.preset:
            command = ChooseRules(chosen.id, patients, preset=preset)
            campaign.perform(command, bookkeeping=setting_up and not patients)
        return
    kinds = tuple(kind.id for kind in campaign.store.kinds())
    warnings = tuple(f"{loss.name} loses: {'; '.join(loss.what)}" for loss in losses(campaign))
    on_sheets = campaign.sheets.patients()
    entry = campaign.perform(ChooseRules(chosen.id, patients, kinds, warnings, on_sheets, preset))
    equip_examples(campaign, entry.root)


def fit_new_campaign(campaign: Campaign, system: str) -> None:
    """Starts it on the preset for its game system. One that has any history stays as it is.

    Taking in the shared house rules is no history, since a campaign does that as soon as it is opened.
    """
    if campaign.journal.holds_only(SetHouseRules):
        choose_rules(campaign, campaign.rules.id, preset_for(campaign.rules, system), setting_up=True)


def set_house_rules(campaign: Campaign, house_rules: str) -> None:
    """`house_rules` is a checked overlay as JSON, or empty for none."""
    if house_rules != campaign.record.house_rules:
        record = evolve(campaign.record, house_rules=house_rules)
        try:
            check_own_rules(record, campaign.codec)
        except TableMistakes as error:
            raise Refused(f"The file's changes do not fit its own house rules. {error.lines[0]}") from error
        amended = campaign.codec.rules_for(record)
        patients = campaign.store.every_patient() if amended.tables != campaign.rules.tables else ()
        campaign.perform(SetHouseRules(house_rules, patients), bookkeeping=True)


def set_host(campaign: Campaign, host: HostRules) -> None:
    if host != campaign.record.host:
        campaign.perform(SetHost(host, campaign.store.every_patient()), bookkeeping=True)


SEEN_FILE = "house file"
ABSENT: Any = object()


@frozen
class SeenFile:
    """Stored only while the campaign's copy may differ from the file."""

    rules: str | None
    """None until a restored campaign has seen one."""


def follow_file(campaign: Campaign, file: str) -> None:
    copy = rules_beside(campaign, file)
    set_house_rules(campaign, copy)
    seen = None if copy == file else SeenFile(file)
    if seen != campaign.recall(SEEN_FILE, SeenFile):
        campaign.remember(SEEN_FILE, seen)


def take_file(campaign: Campaign, file: str) -> None:
    """The GM's choice to drop whatever only the copy has."""
    campaign.remember(SEEN_FILE, None)
    set_house_rules(campaign, file)


def forget_file(campaign: Campaign) -> None:
    campaign.remember(SEEN_FILE, SeenFile(None))


def differs_from_file(campaign: Campaign) -> bool:
    """As of the last `follow_file`."""
    return campaign.recall(SEEN_FILE, SeenFile) is not None


def rules_beside(campaign: Campaign, file: str) -> str:
    """What the campaign plays by once it has seen `file`. Refused if the edits do not fit its copy."""
    copy, seen = campaign.record.house_rules, campaign.recall(SEEN_FILE, SeenFile)
    if seen is None:
        return file
    if seen.rules not in (None, file):
        edited = _with_edits(_read(copy), _read(seen.rules), _read(file))
        try:
            copy = check_house_rules({} if edited is ABSENT else edited, campaign.codec.rulesets).overlay
        except TableMistakes as error:
            cause = "The file's changes do not fit the rules that came with its backup."
            raise Refused(f"{cause} {error.lines[0]}") from error
    return file if _read(copy) == _read(file) else copy


def _read(rules: str | None) -> Any:
    return json.loads(rules or "{}")


def _with_edits(copy: Any, old: Any, new: Any) -> Any:
    """`copy`, changed wherever `new` differs from `old`. A list is one value, as it is in the file."""
    if new == old:
        return copy
    tables: list[Any] = [{} if each is ABSENT else each for each in (copy, old, new)]
    if copy == old or not all(isinstance(each, Mapping) for each in tables):
        return new
    keys = dict.fromkeys(key for table in tables for key in table)
    edited = {key: _with_edits(*(table.get(key, ABSENT) for table in tables)) for key in keys}
    return {key: value for key, value in edited.items() if value is not ABSENT} or ABSENT
