"""The campaign at a glance: the party, the rules in force, and time."""

from attrs import frozen

from suture_engine.house_rules.presets import presets_of
from suture_engine.model.chart import DEAD, Health, Status
from suture_engine.model.commands import PatchUp, RestAlone, Wait
from suture_engine.model.durations import format_duration, say_duration
from suture_engine.model.records import Attack, HostRules, Patient, patient_key
from suture_engine.model.vocabulary import Vocabulary
from suture_engine.play.healers import by_urgency
from suture_engine.play.nurses import plan_nurses
from suture_engine.play.prognosis import fall_of, say_fall
from suture_engine.play.survey import Survey
from suture_engine.rules.contract import Preset
from suture_engine.rules.runner import PatientReader
from suture_engine.time.skips import STOPPED

from ..foundry_sync.aftermath import party_of
from ..history.campaign import Campaign
from ..storage.entries import Preferences
from .steps import GmStepView, gm_step_view

MOST_FORETOLD = 8
"""Of the party, the most urgent so many have their fall foretold."""


@frozen
class RulesChoice:
    id: str
    title: str
    summary: str
    suits: tuple[str, ...]
    """Foundry's ids of the game systems for which it is recommended."""
    presets: tuple[Preset, ...]
    """The first is the rules as printed, and the others are Suture's own."""


@frozen
class Member:
    patient: str
    name: str
    health: Health | None
    statuses: tuple[Status, ...]
    drain: str | None
    fall: str | None
    """When they would drop or die: "Down in 4 rounds", or where time has stopped, "Is about to drop"."""
    hindrance: str | None
    supplies: dict[str, int]
    nurse: str | None
    """Who would nurse them now."""
    is_nurse_chosen: bool
    """Whether the GM has made a choice, even of nobody."""
    kit_is_item: bool
    """The supply `kit` is an item on their sheet, and is changed there."""


@frozen
class Overview:
    ruleset: str
    preset: str
    rulesets: tuple[RulesChoice, ...]
    has_house_rules: bool
    has_hp: bool
    host: HostRules
    preferences: Preferences
    vocabulary: Vocabulary
    party: tuple[Member, ...]
    """Most urgent first."""
    owed: str | None
    owed_as_said: str | None
    """The same, rounded for a person to read."""
    latest_skip: GmStepView | None
    attacks: list[Attack]
    """Those that carry something."""
    needs_care: bool
    """Whether anyone in the party is in danger, or would be helped by patching up."""
    gauges: dict[str, str]
    """The labels of what can be written to sheets, by id."""


def draw_overview(campaign: Campaign) -> Overview:
    reader, rules, owed = campaign.reader(), campaign.rules, campaign.clock.owed
    party = party_of(campaign)
    nurses, survey = plan_nurses(reader, party), Survey(reader, party)
    stops = _stops(campaign)
    by_need = sorted(
        map(reader.records.patient, party),
        key=lambda each: (each.defeated, each.id not in stops, by_urgency(reader, each)),
    )
    seq = campaign.journal.latest_seq(Wait, RestAlone, PatchUp)
    skip = campaign.journal.outline(seq) if seq else None
    return Overview(
        ruleset=rules.id,
        preset=campaign.record.preset,
        rulesets=tuple(
            RulesChoice(each.id, each.title, each.summary, each.suits, tuple(presets_of(each).values()))
            for each in campaign.codec.rulesets.values()
        ),
        has_house_rules=campaign.has_house_rules,
        has_hp=rules.hit_points is not None,
        host=campaign.record.host,
        preferences=campaign.preferences,
        vocabulary=rules.vocabulary,
        party=tuple(
            _member(reader, each, nurses.get(each.id), stops.get(each.id), foretells=place < MOST_FORETOLD)
            for place, each in enumerate(by_need)
        ),
        owed=format_duration(owed) if owed else None,
        owed_as_said=say_duration(owed) if owed else None,
        needs_care=bool(survey.in_danger()) or survey.has_work(),
        attacks=campaign.store.attacks(),
        gauges={gauge.id: gauge.label for gauge in rules.gauges},
        latest_skip=gm_step_view(campaign, skip.root) if skip and skip.events else None,
    )


def _stops(campaign: Campaign) -> dict[str, str]:
    """By patient, why time last stopped for them, for as long as they are as it left them.

    A poison's next blow is no drain, so nothing else foretells it.
    """
    seq = campaign.journal.latest_seq(Wait, RestAlone)
    if not seq or not (skip := campaign.journal.outline(seq)).is_live:
        return {}
    stops = {}
    for event in skip.events:
        if event.kind == STOPPED and event.patient:
            key = patient_key(event.patient)
            then, now = skip.after.get(key), campaign.store.load(key)
            if isinstance(then, Patient) and isinstance(now, Patient) and then.state == now.state:
                stops[now.id] = event.text
    return stops


def _member(
    reader: PatientReader, patient: Patient, nurse: str | None, stop: str | None, *, foretells: bool
) -> Member:
    view, health = reader.view(patient), reader.shown_health(patient)
    supplies = {stat: view.stats[stat] for stat in reader.rules.vocabulary.supplies}
    statuses, drain, hindrance = reader.rules.statuses(view), reader.drain(patient), reader.hindrance(patient)
    if patient.defeated:
        # Our rules keep their injuries, in case the mark comes off.
        statuses, drain, stop = (DEAD,), None, None
    fall = fall_of(reader, patient) if foretells else None
    return Member(
        patient.id,
        patient.name,
        health,
        statuses,
        drain,
        fall=say_fall(fall, reader, patient) if fall else stop,
        hindrance=hindrance,
        supplies=supplies,
        nurse=nurse,
        is_nurse_chosen=patient.nurse is not None,
        kit_is_item=reader.kit_item(patient) is not None,
    )
