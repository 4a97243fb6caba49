"""The campaign at a glance: the party, the rules in force, and time."""

from attrs import frozen

from suture_engine.core.chart import Health, Status
from suture_engine.core.commands import Wait
from suture_engine.core.durations import format_duration
from suture_engine.core.vocabulary import Vocabulary

from ..record.campaign import Campaign
from .reports import Report, report
from .rulebook import Loss, losses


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
    losses: tuple[Loss, ...]
    vocabulary: Vocabulary
    party: tuple[Member, ...]
    """Whoever is losing HP or getting worse comes first."""
    owed: str | None
    latest_skip: Report | None


def draw_overview(campaign: Campaign) -> Overview:
    ward, record = campaign.ward(), campaign.record
    rules, party = ward.rules, []
    for patient in filter(ward.in_party, map(ward.ledger.patient, campaign.store.patient_ids())):
        view = ward.view(patient)
        member = Member(
            patient.id,
            patient.name,
            ward.shown_health(patient),
            rules.statuses(view),
            ward.drain(patient),
            ward.hindrance(patient),
            {stat: view.stats[stat] for stat in rules.vocabulary.supplies},
        )
        party.append(member)
    skip = campaign.journal.latest_of_kind(Wait)
    return Overview(
        ruleset=rules.id,
        rulesets=tuple(
            RulesChoice(each.id, each.title, each.summary) for each in campaign.codec.rulesets.values()
        ),
        has_house_rules=rules.tables != campaign.codec.rulesets[rules.id].tables,
        losses=tuple(losses(campaign)),
        vocabulary=rules.vocabulary,
        party=tuple(sorted(party, key=lambda member: (not member.drain, member.name.casefold()))),
        owed=format_duration(record.owed) if record.owed else None,
        latest_skip=report(campaign, skip.root) if skip and skip.events else None,
    )
