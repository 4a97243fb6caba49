"""Stopping a bleed, and pulling out what keeps it open (rulebook: Stop bleeding, Removing Arrows)."""

from collections.abc import Iterator

from suture_engine.model.chart import Offer
from suture_engine.model.copying import evolve
from suture_engine.model.dice import MOST_DICE, Dice
from suture_engine.model.durations import format_duration
from suture_engine.model.events import Reason
from suture_engine.model.names import label
from suture_engine.rules.checks import Check
from suture_engine.rules.contract import Treatment
from suture_engine.rules.hit_points import bearable

from .ability import lacks_combined_actions
from .medicine import explain, medicine_check, offer
from .shock import stabilise_if_treated
from .state import Bleed, Body, Care, Context, EmbeddedObject, Flow, View
from .thresholds import after_loss


def stop_dl(bleed: Bleed, view: View) -> int:
    table = view.tables.bleeding
    return table.stop_dl + table.stop_dl_per_point * bleed.rate


def _bleeds_to_stop(view: View, care: Care) -> Iterator[Offer]:
    stuck = {item.id: f"Pull out the {label(item.name)} first." for item in view.state.embedded}
    for bleed in view.state.bleeds_that_are(Flow.OPEN):
        text = f"Stop bleed {bleed.id} ({bleed.rate} a round)"
        yield offer(text, stop_dl(bleed, view), care, bleed.id, stuck.get(bleed.id))


def _stop_bleeding(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    bleed, healer, table = body.bleed(chosen.wound), care.healer, ctx.tables.bleeding
    assert bleed
    check = medicine_check("stop bleeding", stop_dl(bleed, ctx), care, ctx)
    steps = (f"DL {table.stop_dl} + {table.stop_dl_per_point} × {bleed.rate} bleeding.",)
    reason = explain(Reason("Stop bleeding", steps), check, care)
    if not check.passed:
        ctx.tell("treatment-failed", f"{healer.name} fails to stop bleed {bleed.id}", reason)
        return body.with_bleed(evolve(bleed, tended_by=tuple(sorted({*bleed.tended_by, healer.id}))))
    text = f"{healer.name} stops bleed {bleed.id}, and must hold it for {format_duration(table.clot_seconds)}"
    ctx.tell("pressure", text, evolve(reason, assumption="Pressure stops the loss at once."))
    return stabilise_if_treated(body.with_bleed(bleed.become(Flow.HELD, healer.id)), ctx)


def _objects_to_remove(view: View, care: Care) -> Iterator[Offer]:
    for item in view.state.embedded:
        yield offer(f"Pull out the {label(item.name)} (wound {item.id})", item.removal_dl, care, item.id)


def _bar_to_pulling(healer: View, _: View) -> str | None:
    return (
        f"{healer.name} cannot take the combined action that it needs."
        if lacks_combined_actions(healer)
        else None
    )


def _remove_object(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    item = next(item for item in body.embedded if item.id == chosen.wound)
    body = evolve(body, embedded=tuple(other for other in body.embedded if other != item))
    check = medicine_check("remove object", item.removal_dl, care, ctx)
    text = f"{care.healer.name} {'eases' if check.passed else 'tears'} the {label(item.name)} out"
    ctx.tell("removed", text, explain(Reason("Removing objects"), check, care))
    return body if check.passed else _tear(body, item, check, ctx)


def _tear(body: Body, item: EmbeddedObject, check: Check, ctx: Context) -> Body:
    table = ctx.tables.removal
    # A typed total can be far short; more dice than this would kill several times over anyway.
    dice = Dice(min(1 + -check.margin // table.shortfall_per_die, MOST_DICE), table.damage_die)
    damage, _ = ctx.roll_total("torn flesh", dice)
    bleeds = table.extra_bleeding > 0 and not ctx.stats["no-bleed"]
    bleed = body.bleed(item.id) or Bleed(item.id, 0, label(item.name), part=item.part)
    if bleeds:
        bleed = bleed if bleed.flow is Flow.OPEN else bleed.become(Flow.OPEN)
        bleed = evolve(bleed, rate=bleed.rate + table.extra_bleeding)
        body = body.with_bleed(bleed)
    steps = (
        f"Failed by {-check.margin}: one die, and another for each full {table.shortfall_per_die}.",
        f"{damage} on {dice}." + (f" The bleeding grows by {table.extra_bleeding}." if bleeds else ""),
    )
    hp = body.hp - bearable(damage, body, ctx)
    text = f"Takes {damage}, and is bleeding {bleed.rate} a round" if bleeds else f"Takes {damage}"
    ctx.tell("torn", text, Reason("Removing objects", steps), hp=(body.hp, hp))
    if table.extra_bleeding:
        ctx.is_immune("no-bleed", "cannot bleed")
    return after_loss(evolve(body, hp=hp), body.hp, ctx)


STOP_BLEEDING = Treatment(_bleeds_to_stop, _stop_bleeding, "has no open bleed")
REMOVE_OBJECT = Treatment(
    _objects_to_remove, _remove_object, "has no embedded object to remove", _bar_to_pulling
)
