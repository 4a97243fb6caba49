"""Damage, stunning blows, and healing from outside (rulebook: Stunned, Dying)."""

from suture_engine.model.chart import Health
from suture_engine.rules import because, evolve
from suture_engine.rules.contract import Blow, Healing
from suture_engine.rules.hit_points import take_hp

from .checks import hardiness_save
from .health import gain, settle, start_dying, tidy
from .state import Body, Context, Stun


def hit(body: Body, blow: Blow, ctx: Context) -> Body:
    whole = blow.amount + blow.absorbed
    if blow.hp_taken or not whole:
        return body
    if blow.amount:
        hurt = take_hp(body, blow.amount, "hit", f"Takes {blow.amount}", because("Damage"), ctx)
        body = start_dying(settle(body, evolve(hurt, since_injury=0, bind_tried=False), ctx), ctx)
    stuns = whole * 100 > ctx.tables.thresholds.stun_above_percent * body.max_hp
    return _resist_stun(body, whole, ctx) if stuns and not (body.dead or body.is_down) else body


def suffer(body: Body, health: Health, ctx: Context) -> Body:
    return start_dying(settle(body, evolve(body, hp=health.hp), ctx), ctx)


def heal(body: Body, healing: Healing, ctx: Context) -> Body:
    body = gain(body, healing.amount, because("Healing", f"{healing.amount} healing."), ctx)
    if body.bleeding and "magic" in healing.options:
        ctx.tell("stabilised", "Stops bleeding", because("Dying", "A healing spell also stabilises."))
        return tidy(evolve(body, bleeding=False))
    return body


def _resist_stun(body: Body, damage: int, ctx: Context) -> Body:
    if ctx.is_immune("no-stun", "cannot be stunned"):
        return body
    result = hardiness_save("resist stun", damage, ctx)
    percent = ctx.tables.thresholds.stun_above_percent
    step = f"One injury took over {percent}% of maximum HP. The CR is its damage."
    if result.ranks:
        ctx.tell("stun-resisted", "Withstands the blow", result.explain("Stunned", step))
        return body
    assumption = "Of two stuns, the harder one stands." if body.stun else None
    ctx.tell("stunned", "Stunned", result.explain("Stunned", step, assumption=assumption))
    return evolve(body, stun=Stun(max(damage, body.stun.cr if body.stun else 0)))
