"""Choosing among the treatments that a rule set offers, and carrying one out."""

from collections.abc import Iterator
from typing import Any

from .chart import Offer
from .commands import Treat
from .copying import evolve
from .errors import Refused
from .names import normalise, pick
from .records import Patient
from .ruleset import Care, Treatment
from .vocabulary import LARGEST_NUMBER, read_options, whole_number
from .ward import Theatre, Ward

AnyCare = Care[Any, Any]


def list_offers(ward: Ward, proposal: Treat) -> list[tuple[str, Offer]]:
    """Every treatment that applies, with its id, whichever one the proposal names."""
    record, care = ward.ledger.patient(proposal.patient), _gather_care(ward, proposal)
    treatments = {} if ward.is_dead(record) else ward.rules.treatments
    return [(name, offer) for name in treatments for offer in _offers(ward, record, treatments[name], care)]


def can_try(ward: Ward, command: Treat) -> bool:
    treatment = pick("treatment", command.treatment, ward.rules.treatments)
    offers = _offers(ward, ward.ledger.patient(command.patient), treatment, _gather_care(ward, command))
    return any(not offer.unavailable for offer in offers)


def treat(theatre: Theatre, command: Treat) -> Treat:
    """Returns the command with its wound named, so that a replay cannot drift to another."""
    name = normalise(command.treatment)
    treatment = pick("treatment", command.treatment, theatre.rules.treatments)
    options = read_options(theatre.rules.vocabulary.treatment_fields.get(name, ()), command.options)
    care = evolve(_gather_care(theatre, command), options=options)
    patient = theatre.ledger.patient(command.patient)
    if theatre.is_dead(patient):
        raise Refused(f"{patient.name} is dead.")

    offers = list(_offers(theatre, patient, treatment, care))
    if not offers:
        raise Refused(f"{patient.name} {treatment.needless}.")
    if command.wound is not None:
        offers = [offer for offer in offers if offer.wound == command.wound]
        if not offers:
            raise Refused(f"{patient.name} has no wound {command.wound} that this treatment fits.")
    offer = next((offer for offer in offers if not offer.unavailable), offers[0])
    if offer.unavailable:
        raise Refused(f"{offer.label}: {offer.unavailable}")

    context = theatre.context(patient.id)
    context.attendants = tuple(person.id for person in (care.healer, care.assistant) if person)
    theatre.commit(context, treatment.perform(context.state, offer, care, context))
    return evolve(command, treatment=name, wound=offer.wound)


def _offers(ward: Ward, patient: Patient, treatment: Treatment[Any, Any], care: AnyCare) -> Iterator[Offer]:
    obstacle = next(_obstacles(ward, care), None) if treatment.needs_able_healer else None
    for offer in treatment.offers(ward.view(patient), care):
        yield evolve(offer, unavailable=obstacle) if obstacle else offer


def _obstacles(ward: Ward, care: AnyCare) -> Iterator[str]:
    for person in filter(None, (care.healer, care.assistant)):
        record = ward.ledger.patient(person.id)
        if hindrance := ward.hindrance(record):
            yield f"{person.name} is {hindrance}. Choose someone else."
        for other in record.attending:
            for work in ward.attendance(ward.ledger.find_patient(other)):
                if work.healer == person.id and work.occupies:
                    yield f"{person.name} is busy {work.task}. Let time pass, or choose someone else."


def _gather_care(ward: Ward, command: Treat) -> AnyCare:
    healer = ward.view(ward.ledger.patient(command.healer or command.patient))
    assistant = ward.view(ward.ledger.patient(command.assistant)) if command.assistant else None
    if assistant and not ward.rules.vocabulary.has_assistants:
        raise Refused(f"{ward.rules.title} has no rule for assisting.")
    if assistant and assistant.id == healer.id:
        raise Refused(f"{healer.name} cannot be both the healer and the assistant.")
    if command.assistant_total is not None and not assistant:
        raise Refused("There is an assistant's total, but no assistant.")
    for total in (command.total, command.assistant_total):
        if total is not None:
            whole_number("A total", total, -LARGEST_NUMBER)
    return Care(healer, assistant, command.total, command.assistant_total, in_combat=command.in_combat)
