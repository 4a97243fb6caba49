"""Choosing among the treatments that a rule set offers, and carrying one out."""

from typing import Any

from attrs import evolve

from .chart import Offer
from .commands import Treat
from .errors import Refused
from .names import normalise, pick
from .ruleset import Care
from .vocabulary import LARGEST_NUMBER, whole_number
from .ward import Theatre, Ward


def list_offers(
    ward: Ward, patient: str, healer: str | None, assistant: str | None
) -> list[tuple[str, Offer]]:
    """Every treatment that applies, with its id."""
    view = ward.view(ward.ledger.patient(patient))
    care = _gather_care(ward, Treat(patient, "", healer, assistant))
    treatments = ward.rules.treatments
    return [(name, offer) for name in treatments for offer in treatments[name].offers(view, care)]


def treat(theatre: Theatre, command: Treat) -> Treat:
    """Returns the command with its wound named, so that a replay cannot drift to another."""
    treatment = pick("treatment", command.treatment, theatre.rules.treatments)
    care = _gather_care(theatre, command)
    context = theatre.context(command.patient)
    context.attendants = tuple(person.id for person in (care.healer, care.assistant) if person)

    offers = list(treatment.offers(context, care))
    if not offers:
        raise Refused(f"{context.name} {treatment.needless}.")
    if command.wound is not None:
        offers = [offer for offer in offers if offer.wound == command.wound]
        if not offers:
            raise Refused(f"{context.name} has no wound {command.wound} that this treatment fits.")
    offer = next((offer for offer in offers if not offer.unavailable), offers[0])
    if offer.unavailable:
        raise Refused(f"{offer.label}: {offer.unavailable}")

    theatre.commit(context, treatment.perform(context.state, offer, care, context))
    return evolve(command, treatment=normalise(command.treatment), wound=offer.wound)


def _gather_care(ward: Ward, command: Treat) -> Care[Any, Any]:
    healer = ward.view(ward.ledger.patient(command.healer or command.patient))
    assistant = ward.view(ward.ledger.patient(command.assistant)) if command.assistant else None
    if assistant and assistant.id == healer.id:
        raise Refused(f"{healer.name} cannot be both the healer and the assistant.")
    if command.assistant_total is not None and not assistant:
        raise Refused("There is an assistant's total, but no assistant.")
    for total in (command.total, command.assistant_total):
        if total is not None:
            whole_number("A total", total, -LARGEST_NUMBER)
    return Care(healer, assistant, command.total, command.assistant_total)
