"""Stabilize, Bind Wounds and a caregiver's daily check (rulebook: First Aid, Caregiver's Effect Table)."""

from collections.abc import Iterator

from suture_engine.model.chart import Offer
from suture_engine.rules import Audience, because, count, evolve, say_duration
from suture_engine.rules.contract import Treatment, by_id
from suture_engine.rules.nursing import nurse_of

from .checks import healing_check, healing_offer
from .health import gain, is_recuperating, status_of, status_row, tidy
from .state import Body, Care, Charge, Context, View

CAREGIVER = "Caregiver"
HOST_REST = "Your game system's own rest restores HP, so there is no Recuperation Check."


def stabilize(body: Body, _: Offer | None, care: Care, ctx: Context) -> Body:
    healer, base = care.healer, _stabilize_cr(body, ctx)
    result = healing_check("stabilize", base + self_aid(ctx, healer), care, ctx)
    assumption = None if body.is_hurt else f"Stabilising someone at full HP is CR {base}."
    reason = result.explain("Stabilize", _working(body, base, care, ctx), assumption=assumption)
    if not result.ranks:
        ctx.tell("treatment-failed", f"{healer.name} fails to stop the bleeding", reason, others=(healer.id,))
        return body
    ctx.tell("stabilised", f"{healer.name} stops the bleeding", reason, others=(healer.id,))
    return tidy(evolve(body, bleeding=False))


def binding_bar(view: View) -> str | None:
    window = view.tables.first_aid.bind_within_seconds
    if view.state.bind_tried:
        return "It has been tried on this injury. Only a new injury allows another try."
    if view.state.since_injury > window:
        return f"Too late: it must come within {say_duration(window)} of the injury."
    return None


def _stabilize_offers(view: View, care: Care) -> Iterator[Offer]:
    if view.state.bleeding:
        cr = _stabilize_cr(view.state, view) + self_aid(view, care.healer)
        yield evolve(healing_offer("Stabilize", "Stops the bleeding", cr, care), icon="bleeding")


def _bind_offers(view: View, care: Care) -> Iterator[Offer]:
    if view.state.is_hurt:
        cr = status_row(view.state, view).bind_cr + self_aid(view, care.healer)
        fighting = "It cannot be done until the combat has ended." if care.in_combat else None
        yield healing_offer(
            "Bind Wounds", "Restores HP, with one try", cr, care, binding_bar(view) or fighting
        )


def _bind(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    healer, row = care.healer, status_row(body, ctx)
    result = healing_check("bind wounds", row.bind_cr + self_aid(ctx, healer), care, ctx)
    reason = result.explain("Bind Wounds", _working(body, row.bind_cr, care, ctx))
    body = evolve(body, bind_tried=True)
    if not result.ranks:
        ctx.tell("treatment-failed", f"{healer.name} fails to bind the wounds", reason)
        return body
    ctx.tell("bound", f"{healer.name} binds the wounds", reason)
    step = f"It restores {row.bind_hp} HP to someone {status_of(body, ctx)}."
    return gain(body, row.bind_hp, because("Bind Wounds", step), ctx)


def _stabilize_cr(body: Body, view: View) -> int:
    return status_row(body, view).stabilize_cr if body.is_hurt else view.tables.house.healthy_stabilize_cr


def self_aid(view: View, healer: View) -> int:
    return view.tables.first_aid.self_aid_ranks * view.tables.checks.rank if healer.id == view.id else 0


def _working(body: Body, base: int, care: Care, view: View) -> str:
    extra = self_aid(view, care.healer)
    working = f"CR {base} for someone {status_of(body, view)}"
    return f"{working}, + {extra} for treating oneself." if extra else f"{working}."


def care_bar(body: Body, healer: View, view: View) -> str | None:
    if view.host.rest:
        return HOST_REST
    if healer.id == view.id:
        return "Nobody can be their own caregiver. Choose someone else."
    return None if body.day.care_bonus is None else "A caregiver has already tried today."


def other_patient(healer: View, patient: View) -> str | None:
    charge = healer.state.charge
    if charge and patient.id not in (charge.patient, healer.id):
        return f"{healer.name} already has a patient today, and can care for only one."
    return None


def _care_offers(view: View, care: Care) -> Iterator[Offer]:
    if view.state.is_hurt:
        cr, bar = status_row(view.state, view).care_cr, care_bar(view.state, care.healer, view)
        yield healing_offer("Give care", "Helps today's recuperation", cr, care, bar)


def give_care(body: Body, _: Offer | None, care: Care, ctx: Context, seconds_ago: int = 0) -> Body:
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


TREATMENTS = by_id(
    Treatment("stabilize", _stabilize_offers, stabilize, "is not bleeding"),
    Treatment("bind", _bind_offers, _bind, "has no wounds to bind"),
    Treatment("care", _care_offers, give_care, "needs no care", other_patient),
)


# The daily care that a nurse gives unasked during a rest. At each reset they also try to stop a bleed.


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
