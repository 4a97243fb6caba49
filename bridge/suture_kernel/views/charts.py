"""A patient's chart, for the GM and for `show`. player_charts.py makes a player's from it."""

from collections.abc import Iterator, Mapping
from heapq import merge
from itertools import islice

from attrs import Factory, evolve, frozen

from suture_engine.model.chart import (
    Button,
    Chart,
    Finding,
    Health,
    Reader,
    Section,
    Shortfall,
    Status,
    Track,
    sections,
    sections_for_gm,
)
from suture_engine.model.commands import Treat
from suture_engine.model.records import Attack, Patient, patient_key
from suture_engine.model.vocabulary import Stat, Vocabulary
from suture_engine.play.prognosis import Prognosis, prognosis_of
from suture_engine.rules.runner import PatientReader

from ..history.campaign import Campaign
from ..storage.entries import EntryStatus
from .exceptions import nature_of
from .steps import GmStepView, gm_step_view
from .treatments import Healer, OfferedTreatment, describe_healer, offered_treatments

HISTORY_LENGTH = 30


@frozen
class StatValue:
    """A stat, with what is set for the patient, for their kind, and on their sheet."""

    stat: Stat
    own: int | None
    of_kind: int | None
    of_sheet: int | None


@frozen
class PatientChart:
    patient: str
    name: str
    ruleset: str
    vocabulary: Vocabulary
    health: Health | None
    statuses: tuple[Status, ...]
    sections: tuple[Section, ...]
    reports: tuple[Button, ...]
    edits: tuple[Button, ...]
    treatments: tuple[OfferedTreatment, ...]
    """The best first."""
    healer: Healer
    kind: str | None
    stats: tuple[StatValue, ...]
    history: tuple[GmStepView, ...]
    attacks: tuple[Attack, ...] = ()
    """Those that carry something, for the GM to name in a hit."""
    nature: tuple[Finding, ...] = ()
    """What follows from their sheet, such as "Cannot bleed: construct"."""
    prognosis: Prognosis = Factory(Prognosis)
    shortfalls: tuple[Shortfall, ...] = ()
    tracks: tuple[Track, ...] = ()
    coming_rolls: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    amounts: Mapping[str, int] = Factory(dict)
    """How much of each status, by its id, for those that are counted."""


@frozen
class WordedFinding:
    section: str
    text: str
    detail: str


@frozen
class WordedChart:
    """What `show` prints, in the rule set's own words."""

    statuses: tuple[str, ...]
    findings: tuple[WordedFinding, ...]


def draw_chart(
    campaign: Campaign,
    patient_id: str,
    healer: str | None,
    assistant: str | None,
    history: int = HISTORY_LENGTH,
    *,
    for_player: bool = False,
) -> PatientChart:
    """With the treatments that `healer` could give, and so many steps of `history`.

    It is the GM's. `for_player` changes only the prognosis, from which secrets cannot be taken out later.
    """
    reader = campaign.reader()
    rules, patient = reader.rules, reader.records.patient(patient_id)
    view, kind = reader.view(patient), reader.records.find_kind(patient.kind)
    chart = own_chart(campaign, patient.id)
    sources = (patient.stats, kind.stats if kind else {}, reader.sheet_stats(patient))
    roots = islice(history_roots(campaign, patient.id), history)
    proposal = Treat(patient.id, "", healer, assistant, in_combat=campaign.in_combat(patient.id))
    return PatientChart(
        patient=patient.id,
        name=patient.name,
        ruleset=rules.title,
        vocabulary=rules.vocabulary,
        health=reader.shown_health(patient),
        statuses=rules.statuses(view),
        sections=sections_for_gm(chart),
        reports=chart.reports,
        edits=chart.edits,
        kind=patient.kind,
        treatments=offered_treatments(reader, proposal),
        healer=describe_healer(reader, healer or patient.id),
        stats=tuple(
            StatValue(stat, *(each.get(stat.id) for each in sources)) for stat in rules.vocabulary.stats
        ),
        history=tuple(gm_step_view(campaign, root, (patient.id, *patient.formerly)) for root in roots),
        attacks=tuple(campaign.store.attacks()),
        nature=tuple(nature_of(reader, patient)),
        prognosis=prognosis_of(reader, patient, for_player=for_player),
        shortfalls=chart.shortfalls,
        tracks=chart.tracks,
        coming_rolls=chart.coming_rolls,
        parts=chart.parts,
        amounts=rules.amounts(view),
    )


