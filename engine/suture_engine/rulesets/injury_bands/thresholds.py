"""What follows when HP moves: a new band, the decline, and death."""

from attrs import evolve

from suture_engine.core.chart import Health, Vitality
from suture_engine.core.dice import Formula
from suture_engine.core.events import Audience, Reason

from .bands import (
    band_id,
    band_name,
    band_of,
    can_decline,
    decline_rate,
    in_force,
    is_declining,
    is_left_to_host,
    penalty,
)
from .state import Body, Context, View

HOST_DYING = "At 0 HP the game system's own dying rules apply."


def dead_at(view: View) -> int:
    return 0 if view.stats["minion"] else -view.stats["body"]


def hp_after_losing(body: Body, amount: int, view: View) -> int:
    return max(0, body.hp - amount) if view.host.dying else body.hp - amount


def vitality(body: Body) -> Vitality:
    if body.dead:
        return Vitality.DEAD
    return Vitality.DOWN if body.hp <= 0 else Vitality.UP


def roll_amount(rule: str, formula: Formula, ctx: Context) -> tuple[int, str]:
    """Never less than 0. Comes with its working, such as `7 on 1d10`."""
    amount = max(0, ctx.roll_formula(rule, formula))
    return amount, f"{amount} on {formula}" if formula.count else str(amount)


def gain(body: Body, amount: int, reason: Reason, ctx: Context) -> Body:
    gained = max(0, min(amount, body.max_hp - body.hp))
    if gained < amount:
        reason = evolve(reason, steps=(*reason.steps, "HP cannot rise above its maximum."))
    ctx.tell("healed", f"Heals {gained}", reason, hp=(body.hp, body.hp + gained))
    return settle(body, evolve(body, hp=body.hp + gained), ctx)


def lose(body: Body, amount: int, kind: str, cause: str, reason: Reason, ctx: Context) -> Body:
    """A loss that is no new injury, and so undoes no First Aid unless the band sinks."""
    hp = hp_after_losing(body, amount, ctx)
    if body.hp - hp < amount:
        reason = evolve(reason, steps=(*reason.steps, "HP stops at 0."))
    ctx.tell(kind, f"Loses {body.hp - hp} {cause}".strip(), reason, hp=(body.hp, hp))
    return settle(body, evolve(body, hp=hp), ctx)


def settle(before: Body, body: Body, ctx: Context) -> Body:
    if ctx.host.dying and body.hp < 0:
        reason = Reason("Dying", (HOST_DYING,))
        ctx.tell("edit", "HP stops at 0", reason, hp=(body.hp, 0), audience=Audience.GM)
        body = evolve(body, hp=0)
    if body.dead:
        return body
    if body.hp <= dead_at(ctx):
        reason = Reason("Death", ("HP has reached minus Body.",))
        if ctx.stats["minion"]:
            reason = Reason("Minion", ("A minion simply drops at 0 HP.",), "The rulebook has no minions.")
        ctx.tell("died", "Dead", reason)
        return Body(body.hp, body.max_hp, dead=True, stun=evolve(body.stun, rested=0))
    if is_left_to_host(body, ctx):
        return Body(body.hp, body.max_hp, stun=body.stun)
    if not body.is_hurt:
        if before.is_hurt:
            ctx.tell("recovered", "Fully healed", Reason("Injury levels", ("HP is back at its maximum.",)))
        return Body(body.hp, body.max_hp, stun=body.stun)

    if body.hp != before.hp or ctx.host.dying:
        body = evolve(body, hold=None)
    had_band = before.is_hurt and not is_left_to_host(before, ctx)
    if not had_band or band_id(before, ctx) != band_id(body, ctx):
        body = _enter_band(before, body, ctx)
    if not can_decline(body, ctx):
        body = evolve(body, stabilised=False, hold=None)
    _tell_decline(before, body, ctx)
    return body if is_declining(body, ctx) else evolve(body, since_decline=0)


def reassess(body: Body, ctx: Context) -> Body:
    return settle(body, body, ctx)


def correct(body: Body, health: Health, ctx: Context) -> Body:
    """Typed HP. Unlike healing it can lift a death, because the GM outranks the rules."""
    stun = evolve(body.stun, lost=min(body.stun.lost, health.max_hp))
    typed = evolve(body, hp=health.hp, max_hp=health.max_hp, stun=stun)
    if body.dead and typed.hp > max(body.hp, dead_at(ctx)):
        reason = Reason("Correction", ("The typed HP is above the point of death.",))
        ctx.tell("revived", "Alive again", reason)
        typed = evolve(typed, dead=False)
    return settle(body, typed, ctx)


def _enter_band(before: Body, body: Body, ctx: Context) -> Body:
    tables = ctx.tables
    band, points = band_of(body, ctx), penalty(body, ctx)
    ceilings = [row.above_percent for row in tables.bands.values() if row.above_percent > band.above_percent]
    limits = [] if band_id(body, ctx) == in_force(ctx)[-1] else [f"above {band.above_percent}%"]
    limits += [f"at most {min(ceilings)}%"] if ceilings else []
    steps = (f"HP is {' and '.join(limits) or 'short'} of its maximum.",)

    text, assumption = band_name(body, ctx), None
    if not band.can_act:
        text += ": cannot act"
        if band.penalty is None:
            assumption = f"A roll that is forced on them is at −{points}%."
    elif points:
        text += f": −{points}% on all rolls"
    ctx.tell("band", text, Reason("Injury levels", steps, assumption))

    sank = band.above_percent < band_of(before, ctx).above_percent
    return evolve(body, since_decline=0, stabilised=body.stabilised and not sank)


def _tell_decline(before: Body, body: Body, ctx: Context) -> None:
    name = band_name(body, ctx)
    was, now = (
        decline_rate(each, ctx) if can_decline(each, ctx) and not each.stabilised else None
        for each in (before, body)
    )
    if now and now != was and not ctx.is_immune("no-bleed", "cannot decline"):
        ctx.tell("declining", f"Losing {now}", Reason(name, ("It goes on until First Aid succeeds.",)))
    elif is_declining(before, ctx) and not can_decline(body, ctx):
        ctx.tell("decline-ended", "No longer losing HP", Reason(name, ("This band has no decline.",)))
