"""What patching up tells: how long it took, a line for each patient, what was spent, and what is left to do.

Every roll is kept, as a detail.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from suture_engine.model.chart import Vitality
from suture_engine.model.copying import evolve
from suture_engine.model.durations import say_duration
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.names import capital, listed
from suture_engine.rules.runner import PatientReader

from .survey import Survey

RULE = "Patching up"
METHOD = Reason(
    RULE,
    ("Healers work side by side, on what is urgent first.",),
    "Each round, a healer tries each thing that one patient needs.",
)
REST_PUT_OFF = Event(None, "time", "The rest has not begun", METHOD, Audience.GM)

SUPPLIES = "supplies"

Supplies = dict[tuple[str, str], int]
"""By holder and stat."""


def opening(seconds: int, *, has_begun: bool) -> Event:
    if not has_begun:
        return Event(None, "no-care", "There is nothing that a healer can do", METHOD, Audience.GM)
    text = f"Patching up takes {say_duration(seconds)}" if seconds else "Patching up is cut short"
    return Event(None, "patch-up", text, METHOD, Audience.GM)


def by_patient(
    reader: PatientReader, told: Sequence[Event], healers: Mapping[str, Iterable[str]]
) -> Iterator[Event]:
    """`told` again, and then a line for each patient in `healers`, which sums up their details."""
    outcomes = reader.rules.triage.outcomes
    done: dict[str, dict[str, None]] = {patient: {} for patient in healers}
    for event in told:
        if event.patient in done and (event.kind in outcomes or event.hp):
            done[event.patient][outcomes.get(event.kind, "")] = None
            yield evolve(event, is_detail=True)
        else:
            yield event
    for patient, results in done.items():
        others = tuple(each for each in healers[patient] if each != patient)
        text = capital(", ".join(filter(None, results))) or "No treatment has worked"
        names = listed([reader.records.patient(each).name for each in healers[patient]])
        # Several names would bury what was done.
        said = f"{text} ({names})" if len(list(healers[patient])) == 1 else text
        yield Event(patient, "patched", said, Reason(RULE, (f"Treated by {names}.",)), others=others)


def supplies_of(reader: PatientReader, party: Iterable[str]) -> Supplies:
    stats = {each: reader.view(reader.records.patient(each)).stats for each in party}
    return {(each, stat): stats[each][stat] for each in stats for stat in reader.rules.vocabulary.supplies}


def spent(reader: PatientReader, before: Supplies, reason: Reason = METHOD) -> Iterator[Event]:
    labels = {stat.id: stat.label for stat in reader.rules.vocabulary.stats}
    for (healer, stat), left in supplies_of(reader, dict.fromkeys(each for each, _ in before)).items():
        if used := before[healer, stat] - left:
            yield Event(healer, SUPPLIES, f"{labels[stat]}: {used} spent, {left} left", reason, Audience.GM)


def missed(survey: Survey) -> Iterator[Event]:
    reason = Reason(RULE, ("Take the status off their token, or allow a treatment from the palette.",))
    for healer, mark in survey.missed_healers():
        yield Event(healer, "warning", f"Treats nobody while {mark}", reason, Audience.GM)


def left_to_do(reader: PatientReader, survey: Survey, *, urgent_only: bool) -> Iterator[Event]:
    for patient in map(reader.records.patient, survey.exposed):
        is_patient, notes = patient.id in survey.patients, list[str]()
        if drain := reader.drain(patient):
            notes += (f"Still in danger: {drain}.", survey.why_in_danger(patient.id))
        elif is_patient and reader.rules.vitality(patient.state) is Vitality.DOWN:
            notes.append("Still down.")
        if is_patient:
            notes += survey.bars(patient.id) if drain or not urgent_only else ()
            if not (drain or urgent_only) and survey.is_in_need(patient.id):
                notes.append("More can be done once nobody is in danger.")
        if text := " ".join(filter(None, notes)):
            yield Event(patient.id, "warning", text.removesuffix("."), METHOD, Audience.GM)
