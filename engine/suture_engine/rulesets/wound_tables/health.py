"""Hit points. The rulebook has nothing for 0 HP, so only a minion dies of it."""

from suture_engine.model.chart import Health, Vitality
from suture_engine.rules import Reason, because, evolve, label
from suture_engine.rules.hit_points import MINION_DROPS, TYPED_ALIVE, lift_to_floor, take_hp, vitality

from . import penalties
from .state import ACTION_LOST, Body, Context, View


def hindrance(view: View) -> str | None:
    for condition in view.state.conditions:
        if condition in view.tables.house.cannot_act:
            return label(condition)
    return None if vitality(view.state) is Vitality.UP else "down"


def bar_to_acting(view: View) -> str | None:
    """Why they have no Action to spend."""
    is_lost = ACTION_LOST in view.state.conditions
    return hindrance(view) or ("without an Action this turn" if is_lost else None)


def bar_to_standing(view: View) -> str | None:
    return hindrance(view) or (None if penalties.crawl(view.state) is None else "without Movement")


def reassess(body: Body, ctx: Context) -> Body:
    body = lift_to_floor(body, ctx)
    if body.dead or body.hp > 0 or not ctx.stats["minion"]:
        return body
    ctx.tell("dead", "Drops", MINION_DROPS)
    return evolve(body, dead=True)


def lose(body: Body, loss: int, kind: str, text: str, reason: Reason, ctx: Context) -> Body:
    """Take the whole of `loss`, unless the game system's dying rules stop it at 0."""
    after = take_hp(body, loss, kind, text, reason, ctx)
    if after.hp <= 0 < body.hp and not (body.dead or ctx.stats["minion"] or ctx.host.dying):
        assumption = "0 HP is down. What follows is left to your game."
        ctx.tell("downed", "Is down", because("Hit points", "No HP are left.", assumption=assumption))
    return reassess(after, ctx)


def is_spared(body: Body, view: View) -> bool:
    """Whether periodic loss has nothing left to take."""
    return body.hp <= 0 and (view.host.dying or view.tables.house.periodic_loss_stops_at_zero)


def suffer(body: Body, loss: int, kind: str, text: str, reason: Reason, ctx: Context) -> Body:
    """Periodic loss. `text` has `{}` where the HP really lost go."""
    if not loss or is_spared(body, ctx):
        return body
    if ctx.host.dying:
        loss = min(loss, body.hp)
    elif ctx.tables.house.periodic_loss_stops_at_zero and loss >= body.hp:
        loss = body.hp
        reason = reason.plus(assumption="Periodic loss stops at 0 HP.")
    return lose(body, loss, kind, text.format(loss), reason, ctx)


def correct(body: Body, health: Health, ctx: Context) -> Body:
    raised = health.hp > max(body.hp, 0)
    if body.dead and raised:
        ctx.tell_gm("revived", "Is alive again", TYPED_ALIVE)
    body = evolve(body, hp=health.hp, max_hp=health.max_hp, dead=body.dead and not raised)
    if raised and penalties.hp_cuts(body) and body.hp > penalties.max_hp(body):
        reason = because("Correction", f"Wounds cut the maximum to {penalties.max_hp(body)}.")
        ctx.tell_gm("notice", "Has more HP than their wounds allow", reason)
    return reassess(body, ctx)
