"""One step, summed up: the content of a chat card, a line of history, or a line on a terminal.

A step's events are grouped by patient. Each patient gets a few sentences, their HP before and after, and the
full lines with their reasons. The caller chooses the events, so the same code serves the GM and the players.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from attrs import Factory, evolve, frozen

from suture_engine.model import commands, looks
from suture_engine.model.commands import CompleteHit, Hit, Part
from suture_engine.model.dice import PendingSave
from suture_engine.model.durations import say_duration
from suture_engine.model.events import Event, Reason, hp_span
from suture_engine.model.records import Patient, Riders, patient_key
from suture_engine.play.prognosis import fall_of, say_fall
from suture_engine.play.transfers import onward
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import PatientReader
from suture_engine.time.turns import IN_DANGER

from ..foundry_sync.journeys import way_left_by
from ..foundry_sync.world_clock import has_stopped
from ..history.campaign import Campaign
from ..history.replay import by_patient, live_amendments
from ..storage.entries import Entry
from .care_offers import CareOffer, care_offer
from .moments import Die, Moment, Onset, Peak, aftermath_of, die_of, icon_of, peak_of
from .rest_report import RestReport, rest_report

V = TypeVar("V")

TITLES: dict[type, str] = {
    Hit: "Hit",
    commands.AmendHit: "Change to a hit",
    commands.Remove: "Removed",
    commands.Heal: "Healing",
    commands.Treat: "Treatment",
    commands.Expose: "Exposure",
    commands.Move: "Moving",
    commands.SetAttack: "Attack",
    commands.ChooseRules: "Rules",
    commands.SetOwnRules: "House rules",
    commands.Owe: "Time owed",
    commands.Wait: "Time passes",
    commands.RestAlone: "Time passes",
    commands.EndCombat: "Combat ends",
    commands.PatchUp: "Patching up",
}
OWING_CAUSES = (commands.Cause.HOST_CLOCK, commands.Cause.DEBT)
MOST_SENTENCES = 10
MOST_LINES = 120


@frozen
class SummaryLine:
    """One event, or a run of the same one."""

    kind: str
    text: str
    reason: Reason


@frozen
class PatientSummary:
    """What happened to one patient, or with no patient, to everyone."""

    patient: str | None
    name: str
    hp: tuple[int, int] | None
    text: str
    """The lines in a few sentences, however long the time that they cover."""
    lines: tuple[SummaryLine, ...]
    icon: str = "condition"


@frozen
class StepSummary:
    """What happened in one step, as far as its reader may know."""

    title: str
    undone: bool
    passages: tuple[PatientSummary, ...]
    saves: tuple[PendingSave, ...]
    house_rules: bool
    changed: bool = False
    """Whether it is a hit that the GM has changed. A late type does not count."""
    preset: str = ""
    """The title of Suture's own preset, if it was played under one."""
    rest: RestReport | None = None
    """Of a rest or a journey. It is shown in place of the passages."""
    moment: Moment | None = None
    die: Die | None = None
    """Of a moment or a treatment."""
    needs_care: str | None = None
    """The patient whom its card offers to treat."""
    round: int = 0
    """If it is a line on a round's card, that round."""


@frozen
class EditableHit:
    """A hit as it stands, for the form by which the GM changes it."""

    patient: str
    """The id that the victim has now."""
    name: str
    amount: int
    types: tuple[str, ...]
    options: Mapping[str, str]
    periodic: bool
    riders: Riders | None = None


@frozen
class GmStepView:
    """A step as the GM gets it, with what can be done about it."""

    root: int
    story: StepSummary
    can_undo: bool = False
    can_redo: bool = False
    wants_type: bool = False
    owed: str | None = None
    """Time still owed, on the step that left it owing."""
    hits: tuple[EditableHit, ...] = ()
    """The step's hits, which can be changed."""
    amendment: int | None = None
    """The step that changed them last, by which that is taken back."""
    way_left: str | None = None
    """How far there is to go, on a journey that was cut short."""
    care: CareOffer | None = None
    """Whether it offers to patch everyone up."""
    outlooks: Mapping[str, str] = Factory(dict)
    """While a fight's end offers that: by patient, how long they have, such as "Down in 42 seconds"."""


def events_of(entries: Sequence[Entry]) -> list[Event]:
    """Those of a step's live entries, or of all of them once it has been undone."""
    live = [entry for entry in entries if entry.is_live]
    return [event for entry in live or entries for event in entry.events]


