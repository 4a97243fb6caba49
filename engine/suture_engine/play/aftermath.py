"""What follows a fight: the party is looked over, and its foes are left behind.

A goblin who fled goes on bleeding, and may die of it. That is no news to anyone, so whatever time does to
someone *left behind* is told only as a detail, until they are hit or treated, or fight again.
"""

from suture_engine.model.commands import EndCombat
from suture_engine.model.copying import evolve
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.runner import PatientReader, RuleRunner
from suture_engine.time import turns

from .patch_up_summary import RULE
from .survey import Survey

COULD_HELP = Reason(RULE, ("A healer in the party can do something for them.",))
LEFT_TO_GM = Reason(RULE, ("They need urgent care that no healer will give unasked.",))


def end_combat(runner: RuleRunner, command: EndCombat) -> None:
    records, foes = runner.records, set(command.foes)
    members = records.combat(command.combat).position.patients
    turns.end_combat(runner, command)
    for patient in filter(None, map(records.find_patient, dict.fromkeys((*members, *command.foes)))):
        if patient.left_behind != (patient.id in foes):
            records.put_patient(evolve(patient, left_behind=patient.id in foes))
    play_down(runner)
    warned = {event.patient for event in runner.events if event.kind == "warning"}
    runner.events += (notice for notice in command.notices if notice.patient not in warned)


def needs(reader: PatientReader, party: tuple[str, ...]) -> tuple[Event, ...]:
    """A notice for each of the party who is in danger, or whom patching up would help or must leave."""
    survey, notices = Survey(reader, party), []
    for patient in map(reader.records.patient, survey.party):
        if drain := reader.drain(patient):
            notices.append(turns.still_in_danger(patient.id, drain))
        elif survey.is_in_need(patient.id):
            notices.append(Event(patient.id, "needs-care", "Needs patching up", COULD_HELP, Audience.GM))
        elif survey.has_urgent_chore(patient.id) and (bars := survey.bars(patient.id)):
            # Such as a bleed at 0 HP, which drains nothing for now.
            text = " ".join(bars).removesuffix(".")
            notices.append(Event(patient.id, "needs-care", text, LEFT_TO_GM, Audience.GM))
    return tuple(notices)


def play_down(runner: RuleRunner) -> None:
    """Makes details of all that has been told of those left behind."""
    for index, event in enumerate(runner.events):
        patient = runner.records.find_patient(event.patient) if event.patient else None
        if patient and patient.left_behind and not (patient.fights or runner.in_party(patient)):
            runner.events[index] = evolve(event, is_detail=True)


def take_notice(records: WorkingSet, patient: str) -> None:
    if (record := records.find_patient(patient)) and record.left_behind:
        records.put_patient(evolve(record, left_behind=False))
