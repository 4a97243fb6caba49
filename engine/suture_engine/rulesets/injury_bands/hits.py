"""Damage and healing from outside, to HP or to Stun Points (rulebook: Stun Point Recovery)."""

from suture_engine.model.chart import Health
from suture_engine.rules import Reason, because, evolve
from suture_engine.rules.contract import Blow, Healing
from suture_engine.rules.hit_points import bearable

from .health import gain, settle
from .state import Body, Context, Stun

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
