"""Stabilize and Bind Wounds (rulebook: First Aid)."""

from collections.abc import Iterator

from attrs import evolve

from suture_engine.model.chart import Offer
from suture_engine.model.durations import format_duration
from suture_engine.model.events import Reason
from suture_engine.rules.contract import Treatment

from .checks import healing_check, healing_formula
from .state import Body, Care, Context, View
from .thresholds import gain, status_of, status_row, tidy


def stabilize(body: Body, care: Care, ctx: Context) -> Body:
    healer, base = care.healer, _stabilize_cr(body, ctx)
    result = healing_check("stabilize", base + _self_aid(ctx, care), care, ctx)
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
        return f"Too late: it must come within {format_duration(window)} of the injury."
    return None


def _stabilize_offers(view: View, care: Care) -> Iterator[Offer]:
    if view.state.bleeding:
        cr = _stabilize_cr(view.state, view) + _self_aid(view, care)
        yield Offer("Stabilize", f"CR {cr}", formula=healing_formula(care))


def _bind_offers(view: View, care: Care) -> Iterator[Offer]:
    if view.state.is_hurt:
        cr = status_row(view.state, view).bind_cr + _self_aid(view, care)
        fighting = "It cannot be done until the combat has ended." if care.in_combat else None
        bar = binding_bar(view) or fighting
        yield Offer("Bind Wounds", f"CR {cr}", unavailable=bar, formula=healing_formula(care))


def _bind(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    healer, row = care.healer, status_row(body, ctx)
    result = healing_check("bind wounds", row.bind_cr + _self_aid(ctx, care), care, ctx)
    reason = result.explain("Bind Wounds", _working(body, row.bind_cr, care, ctx))
    body = evolve(body, bind_tried=True)
    if not result.ranks:
        ctx.tell("treatment-failed", f"{healer.name} fails to bind the wounds", reason)
        return body
    ctx.tell("bound", f"{healer.name} binds the wounds", reason)
    step = f"It restores {row.bind_hp} HP to someone {status_of(body, ctx)}."
    return gain(body, row.bind_hp, Reason("Bind Wounds", (step,)), ctx)


def _stabilize_cr(body: Body, view: View) -> int:
    return status_row(body, view).stabilize_cr if body.is_hurt else view.tables.house.healthy_stabilize_cr


def _self_aid(view: View, care: Care) -> int:
    return view.tables.first_aid.self_aid_ranks * view.tables.checks.rank if care.healer.id == view.id else 0


def _working(body: Body, base: int, care: Care, view: View) -> str:
    extra = _self_aid(view, care)
    working = f"CR {base} for someone {status_of(body, view)}"
    return f"{working}, + {extra} for treating oneself." if extra else f"{working}."


STABILIZE = Treatment(
    _stabilize_offers, lambda body, _, care, ctx: stabilize(body, care, ctx), "is not bleeding"
)
BIND = Treatment(_bind_offers, _bind, "has no wounds to bind")
