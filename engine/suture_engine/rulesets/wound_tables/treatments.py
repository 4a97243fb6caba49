"""Staunching and binding, neither of which is rolled, and what an Action costs the wounded."""

from collections.abc import Iterator

from suture_engine.model.chart import Offer
from suture_engine.rules import because, evolve
from suture_engine.rules.contract import Treatment, by_id
from suture_engine.rules.hit_points import roll_amount
from suture_engine.rules.nursing import nurse_of

from .health import bar_to_acting, is_spared, suffer
from .state import Body, Care, Context, View, Wound
from .wording import bleed_rate

NO_BINDING = "Your house rules allow no binding."


def pays_for_actions(body: Body) -> bool:
    return any(wound.row.action_loss for wound in body.wounds)


def take_action(body: Body, ctx: Context) -> Body:
    for wound in body.wounds:
        if wound.row.action_loss and not body.dead and not is_spared(body, ctx):
            loss, working = roll_amount(wound.name, wound.row.action_loss, ctx)
            reason = because(wound.name, f"{working}.")
            body = suffer(body, loss, "action-loss", "Loses {} for acting", reason, ctx)
    return body


def _bleeds_to_staunch(view: View, care: Care) -> Iterator[Offer]:
    for wound in view.state.open_bleeds:
        bar = None
        if not wound.row.staunchable:
            bar = "It cannot be staunched."
        elif wound.staunched:
            bar = "Its next loss is already cancelled."
        elif care.healer.id != view.id and not view.tables.house.others_can_staunch:
            bar = f"Only {view.name} can staunch it."
        detail = f"{bleed_rate(wound.bleeding, view)}. Cancels the next loss"
        yield Offer(
            f"Staunch {wound.name}",
            "An Action",
            wound.id,
            bar,
            detail=detail,
            verb="Staunch",
            icon="bleeding",
        )


def _lacks_an_action(healer: View, _: View) -> str | None:
    bar = bar_to_acting(healer)
    return f"{healer.name} is {bar}." if bar else None


def _staunch(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    wound, healer = body.wound(chosen.wound), care.healer
    own = healer.id == ctx.id
    assumption = None if own else "Someone else may spend the Action."
    step = "An Action, with no roll, cancels this wound's next loss."
    text = f"Staunches {wound.name}" if own else f"{healer.name} staunches {wound.name}"
    ctx.tell("staunched", text, because("Staunching", step, assumption=assumption))
    if pays_for_actions(healer.state):
        ctx.affect(healer.id, take_action)
    return body.with_wound(evolve(wound, staunched=True))


def _bleeds_to_bind(view: View, care: Care) -> Iterator[Offer]:
    bar = None
    if not view.tables.house.binding:
        bar = NO_BINDING
    elif care.in_combat:
        bar = "A wound can be bound only outside combat."
    for wound in view.state.open_bleeds:
        detail = f"{bleed_rate(wound.bleeding, view)}. Stops the loss"
        yield Offer(f"Bind {wound.name}", "Outside combat", wound.id, bar, detail=detail, verb="Bind")


def bind(body: Body, wound: Wound, healer: View, ctx: Context) -> Body:
    assumption = "Outside combat a bleed can be bound, with no roll. As printed, only recovery ends it."
    reason = because("Binding", "The loss stops. The wound stays.", assumption=assumption)
    text = f"Binds {wound.name}" if healer.id == ctx.id else f"{healer.name} binds {wound.name}"
    ctx.tell("bound", text, reason, others=() if healer.id in ctx.attendants else (healer.id,))
    return body.with_wound(evolve(wound, bound=True, staunched=False, seconds_bled=0))


def _bind_chosen(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    return bind(body, body.wound(chosen.wound), care.healer, ctx)


TREATMENTS = by_id(
    Treatment("staunch", _bleeds_to_staunch, _staunch, "has no open bleed", _lacks_an_action),
    Treatment("bind", _bleeds_to_bind, _bind_chosen, "has no open bleed"),
)


# What a nurse does unasked during a rest: bind every open bleed.


def nurse_with_work(view: View) -> View | None:
    return nurse_of(view) if view.state.bleeding and view.tables.house.binding else None


def be_nursed(body: Body, ctx: Context) -> Body:
    if nurse := nurse_with_work(ctx):
        for wound in body.open_bleeds:
            body = bind(body, wound, nurse, ctx)
    return body