def show(campaign: Campaign, patient_id: str) -> tuple[dict[str, object], WordedChart]:
    """As values for a program, whose names each rule set chooses, and as words for a person."""
    reader = campaign.reader()
    patient = reader.records.patient(patient_id)
    view, health = reader.view(patient), reader.shown_health(patient)
    listed = [stat for stat in reader.rules.vocabulary.stats if view.stats[stat.id] or not stat.is_flag]
    statuses, chart = reader.rules.statuses(view), own_chart(campaign, patient.id)
    values: dict[str, object] = {
        "id": patient.id,
        "name": patient.name,
        **({"hp": health.hp, "max_hp": health.max_hp} if health else {}),
        "statuses": [status.id for status in statuses],
        **reader.rules.facts(view, _is_acting(campaign, patient.id)),
        "stats": {stat.id: view.stats[stat.id] for stat in listed},
        "default_stats": [stat.id for stat in listed if stat.id not in view.stat_sources],
    }
    tracks = [Finding(", ".join(map(str, chart.tracks)))] if chart.tracks else []
    more = sections({"Tracks": tracks, "Sheet": nature_of(reader, patient)})
    findings = tuple(
        WordedFinding(section.title, finding.in_words, finding.detail)
        for section in (*sections_for_gm(chart), *more)
        for finding in section.findings
    )
    return values, WordedChart(tuple(status.label for status in statuses), findings)


def own_chart(campaign: Campaign, patient: str) -> Chart:
    """As the rule set draws it, with what is for the GM and what is for the player."""
    reader = campaign.reader()
    acting = _is_acting(campaign, patient)
    record = reader.records.patient(patient)
    chart, waiting = reader.rules.chart(reader.view(record), acting), _waiting(reader, record)
    return evolve(chart, sections=(Section("Time", (waiting,)), *chart.sections)) if waiting else chart


def _is_acting(campaign: Campaign, patient: str) -> bool:
    return any(combat.acting == patient for combat in campaign.store.combats())


def _waiting(reader: PatientReader, patient: Patient) -> Finding | None:
    """Why time is passing them by, where the tracker in play does not show it."""
    if reader.is_dead(patient):
        return None
    fight = reader.records.combat(patient.fights[-1]).position if patient.fights else None
    if patient.defeated or (fight and patient.id in fight.defeated):
        return Finding(
            "Marked defeated",
            "Time leaves them alone until they are unmarked.",
            reader=Reader.GM,
            is_limit=True,
        )
    if fight is None or patient.fights[-1:] == reader.records.clock().live[-1:]:
        return None
    others = [each for each in fight.patients if each != patient.id]
    company = f", with {reader.records.patient(others[0]).name}" if others else ""
    detail = f"It is in round {fight.round}{company}. Time passes for them only on its turns."
    return Finding("Waiting on another fight", detail, reader=Reader.GM, is_limit=True)


def history_roots(campaign: Campaign, patient: str) -> Iterator[int]:
    """The steps in which something happened to them, newest first. Turns that were rewound never did."""
    seen, ids = set(), (patient, *campaign.patient(patient).formerly)
    histories = (campaign.journal.eventful_entries(patient_key(each)) for each in ids)
    for entry in merge(*histories, key=lambda entry: -entry.seq):
        rewound = entry.is_hosted_turn and entry.standing is EntryStatus.UNDONE
        if entry.patients_concerned.intersection(ids) and not rewound and entry.root not in seen:
            seen.add(entry.root)
            yield entry.root
