"""Damage, stunning blows and healing (rulebook: Stunned, Injury Status, Dying, Dead).

Every change of HP ends in `settle`, which works out the new status, or death.
"""

from suture_engine.model.chart import Health, Vitality
from suture_engine.rules import Reason, because, evolve, hit_points
from suture_engine.rules.contract import Blow, Healing
from suture_engine.rules.hit_points import take_hp

from .checks import hardiness_save
from .state import Body, Context, Day, Stun, View
from .tables import StatusRow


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


# What follows when HP moves.


def status_of(body: Body, view: View) -> str:
    if body.dead:
        return "dead"
    if body.is_down and not view.host.dying:
        return "incapacitated"
    if not body.is_hurt:
        return "healthy"
    percent = view.tables.thresholds.bloodied_below_percent
    return "bloodied" if body.hp * 100 < percent * body.max_hp else "bruised"


def status_row(body: Body, view: View) -> StatusRow:
    """The CRs for treating someone who is alive and hurt."""
    row: StatusRow = getattr(view.tables.statuses, status_of(body, view))
    return row


def dead_at(body: Body, view: View) -> int:
    return hit_points.point_of_death(-body.max_hp * view.tables.thresholds.dead_at_minus_percent // 100, view)


def is_fatal(body: Body, view: View) -> bool:
    return body.hp <= dead_at(body, view) and (bool(view.stats["minion"]) or not view.host.dying)


def hindrance(view: View) -> str | None:
    if view.state.is_down:
        return "down" if view.host.dying else "unconscious"
    return "stunned" if view.state.stun else None


def is_recuperating(body: Body, view: View) -> bool:
    return body.is_hurt and not view.host.rest


def gain(body: Body, amount: int, reason: Reason, ctx: Context) -> Body:
    if not amount or not body.is_hurt:
        return body
    return settle(body, hit_points.restore(body, amount, reason, ctx), ctx)


def start_dying(body: Body, ctx: Context) -> Body:
    """Start the bleeding of someone who has just been hurt, if they are at 0 HP or less."""
    if ctx.host.dying or body.dead or body.bleeding or not body.is_down:
        return body
    if ctx.is_immune("no-bleed", "cannot bleed"):
        return body
    text = f"Dying: bleeds {ctx.tables.bleeding.loss_per_reset} a round"
    ctx.tell("dying", text, because("Dying", "At 0 HP or less a character bleeds until stabilised."))
    return evolve(body, bleeding=True)


def settle(before: Body, body: Body, ctx: Context) -> Body:
    """What follows from HP having moved since `before`: a new status, or death."""
    if body.dead:
        return body
    if is_fatal(body, ctx):
        percent = ctx.tables.thresholds.dead_at_minus_percent
        share = "" if percent == 100 else f"{percent}% of "
        hit_points.tell_death("Dead", f"HP has reached minus {share}its maximum.", ctx)
        return Body(body.hp, body.max_hp, dead=True)
    if status_of(before, ctx) != status_of(body, ctx):
        _tell_status(before, body, ctx)
    if body.is_down:
        body = evolve(body, stun=None, bleeding=body.bleeding and not ctx.host.dying)
    if not body.is_hurt:
        body = evolve(body, since_injury=0, bind_tried=False, day=Day())
    return tidy(body)


def tidy(body: Body) -> Body:
    """Clear an idle reset timer, so that the next bleed or stun gets a whole round."""
    return body if body.awaits_reset else evolve(body, since_reset=0)


def reassess(body: Body, ctx: Context) -> Body:
    body = hit_points.lift_to_floor(body, ctx)
    if ctx.host.rest:
        body = evolve(body, day=Day(), charge=None)
    if body.bleeding and ctx.is_immune("no-bleed", "cannot bleed"):
        body = evolve(body, bleeding=False)
    if body.stun and ctx.is_immune("no-stun", "cannot be stunned"):
        body = evolve(body, stun=None)
    return settle(body, body, ctx)


def correct(body: Body, health: Health, ctx: Context) -> Body:
    """Typed HP. Unlike healing it can lift a death, because the GM outranks the rules."""
    typed = hit_points.lift_to_floor(evolve(body, hp=health.hp, max_hp=health.max_hp), ctx)
    if body.dead and typed.hp > body.hp and not is_fatal(typed, ctx):
        ctx.tell("revived", "Alive again", hit_points.TYPED_ALIVE)
        typed = evolve(typed, dead=False)
    typed = settle(body, typed, ctx)
    return typed if hit_points.vitality(body) is Vitality.DOWN else start_dying(typed, ctx)


def _tell_status(before: Body, body: Body, ctx: Context) -> None:
    status, percent = status_of(body, ctx), ctx.tables.thresholds.bloodied_below_percent
    why = {
        "healthy": "HP is at its maximum.",
        "bruised": f"HP is at least {percent}% of its maximum.",
        "bloodied": f"HP is below {percent}% of its maximum.",
        "incapacitated": "At 0 HP or less a character is unconscious.",
    }[status]
    woke = status_of(before, ctx) == "incapacitated"
    ctx.tell("status", f"Wakes, {status}" if woke else status.title(), because("Injury Status", why))
