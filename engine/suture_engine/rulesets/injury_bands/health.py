"""Damage and healing, to HP or to Stun Points (rulebook: Stun Point Recovery).

Every change of HP ends in `settle`, which works out the new band, the decline, and death.
"""

from suture_engine.model.chart import Health
from suture_engine.rules import Reason, because, evolve, hit_points
from suture_engine.rules.contract import Blow, Healing
from suture_engine.rules.hit_points import bearable

from .bands import band_id, band_name, band_of, can_decline, decline_rate, in_force, is_declining, penalty
from .state import Body, Context, Stun, View

STUN_POINTS = "Stun Points"


def hit(body: Body, blow: Blow, ctx: Context) -> Body:
    if blow.hp_taken or not blow.amount:
        return body
    if blow.damage_type and ctx.tables.damage_types[blow.damage_type].takes_stun_points:
        return _lose_stun_points(body, blow.amount, ctx)
    hp = body.hp - bearable(blow.amount, body, ctx)
    ctx.tell("hit", f"Takes {blow.amount}", because("Damage"), hp=(body.hp, hp))
    return _injure(body, blow.amount, ctx)


def suffer(body: Body, health: Health, ctx: Context) -> Body:
    return _injure(body, body.hp - health.hp, ctx)


def heal(body: Body, healing: Healing, ctx: Context) -> Body:
    reason = because("Healing", f"{healing.amount} healing.")
    regain = regain_stun_points if "sp" in healing.options else gain
    return regain(body, healing.amount, reason, ctx)


def regain_stun_points(body: Body, amount: int, reason: Reason, ctx: Context) -> Body:
    regained = min(amount, body.stun.lost)
    ctx.tell("sp-regained", f"Regains {regained} SP", reason)
    lost = body.stun.lost - regained
    return evolve(body, stun=evolve(body.stun, lost=lost) if lost else Stun())


def _injure(body: Body, amount: int, ctx: Context) -> Body:
    """New damage undoes all that First Aid has done, and opens its hour again."""
    hp = body.hp - bearable(amount, body, ctx)
    return settle(body, evolve(body, hp=hp, stabilised=False, aided=False, since_injury=0), ctx)


def _lose_stun_points(body: Body, amount: int, ctx: Context) -> Body:
    if ctx.is_immune("no-stun", "cannot lose Stun Points"):
        return body
    per_hp, before = ctx.tables.stun_points.per_hp, body.stun
    damage, carried = divmod(before.carried + amount, per_hp)
    steps = (
        f"Every {per_hp} SP lost costs 1 HP.",
        f"{amount} SP + {before.carried} carried over = {damage} HP, with {carried} carried on.",
    )
    assumption = "Stun Points stop at 0, but the whole blow counts towards HP." if amount > body.sp else None
    ctx.tell(
        "sp-lost",
        f"Loses {amount} SP" + (f" and {damage} HP" if damage else ""),
        because(STUN_POINTS, *steps, assumption=assumption),
        hp=(body.hp, body.hp - bearable(damage, body, ctx)) if damage else None,
    )
    if amount >= body.sp > 0 and not body.dead:
        reason = because(STUN_POINTS, "The rulebook does not say what happens at 0 SP.")
        ctx.tell_gm("notice", "Has no Stun Points left: what that does is up to you", reason)
    body = evolve(body, stun=evolve(before, lost=min(before.lost + amount, body.max_hp), carried=carried))
    return _injure(body, damage, ctx) if damage else body


# What follows when HP moves.


def dead_at(view: View) -> int:
    return hit_points.point_of_death(-view.stats["body"], view)


def gain(body: Body, amount: int, reason: Reason, ctx: Context) -> Body:
    return settle(body, hit_points.restore(body, amount, reason, ctx), ctx)


def lose(body: Body, amount: int, kind: str, cause: str, reason: Reason, ctx: Context) -> Body:
    """A loss that is no new injury, and so undoes no First Aid unless the band sinks."""
    loss = hit_points.bearable(amount, body, ctx)
    reason = reason.plus("HP stops at 0.") if loss < amount else reason
    hurt = hit_points.take_hp(body, loss, kind, f"Loses {loss} {cause}".strip(), reason, ctx)
    return settle(body, hurt, ctx)


def settle(before: Body, body: Body, ctx: Context) -> Body:
    """What follows from HP having moved since `before`: a new band and its decline, or death."""
    body = hit_points.lift_to_floor(body, ctx)
    if body.dead:
        return body
    if body.hp <= dead_at(ctx):
        hit_points.tell_death("Death", "HP has reached minus Body.", ctx)
        return Body(body.hp, body.max_hp, dead=True, stun=evolve(body.stun, rested=0))
    if hit_points.is_at_floor(body, ctx):
        return Body(body.hp, body.max_hp, stun=body.stun)
    if not body.is_hurt:
        if before.is_hurt:
            ctx.tell("recovered", "Fully healed", because("Injury levels", "HP is back at its maximum."))
        return Body(body.hp, body.max_hp, stun=body.stun)

    if body.hp != before.hp or ctx.host.dying:
        body = evolve(body, hold=None)
    had_band = before.is_hurt and not hit_points.is_at_floor(before, ctx)
    if not had_band or band_id(before, ctx) != band_id(body, ctx):
        body = _enter_band(before, body, ctx)
    if not can_decline(body, ctx):
        body = evolve(body, stabilised=False, hold=None)
    _tell_decline(before, body, ctx)
    return body if is_declining(body, ctx) else evolve(body, since_decline=0)


def reassess(body: Body, ctx: Context) -> Body:
    return settle(body, body, ctx)


def correct(body: Body, health: Health, ctx: Context) -> Body:
    stun = evolve(body.stun, lost=min(body.stun.lost, health.max_hp))
    return settle(body, hit_points.with_typed_hp(evolve(body, stun=stun), health, dead_at(ctx), ctx), ctx)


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
    sank = band.above_percent < band_of(before, ctx).above_percent
    reason = because("Injury levels", *steps, assumption=assumption)
    ctx.tell("band", text, reason, routine=not (sank and band.needs_bed))
    return evolve(body, since_decline=0, stabilised=body.stabilised and not sank)


def _tell_decline(before: Body, body: Body, ctx: Context) -> None:
    name = band_name(body, ctx)
    was, now = (
        decline_rate(each, ctx) if can_decline(each, ctx) and not each.stabilised else None
        for each in (before, body)
    )
    if now and now != was and not ctx.is_immune("no-bleed", "cannot decline"):
        ctx.tell("declining", f"Losing {now}", because(name, "It goes on until First Aid succeeds."))
    elif is_declining(before, ctx) and not can_decline(body, ctx):
        ctx.tell("decline-ended", "No longer losing HP", because(name, "This band has no decline."))
