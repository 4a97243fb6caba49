"""Who may treat whom, carrying a treatment out, and what ends it early.

A rule set offers what the patient needs. This file then bars a healer or assistant who cannot act, or who is
busy: everyone works on one patient at a time. Buttons and refusals both come from `_offers`, so they cannot
disagree. With `force` the GM overrules those bars and no others, and the healer leaves any other patient.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from attrs import frozen

from suture_engine.model.chart import Attendance, Claim, Offer
from suture_engine.model.commands import Leave, Treat
from suture_engine.model.names import normalise, pick
from suture_engine.model.records import Patient
from suture_engine.model.vocabulary import FORCE, read_options, whole_number
from suture_engine.rules import LARGEST_NUMBER, FieldValues, Refused, evolve
from suture_engine.rules.context import AnyView
from suture_engine.rules.contract import Care, Treatment
from suture_engine.rules.edits import CAN_BE_FORCED, GM_EDIT
from suture_engine.rules.runner import PatientReader, RuleRunner

AnyCare = Care[Any, Any]
AnyTreatment = Treatment[Any, Any]
CHOOSE_ANOTHER = "Choose someone else."
WAIT_FOR_THEM = "Let time pass, or choose someone else."


@frozen
class _Obstacle:
    """What keeps a healer or an assistant from a treatment.

    `overrule` is the label of the button by which the GM allows it anyway, or None where nobody can.
    """

    cause: str
    advice: str = CHOOSE_ANOTHER
    overrule: str | None = "Allow it anyway"


class Attempt(NamedTuple):
    """A treatment that the rules allow, before any die is rolled for it."""

    patient: str
    treatment: AnyTreatment
    offer: Offer
    care: AnyCare
    force: bool
    overruled: list[_Obstacle]


def list_offers(reader: PatientReader, proposal: Treat) -> list[tuple[str, Offer]]:
    """Every treatment that applies, with its id, whichever one the proposal names."""
    record, care = reader.records.patient(proposal.patient), gather_care(reader, proposal, {})
    treatments, view = {} if reader.is_dead(record) else reader.rules.treatments, reader.view(record)
    return [(name, offer) for name in treatments for offer in _offers(reader, view, treatments[name], care)]


def can_try(reader: PatientReader, command: Treat) -> bool:
    treatment = pick("treatment", command.treatment, reader.rules.treatments)
    view = reader.view(reader.records.patient(command.patient))
    offers = _offers(reader, view, treatment, gather_care(reader, command, {}))
    return any(not offer.unavailable and command.wound in (None, offer.wound) for offer in offers)


def treat(runner: RuleRunner, command: Treat, moment: str = "") -> Treat:
    """Carries it out. Returns the command with its wound named, so that a replay cannot drift to another."""
    attempt = prepare(runner, command)
    carry_out(runner, attempt, moment)
    return evolve(command, treatment=normalise(command.treatment), wound=attempt.offer.wound)


def prepare(reader: PatientReader, command: Treat) -> Attempt:
    """Chooses the offer, or refuses."""
    name = normalise(command.treatment)
    treatment = pick("treatment", command.treatment, reader.rules.treatments)
    # Only the exact name `force` counts, because that is what a player's request is checked for.
    given = dict(command.options)
    force = FORCE.id in given and bool(FORCE.read(given.pop(FORCE.id)))
    options = read_options(reader.rules.vocabulary.treatment_fields.get(name, ()), given)
    care = gather_care(reader, command, options)
    patient = reader.records.patient(command.patient)
    if reader.is_dead(patient):
        raise Refused(f"{patient.name} is dead. The GM can overrule the death on their chart.")

    view = reader.view(patient)
    offers = _offers(reader, view, treatment, care, force=force)
    if not offers:
        raise Refused(f"{patient.name} {treatment.needless}.")
    if command.wound is not None:
        offers = [offer for offer in offers if offer.wound == command.wound]
        if not offers:
            raise Refused(f"{patient.name} has no wound {command.wound} that this treatment fits.")
    offer = min(offers, key=lambda offer: (offer.unavailable is not None, offer.overrule is None))
    if offer.unavailable:
        raise Refused(f"{offer.label}: {offer.unavailable}" + (f" {CAN_BE_FORCED}" if offer.overrule else ""))
    overruled = list(_obstacles(reader, view, treatment, care)) if force else []
    return Attempt(patient.id, treatment, offer, care, force, overruled)


def carry_out(runner: RuleRunner, attempt: Attempt, moment: str = "") -> None:
    patient, treatment, offer, care, force, overruled = attempt
    for carer in _carers(patient, treatment, care):
        _turn_to(runner, runner.records.patient(carer.id), patient, force=force)
    context = runner.context(patient, moment)
    context.attendants = (care.healer.id, care.assistant.id) if care.assistant else (care.healer.id,)
    if overruled:
        causes = dict.fromkeys(obstacle.cause for obstacle in overruled)
        context.tell("overruled", "The GM allows the treatment", GM_EDIT.plus(*causes))
    runner.commit(context, treatment.perform(context.state, offer, care, context))


def leave(runner: RuleRunner, command: Leave) -> None:
    record = runner.records.patient(command.patient)
    runner.end_work(_work_on(runner, record.id), "The patient is gone.")
    runner.end_work(runner.work_of(record), "The healer is gone.")


def break_off_for_hit(runner: RuleRunner, victim: str) -> None:
    """Ends the work that takes minutes, whether the victim is its patient or its healer."""
    record = runner.records.patient(victim)
    if record.attending or runner.attendance(record):
        runner.end_work(lengthy(_work_on(runner, victim)), "The patient was hit.")
        runner.stop_healer(record, lengthy(runner.work_of(record)), "was hit")


def lengthy(works: Iterable[tuple[str, Attendance]]) -> list[tuple[str, Attendance]]:
    """Those that take minutes."""
    return [(patient, work) for patient, work in works if work.claim is Claim.WORKING]


def _work_on(reader: PatientReader, patient: str) -> Iterator[tuple[str, Attendance]]:
    return ((patient, work) for work in reader.attendance(reader.records.patient(patient)))


def _turn_to(runner: RuleRunner, carer: Patient, patient: str, *, force: bool) -> None:
    """Ends the carer's work on anyone else."""
    if force:
        runner.store(evolve(carer, overruled=runner.hindrance(carer)))
    if carer.attending and carer.attending != (patient,):
        elsewhere = ((other, work) for other, work in runner.work_of(carer) if other != patient)
        runner.stop_healer(carer, elsewhere, "turned to another patient")


