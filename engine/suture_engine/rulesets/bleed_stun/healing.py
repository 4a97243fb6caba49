"""Potions, herbs and spells."""

from suture_engine.model.events import Reason
from suture_engine.rules.contract import Healing
from suture_engine.rules.hit_points import AT_MAXIMUM

from .health import hindered, mend
from .state import Body, Context
from .thresholds import after_gain, dying_at, stabilise


def heal(body: Body, healing: Healing, ctx: Context) -> Body:
    amount, steps = hindered(healing.amount, body, magic="magic" in healing.options)
    injury = min(amount, body.injury)
    blood = min(amount - injury, body.blood_loss) if "blood" in healing.options else 0
    healed = mend(body, injury, blood)

    steps.append(f"{amount} healing mends {injury} injury" + (f" and {blood} blood loss." if blood else "."))
    if injury + blood < amount:
        if healed.blood_loss:
            steps.append(
                "Lost blood returns only with rest, or with an effect that says it cures blood loss."
            )
        if healed.losses:
            steps.append("Healing does not reach Fatigue, nor what a sickness has wasted.")
        if healed.hp >= healed.max_hp:
            steps.append(AT_MAXIMUM)
    ctx.tell("healed", f"Heals {injury + blood}", Reason("Healing", tuple(steps)), hp=(body.hp, healed.hp))

    if "magic" in healing.options and healed.shock and healed.hp <= dying_at(ctx):
        if healed.bleeding:
            reason = Reason("Dying", ("Nobody can be stabilised while they bleed, even by magic.",))
            ctx.tell("not-stabilised", "Still dying: the bleeding must be stopped", reason)
        else:
            healed = stabilise(healed, Reason("Dying", ("Magical healing stabilises the dying.",)), ctx)
    return after_gain(healed, ctx)
