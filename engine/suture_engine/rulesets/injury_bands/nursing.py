"""What a nurse does unasked during a rest."""

from attrs import evolve

from suture_engine.core.ruleset import Treatment

from .bands import hindrance
from .state import Body, Care, Context, View
from .tables import Tables
from .treatments import FIRST_AID, MEDICINE


def is_visit_due(body: Body, view: View) -> bool:
    return bool(view.rest and view.rest.nurse) and body.is_hurt and not body.day.nursed


def visit(body: Body, ctx: Context) -> Body:
    """As early in each day as can be, because First Aid has a time limit."""
    body = evolve(body, day=evolve(body.day, nursed=True))
    return _attempt(MEDICINE, give_first_aid(body, ctx), ctx)


def give_first_aid(body: Body, ctx: Context) -> Body:
    return _attempt(FIRST_AID, body, ctx)


def _attempt(treatment: Treatment[Body, Tables], body: Body, ctx: Context) -> Body:
    patient = ctx.with_state(body)
    nurse_id = ctx.rest.nurse if ctx.rest else None
    nurse = patient if nurse_id == ctx.id else ctx.other(nurse_id) if nurse_id else None
    if nurse is None or nurse.state.dead or hindrance(nurse):
        return body
    care = Care(nurse)
    offer = next((offer for offer in treatment.offers(patient, care) if not offer.unavailable), None)
    return treatment.perform(body, offer, care, ctx) if offer else body