def _offers(
    reader: PatientReader, patient: AnyView, treatment: AnyTreatment, care: AnyCare, *, force: bool = False
) -> list[Offer]:
    offers = list(treatment.offers(patient, care))
    if not offers:
        return offers
    obstacles = list(_obstacles(reader, patient, treatment, care))
    if force:
        obstacles = [each for each in obstacles if not each.overrule]
    if not obstacles:
        return offers
    obstacle = next((each for each in obstacles if not each.overrule), obstacles[0])
    cause = f"{obstacle.cause} {obstacle.advice}"
    return [
        evolve(offer, unavailable=cause, overrule=None if offer.unavailable else obstacle.overrule)
        for offer in offers
    ]


def _carers(patient: str, treatment: AnyTreatment, care: AnyCare) -> list[AnyView]:
    """The healer and any assistant. Nobody, for what a patient needs no hands to do."""
    if treatment.needs_no_healer and care.healer.id == patient:
        return []
    return [care.healer, care.assistant] if care.assistant else [care.healer]


def _obstacles(
    reader: PatientReader, patient: AnyView, treatment: AnyTreatment, care: AnyCare
) -> Iterator[_Obstacle]:
    for person in _carers(patient.id, treatment, care):
        record = reader.records.patient(person.id)
        if reader.is_dead(record):
            yield _Obstacle(f"{person.name} is dead.", overrule=None)
        elif hindrance := reader.hindrance(record, person):
            yield _Obstacle(f"{person.name} is {hindrance}.")
        if bar := treatment.bar(person, patient):
            yield _Obstacle(bar)
        for other, work in reader.work_of(record):
            if other != patient.id and work.claim >= Claim.HOLDING:
                cause = f"{person.name} is busy {work.task} for another patient."
                yield _Obstacle(cause, WAIT_FOR_THEM, "Leave the other patient, and do it")
            elif work.claim is Claim.WORKING:
                yield _Obstacle(f"{person.name} is busy {work.task}.", WAIT_FOR_THEM)


def gather_care(reader: PatientReader, command: Treat, options: FieldValues) -> AnyCare:
    healer = reader.view(reader.records.patient(command.healer or command.patient))
    assistant = reader.view(reader.records.patient(command.assistant)) if command.assistant else None
    if assistant and not reader.rules.vocabulary.has_assistants:
        raise Refused(f"{reader.rules.title} has no rule for assisting.")
    if assistant and assistant.id == healer.id:
        raise Refused(f"{healer.name} cannot be both the healer and the assistant. Change one of them.")
    if command.assistant_total is not None and not assistant:
        raise Refused("There is an assistant's total, but no assistant. Choose one, or clear the total.")
    for total in (command.total, command.assistant_total):
        if total is not None:
            whole_number("A total", total, -LARGEST_NUMBER)
    return Care(healer, assistant, command.total, command.assistant_total, options, command.in_combat)
