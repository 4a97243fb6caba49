"""What a nurse does unasked during a rest."""

from suture_engine.rules import evolve
from suture_engine.rules.hit_points import is_at_floor
from suture_engine.rules.nursing import nurse_of, open_offers

from .state import Body, Care, Context, View
from .treatments import TREATMENTS, target


def is_visit_due(body: Body, view: View) -> bool:
    in_need = body.is_hurt and not is_at_floor(body, view)
    return in_need and not body.day.nursed and nurse_of(view) is not None


def visit(body: Body, ctx: Context) -> Body:
    """A nurse's daily visit. It comes as early as can be, because First Aid has a time limit."""
    body = evolve(body, day=evolve(body.day, nursed=True))
    return _attempt("medicine", give_first_aid(body, ctx), ctx)


def give_first_aid(body: Body, ctx: Context) -> Body:
    return _attempt("first-aid", body, ctx)


def _attempt(skill: str, body: Body, ctx: Context) -> Body:
    patient = ctx.with_state(body)
    nurse = nurse_of(patient)
    if nurse is None or target(skill, nurse) < 1:
        return body
    treatment, care = TREATMENTS[skill], Care(nurse)
    offer = next(open_offers(treatment, patient, care), None)
    return treatment.perform(body, offer, care, ctx) if offer else body
