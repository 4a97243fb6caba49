"""Hit points. The rulebook has nothing for 0 HP, so only a minion dies of it."""

from attrs import evolve

from suture_engine.core.chart import Health, Vitality
from suture_engine.core.events import Audience, Reason
from suture_engine.core.ruleset import Healing

from . import penalties
from .state import UNCONSCIOUS, Body, Context, View
from .tables import Tables

STOPS_AT_ZERO = "Periodic loss stops at 0 HP."


def admit(health: Health | None, tables: Tables) -> Body:
    health = health or Health(tables.house.default_hp, tables.house.default_hp)
    return Body(health.hp, health.max_hp)


def vitality(body: Body) -> Vitality:
    return Vitality.DEAD if body.dead else Vitality.DOWN if body.hp <= 0 else Vitality.UP


def hindrance(view: View) -> str | None:
    if UNCONSCIOUS in view.state.conditions:
        return UNCONSCIOUS
    return None if vitality(view.state) is Vitality.UP else "down"


def reassess(body: Body, ctx: Context) -> Body:
    if ctx.host.dying and body.hp < 0:
        reason = Reason("Hit points", ("The game system's own dying rules apply.",))
        ctx.tell("edit", "HP stops at 0", reason, hp=(body.hp, 0), audience=Audience.GM)
        body = evolve(body, hp=0)
    if body.dead or body.hp > 0 or not ctx.stats["minion"]:
        return body
    ctx.tell("dead", "Drops", Reason("Minion", ("A minion simply drops at 0 HP, with no rolls.",)))
    return evolve(body, dead=True)


def lose(body: Body, loss: int, kind: str, text: str, reason: Reason, ctx: Context) -> Body:
    """Take the whole of `loss`, unless the game system's dying rules stop it at 0."""
    after = evolve(body, hp=max(0, body.hp - loss) if ctx.host.dying else body.hp - loss)
    ctx.tell(kind, text, reason, hp=(body.hp, after.hp))
    if after.hp <= 0 < body.hp and not (body.dead or ctx.stats["minion"] or ctx.host.dying):
        assumption = "0 HP is down. What follows is left to your game."
        ctx.tell("downed", "Is down", Reason("Hit points", ("No HP are left.",), assumption))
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
        reason = evolve(reason, assumption=" ".join(filter(None, (reason.assumption, STOPS_AT_ZERO))))
    return lose(body, loss, kind, text.format(loss), reason, ctx)


def heal(body: Body, healing: Healing, ctx: Context) -> Body:
    gain = max(0, min(healing.amount, penalties.max_hp(body) - body.hp))
    if not gain:
        return body
    steps = [f"{healing.amount} healing" + (", up to the maximum." if gain < healing.amount else ".")]
    if body.wounds:
        steps.append("Restoring HP mends no wound.")
    ctx.tell("healed", f"Regains {gain}", Reason("Healing", tuple(steps)), hp=(body.hp, body.hp + gain))
    return evolve(body, hp=body.hp + gain)


def correct(body: Body, health: Health, ctx: Context) -> Body:
    raised = health.hp > max(body.hp, 0)
    if body.dead and raised:
        ctx.tell("revived", "Is alive again", Reason("Correction"), audience=Audience.GM)
    body = evolve(body, hp=health.hp, max_hp=health.max_hp, dead=body.dead and not raised)
    if raised and penalties.hp_cuts(body) and body.hp > penalties.max_hp(body):
        reason = Reason("Correction", (f"Wounds cut the maximum to {penalties.max_hp(body)}.",))
        ctx.tell("notice", "Has more HP than their wounds allow", reason, audience=Audience.GM)
    return reassess(body, ctx)
