"""The daily care that a nurse gives unasked during a rest. At each reset they also try to stop a bleed."""

from suture_engine.rules import Audience, because, evolve
from suture_engine.rules.nursing import nurse_of

from .recovery import is_recuperating
from .state import Body, Care, Context, View
from .treatments import CAREGIVER, care_bar, give_care, other_patient


def is_visit_due(body: Body, view: View) -> bool:
    wanted = is_recuperating(body, view) and not body.bleeding and body.day.care_bonus is None
    nurse = nurse_of(view) if wanted else None
    return nurse is not None and nurse.id != body.day.nurse_asked


def visit(body: Body, seconds_ago: int, ctx: Context) -> Body:
    """Give the day's care. It counts from `seconds_ago`, so a day's rest leaves the nurse free as it ends."""
    nurse = nurse_of(ctx)
    assert nurse
    body = evolve(body, day=evolve(body.day, nurse_asked=nurse.id))
    if bar := care_bar(body, nurse, ctx) or other_patient(nurse, ctx):
        ctx.tell(
            "no-care", "Gets no care today", because(CAREGIVER, bar), audience=Audience.GM, others=(nurse.id,)
        )
        return body
    return give_care(body, None, Care(nurse), ctx, seconds_ago)