def summarise_step(
    entries: Sequence[Entry], events: Iterable[Event], reader: PatientReader, about: tuple[str, ...] = ()
) -> StepSummary:
    """It leaves out anyone of whom there are only details, unless it is `about` them or has nothing else."""
    rules, plays_debt = reader.rules, any(map(_plays_debt, entries))
    told = [event for event in events if not (plays_debt and event.kind == "owed")]
    events = [event for event in told if not event.course]
    every = by_patient(events)
    shown = (who for who, theirs in every.items() if who in about or not all(e.is_detail for e in theirs))
    grouped = {who: every[who] for who in shown} or every
    asked = {who for who, theirs in grouped.items() if any(each.kind == "save-pending" for each in theirs)}
    peak, undone = peak_of(entries, events, rules), all(not entry.is_live for entry in entries)
    is_treatment = bool(entries) and isinstance(entries[0].command, commands.Treat)
    passages = [summarise_patient(who, theirs, reader, entries) for who, theirs in grouped.items()]
    if peak and peak.look is looks.UP_AGAIN and _is_left_helpless(peak.patient, entries, reader):
        peak = evolve(peak, headline="Better, but cannot act")
    moment = _moment(peak, every[peak.patient], rules) if peak else aftermath_of(entries, events)
    if moment and not peak:
        # The headline has said so.
        passages = [evolve(each, text=each.text.replace(IN_DANGER, "")) for each in passages]
    return StepSummary(
        _title(entries),
        undone,
        passages=tuple(passages),
        saves=tuple(save for entry in entries for save in entry.open_saves if save.patient in asked),
        house_rules=any(entry.house_rules for entry in entries),
        changed=any(isinstance(entry.command, Hit) and entry.command.changed for entry in entries),
        preset=entries[0].preset if entries else "",
        rest=rest_report(told, lambda who: _name(who, reader, entries)),
        moment=moment,
        die=die_of(events if is_treatment else every[peak.patient] if peak else ()),
        needs_care=None if undone or is_treatment else _in_need(entries, peak, events, rules),
    )


def _is_left_helpless(patient: str, entries: Sequence[Entry], reader: PatientReader) -> bool:
    images = (entry.after.get(patient_key(patient)) for entry in reversed(entries))
    record = next((each for each in images if isinstance(each, Patient)), None)
    return bool(record and record.ruleset == reader.rules.id and reader.rules.hindrance(reader.view(record)))


def _moment(peak: Peak, events: Sequence[Event], rules: AnyRuleSet) -> Moment:
    lasting = {each.kind: look for each in events if (look := rules.looks.get(each.kind)) and look.lasts}
    marks = tuple(Onset(lasting[each.kind].icon, each.text) for each in events if each.kind in lasting)
    text = _summary([each for each in events if each.kind not in lasting])
    # The headline may be one of those sentences.
    text = f". {text} ".replace(f". {peak.headline}. ", ". ", 1)[2:].strip()
    return Moment(peak.headline, peak.look.icon, peak.patient, text, marks)


def _in_need(
    entries: Sequence[Entry], peak: Peak | None, events: Sequence[Event], rules: AnyRuleSet
) -> str | None:
    if peak:
        return peak.patient if peak.look.needs_care else None
    hurt = (each.patient for each in events if (look := rules.looks.get(each.kind)) and look.needs_care)
    return None if any(entry.obstacle for entry in entries) else next(hurt, None)


def gm_step_view(
    campaign: Campaign,
    root: int,
    about: tuple[str, ...] = (),
    choose: Callable[[Sequence[Entry]], list[Event]] = events_of,
) -> GmStepView:
    """Of a crowd it shows only some, but never leaves out the patients in `about`."""
    entries, reader = campaign.journal.outlines(root, about), campaign.reader()
    story, owed = summarise_step(entries, choose(entries), reader, about), campaign.clock.owed
    care = care_offer(campaign, entries)
    return GmStepView(
        root,
        story,
        can_undo=any(entry.undoable for entry in entries),
        can_redo=story.undone and campaign.redoable(root) is not None,
        hits=tuple(_editable_hits(entries, reader)),
        amendment=max(live_amendments(campaign.journal, entries), default=None),
        way_left=way_left_by(campaign, entries),
        care=care,
        outlooks=dict(_outlooks(story, reader)) if care is CareOffer.OPEN and story.moment else {},
        wants_type=waiting_hit(entries, reader) is not None,
        owed=say_duration(owed) if owed and any(map(_left_time_owing, entries)) else None,
    )


def _outlooks(story: StepSummary, reader: PatientReader) -> Iterator[tuple[str, str]]:
    for patient in filter(None, (reader.records.find_patient(each.patient or "") for each in story.passages)):
        if fall := fall_of(reader, patient):
            yield patient.id, say_fall(fall, reader, patient)


