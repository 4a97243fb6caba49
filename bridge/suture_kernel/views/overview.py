"""The campaign at a glance: the party, the rules in force, and time."""

from attrs import frozen

from suture_engine.model.chart import Health, Status
from suture_engine.model.commands import RestAlone, Wait
from suture_engine.model.durations import format_duration
from suture_engine.model.records import HostRules, Patient
from suture_engine.model.vocabulary import Vocabulary
from suture_engine.rules.runner import PatientReader

from ..history.campaign import Campaign
from ..storage.entries import Preferences
from .steps import GmStepView, gm_step_view


@frozen
class RulesChoice:
    id: str
    title: str
    summary: str


@frozen
class Member:
    patient: str
    name: str
    health: Health | None
    statuses: tuple[Status, ...]
    drain: str | None
    hindrance: str | None
    supplies: dict[str, int]


@frozen
class Overview:
    ruleset: str
    rulesets: tuple[RulesChoice, ...]
    has_house_rules: bool
    has_hp: bool
    host: HostRules
    preferences: Preferences
    vocabulary: Vocabulary
    party: tuple[Member, ...]
    """Most urgent first."""
    owed: str | None
    latest_skip: GmStepView | None


def draw_overview(campaign: Campaign) -> Overview:
    reader, record = campaign.reader(), campaign.record
    rules, party = reader.rules, []
    members = filter(reader.in_party, map(reader.records.patient, campaign.store.party_candidates()))
    for patient in sorted(members, key=lambda patient: _urgency(reader, patient)):
        view = reader.view(patient)
        member = Member(
            patient.id,
            patient.name,
            reader.shown_health(patient),
            rules.statuses(view),
            reader.drain(patient),
            reader.hindrance(patient),
            {stat: view.stats[stat] for stat in rules.vocabulary.supplies},
        )
        party.append(member)
    seq = campaign.journal.latest_seq(Wait, RestAlone)
    skip = campaign.journal.outline(seq) if seq else None
    return Overview(
        ruleset=rules.id,
        rulesets=tuple(
            RulesChoice(each.id, each.title, each.summary) for each in campaign.codec.rulesets.values()
        ),
        has_house_rules=campaign.has_house_rules,
        has_hp=rules.hit_points is not None,
        host=record.host,
        preferences=campaign.preferences,
        vocabulary=rules.vocabulary,
        party=tuple(party),
        owed=format_duration(campaign.clock.owed) if campaign.clock.owed else None,
        latest_skip=gm_step_view(campaign, skip.root) if skip and skip.events else None,
    )


def _urgency(reader: PatientReader, patient: Patient) -> tuple[object, ...]:
    """Those getting worse, then those down, then the most hurt. The dead can wait."""
    health = reader.shown_health(patient)
    return (
        reader.is_dead(patient),
        not reader.drain(patient),
        -reader.rules.vitality(patient.state),
        reader.rules.is_fit(reader.view(patient)),
        health.hp / health.max_hp if health else 1,
        patient.name.casefold(),
    )
