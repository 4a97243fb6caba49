"""Changing a campaign's rule set, its house rules, or which of the game system's own rules apply."""

from attrs import evolve, frozen

from suture_engine.model.commands import ChooseRules, SetHost, SetHouseRules
from suture_engine.model.names import pick
from suture_engine.model.records import HostRules
from suture_engine.model.vocabulary import CORE_STATS
from suture_engine.rules.runner import findings_lost

from ..history.campaign import Campaign


@frozen
class Loss:
    name: str
    what: tuple[str, ...]


def losses(campaign: Campaign) -> list[Loss]:
    """What any change of rule set would take off the charts."""
    reader, found, core = campaign.reader(), [], {stat.id for stat in CORE_STATS}
    for patient in map(reader.records.patient, campaign.store.patient_ids()):
        what, kind = findings_lost(reader, patient), reader.records.find_kind(patient.kind)
        if {*patient.stats, *(kind.stats if kind else ())} - core:
            what.append("Their stats")
        if what:
            found.append(Loss(patient.name, tuple(what)))
    return found


def choose_rules(campaign: Campaign, ruleset: str) -> None:
    chosen = pick("rule set", ruleset, campaign.codec.rulesets)
    if chosen.id == campaign.rules.id:
        return
    kinds = tuple(kind.id for kind in campaign.store.kinds())
    warnings = tuple(f"{loss.name} loses: {'; '.join(loss.what)}" for loss in losses(campaign))
    on_sheets = campaign.sheets.patients()
    campaign.perform(ChooseRules(chosen.id, campaign.store.every_patient(), kinds, warnings, on_sheets))


def set_house_rules(campaign: Campaign, house_rules: str) -> None:
    """`house_rules` is a checked overlay as JSON, or empty for none."""
    if house_rules != campaign.record.house_rules:
        amended = campaign.codec.rules_for(evolve(campaign.record, house_rules=house_rules))
        patients = campaign.store.every_patient() if amended.tables != campaign.rules.tables else ()
        campaign.perform(SetHouseRules(house_rules, patients), bookkeeping=True)


def set_host(campaign: Campaign, host: HostRules) -> None:
    if host != campaign.record.host:
        campaign.perform(SetHost(host, campaign.store.every_patient()), bookkeeping=True)
