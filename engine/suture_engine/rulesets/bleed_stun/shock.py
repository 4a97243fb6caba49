"""Recognising and treating shock (rulebook: Dying)."""

from collections.abc import Iterator

from suture_engine.model.chart import Offer
from suture_engine.model.copying import evolve
from suture_engine.model.events import Reason
from suture_engine.rules.contract import Treatment

from .medicine import explain, medicine_check, offer
from .state import Body, Care, Context, Shock, View
from .thresholds import stabilise


def stabilise_if_treated(body: Body, ctx: Context) -> Body:
    needed = ctx.tables.shock.successes
    if body.shock and body.shock.successes >= needed and not body.bleeding:
        return stabilise(
            body, Reason("Dying", (f"{needed} successes against shock, and no open bleed.",)), ctx
        )
    return body


def _shock_to_diagnose(view: View, care: Care) -> Iterator[Offer]:
    if view.state.shock and not view.state.shock.diagnosed:
        yield offer("Diagnose shock", view.tables.shock.diagnose_dl, care)


def _diagnose(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    assert body.shock
    check = medicine_check("diagnose shock", ctx.tables.shock.diagnose_dl, care, ctx)
    reason = explain(Reason("Dying"), check, care)
    if check.passed:
        ctx.tell("diagnosed", f"{care.healer.name} recognises shock", reason)
    else:
        ctx.tell("treatment-failed", f"{care.healer.name} fails to recognise shock", reason)
    return evolve(body, shock=evolve(body.shock, diagnosed=check.passed))


def _shock_to_treat(view: View, care: Care) -> Iterator[Offer]:
    shock, table = view.state.shock, view.tables.shock
    if shock:
        text = f"Treat shock ({shock.successes} of {table.successes} successes)"
        yield offer(text, table.treat_dl, care, bar=_bar_to_treating(shock, view.state, care))


def _bar_to_treating(shock: Shock, body: Body, care: Care) -> str | None:
    if not shock.diagnosed:
        return "Diagnose the shock first."
    if shock.tried_this_round:
        return "It has been tried once this round."
    at_work = {healer for bleed in body.bleeds for healer in (*bleed.tended_by, bleed.held_by) if healer}
    if body.bleeding and not at_work - {care.healer.id}:
        return (
            f"{care.healer.name} is alone with the bleeding. "
            "Stop it first, or have a second healer work on it meanwhile."
        )
    return None


def _treat(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    assert body.shock
    table, name = ctx.tables.shock, care.healer.name
    check = medicine_check("treat shock", table.treat_dl, care, ctx)
    successes = min(body.shock.successes + check.passed, table.successes)
    steps = [f"A success spares this round's {table.loss_per_round} HP, and {table.successes} stabilise."]
    if body.bleeding:
        steps.append(f"{name} counts as a second healer: stabilising waits until the bleeding stops.")
    reason = explain(Reason("Dying", tuple(steps)), check, care)
    if check.passed:
        ctx.tell("shock-eased", f"{name} eases the shock ({successes} of {table.successes})", reason)
    else:
        ctx.tell("treatment-failed", f"{name} fails to ease the shock", reason)
    shock = evolve(body.shock, successes=successes, tried_this_round=True, eased_this_round=check.passed)
    return stabilise_if_treated(evolve(body, shock=shock), ctx)


DIAGNOSE_SHOCK = Treatment(_shock_to_diagnose, _diagnose, "has no undiagnosed shock")
TREAT_SHOCK = Treatment(_shock_to_treat, _treat, "is not in shock")
