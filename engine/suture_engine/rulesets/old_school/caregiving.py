"""A caregiver's daily check, asked for or given by a nurse (rulebook: Caregiver's Effect Table)."""

from collections.abc import Iterator

from attrs import evolve

from suture_engine.model.chart import Offer
from suture_engine.model.events import Audience, Reason
from suture_engine.model.names import count
from suture_engine.rules.contract import Treatment
from suture_engine.rules.nursing import nurse_of

from .checks import healing_check, healing_formula
from .recuperation import is_recuperating
from .state import Body, Care, Charge, Context, View
from .thresholds import status_of, status_row

CAREGIVER = "Caregiver"
HOST_REST = "Your game system's own rest restores HP, so there is no Recuperation Check."


def is_visit_due(body: Body, view: View) -> bool:
    wanted = is_recuperating(body, view) and not body.bleeding and body.day.care_bonus is None
    nurse = nurse_of(view) if wanted else None
    return nurse is not None and nurse.id != body.day.nurse_asked


def visit(body: Body, seconds_ago: int, ctx: Context) -> Body:
    """The nurse's day is counted from `seconds_ago`, so that a day's rest leaves them free as it ends."""
    nurse = nurse_of(ctx)
    assert nurse
    body = evolve(body, day=evolve(body.day, nurse_asked=nurse.id))
    if bar := _bar(body, nurse, ctx) or _other_patient(nurse, ctx):
        reason = Reason(CAREGIVER, (bar,))
        ctx.tell("no-care", "Gets no care today", reason, audience=Audience.GM, others=(nurse.id,))
        return body
    return _give_care(body, Care(nurse), seconds_ago, ctx)


def _bar(body: Body, healer: View, view: View) -> str | None:
    if view.host.rest:
        return HOST_REST
    if healer.id == view.id:
        return "Nobody can be their own caregiver. Choose someone else."
    return None if body.day.care_bonus is None else "A caregiver has already tried today."


def _other_patient(healer: View, patient: View) -> str | None:
    charge = healer.state.charge
    if charge and patient.id not in (charge.patient, healer.id):
        return f"{healer.name} already has a patient today, and can care for only one."
    return None


def _offers(view: View, care: Care) -> Iterator[Offer]:
    if view.state.is_hurt:
        cr, bar = status_row(view.state, view).care_cr, _bar(view.state, care.healer, view)
        yield Offer("Give care", f"CR {cr}", unavailable=bar, formula=healing_formula(care))


def _give_care(body: Body, care: Care, seconds_ago: int, ctx: Context) -> Body:
    healer, table, cr = care.healer, ctx.tables.recuperation, status_row(body, ctx).care_cr
    result = healing_check("give care", cr, care, ctx)
    bonus = result.ranks * table.care_bonus_per_rank
    reason = result.explain(CAREGIVER, f"CR {cr} for someone {status_of(body, ctx)}.")
    if result.ranks:
        step = f"{count(result.ranks, 'rank')} of success, at +{table.care_bonus_per_rank} each."
        text = f"{healer.name}'s care gives +{bonus} to recuperate"
        ctx.tell("cared", text, reason.plus(step), others=(healer.id,))
    else:
        ctx.tell("treatment-failed", f"{healer.name}'s care is no help", reason, others=(healer.id,))
    charge = Charge(ctx.id, max(1, table.day_seconds - seconds_ago))
    ctx.affect(healer.id, lambda state, _: state if state.dead else evolve(state, charge=charge))
    return evolve(body, day=evolve(body.day, care_bonus=bonus))


CARE = Treatment(
    _offers, lambda body, _, care, ctx: _give_care(body, care, 0, ctx), "needs no care", _other_patient
)
