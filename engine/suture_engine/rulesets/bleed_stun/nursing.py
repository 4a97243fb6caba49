"""The care that a nurse gives unasked during a rest: emergencies each round, and the rest in turn."""

from collections.abc import Iterator

from suture_engine.model.chart import Offer
from suture_engine.rules import evolve
from suture_engine.rules.context import Duty
from suture_engine.rules.contract import Care, Treatment
from suture_engine.rules.nursing import nurse_of, open_offers

from .health import is_draining
from .penalties import hindrance
from .state import Body, Context, Flow, View
from .tables import Tables
from .treatments import (
    DIAGNOSE_SHOCK,
    FIRST_AID,
    REMOVE_OBJECT,
    SECOND_AID,
    STITCH,
    STOP_BLEEDING,
    TREAT_SHOCK,
    stop_dl,
)
from .work import best_total

Chore = tuple[Treatment[Body, Tables], Offer, Care[Body, Tables]]


def _nurse(view: View, despite: Duty = Duty.NEEDED) -> View | None:
    """Their nurse, unless that is the patient, who has passed out since this stretch of time began."""
    nurse = nurse_of(view, despite)
    return None if nurse is view and hindrance(view) else nurse


def deadlines(view: View) -> Iterator[int]:
    if not _nurse(view):
        return
    if any(_emergencies(view)) or any(_routine(view)):
        yield 1
    for bleed in view.state.bleeds_that_are(Flow.OPEN):
        if bleed.nursed_this_round:
            yield view.tables.house.round_seconds - bleed.seconds


def rescue(body: Body, ctx: Context) -> Body:
    """Treat emergencies. This comes before the second that `deadlines` sets aside, and so before its loss."""
    while chore := next(_emergencies(ctx.with_state(body)), None):
        treatment, offer, _ = chore
        body = _perform(body, chore, ctx)
        bleed = body.bleed(offer.wound)
        if treatment is STOP_BLEEDING and bleed and bleed.flow is Flow.OPEN:
            body = body.with_bleed(evolve(bleed, nursed_this_round=True))
        elif treatment is DIAGNOSE_SHOCK and body.shock and not body.shock.diagnosed:
            body = evolve(body, shock=evolve(body.shock, missed_this_round=True))
    return body


def nurse(body: Body, ctx: Context) -> Body:
    chore = next(_routine(ctx.with_state(body)), None)
    return _perform(body, chore, ctx) if chore else body


def _perform(body: Body, chore: Chore, ctx: Context) -> Body:
    treatment, offer, care = chore
    ctx.attendants = (care.healer.id,)
    body = treatment.perform(body, offer, care, ctx)
    ctx.attendants = ()
    return body


def _possible(treatment: Treatment[Body, Tables], view: View, care: Care[Body, Tables]) -> Iterator[Chore]:
    return ((treatment, offer, care) for offer in open_offers(treatment, view, care))


def _emergencies(view: View) -> Iterator[Chore]:
    body, healer, table = view.state, _nurse(view), view.tables.shock
    if not healer or body.dead or any(work.healer == healer.id for work in body.work):
        return
    care = Care(healer)

    def is_worth_trying(dl: int) -> bool:
        # With no HP being lost, nothing would ever end a run of hopeless tries.
        return is_draining(view) or dl <= best_total(healer)

    for bleed in body.bleeds_that_are(Flow.OPEN):
        if not bleed.nursed_this_round and is_worth_trying(stop_dl(bleed, view)):
            for treatment in (REMOVE_OBJECT, STOP_BLEEDING):
                yield from (each for each in _possible(treatment, view, care) if each[1].wound == bleed.id)
    # A lone healer must stop the bleeding first.
    if body.shock and not body.shock.missed_this_round and not body.bleeding:
        for treatment, dl in ((DIAGNOSE_SHOCK, table.diagnose_dl), (TREAT_SHOCK, table.treat_dl)):
            if is_worth_trying(dl):
                yield from _possible(treatment, view, care)


def _routine(view: View) -> Iterator[Chore]:
    body, healer = view.state, _nurse(view, despite=Duty.NONE)
    if not healer or body.work or body.dead or is_draining(view):
        return
    # Dressing each point as a sickness takes it would empty the kit.
    failing = any(stage.damage for stage in body.symptoms)
    tried, care = {wound.id for wound in body.wounds if wound.tried_today}, Care(healer)
    for treatment in (STITCH, SECOND_AID) if failing else (STITCH, FIRST_AID, SECOND_AID):
        for chore in _possible(treatment, view, care):
            if not (treatment is SECOND_AID and chore[1].wound in tried):
                yield chore
