"""A wound that shocks whoever is near (rulebook: Electrical, Supercharged)."""

from functools import partial

from suture_engine.rules import Audience, because, count, evolve
from suture_engine.rules.hit_points import roll_amount

from . import rolls
from .health import lose, roll_wound, suffer
from .state import Body, Context, View, Wound


def is_live(wound: Wound) -> bool:
    return bool(wound.discharges_left and wound.row.discharge and wound.row.discharge.percent)


def reach(view: View) -> int:
    rules = (wound.row.discharge for wound in view.state.wounds if is_live(wound))
    return 0 if view.state.dead else max((rule.metres for rule in rules if rule), default=0)


def neighbours(view: View) -> list[View]:
    return [other for other in map(view.other, view.near) if other and not other.state.dead]


def roll_for_round(body: Body, wound: Wound, ctx: Context) -> Body:
    rule = wound.row.discharge
    if not rule or not is_live(wound):
        return body
    struck, odds = rolls.chance(f"{wound.name} discharge", rule.percent, ctx)
    if not struck:
        return body
    damage, working = roll_amount(f"{wound.name} damage", rule.damage, ctx)
    left = wound.discharges_left - 1
    body = body.with_wound(evolve(wound, discharges_left=left))
    steps = (odds, f"{working}.", f"{count(left, 'discharge')} left.")
    ctx.tell("discharge", "Discharges", because(wound.name, *steps))
    if rule.metres and (near := neighbours(ctx)):
        target, picked = rolls.one_of(f"{wound.name} target", near, ctx)
        if picked:
            # The die's size is the number of creatures near, hidden ones included.
            text, reason = f"The discharge finds {target.name}", because(wound.name, *picked)
            ctx.tell("discharge-target", text, reason, audience=Audience.GM, others=(target.id,))
        ctx.affect(target.id, partial(_be_struck, damage, wound.damage_type))
    else:
        step = "With nobody near, it strikes the bearer."
        reason = because(wound.name, step, assumption="A discharge into oneself causes no wound.")
        body = suffer(body, damage, "self-discharge", "Loses {} to the discharge", reason, ctx)
    if not left:
        reason = because(wound.name, "That was the last discharge. The wound itself stays.")
        ctx.tell("discharges-end", "Stops discharging", reason)
    return body


def _be_struck(damage: int, damage_type: str, body: Body, ctx: Context) -> Body:
    if not damage:
        return body
    # Nobody dies of HP loss here, so two neighbours could otherwise supercharge each other without end.
    was_up = body.hp > 0
    assumption = None if was_up else "A discharge does not wound someone who is already down."
    reason = because("Discharge", "It counts as a hit.", assumption=assumption)
    body = lose(body, damage, "hit", f"Takes {damage} {damage_type} from a discharge", reason, ctx)
    return roll_wound(body, damage, damage_type, ctx) if was_up else body
