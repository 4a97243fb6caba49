"""Downed, unconscious, dying and dead: what follows when HP moves (rulebook: Downed and dying, Death)."""

from attrs import evolve

from suture_engine.core.chart import Health, Vitality
from suture_engine.core.checks import Modifier
from suture_engine.core.dice import Dice
from suture_engine.core.events import Reason

from .penalties import is_downed, wound_penalty
from .state import Body, Context, Shock, View


def dying_at(view: View) -> int:
    """Half Constitution is not rounded, so Constitution 11 is dying from -6."""
    return -view.stats["con"] // 2


def dead_at(view: View) -> int:
    return -view.stats["con"]


def vitality(body: Body) -> Vitality:
    if body.dead:
        return Vitality.DEAD
    return Vitality.DOWN if body.hp <= 0 else Vitality.UP


def after_loss(body: Body, hp_before: int, ctx: Context) -> Body:
    if body.dead or body.hp >= hp_before:
        return body
    body = evolve(body, stabilised=False)
    dropped = hp_before > 0 >= body.hp
    if dropped and body.hp > dead_at(ctx):
        ctx.tell("downed", "Downed", Reason("Downed", ("At 0 HP or less a character cannot stand.",)))
    was_dying = body.shock is not None
    body = _sink(body, ctx)
    if body.can_act and (dropped or (body.shock and not was_dying)):
        body = _check_consciousness(body, ctx)
    return body


def after_gain(body: Body, ctx: Context) -> Body:
    if body.hp > dying_at(ctx):
        if body.shock:
            assumption = "Dying ends once HP is above its threshold, with or without magic."
            reason = Reason("Dying", ("HP is back above minus half Constitution.",), assumption)
            ctx.tell("stabilised", "No longer dying, but exhausted", reason)
        body = evolve(body, shock=None, stabilised=False, exhausted=body.exhausted or body.shock is not None)
    if is_downed(ctx.state, ctx.tables) and not is_downed(body, ctx.tables):
        assumption = f"A character wakes and can stand again at {ctx.tables.house.recover_at_hp} HP."
        text = "Wakes, and is no longer downed" if body.unconscious else "No longer downed"
        ctx.tell("recovered", text, Reason("Downed", assumption=assumption))
        body = evolve(body, unconscious=False)
    return body


def stabilise(body: Body, reason: Reason, ctx: Context) -> Body:
    ctx.tell("stabilised", "Stabilised, but exhausted", reason)
    return evolve(body, shock=None, stabilised=True, exhausted=True)


def reassess(body: Body, ctx: Context) -> Body:
    return body if body.dead else _sink(after_gain(body, ctx), ctx)


def correct(body: Body, health: Health, ctx: Context) -> Body:
    """Typed HP. Unlike healing it can lift a death, because the GM outranks the rules."""
    blood_loss = min(body.blood_loss, max(0, health.max_hp - health.hp))
    raised = health.hp > body.hp
    body = evolve(body, hp=health.hp, max_hp=health.max_hp, blood_loss=blood_loss)
    if body.dead and raised and body.hp > dead_at(ctx):
        ctx.tell(
            "revived", "Alive again", Reason("Correction", ("The typed HP is above the point of death.",))
        )
        body = evolve(body, dead=False)
    return reassess(body, ctx)


def _sink(body: Body, ctx: Context) -> Body:
    if body.hp <= dead_at(ctx):
        ctx.tell("died", "Dead", Reason("Death", ("HP has reached minus Constitution.",)))
        return evolve(body, dead=True, shock=None)
    if body.hp <= dying_at(ctx) and not (body.shock or body.stabilised):
        steps = (
            "HP has reached minus half Constitution.",
            f"Shock costs {ctx.tables.shock.loss_per_round} HP a round until it is treated.",
        )
        ctx.tell("dying", "Dying", Reason("Dying", steps))
        return evolve(body, shock=Shock())
    return body


def _check_consciousness(body: Body, ctx: Context) -> Body:
    tables = ctx.tables
    base = tables.downed.consciousness_dl
    modifiers = [Modifier("Discipline", ctx.stats["discipline"])]
    if tables.house.wounds_hinder_consciousness:
        modifiers.append(wound_penalty(body, tables))
    check = ctx.check("stay conscious", Dice(1, tables.house.check_die), base - body.hp, modifiers)
    assumption = None
    if body.wounds and not tables.house.wounds_hinder_consciousness:
        assumption = "Staying conscious is not an action, so wounds do not hinder it."
    reason = Reason("Consciousness", (f"DL {base} + {-body.hp} for HP below 0.", str(check)), assumption)
    if check.passed:
        ctx.tell("stayed-conscious", "Stays conscious", reason)
        return body
    ctx.tell("unconscious", "Falls unconscious", reason)
    return evolve(body, unconscious=True)