def _editable_hits(entries: Sequence[Entry], reader: PatientReader) -> Iterator[EditableHit]:
    late = [each.command for each in entries if isinstance(each.command, CompleteHit) and each.is_live]
    for _, hit in live_hits(entries):
        sources: tuple[Hit | Part | CompleteHit, ...] = (hit, *hit.parts, *late)
        types = tuple(each.damage_type for each in sources if each.damage_type)
        options = {**hit.options, **{name: value for each in late for name, value in each.options.items()}}
        victim = reader.records.find_patient(present_id(reader, hit.patient))
        if victim:
            yield EditableHit(victim.id, victim.name, hit.amount, types, options, hit.periodic, hit.riders)


def live_hits(entries: Sequence[Entry]) -> list[tuple[Entry, Hit]]:
    return [(e, e.command) for e in entries if isinstance(e.command, Hit) and e.is_live]


def present_id(reader: PatientReader, patient: str) -> str:
    """The id that the creature has now, since that changes with its form."""
    return [patient, *(each.id for each in onward(reader.records, patient))][-1]


def waiting_hit(entries: Sequence[Entry], reader: PatientReader) -> Hit | None:
    """The step's hit, if it still has no type, under the id that its victim has now."""
    command = entries[0].command if entries else None
    if not isinstance(command, Hit) or not command.open_as:
        return None
    for patient in onward(reader.records, command.patient):
        if any(hit.id == command.open_as for hit in patient.open_hits):
            return evolve(command, patient=patient.id)
    return None


def _plays_debt(entry: Entry) -> bool:
    return isinstance(entry.command, commands.Wait) and entry.command.cause is commands.Cause.DEBT


def _left_time_owing(entry: Entry) -> bool:
    if isinstance(entry.command, commands.Wait) and entry.command.cause in OWING_CAUSES:
        return entry.is_live and has_stopped(entry)
    return isinstance(entry.command, commands.Owe)


def _title(entries: Sequence[Entry]) -> str:
    played = [entry.command for entry in entries]
    for command in played:
        if isinstance(command, commands.ChangeTurn):
            return f"Round {command.to.round}"
        if isinstance(command, commands.Wait) and command.travels:
            return "Travel"
    is_rest = any(isinstance(each, commands.Wait | commands.RestAlone) and each.resting for each in played)
    return "Rest" if is_rest else TITLES.get(type(played[0]), "Chart")


def summarise_patient(
    patient: str | None, events: Sequence[Event], reader: PatientReader, entries: Sequence[Entry] = ()
) -> PatientSummary:
    runs = groupby(events, lambda event: (event.kind, event.text, event.reason))
    lines = [SummaryLine(kind, _repeated(text, len(list(run))), reason) for (kind, text, reason), run in runs]
    name = _name(patient, reader, entries) if patient else ""
    hp, icon = hp_span(events), icon_of(events, reader.rules)
    return PatientSummary(patient, name, hp, _summary(events), tuple(_ends(lines, MOST_LINES)), icon)


def _name(patient: str, reader: PatientReader, entries: Sequence[Entry]) -> str:
    """Today's, or if they have been removed since, the one that they had in those entries."""
    if record := reader.records.find_patient(patient):
        return record.name
    images = (entry.after.get(patient_key(patient)) for entry in entries)
    return next((each.name for each in images if isinstance(each, Patient)), patient)


def _summary(events: Sequence[Event]) -> str:
    # Rests that were taken one by one are the same stretch of time.
    latest = next((event for event in reversed(events) if event.kind == "time"), None)
    events = [
        each for each in events if not each.is_detail and (each.kind != "time" or each is latest)
    ] or events
    runs = [(text, len(list(run))) for text, run in groupby(event.text for event in events)]
    if len(runs) > MOST_SENTENCES:
        # In order of last occurrence, so that it still ends on how things stand.
        runs = list(Counter(event.text for event in reversed(events)).items())[::-1]
    sentences = [f"{_repeated(text, times)}." for text, times in runs]
    return " ".join(_ends(sentences, MOST_SENTENCES, ["…"]))


def _repeated(text: str, times: int) -> str:
    return text if times == 1 else f"{text}, {times} times"


def _ends(items: list[V], most: int, gap: Sequence[V] = ()) -> list[V]:
    """At most so many: the first third and the last two thirds, with `gap` between them."""
    return items if len(items) <= most else [*items[: most // 3], *gap, *items[most // 3 - most :]]
