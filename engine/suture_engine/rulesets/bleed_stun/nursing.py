"""The routine care that a nurse gives unasked during a rest, one treatment after another."""

from collections.abc import Iterator

from suture_engine.core.chart import Offer
from suture_engine.core.ruleset import Treatment

from .first_aid import FIRST_AID
from .medicine import Care
from .second_aid import SECOND_AID
from .state import Body, Context, View
from .stitching import STITCH
from .tables import Tables


def able_nurse(view: View) -> View | None:
    nurse = view.other(view.rest.nurse) if view.rest and view.rest.nurse else None
    return nurse if nurse and nurse.state.can_act else None


def deadlines(view: View) -> Iterator[int]:
    if any(_chores(view)):
        yield 1


def nurse(body: Body, ctx: Context) -> Body:
    for treatment, offer, care in _chores(ctx.with_state(body)):
        ctx.attendants = (care.healer.id,)
        return treatment.perform(body, offer, care, ctx)
    return body


def _chores(view: View) -> Iterator[tuple[Treatment[Body, Tables], Offer, Care]]:
    body, healer = view.state, able_nurse(view)
    if not healer or body.work or body.dead:
        return
    care = Care(healer)
    # Dressing each point as a sickness takes it would empty the kit.
    failing = any(stage.damage for stage in body.symptoms)
    tried = {wound.id for wound in body.wounds if wound.tried_today}
    for treatment in (STITCH, SECOND_AID) if failing else (STITCH, FIRST_AID, SECOND_AID):
        for offer in treatment.offers(view, care):
            if not offer.unavailable and not (treatment is SECOND_AID and offer.wound in tried):
                yield treatment, offer, care
